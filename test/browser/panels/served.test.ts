import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { objOf } from '../../editor/obj-level.js';
import { fileWriter } from '../../node/temporary-folder.js';
import { openEditor, type Editor } from '../support/editor.js';
import { builtFolder } from '../support/site.js';
import { SCENE, User } from './user.js';

const write = fileWriter();
const project = { version: 1, levels: [{ file: 'art/hall.obj' }], pipes: SCENE.pipes };
const path = write('game/plant.json', JSON.stringify(project));
const onDisk = () => JSON.parse(readFileSync(path, 'utf8'));
let server: ChildProcessWithoutNullStreams;
let editor: Editor;
let user: User;
let url: string | undefined;

/** Starts the server, on the port that it had before if it has run already. */
async function serve(projectPath = path): Promise<void> {
  const words = ['serve', projectPath, '--port', url ? new URL(url).port : '0'];
  server = spawn(process.execPath, [join(builtFolder(), 'cli/pipewright.js'), ...words]);
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
  expect(String(output)).toContain('http://');
  url = /http:\S+\//.exec(String(output))![0];
}

const stop = (): Promise<unknown> => Promise.all([once(server, 'exit'), server.kill()]);

/** The browser logs each request that fails while the server is down or refuses it. */
function expectOnlyFailedRequests(): void {
  try {
    editor.expectNoFaults();
  } catch (error) {
    for (const fault of (error as Error).message.split('\n')) expect(fault).toContain('Failed to load resource');
  }
}

async function save(): Promise<void> {
  await user.dismissNotices();
  await user.press('Control+s');
  await user.sees('Saved plant.json');
}

beforeAll(async () => {
  write('game/art/hall.obj', objOf(['floor']));
  await serve();
  editor = await openEditor({ url });
  user = new User(editor);
});
afterEach(() => editor.expectNoFaults());
afterAll(async () => {
  try {
    await editor?.close();
  } finally {
    server.kill();
  }
});

test('unsaved work outlives a reload, and Ctrl+S writes the served file', async () => {
  await user.rename('feed', 'main');
  await user.autosaved();
  await user.reload();
  expect([await user.meshes(), await user.isUnsaved(), onDisk()]).toEqual([['floor'], true, project]);
  await save();
  expect([onDisk().pipes[0].name, await user.isUnsaved()]).toEqual(['main', false]);
});

test('a level that changes on disk is reloaded, and a broken one leaves the last', async () => {
  write('game/art/hall.obj', objOf(['floor', 'wall']));
  await user.sees('art/hall.obj changed on disk');
  write('game/art/hall.obj', '# nothing');
  await user.sees('no triangles');
  expect(await user.meshes()).toEqual(['floor', 'wall']);
});

test('an imported level is stored beside the project', async () => {
  await user.drop(write('elsewhere/yard.obj', objOf(['yard'])));
  await user.confirmImport();
  await save();
  expect(readFileSync(join(dirname(path), onDisk().levels[1].file), 'utf8')).toBe(objOf(['yard']));
});

test('a project that changes on disk is reloaded, but never over unsaved work', async () => {
  const theirs = (name: string) => JSON.stringify({ ...project, pipes: [{ ...SCENE.pipes[0], name }] });
  write('game/plant.json', theirs('theirs'));
  await user.rename('theirs', 'mine');
  write('game/plant.json', theirs('theirs again'));
  await user.sees('Your unsaved work is kept');
  await user.dismissNotices();
  await user.press('Control+s');
  await user.button('Overwrite').click();
  await user.sees('Saved plant.json');
  expect(onDisk().pipes[0].name).toBe('mine');
  await user.rename('mine', 'a mistake');
  await user.menu('File', 'Reload from disk');
  await user.row('mine').waitFor();
});

test('undoing a reload makes Save ask before it erases what was reloaded', async () => {
  await user.rename('mine', 'saved');
  await save();
  const added = { ...onDisk(), pipes: [...onDisk().pipes, SCENE.pipes[1]] };
  write('game/plant.json', JSON.stringify(added));
  await user.row('drain').waitFor();
  for (const key of ['Control+z', 'Control+z', 'Control+s']) await user.press(key);
  await user.button('Cancel', user.dialog('The file has changed')).click();
  expect(onDisk()).toEqual(added);
  for (const key of ['Control+y', 'Control+y']) await user.press(key);
  await save();
  expect(onDisk()).toEqual(added);
});

test("re-importing the project's own level keeps it following that file", async () => {
  const level = write('game/art/hall.obj', objOf(['floor']));
  await user.sees('art/hall.obj changed on disk');
  await user.row('hall.obj').click();
  await user.pick(level, () => user.button('Re-import…').click());
  await user.confirmImport();
  expect((await editor.project()).levels).toEqual(project.levels);
  await user.dismissNotices();
  write('game/art/hall.obj', objOf(['roof']));
  await user.sees('art/hall.obj changed on disk');
  expect(await user.meshes()).toEqual(['roof']);
});

test('work opened from Recent work saves to the served file', async () => {
  await user.rename('saved', 'recent');
  await user.autosaved();
  await user.menu('File', 'New project');
  await user.menu('File', 'Recent work…');
  await user.button('Open', user.dialog('Recent work')).click();
  await user.row('recent').waitFor();
  await save();
  expect(onDisk().pipes[0].name).toBe('recent');
});

test('a level that is deleted is listed as missing, until it is back', async () => {
  rmSync(join(dirname(path), 'art/hall.obj'));
  await user.sees('art/hall.obj is no longer on disk');
  expect(await user.meshes()).toEqual([]);
  write('game/art/hall.obj', objOf(['floor']));
  await user.sees('art/hall.obj changed on disk');
  expect(await user.meshes()).toEqual(['floor']);
});

test('a level that changed while the server was down is reloaded', async () => {
  await user.dismissNotices();
  await stop();
  write('game/art/hall.obj', objOf(['cellar']));
  await serve();
  await user.sees('art/hall.obj changed on disk');
  expect(await user.meshes()).toEqual(['cellar']);
  expectOnlyFailedRequests();
});

test('a tab does not save into another project that is served on its port', async () => {
  const other = write('elsewhere/other.json', '{}');
  await user.rename('recent', 'unsaved');
  await stop();
  await serve(other);
  await user.press('Control+s');
  await user.sees('now has another project');
  expect([readFileSync(other, 'utf8'), await user.isUnsaved()]).toEqual(['{}', true]);
  await stop();
  await serve();
  await save();
  expect(onDisk().pipes[0].name).toBe('unsaved');
  expectOnlyFailedRequests();
});
