import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { objOf } from '../../editor/obj-level.js';
import { openEditor, type Editor } from '../support/editor.js';
import { builtFolder } from '../support/site.js';
import { fixtures } from './fixtures.js';
import { SCENE, User } from './user.js';

const write = fixtures();
const project = { version: 1, levels: [{ file: 'art/hall.obj' }], pipes: SCENE.pipes };
const path = write('game/plant.json', JSON.stringify(project));
const onDisk = () => JSON.parse(readFileSync(path, 'utf8'));
let server: ChildProcessWithoutNullStreams;
let editor: Editor;
let user: User;

async function save(): Promise<void> {
  await user.dismissNotices();
  await user.press('Control+s');
  await user.sees('Saved plant.json');
}

beforeAll(async () => {
  write('game/art/hall.obj', objOf(['floor']));
  server = spawn(process.execPath, [join(builtFolder(), 'cli/pipewright.js'), 'serve', path, '--port', '0']);
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
  expect(String(output)).toContain('http://');
  editor = await openEditor({ url: /http:\S+\//.exec(String(output))![0] });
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
