import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { levelToGlb } from '../../src/bake/level-glb.js';
import { generateLevel } from '../../src/generate/generate-level.js';
import { meshBounds } from '../../src/level/mesh-bounds.js';
import { placeLevel } from '../../src/level/place-levels.js';
import { readLevelFile } from '../../src/level/read-level-file.js';
import { advance, distance } from '../../src/math/vec3.js';
import { folderWith } from '../node/temporary-folder.js';
import { routeOne } from '../support/routing.js';

const run = (...words) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'level', ...words], { encoding: 'utf8' });

const at = folderWith({});

test.each(['industrial', 'torchlit'])(
  'the %s GLB is valid, and reads back with its tags and pictures',
  async (theme) => {
    const level = generateLevel({ seed: 7, theme, width: 30, depth: 22 });
    const bytes = await levelToGlb(level);
    const { issues, info } = await validateBytes(bytes);
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    expect(info.extensionsUsed).toEqual(['KHR_materials_unlit']);

    const model = await readLevelFile('level.glb', () => bytes, { materials: true });
    const meshes = placeLevel({}, model);
    expect(model.warnings).toEqual([]);
    expect(meshes.map(({ name, tag }) => [name, tag === 'PipeWall'])).toEqual(
      level.meshes.map(({ name, isPipeWall }) => [name, isPipeWall]),
    );
    const strays = meshes.filter((mesh, index) => {
      const [read, made] = [meshBounds(mesh), meshBounds(level.meshes[index])];
      return distance(read.min, made.min) + distance(read.max, made.max) > 0.1;
    });
    expect(strays.map(({ name }) => name)).toEqual([]);
    expect(meshes[0].geometry.surfaces.some(({ material }) => material.image)).toBe(true);

    const [{ centre, outward }] = level.plan.rooms.flatMap(({ doors }) => doors);
    const [start, end] = [1, -0.6].map((by) => advance(centre.with(1, 3.2), outward, by));
    const [{ entry, exit }] = routeOne(meshes, { start, end }).centreline.crossings;
    expect(distance(entry, exit)).toBeCloseTo(0.3, 2);
  },
);

test('the command writes the same model as the library, a floor plan and a project', async () => {
  const outputs = ['a.glb', 'a.svg', 'a.json'].flatMap((name) => ['-o', at(name)]);
  const flags = '--seed 7 --theme torchlit --width 20 --depth 14 --room-size 5 --reroll 2 --reroll 2 --json'.split(' ');
  const { status, stdout, stderr } = run(...outputs, ...flags);
  const generate = { seed: 7, theme: 'torchlit', width: 20, depth: 14, roomSize: 5, rerolls: { 2: 2 } };
  const level = generateLevel(generate);
  expect([status, stderr, stdout.trim()]).toEqual([0, '', JSON.stringify(level.plan)]);
  expect(readFileSync(at('a.glb')).equals(await levelToGlb(level))).toBe(true);
  expect(JSON.parse(readFileSync(at('a.json'), 'utf8')).levels).toEqual([{ generate }]);
  const svg = readFileSync(at('a.svg'), 'utf8');
  expect(svg).not.toMatch(/NaN|undefined/);
  for (const room of level.plan.rooms) expect(svg).toContain(`>${room.number} ${room.function.replace('-', ' ')}<`);
});

test.each([
  ['b.glb', '--width 8 --depth 8', 'cannot hold two rooms'],
  ['b.glb', '--width 300', 'from 5 to 256'],
  ['b.glb', '--reroll 900', 'there is no room 900'],
  ['b.fbx', '--seed 1', 'must end in .glb, .svg or .json'],
])('%s with %s exits 2 and writes nothing', (name, flags, cause) => {
  const { status, stderr } = run('-o', at(name), ...flags.split(' '));
  expect([status, stderr, existsSync(at(name))]).toEqual([2, expect.stringContaining(cause), false]);
});

test('a project with pipes in it is not written over', () => {
  const work = JSON.stringify({ levels: [{ generate: {} }], pipes: [{ name: 'a', start: [0, 0, 0], end: [1, 0, 0] }] });
  const path = folderWith({ 'p.json': work })('p.json');
  expect(run('-o', path)).toMatchObject({ status: 2, stderr: expect.stringContaining('is not replaced') });
  expect(readFileSync(path, 'utf8')).toBe(work);
});
