import { ACTIONS } from '../../src/editor/actions/action-table.js';
import { choosePreset, savePreset } from '../../src/editor/actions/preset-actions.js';
import { deleteSelection, paste } from '../../src/editor/actions/selection-actions.js';
import { selectPipes } from '../../src/editor/actions/selection.js';
import { History } from '../../src/editor/history.js';
import { resolvePipe } from '../../src/project/pipe.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { headlessEditor } from './panels-support.js';

const pipe = (name, settings = {}) => ({ name, start: [0, 1, 0], end: [4, 1, 0], ...settings });
const editorWith = (pipes, presets) => headlessEditor({ version: 1, levels: [], pipes, presets });
const diameters = ({ project }) => project.value.pipes.map((spec) => resolvePipe(spec, project.value.presets).diameter);
const names = ({ project }) => project.value.pipes.map(({ name }) => name);
const PLUMBING = BUILT_IN_PRESETS.plumbing.diameter;

test.each(['plumbing', 'Plumbing', 'Fire water', 'PVC drain', 'plain steel'])(
  'no preset is saved as "%s"',
  async (name) => {
    const { state } = await editorWith([pipe('model', { diameter: 0.4 }), pipe('tap', { preset: 'plumbing' })]);
    state.selection.value = selectPipes(['model']);
    expect(() => savePreset(state, name)).toThrow('is a built-in preset');
    expect(diameters(state)).toEqual([0.4, PLUMBING]);
  },
);

test("a pasted preset with a built-in one's name does not restyle the pipes that are there", async () => {
  const editor = await editorWith([pipe('tap', { preset: 'plumbing' })]);
  const presets = { plumbing: { diameter: 0.4 } };
  editor.panels.clipboard.value = { version: 1, levels: [], pipes: [pipe('fat', { preset: 'plumbing' })], presets };
  paste(editor);
  expect(diameters(editor.state)).toEqual([PLUMBING, 0.4]);
});

test('a baked pipe keeps the values that it was baked with, whatever happens to presets', async () => {
  const baked = { points: [], kinds: [], pieces: [], items: [], solids: [] };
  const pipes = [
    pipe('model', { diameter: 0.4 }),
    pipe('live', { preset: 'mine' }),
    pipe('set', { preset: 'mine', baked }),
  ];
  const { state } = await editorWith(pipes, { mine: { diameter: 0.2 } });
  state.selection.value = selectPipes(['model']);
  savePreset(state, 'mine');
  expect(diameters(state)).toEqual([0.4, 0.4, 0.2]);
  state.selection.value = selectPipes(['live', 'set']);
  choosePreset(state, 'plumbing');
  expect(diameters(state)).toEqual([0.4, PLUMBING, 0.2]);
});

test('Select all and Delete leave padlocked and hidden pipes', async () => {
  const editor = await editorWith([
    pipe('free'),
    pipe('padlocked', { frozen: true }),
    pipe('unseen', { hidden: true }),
  ]);
  ACTIONS.selectAll.run(editor);
  ACTIONS.delete.run(editor);
  expect(names(editor.state)).toEqual(['padlocked', 'unseen']);
});

test('a padlocked pipe that was selected in the outliner is not deleted, and the user is told', async () => {
  const { state } = await editorWith([pipe('free'), pipe('padlocked', { frozen: true })]);
  state.selection.value = selectPipes(['free', 'padlocked']);
  deleteSelection(state);
  expect([names(state), state.notices.value[0].text]).toEqual([
    ['padlocked'],
    expect.stringContaining('1 padlocked pipe'),
  ]);
});

test('a small swap is undone however many others follow it', () => {
  const history = new History({ count: 0 }, undefined);
  const swap = jest.fn();
  history.editAndSwap('Reload', (draft) => draft.count++, swap, { isSmall: true });
  history.undo();
  history.redo();
  for (let step = 0; step < 9; step++) history.editAndSwap('Import', (draft) => draft.count++, jest.fn());
  while (history.undoLabel) history.undo();
  expect(swap).toHaveBeenCalledTimes(4);
});
