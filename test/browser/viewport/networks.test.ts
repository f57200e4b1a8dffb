import { User } from '../panels/user.js';
import { openEditor } from '../support/editor.js';
import { pictureOf } from './picture.js';

const BARE = { supports: 'none', labelEvery: 0 };
const MAIN = { name: 'main', start: [-4, 2, 0], end: [4, 2, 0], ...BARE };
const BRANCH = { name: 'branch', startOn: 'main', end: [1, 2, 3], ...BARE };

let editor, page, user;
const pipes = async () => (await editor.project()).pipes;
const teeOf = async (name) => (await editor.route(name)).centreline.points[0];
const near = (point) => point.map((value) => expect.closeTo(value, 3));
const cellsTried = async () => {
  await editor.settle();
  return page.evaluate(() => window.pipewright.worker.trace.value.cells.length / 3);
};

async function failures() {
  await editor.settle();
  return page.evaluate(() =>
    [...window.pipewright.state.built.value.values()].flatMap(({ route }) => (route.failure ? route.message : [])),
  );
}

beforeAll(async () => {
  editor = await openEditor({ query: '?empty', size: { width: 1280, height: 720 } });
  [page, user] = [editor.page, new User(editor)];
  await editor.lookFrom([1, 8, 10], [0, 1, 0]);
});
afterAll(() => editor.close());

test('the toolbar keeps to one row on a laptop', async () => {
  expect((await page.getByRole('region', { name: 'Tools' }).boundingBox()).height).toBeLessThan(45);
});

test('a click on a pipe starts a branch, which is routed before the second click', async () => {
  await editor.load({ pipes: [MAIN] });
  await user.press('p');
  await editor.click([-1, 2, 0]);
  await editor.hover([-1, 0, 3]);
  await page.waitForFunction(() => window.pipewright.state.built.value.has('Branch 1'));
  expect([await teeOf('Branch 1'), await pipes()]).toEqual([near([-1, 2, 0]), [MAIN]]);
  await editor.click([-1, 0, 3]);
  expect((await pipes())[1]).toMatchObject({ startOn: 'main', start: [-1, 2, 0], hugWeight: 0.5, headroom: 2.1 });
});

test('a tee is dragged, unpinned, pinned and freed, and its search shows', async () => {
  await editor.load({ pipes: [MAIN, BRANCH] });
  await user.row('branch').click();
  await user.press('t');
  expect(await cellsTried()).toBeGreaterThan(0);
  await user.press('t');
  await editor.drag([1, 2, 0], [-2, 2, 0]);
  expect(await teeOf('branch')).toEqual(near([-2, 2, 0]));
  const pin = page.getByRole('checkbox', { name: 'Pin the tee at the start' });
  await pin.click();
  expect([await teeOf('branch'), await pin.isChecked(), (await pipes())[1]]).toEqual([near([1, 2, 0]), false, BRANCH]);
  await pin.click();
  expect([(await pipes())[1].start, await pin.isChecked()]).toEqual([[1, 2, 0], true]);
  await user.choice('Starts on').selectOption('No pipe');
  expect([(await pipes())[1].startOn, await failures()]).toEqual([undefined, []]);
});

test('a main cannot join its own branch, and takes it along when it is deleted', async () => {
  await editor.load({ pipes: [MAIN, BRANCH] });
  await user.rename('main', 'riser');
  expect(await user.choice('Ends on').getByRole('option').allTextContents()).toEqual(['No pipe']);
  expect((await pipes())[1].startOn).toBe('riser');
  await editor.settle();
  await user.press('Delete');
  expect([await user.pipeNames(), await failures()]).toEqual([[], []]);
});

test('each click adds an outlet to the main, until Esc', async () => {
  await editor.load({ pipes: [MAIN] });
  await user.press('o');
  for (const point of [[0, 2, 0], [-3, 0, 3], [0, 0, 3], [3, 0, 3]]) await editor.click(point); // prettier-ignore
  await user.press('Escape');
  expect([(await pipes()).map(({ startOn }) => startOn), await failures()]).toEqual([
    [undefined, 'main', 'main', 'main'],
    [],
  ]);
});

test('two clicks draw a bundle, which shows its search, and can be parted and bundled again', async () => {
  await editor.load({});
  await user.press('Shift+P');
  await user.type('Pipes in the bundle', '4');
  await editor.click([-4, 0, 1]);
  await editor.click([4, 0, -2]);
  const bundles = async () => (await pipes()).map(({ bundle }) => bundle);
  expect([await bundles(), await failures()]).toEqual([Array(4).fill('Bundle 1'), []]);
  await user.press('t');
  expect(await cellsTried()).toBeGreaterThan(0);
  await user.press('t');
  await user.button('Unbundle').click();
  expect(await bundles()).toEqual(Array(4).fill(undefined));
  await user.press('u');
  expect(await bundles()).toEqual(Array(4).fill('Bundle 1'));
});

test('a keep-out box turns a pipe aside, and what is behind it can be seen and clicked', async () => {
  await editor.load({ levels: [{ name: 'Floor', box: [12, 1, 12], position: [0, -0.5, 0] }], pipes: [MAIN] });
  const floorColor = async () => (await pictureOf(editor)).colorAt([0.5, 0, 0.5]);
  const before = await floorColor();
  await user.press('Shift+O');
  await editor.drag([-1, 0, -1], [1, 0, 1]);
  await editor.click([1, 3, 1]);
  expect((await editor.project()).levels[1]).toMatchObject({ box: [2, 3, 2], types: { box: 'keep-out' } });
  expect((await editor.route('main')).centreline.points.length).toBeGreaterThan(2);
  await user.press('Escape');
  const [, green] = await floorColor();
  expect([green < before[1] - 15, green > before[1] / 2]).toEqual([true, true]);
  await user.press('p');
  await editor.click([3, 0, 3]);
  await editor.click([0.5, 0, 0.5]);
  expect((await pipes())[1].end).toEqual([0.5, 0, 0.5]);
});

test('a reload keeps the camera and the section', async () => {
  await editor.load({ pipes: [MAIN] });
  await user.press('c');
  const view = () =>
    page.evaluate(() => [window.pipewright.viewport.pose.value, window.pipewright.state.section.value]);
  const before = await view();
  await user.autosaved();
  await user.reload();
  expect(await view()).toEqual(before);
});
