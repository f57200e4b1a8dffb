import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openEditor } from '../browser/support/editor.js';

const INSTALL_TIME = 1_200_000;
const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const sources = {
  // The build is already there, so the scripts that would make it again are skipped.
  tarball: (folder) =>
    join(
      folder,
      execFileSync('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], {
        encoding: 'utf8',
      }).trim(),
    ),
  'git URL': () => `git+${pathToFileURL(resolve('.'))}`,
};

const GAME = `
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { loadHavok } from 'pipewright/node';
import { addSteamLine } from './game.js';
const scene = new Scene(new NullEngine());
CreateBox('crate', { size: 3 }, scene);
console.log(addSteamLine(scene, await loadHavok()).route.message);
process.exit();`;

const SHIPPED = `
import { readFileSync } from 'node:fs';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { PipeScene } from 'pipewright';
const works = new PipeScene(new Scene(new NullEngine()));
works.load(JSON.parse(readFileSync('hall.built.json', 'utf8')));
console.log(works.pipes.map(({ name }) => name).join());
process.exit();`;

const TYPED = `
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Pipeworks } from 'pipewright';
import { loadProject } from 'pipewright/node';
export const length = (works: Pipeworks): number => works.add({ start: [0, 0, 0], end: Vector3.One() }).route.centreline.points.length;
// @ts-expect-error There is no such style.
export const wrong = (works: Pipeworks) => works.pipe('a').set({ style: 'wood' });
export const names = async (): Promise<string[]> => (await loadProject('a.json')).project.pipes.map(({ name }) => name);`;

describe.each(Object.entries(sources))('installed from a %s', (_, sourceIn) => {
  const folder = mkdtempSync(join(tmpdir(), 'pipewright-user-'));
  const bin = join(folder, 'node_modules/.bin/pipewright');
  const run = (command, ...words) => execFileSync(command, words, { cwd: folder, encoding: 'utf8' });

  beforeAll(() => {
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    const babylon = `@babylonjs/core@${devDependencies['@babylonjs/core']}`;
    run('npm', 'install', '--silent', sourceIn(folder), babylon, 'esbuild');
    cpSync('docs/examples', folder, { recursive: true });
  }, INSTALL_TIME);
  afterAll(() => rmSync(folder, { recursive: true }));

  test('the CLI bakes the same bytes as the Node example', () => {
    run(bin, 'bake', 'hall.json', '--engine', 'godot');
    const fromCli = readFileSync(join(folder, 'hall-pipes.glb'));
    rmSync(join(folder, 'hall-pipes.glb'));
    expect(run('node', 'bake.js')).toMatch(/^steam: [\d.]+ m with \d bends.\ndrain: /);
    expect(fromCli.toString('latin1', 0, 4)).toBe('glTF');
    expect(readFileSync(join(folder, 'hall-pipes.glb')).equals(fromCli)).toBe(true);
  });

  test('the game example routes round a mesh', () => {
    expect(run('node', '--input-type=module', '--eval', GAME)).toMatch(/ m with 2 bends/);
  });

  test('a game shows what the CLI built, and its bundler may drop unused modules', () => {
    run(bin, 'build', 'hall.json');
    expect(run('node', '--input-type=module', '--eval', SHIPPED)).toMatch(/^steam,drain$/m);
    const manifest = readFileSync(join(folder, 'node_modules/pipewright/dist/library/package.json'), 'utf8');
    expect(JSON.parse(manifest).sideEffects).toBe(false);
  });

  test('a bundler for the browser finds every module of the library, and of the playable example', () => {
    writeFileSync(join(folder, 'all.js'), `export * from 'pipewright';`);
    run('npx', 'esbuild', 'all.js', 'walk/main.js', '--bundle', '--format=esm', '--outdir=out', '--log-level=error');
    expect(readFileSync(join(folder, 'out/all.js'), 'utf8')).toContain('function readFbx');
  });

  test('the types check, and the schema and licences ship', () => {
    writeFileSync(join(folder, 'typed.ts'), TYPED);
    expect(
      run(
        resolve('node_modules/.bin/tsc'),
        '--noEmit',
        '--strict',
        '--skipLibCheck',
        '--module',
        'nodenext',
        'typed.ts',
      ),
    ).toBe('');
    const shipped = ['docs/project.schema.json', 'assets/font/OFL.txt', 'LICENSE'];
    expect(shipped.filter((path) => !existsSync(join(folder, 'node_modules/pipewright', path)))).toEqual([]);
  });

  test('serve opens the project in the editor', async () => {
    const server = spawn(bin, ['serve', 'hall.json', '--port', '0'], { cwd: folder });
    try {
      const [url] = /http:\S+/.exec(String((await once(server.stdout, 'data'))[0]));
      const editor = await openEditor({ url });
      await editor.page.waitForFunction(() => window.pipewright.state.built.value.has('drain'));
      expect((await editor.route('steam')).failure).toBeUndefined();
      await editor.close();
    } finally {
      server.kill();
    }
  });
});
