import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { ServeClient } from '../../src/editor/serve-client.js';
import { writeProjectArchive } from '../../src/level/project-archive.js';
import { loadProject, readLevel } from '../../src/node/load-project.js';
import { startServer } from '../../src/node/serve/server.js';
import { emptyProject } from '../../src/project/project.js';
import { bytesOf, TRIANGLE_OBJ, triangleGltf } from '../level/fixtures.js';
import { folderWith } from './temporary-folder.js';

const realFetch = globalThis.fetch;
const gltf = triangleGltf();
const projectOf = (...files) => JSON.stringify({ version: 1, levels: files.map((file) => ({ file })), pipes: [] });
const filesOf = (files) => new Map(Object.entries(files).map(([path, content]) => [path, bytesOf(content)]));
let at, server, client;

async function serve(projectPath) {
  server = await startServer({ editorFolder: at('editor'), projectPath: projectPath && at(projectPath), port: 0 });
  globalThis.fetch = (path, options) => realFetch(new URL(path, server.url), options);
  client = new ServeClient(/"pipewright-serve" content="(\w+)"/.exec(await (await fetch('/')).text())?.[1]);
}

/** Unlike fetch, this sends paths and headers as they are. */
const statusOf = (path, options = {}) =>
  new Promise((resolve, reject) => {
    request(server.url, { path, ...options }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });

beforeEach(() => {
  at = folderWith({
    'editor/index.html': '<html><head><title>Editor</title></head></html>',
    'editor/main.js': '// script',
    'game/p.json': projectOf('hall.gltf', '../art/yard.obj', 'secret.txt'),
    'game/p.pipewright': writeProjectArchive({
      project: { ...emptyProject(), levels: [{ file: 'a.obj' }] },
      files: filesOf({ 'a.obj': TRIANGLE_OBJ }),
    }),
    'game/hall.gltf': gltf.text('hall.bin'),
    'game/hall.bin': gltf.bin,
    'game/secret.txt': 'secret',
    'game/other.obj': TRIANGLE_OBJ,
    'art/yard.obj': `mtllib gone.mtl\n${TRIANGLE_OBJ}`,
    'art/private.obj': TRIANGLE_OBJ,
  });
});

afterEach(async () => {
  globalThis.fetch = realFetch;
  await server.close();
});

test('serves the editor, and marks the page only when there is a project', async () => {
  await serve(undefined);
  expect(await (await fetch('/')).text()).not.toContain('pipewright-serve');
  expect([await statusOf('/main.js'), await statusOf('/api/project')]).toEqual([200, 404]);
  await server.close();
  await serve('game/p.json');
  expect(await (await fetch('/')).text()).toContain('<head><meta name="pipewright-serve" ');
});

test('refuses a port in use, a bad project and a missing editor', async () => {
  await serve(undefined);
  const options = { editorFolder: at('editor'), port: 0 };
  await expect(startServer({ ...options, port: Number(new URL(server.url).port) })).rejects.toThrow('is in use');
  await expect(startServer({ ...options, projectPath: at('game/secret.txt') })).rejects.toThrow('secret.txt, line 1');
  await expect(startServer({ ...options, editorFolder: at('art') })).rejects.toThrow('npm run build');
});

describe('a project in a folder', () => {
  beforeEach(() => serve('game/p.json'));

  test('answers only its own page', async () => {
    const withHeaders = (headers, path = `/api/project?project=${client.projectId}`) => statusOf(path, { headers });
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await withHeaders({ origin: server.url.slice(0, -1), 'sec-fetch-site': 'same-origin' })).toBe(200);
    expect(await withHeaders({ 'sec-fetch-site': 'cross-site' }, '/')).toBe(200);
    for (const headers of [
      { host: 'example.invalid' },
      { host: 'localhost.example.invalid' },
      { origin: 'http://127.0.0.1:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      expect(await withHeaders(headers)).toBe(403);
    }
  });

  test('serves its levels and their side files, and nothing else', async () => {
    expect((await readLevel('hall.gltf', client.readFile)).sideFiles).toEqual(['hall.bin']);
    expect((await readLevel('../art/yard.obj', client.readFile, { materials: true })).warnings).toHaveLength(1);
    for (const path of ['secret.txt', 'other.obj', '../art/private.obj', at('game/secret.txt')]) {
      await expect(client.readFile(path)).rejects.toThrow('is not a level file of this project');
    }
    for (const path of ['/../game/secret.txt', '/%2e%2e/game/secret.txt', '/%']) expect(await statusOf(path)).toBe(404);
  });

  test('saves in place, but never over a change on disk or from another tab', async () => {
    const { revision, name } = await client.loadProject();
    expect(name).toBe('p.json');
    const saves = await Promise.all([
      client.saveProject(projectOf('other.obj'), revision),
      client.saveProject(projectOf(), revision),
    ]);
    const winner = saves.filter(Boolean);
    expect(winner).toEqual([(await client.loadProject()).revision]);
    writeFileSync(at('game/p.json'), '{"pipes": [');
    expect(await client.saveProject(projectOf(), winner[0])).toBeUndefined();
    expect(readFileSync(at('game/p.json'), 'utf8')).toBe('{"pipes": [');
    rmSync(at('game/p.json'));
    expect(await client.saveProject(projectOf(), winner[0])).toBeDefined();
  });

  test('refuses to save a bad project, or one that reaches for a new file outside its folder', async () => {
    const { revision } = await client.loadProject();
    await expect(client.saveProject('{"pipe": []}', revision)).rejects.toThrow('did you mean "pipes"?');
    await expect(client.saveProject(projectOf('../art/private.obj'), revision)).rejects.toThrow('outside');
    expect((await client.loadProject()).revision).toBe(revision);
  });

  test('stores a new level beside the project, and overwrites nothing', async () => {
    const before = readdirSync(at('game'));
    expect(await client.addLevel('new.obj', filesOf({ 'new.obj': TRIANGLE_OBJ, 'run.sh': 'unused' }))).toBe('new.obj');
    expect(await client.addLevel('other.obj', filesOf({ 'other.obj': TRIANGLE_OBJ }))).toBe('other.obj');
    const changed = filesOf({ 'hall.gltf': gltf.text('hall.bin'), 'hall.bin': new Uint8Array(gltf.bin.length) });
    expect(await client.addLevel('hall.gltf', changed)).toBe('hall-2/hall.gltf');
    expect(await client.readFile('hall-2/hall.bin')).toEqual(changed.get('hall.bin'));
    expect(readFileSync(at('game/hall.bin'))).toEqual(gltf.bin);
    expect(readdirSync(at('game'))).toEqual([...before, 'hall-2', 'new.obj'].sort());
  });

  test("recognises the project's own files when they are imported again", async () => {
    const yard = readFileSync(at('art/yard.obj'), 'utf8');
    const before = readdirSync(at('game'));
    expect(await client.addLevel('yard.obj', filesOf({ 'yard.obj': yard }))).toBe('../art/yard.obj');
    expect(readdirSync(at('game'))).toEqual(before);
    writeFileSync(at('game/yard.obj'), yard);
    await client.saveProject(projectOf('yard.obj', '../art/yard.obj'), (await client.loadProject()).revision);
    expect(await client.addLevel('yard.obj', filesOf({ 'yard.obj': yard }), 'yard.obj')).toBe('yard.obj');
  });

  test('refuses its page once it is restarted on another project, even one with the same name and content', async () => {
    const [old, { revision, text }] = [client, await client.loadProject()];
    writeFileSync(at('art/p.json'), text);
    for (const [path, message] of [
      ['art/p.json', 'now has another project'],
      [undefined, 'now has no project'],
    ]) {
      await server.close();
      await serve(path);
      await expect(old.saveProject(projectOf(), revision)).rejects.toThrow(message);
      await expect(old.addLevel('a.obj', filesOf({ 'a.obj': TRIANGLE_OBJ }))).rejects.toThrow(message);
    }
    expect(readFileSync(at('art/p.json'), 'utf8')).toBe(text);
    await server.close();
    await serve('game/p.json');
    expect(await old.saveProject(projectOf(), revision)).toBeDefined();
  });

  test.each([
    ['../a.obj', { '../a.obj': TRIANGLE_OBJ }, 'leads out'],
    ['a.sh', { 'a.sh': 'x' }, 'a level file must end in'],
    ['a.obj', { 'a.obj': 'junk' }, 'no triangles'],
    ['a.gltf', { 'a.gltf': gltf.text('secret.txt') }, 'which is missing'],
    ['a.gltf', { 'a.gltf': gltf.text('.git/config'), '.git/config': gltf.bin }, 'hidden'],
  ])('refuses bad upload %#', async (name, files, message) => {
    await expect(client.addLevel(name, filesOf(files))).rejects.toThrow(message);
  });

  test('tells the page when a side file, a level or the project changes', async () => {
    await readLevel('hall.gltf', client.readFile);
    const events = (await fetch(`/api/events?project=${client.projectId}`)).body
      .pipeThrough(new TextDecoderStream())
      .getReader();
    const next = async () => JSON.parse((await events.read()).value.replace('data: ', ''));
    writeFileSync(at('game/hall.bin'), new Uint8Array(40));
    expect(await next()).toEqual({ kind: 'level', file: 'hall.gltf' });
    writeFileSync(at('art/yard.obj'), TRIANGLE_OBJ);
    expect(await next()).toEqual({ kind: 'level', file: '../art/yard.obj' });
    writeFileSync(at('game/p.json'), projectOf());
    expect(await next()).toEqual({ kind: 'project', revision: (await client.loadProject()).revision });
    await events.cancel();
  });
});

test('edits a one-file project in place, new levels included', async () => {
  await serve('game/p.pipewright');
  const { revision, text } = await client.loadProject();
  expect(JSON.parse(text).levels).toEqual([{ file: 'a.obj' }]);
  const file = await client.addLevel('a.obj', filesOf({ 'a.obj': `o New\n${TRIANGLE_OBJ}` }));
  await client.saveProject(projectOf('a.obj', file), revision);
  expect((await loadProject(at('game/p.pipewright'))).meshes.map(({ name }) => name)).toEqual(['mesh', 'New']);
});
