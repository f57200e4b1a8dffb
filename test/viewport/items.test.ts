import { changeItems, resetItems, selectedItems, turnItems } from '../../src/editor/actions/item-actions.js';
import { choiceChanges, choicesFor } from '../../src/editor/actions/item-choices.js';
import { deleteSelection } from '../../src/editor/actions/selection-actions.js';
import { near, openTools } from './tools-without-canvas.js';

const FLOOR = { box: [20, 1, 12], position: [0, -0.5, 0] };
const LINE = { name: 'a', start: [-4, 1.5, 0], end: [4, 1.5, 0], diameter: 0.2, valveEvery: 4, labelEvery: 0 };

async function open(pipes = [LINE]) {
  const tools = await openTools({ levels: [FLOOR], pipes }, { eye: [0, 2.5, 7], focus: [0, 1, 0] });
  const items = (kind, pipe = 'a') =>
    tools.state.built.value.get(pipe).dressing.items.filter(({ editable }) => editable?.kind === kind);
  return { ...tools, items, selected: () => tools.state.selection.value.map(({ id, kind }) => id ?? kind) };
}

const shifted = ([x, y, z], dx, dy) => [x + dx, y + dy, z];

test.each([
  ['support', -1],
  ['valve', 0.55],
  ['flange', 0.14],
])('a %s of a pipe that is not selected is picked by its body, and deleted alone', async (kind, up) => {
  const tools = await open();
  const [item, ...others] = tools.items(kind);
  tools.click(shifted(item.point, 0, up));
  expect(tools.selected()).toEqual([item.id]);
  deleteSelection(tools.state);
  expect(tools.items(kind).map(({ id, point }) => [id, point])).toEqual(others.map(({ id, point }) => [id, point]));
  tools.state.history.undo();
  expect([tools.items(kind).length, tools.selected()]).toEqual([others.length + 1, [item.id]]);
});

test('a second click on an item selects its pipe, and so does a first one from afar', async () => {
  const tools = await open();
  const [{ point, id }] = tools.items('flange');
  tools.click(point);
  expect(tools.selected()).toEqual([id]);
  tools.click(point);
  expect(tools.selected()).toEqual(['pipe']);
  tools.state.selection.value = [];
  tools.rig.lookFrom([0, 10, 50], [0, 1, 0]);
  tools.click(point);
  expect(tools.selected()).toEqual(['pipe']);
});

test('a post that is held by its foot slides by as much as the mouse, and can go back to its place', async () => {
  const tools = await open();
  const before = tools.items('support').map(({ point }) => point);
  const foot = shifted(before[1], 0, -1.3);
  tools.drag(foot, shifted(foot, 0.5, 0));
  expect(tools.pipe().added).toMatchObject([{ kind: 'support', at: near(shifted(before[1], 0.5, 0), 1) }]);
  expect([tools.items('support').length, tools.selected()]).toEqual([before.length, ['hand-0']]);
  resetItems(tools.state);
  expect([tools.pipe(), tools.items('support').map(({ point }) => point)]).toEqual([LINE, before]);
});

test('a drag across the pipe moves the straight, even where a flange covers it', async () => {
  const tools = await open();
  const { point } = tools.items('flange')[1];
  await tools.drag(point, shifted(point, 0, 0.5));
  expect([tools.pipe().added, tools.items('support')[1].point[1]]).toEqual([undefined, expect.closeTo(2)]);
});

test('with Rotate, a drag down the near side turns a valve toward the viewer', async () => {
  const tools = await open();
  const [{ point }] = tools.items('valve');
  tools.state.tool.value = 'rotate';
  const from = tools.at(point);
  tools.toolbox.down(from);
  tools.toolbox.move({ ...from, y: from.y + 120 });
  tools.toolbox.up(from);
  expect(tools.items('valve')[0]).toMatchObject({ id: 'hand-0', point: near(point), top: near([0, 0, 1]) });
  turnItems(tools.state, (turn) => turn + 90);
  expect([tools.pipe().added[0].turn, tools.items('valve')[0].top]).toEqual([180, near([0, -1, 0])]);
});

test.each([[{}], [{ style: 'duct' }]])('an item can become each kind that is offered for %j', async (style) => {
  const tools = await open([{ ...LINE, valveEvery: 0, ...style }]);
  const { id, point } = tools.items('flange')[1];
  tools.state.selection.value = [{ kind: 'equipment', pipe: 'a', id }];
  const choices = choicesFor(tools.state.built.value.get('a').pipe);
  for (const choice of choices.filter(({ type }) => type !== 'ceiling' && type !== 'wall')) {
    changeItems(tools.state, 'Change', (view) => choiceChanges(view.choice.kind, choice));
    const [{ drawn }] = selectedItems(tools.state);
    expect(drawn).toMatchObject({ id: 'hand-0', point: near(point), editable: choice });
  }
  expect(tools.pipe().added).toHaveLength(1);
});

test('several items are deleted at once, and the others keep their ids', async () => {
  const added = [-3, -1, 1].map((x) => ({ kind: 'gauge', at: [x, 1.5, 0] }));
  const tools = await open([{ ...LINE, added }]);
  tools.state.selection.value = ['hand-0', 'hand-1', 'valve-1'].map((id) => ({ kind: 'equipment', pipe: 'a', id }));
  deleteSelection(tools.state);
  expect([...tools.items('gauge'), ...tools.items('valve')].map(({ id }) => id)).toEqual(['hand-2', 'valve-2']);
});

test('deleting an end fitting leaves the pipe open', async () => {
  const tools = await open();
  tools.click([3.96, 1.65, 0]);
  expect(tools.selected()).toEqual(['end']);
  deleteSelection(tools.state);
  expect(tools.pipe()).toEqual({ ...LINE, endFitting: 'none' });
});

test('a support that is added to any pipe of a bundle carries them all', async () => {
  const lane = (name, z) => ({ name, start: [-4, 1.5, z], end: [4, 1.5, z], bundle: 'rack', supports: 'none' });
  const tools = await open([lane('a', -0.3), lane('b', 0)]);
  tools.state.tool.value = 'support';
  tools.click([1, 1.5, 0]);
  expect(tools.items('support')).toMatchObject([{ name: 'bundle rack stand', point: near([1, 1.5, -0.3]) }]);
});
