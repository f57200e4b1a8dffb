import { User } from '../panels/user.js';
import { openEditor } from '../support/editor.js';

const WALL = { box: [10, 4, 0.2], position: [0, 2, -0.1] };
const CABLE = { name: 'cable', preset: 'hanging-cable', start: [-3, 3, 0], end: [3, 3, 0] };

let editor, page, user;
const pipes = async () => (await editor.project()).pipes;
const lowestOf = async (name) =>
  (await editor.route(name)).centreline.points.reduce((low, point) => (point[1] < low[1] ? point : low));

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  [page, user] = [editor.page, new User(editor)];
  await editor.lookFrom([0, 3, 9], [0, 2, 0]);
});
afterAll(() => editor.close());

test('two clicks hang a cable, whose inspector offers slack and no valves', async () => {
  await editor.load({ levels: [WALL] });
  await page.getByRole('button', { name: 'Add cable' }).click();
  await editor.click(CABLE.start);
  await editor.click(CABLE.end);
  const [cable] = await pipes();
  expect(cable).toMatchObject({ preset: 'hanging-cable', start: CABLE.start, end: CABLE.end });
  expect((await editor.route(cable.name)).message).toBe('6.30 m of cable.');
  expect(await page.getByRole('region', { name: 'Equipment' }).count()).toBe(0);
  await user.type('Slack', '0.2');
  expect((await editor.route(cable.name)).message).toBe('7.20 m of cable.');
});

test('a drag of a cable changes its slack, as one undo step', async () => {
  await editor.load({ levels: [WALL], pipes: [CABLE] });
  const belly = await lowestOf('cable');
  await editor.drag(belly, belly.with(1, belly[1] - 1));
  expect(belly[1] - (await lowestOf('cable'))[1]).toBeCloseTo(1, 0);
  await user.press('Control+z');
  expect(await pipes()).toEqual([CABLE]);
});

test('a via is a hook that can be dragged, and a locked or baked cable stays as it hung', async () => {
  await editor.load({ levels: [WALL], pipes: [CABLE] });
  const belly = await lowestOf('cable');
  await user.press('v');
  await editor.click(belly);
  await editor.dragGizmo('y', 1);
  const [{ via, shaped }] = await pipes();
  expect([via[0][1] - belly[1], shaped]).toEqual([expect.closeTo(1, 0), undefined]);
  const { message } = await editor.route('cable');
  for (const [button, key] of [
    ['Lock route', 'locked'],
    ['Bake in place', 'baked'],
  ]) {
    // prettier-ignore
    await page.getByRole('region', { name: 'How the route went' }).getByRole('button', { name: button }).click();
    await page.waitForFunction((saved) => window.pipewright.state.project.value.pipes[0][saved], key);
    expect((await editor.route('cable')).message).toBe(message);
  }
});

test('a hose goes on the open end of a pipe, and makes no branch', async () => {
  await editor.load({ levels: [WALL], pipes: [{ name: 'outlet', path: [[-4, 1, 1], [-2, 1, 1]] }] }); // prettier-ignore
  await user.press('j');
  await page.getByRole('combobox', { name: 'What to hang' }).selectOption('hose');
  await editor.click([-2.1, 1, 1]);
  await editor.click([1, 2, 0]);
  const [, hose] = await pipes();
  expect(hose).toMatchObject({ preset: 'hose', start: [-2, 1, 1], startDir: '+x' });
  expect((await editor.route(hose.name)).failure).toBeUndefined();
});
