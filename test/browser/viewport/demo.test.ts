import { openEditor } from '../support/editor.js';
import { isRed, pictureOf } from './picture.js';

let editor, page;
const isOpen = () => page.evaluate(() => window.pipewright.viewport.hud.quickPanel.isOpen.value);
const pipe = async () => (await editor.project()).pipes[0];

beforeAll(async () => {
  editor = await openEditor();
  page = editor.page;
});
afterAll(() => editor.close());

test('the editor first opens on a routed pipe among four blocks', async () => {
  expect((await editor.project()).levels.filter(({ name }) => name.startsWith('Block'))).toHaveLength(4);
  expect((await editor.route((await pipe()).name)).failure).toBeUndefined();
  expect((await pictureOf(editor)).count(isRed)).toBeGreaterThan(800);
});

test('Tab over the canvas opens the quick settings, which change the pipe and say how the route went', async () => {
  await editor.hover([0, 0, 4]);
  await page.keyboard.press('Tab');
  await editor.clickGui('style+');
  expect([(await pipe()).style, await editor.guiText('style')]).toEqual(['copper', 'Copper']);
  expect(await editor.guiText('quick-message')).toBe((await editor.route((await pipe()).name)).message);

  const before = await pipe();
  await editor.clickGui('random');
  expect(await pipe()).not.toEqual(before);
  await page.keyboard.press('Control+z');
  expect(await pipe()).toEqual(before);

  await Promise.all([page.waitForEvent('worker'), editor.clickGui('generate')]);
  await editor.clickGui('show-search');
  expect(await editor.guiText('Route')).toBe('found');
  expect(await editor.selection()).toEqual([]);
});

test('W flies with no button held while they are open', async () => {
  const z = await page.evaluate(() => window.pipewright.viewport.rig.pose.value.eye[2]);
  await page.keyboard.down('w');
  await page.waitForFunction((from) => window.pipewright.viewport.rig.pose.value.eye[2] < from - 0.1, z);
  await page.keyboard.up('w');
  await page.keyboard.press('Tab');
  expect(await isOpen()).toBe(false);
});

test('Tab still moves the focus through the panels, and through the canvas', async () => {
  const focused = () => page.evaluate(() => document.activeElement.tagName);
  await page.keyboard.press('Shift+Tab');
  expect(await focused()).not.toBe('CANVAS');
  await page.keyboard.press('Tab');
  expect(await focused()).toBe('CANVAS');
  await page.keyboard.press('Tab');
  expect([await focused(), await isOpen()]).toEqual([expect.not.stringMatching(/CANVAS|BODY/), false]);
});
