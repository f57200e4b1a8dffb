import { randomBytes } from 'node:crypto';
import { objOf } from '../../editor/obj-level.js';
import { fileWriter } from '../../node/temporary-folder.js';
import { openEditor, type Editor } from '../support/editor.js';
import { SCENE, User } from './user.js';

// These tests follow one person through a day, so each starts where the last ended.
const write = fileWriter();
let first: Editor;
let user: User;

beforeAll(async () => {
  first = await openEditor();
  user = new User(first);
});
afterEach(() => first.expectNoFaults());
afterAll(() => first.close());

test('a first visit is guided from the demo to a baked pipe', async () => {
  const guide = user.page.getByRole('region', { name: 'First steps' });
  await first.load({ levels: [{ box: [12, 1, 12], position: [0, -0.5, 0] }] });
  await first.lookFrom([0, 6, 8], [0, 0, 0]);
  await user.button('Add pipe', guide).click();
  await first.click([-2, 0, -1]);
  await first.click([1, 0, -2]);
  await guide.getByText('Drag an end').waitFor();
  await first.click([1, 0, -2]);
  await first.dragGizmo('x', 1);
  const { name } = await user.download(() => user.button('Bake to GLB', guide).click());
  expect(name).toBe('Demo-pipes.glb');
  await guide.getByText('Now your own level').waitFor();
});

test('a level takes the place of the demo, and work survives a reload straight after an edit', async () => {
  await user.page.evaluate(() => window.pipewright.state.notify('Old news'));
  await user.drop(write('hall.obj', objOf(['floor', 'wall'])));
  await user.dialog('Import').waitFor();
  expect(await user.dialog('Import').getByText('Old news').count()).toBe(0);
  await user.confirmImport();
  await user.sees('Keep your work');
  await user.button('Done').click();
  expect(await user.pipeNames()).toEqual([]);
  await first.load({ levels: [{ file: 'hall.obj' }], pipes: SCENE.pipes });
  await user.autosaved();
  user.page.on('dialog', (dialog) => void dialog.accept());
  await user.rename('feed', 'main');
  await user.reload();
  expect([await user.pipeNames(), await user.meshes()]).toEqual([['main', 'drain'], ['floor', 'wall']]); // prettier-ignore
  expect(await user.isUnsaved()).toBe(true);
  expect(await user.page.getByRole('region', { name: 'First steps' }).count()).toBe(0);
});

test("neither of two tabs overwrites the other's work", async () => {
  const second = new User(await first.openTab());
  await second.sees('open in another tab');
  await second.rename('main', 'second');
  await second.autosaved();
  await user.page.bringToFront();
  await user.rename('main', 'first');
  await user.autosaved();
  await second.page.bringToFront();
  await second.reload();
  expect([await second.pipeNames(), await second.meshes()]).toEqual([['second', 'drain'], ['floor', 'wall']]); // prettier-ignore
  await second.editor.close();
});

test('work survives a crash', async () => {
  await user.rename('drain', 'last');
  await user.autosaved();
  const session = await user.page.context().newCDPSession(user.page);
  await Promise.all([user.page.waitForEvent('crash'), void session.send('Page.crash').catch(() => undefined)]);
  user = new User(await first.openTab());
  expect([await user.pipeNames(), await user.meshes()]).toEqual([['first', 'last'], ['floor', 'wall']]); // prettier-ignore
});

test('work is kept when another project is opened', async () => {
  await user.menu('File', 'New project');
  await user.menu('File', 'Recent work…');
  const copies = user.dialog('Recent work').getByRole('listitem', { name: 'hall' });
  await user.button('Open', copies.nth(1)).click();
  await user.row('second').waitFor();
  expect(await user.meshes()).toEqual(['floor', 'wall']);
});

test('full storage is reported, and guards the work that it could not keep', async () => {
  const session = await user.page.context().newCDPSession(user.page);
  // Chromium remembers the room that an origin had, so the limit is set on one that has not been used.
  const origin = new URL(user.page.url()).origin.replace('127.0.0.1', 'localhost');
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 500_000 });
  user = new User(await first.openTab(`${origin}/?empty`));
  await user.autosaved();
  await user.drop(write('large.obj', `${objOf(['yard'])}# ${randomBytes(1_000_000).toString('hex')}\n`));
  await user.confirmImport();
  await user.sees('storage is full');
  await user.sees('Not autosaved');
  await user.menu('File', 'New project');
  await user.button('Cancel', user.dialog('Lose unsaved work?')).click();
  expect(await user.meshes()).toEqual(['yard']);
});
