import { randomBytes } from 'node:crypto';
import { readProjectArchive } from '../../../src/level/project-archive.js';
import { objOf } from '../../editor/obj-level.js';
import { fileWriter } from '../../node/temporary-folder.js';
import { openEditor, type Editor } from '../support/editor.js';
import { SCENE, User } from './user.js';

const write = fileWriter();
let editor: Editor;
let user: User;

/**
 * No test can work the system's dialog, so it is answered with a real file in the page's private folder. As Chromium
 * does, it empties that file at once. With `isLate` it first refuses, as it does when the user's click is too long ago.
 */
function answerPicker(name: string, isLate = false): Promise<void> {
  return user.page.evaluate(
    (answer) => {
      window.showSaveFilePicker = async () => {
        if (answer.isLate) {
          answer.isLate = false;
          throw new DOMException('Must be handling a user gesture', 'SecurityError');
        }
        const handle = await (await navigator.storage.getDirectory()).getFileHandle(answer.name, { create: true });
        await (await handle.createWritable()).close();
        return handle;
      };
    },
    { name, isLate },
  );
}

async function bytesIn(name: string): Promise<Buffer> {
  const bytes = await user.page.evaluate(async (wanted) => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle(wanted);
    return [...new Uint8Array(await (await handle.getFile()).arrayBuffer())];
  }, name);
  return Buffer.from(bytes);
}

async function saveWithLevels(message: string): Promise<void> {
  await user.dismissNotices();
  await user.menu('File', 'Save with levels…');
  await user.sees(message);
}

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  user = new User(editor);
});
beforeEach(async () => {
  await user.menu('File', 'New project');
  await editor.load(SCENE);
});
afterEach(() => editor.expectNoFaults());
afterAll(() => editor.close());

test('a missing level is reported before the picker can empty a file', async () => {
  await answerPicker('kept.pipewright');
  await saveWithLevels('Saved kept.pipewright');
  const before = await bytesIn('kept.pipewright');
  await editor.load({ ...SCENE, levels: [{ file: 'gone.obj' }] });
  await saveWithLevels('gone.obj: there is no such file');
  expect(await bytesIn('kept.pipewright')).toEqual(before);
});

test('a name typed without its ending holds the levels, at each save, and opens again', async () => {
  await user.drop(write('hall.obj', objOf(['floor'])));
  await user.confirmImport();
  await answerPicker('plant');
  await saveWithLevels('Saved plant.');
  await user.rename('feed', 'main');
  await user.dismissNotices();
  await user.press('Control+s');
  await user.sees('Saved plant.');
  const bytes = await bytesIn('plant');
  expect([...readProjectArchive(bytes, 'plant').files.keys()]).toEqual(['hall.obj']);
  await user.menu('File', 'New project');
  await user.pick(write('plant', bytes), () => user.press('Control+o'));
  await user.row('main').waitFor();
  expect(await user.meshes()).toEqual(['box', 'floor']);
});

test('a name typed with the other ending gets that format', async () => {
  await answerPicker('plain.json');
  await saveWithLevels('Saved plain.json');
  expect(JSON.parse(String(await bytesIn('plain.json')))).toEqual(await editor.project());
});

test('when packing outlasts the click, one more click opens the picker', async () => {
  await answerPicker('slow.pipewright', true);
  await saveWithLevels('Ready to save');
  await user.button('Choose a place…').click();
  await user.sees('Saved slow.pipewright');
  expect(readProjectArchive(await bytesIn('slow.pipewright'), 'slow').project).toEqual(await editor.project());
});

test('a save to full storage says so, and keeps the old file and the unsaved work', async () => {
  const session = await user.page.context().newCDPSession(user.page);
  // Chromium remembers the room that an origin had, so the limit is set on one that has not been used.
  const origin = new URL(user.page.url()).origin.replace('127.0.0.1', 'localhost');
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 500_000 });
  user = new User(await editor.openTab(`${origin}/?empty`));
  await answerPicker('full.pipewright');
  await saveWithLevels('Saved full.pipewright');
  const before = await bytesIn('full.pipewright');
  await user.drop(write('large.obj', `${objOf(['yard'])}# ${randomBytes(1_000_000).toString('hex')}\n`));
  await user.confirmImport();
  await user.press('Control+s');
  await user.sees('full.pipewright was not saved: the disk is full');
  expect([await bytesIn('full.pipewright'), await user.isUnsaved()]).toEqual([before, true]);
});
