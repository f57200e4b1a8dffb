import { movePipe } from '../../src/editor/actions/pipe-edits.js';
import { moveMesh } from '../../src/editor/actions/level-edits.js';
import { OutlinerModel } from '../../src/editor/ui/outliner/outliner-model.js';
import { headlessEditor } from './panels-support.js';

async function outliner() {
  const editor = await headlessEditor();
  const model = new OutlinerModel(editor);
  return { state: editor.state, model, labels: () => model.rows.value.map(({ label }) => label) };
}

test('levels start closed, and open to show a mesh that was picked elsewhere', async () => {
  const { model, labels } = await outliner();
  expect(labels()).toEqual(['Pipes', 'steam', 'ring', 'Levels', 'hall.obj', 'Crate']);
  model.reveal({ kind: 'mesh', level: 0, mesh: 'wall' });
  expect(labels().slice(4)).toEqual(['hall.obj', 'floor', 'wall', 'constructor', 'Crate']);
});

test('a search finds meshes inside closed levels, in any letter case', async () => {
  const { model, labels } = await outliner();
  model.search.value = ' WALL';
  expect(labels()).toEqual(['Levels', 'hall.obj', 'wall']);
});

test('Shift takes a range and Ctrl turns one row', async () => {
  const { model } = await outliner();
  const rows = model.rows.value;
  model.choose(rows[1]);
  model.choose(rows[4], { shiftKey: true });
  model.choose(rows[2], { ctrlKey: true });
  expect([...model.selectedKeys.value]).toEqual(['pipe steam', 'level 0']);
});

test('a drag of a pipe or a mesh does not make the rows again', async () => {
  const { state, model } = await outliner();
  const rows = model.rows.value;
  state.history.edit('Move', ({ pipes, levels }) => {
    movePipe(pipes[0], [1, 0, 0]);
    moveMesh(levels[0], 'wall', [1, 0, 0]);
  });
  expect(model.rows.value).toBe(rows);
});
