import { openEditor } from '../support/editor.js';

const BARE = { supports: 'none', labelEvery: 0 };
const ARCH = {
  name: 'arch',
  start: [-3, 0, 0],
  startDir: '+y',
  end: [3, 0, 0],
  endDir: '+y',
  preferHeight: 2,
  heightWeight: 2,
  ...BARE,
};
const BLOCK = { name: 'Block', box: [2, 3, 2], position: [0, 1.5, -3], unlocked: true };

let editor, page;
const pipe = async () => (await editor.project()).pipes[0];
const corners = async () => (await editor.route('arch')).centreline.points;
const press = (key) => page.keyboard.press(key);

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  page = editor.page;
  await editor.lookFrom([3, 6, 10], [0, 1, 0]);
});
beforeEach(() => editor.load({ levels: [BLOCK], pipes: [ARCH] }));
afterAll(() => editor.close());

test('a new pipe is routed before its second click, and Esc gives it up', async () => {
  await press('p');
  await editor.click([-1, 0, 3]);
  await editor.hover([0.5, 1, -2]);
  await page.waitForFunction(() => window.pipewright.state.previewPipes.value[0]?.endDir === '+z');
  expect((await editor.route('Pipe 1')).centreline.points.at(-1)).toEqual([0.5, 1, -2]);
  await press('Escape');
  await editor.settle();
  expect(await page.evaluate(() => [...window.pipewright.state.built.value.keys()])).toEqual(['arch']);
  expect((await editor.project()).pipes).toEqual([ARCH]);
});

test('a look that is chosen while adding a pipe goes to that pipe, and not to the selected one', async () => {
  await editor.click([-3, 1, 0]);
  expect(await editor.selection()).toMatchObject([{ pipe: 'arch' }]);
  await press('p');
  await page.getByRole('heading', { name: 'Next pipe' }).waitFor();
  await page.getByRole('button', { name: 'Fire water' }).click();
  await editor.click([-1, 0, 3]);
  await editor.click([1, 0, 3]);
  expect((await editor.project()).pipes.map(({ preset }) => preset)).toEqual([undefined, 'fire-water']);
  await page.getByRole('button', { name: 'Plain steel' }).click();
});

test('a via is added by a click, re-routes during its drag, and takes one undo step', async () => {
  await press('v');
  await editor.click([1, 2, 0]);
  await editor.dragGizmo('z', 2, async () => expect((await corners()).some(([, , z]) => z === 2)).toBe(true));
  expect((await pipe()).via).toEqual([[1, 2, 2]]);
  await press('Control+z');
  expect((await pipe()).via).toEqual([[1, 2, 0]]);
  await press('Delete');
  expect(await pipe()).toEqual(ARCH);
});

test('Esc cancels a gizmo drag, and the next drag moves the whole pipe', async () => {
  await editor.click([-1.5, 2, 0]);
  await editor.dragGizmo('z', 1, () => press('Escape'));
  expect(await pipe()).toEqual(ARCH);
  await editor.dragGizmo('z', 1);
  expect((await pipe()).position).toEqual([0, 0, 1]);
});

test('Ctrl turns snapping off during a drag', async () => {
  await editor.click([3, 0, 0]);
  await page.keyboard.down('Control');
  await editor.dragGizmo('x', -1.13);
  await page.keyboard.up('Control');
  expect((await pipe()).end[0]).toBeCloseTo(1.87, 1);
});

test('a ring turns an end', async () => {
  await editor.click([3, 0, 0]);
  const radius = (await editor.gizmoArrow('x'))[0] - 3;
  await press('e');
  await editor.settle();
  const diagonal = radius * Math.SQRT1_2;
  await editor.drag([3 + diagonal, diagonal, 0], [3 - diagonal, diagonal, 0]);
  expect((await pipe()).endDir).toBe('-x');
});

test('an end slides onto a wall', async () => {
  await editor.drag([3, 0, 0], [0.5, 2.5, -2]);
  expect(await pipe()).toMatchObject({ end: [0.5, 2.5, -2], endDir: '+z' });
});

test('the route follows a straight that is dragged sideways', async () => {
  await editor.drag([-1.5, 2, 0], [-1.5, 3, 0]);
  expect((await corners()).map(([, y]) => y)).toEqual([0, 3, 3, 0]);
});

test('a valve is added, slid and removed', async () => {
  const valves = async () => {
    await editor.settle();
    const items = await page.evaluate(() => window.pipewright.state.built.value.get('arch').dressing.items);
    return items.filter(({ editable }) => editable?.kind === 'valve').map(({ point }) => point[0]);
  };
  await press('Shift+V');
  await editor.click([1, 2, 0]);
  expect(await valves()).toEqual([expect.closeTo(1)]);
  await editor.drag([1, 2, 0], [-1, 2, 0]);
  expect(await valves()).toEqual([expect.closeTo(-1)]);
  await press('Delete');
  expect(await valves()).toEqual([]);
});

test('a box is drawn, and moving it into the way re-routes the pipe', async () => {
  await press('b');
  await editor.drag([-1, 0, 2], [1, 0, 3]);
  await editor.click([1, 3, 3]);
  expect((await editor.project()).levels[1]).toMatchObject({ box: [2, 3, 1], position: [0, 1.5, 2.5] });
  expect(await corners()).toHaveLength(4);
  await editor.dragGizmo('z', -2.5);
  expect((await corners()).length).toBeGreaterThan(4);
});

test('Shift adds to the selection, a rectangle selects, and empty space clears', async () => {
  await editor.click([0.6, 2.8, -2]);
  await page.keyboard.down('Shift');
  await editor.click([-2, 2, 0]);
  await page.keyboard.up('Shift');
  expect(await editor.selection()).toEqual([{ kind: 'level', level: 0 }, { kind: 'pipe', pipe: 'arch' }]); // prettier-ignore
  await editor.click([0, 0, 3]);
  expect(await editor.selection()).toEqual([]);
  await editor.drag([0, 0, 3], [4, 1, 0]);
  expect(await editor.selection()).toEqual([{ kind: 'pipe', pipe: 'arch' }]);
});
