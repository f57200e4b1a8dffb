import { join } from 'node:path';
import { openEditor, type Editor } from '../support/editor.js';
import { builtFolder } from '../support/site.js';
import { SCENE, User } from './user.js';

/** Browsers trust loopback addresses as they do HTTPS. Requests to this one are answered from disk, with no network. */
const SITE = 'http://studio.test/';
let editor: Editor;
let user: User;

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  await editor.page.context().route(`${SITE}**`, (route) => {
    const file = new URL(route.request().url()).pathname.slice(1) || 'index.html';
    return route.fulfill({ path: join(builtFolder(), 'editor', file) });
  });
  await editor.page.goto(`${SITE}?empty`);
  await editor.settle();
  user = new User(editor);
});
afterEach(() => editor.expectNoFaults());
afterAll(() => editor.close());

test('over plain HTTP, pipes route and work survives a reload', async () => {
  expect(await user.page.evaluate(() => isSecureContext)).toBe(false);
  await editor.load(SCENE);
  expect((await editor.route('feed')).failure).toBeUndefined();
  await user.autosaved();
  await user.reload();
  expect(await user.pipeNames()).toEqual(['feed', 'drain']);
  expect(await user.page.getByText('open in another tab').count()).toBe(0);
});

test.each([
  ['holds its lease', false],
  ['slept until its lease ran out', true],
])('a second tab does not overwrite the work of one that %s', async (_, hasLapsed) => {
  const [name] = await user.pipeNames();
  if (hasLapsed) await user.page.evaluate(() => localStorage.clear());
  const second = new User(await editor.openTab());
  await second.rename(name, 'second');
  await second.autosaved();
  await user.page.bringToFront();
  await user.rename(name, `${name} 1`);
  await user.autosaved();
  await second.page.bringToFront();
  await second.reload();
  expect(await second.pipeNames()).toEqual(['second', 'drain']);
  await second.editor.close();
  await user.page.bringToFront();
  await user.rename(`${name} 1`, name);
  await user.autosaved();
});
