import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { folderWith } from '../node/temporary-folder.js';

const run = (...words) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...words], { encoding: 'utf8' });

const project = (pipes, levels = []) => JSON.stringify({ version: 1, levels, pipes });
const feed = { name: '=feed', start: [0, 1, 0], end: [3, 1, 2], style: 'pvc', labelEvery: 0 };
const FLOOR = 'mtllib art.mtl\nv -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 3 2\n';

const folder = () =>
  folderWith({
    'hall.json': project([feed], [{ file: 'floor.obj' }]),
    'floor.obj': FLOOR,
    'art.mtl': 'newmtl stone\n',
    'other/hall.json': project([feed]),
    'stuck.json': project([{ ...feed, name: 'buried' }], [{ box: [2, 2, 2], position: [0, 1, 0] }]),
    'empty.json': project([]),
    'out/stuck-pipes.glb': 'old',
    'out/empty-pipes.glb': 'old',
  });

test('a bake goes beside its project, and is the same under any name', () => {
  const at = folder();
  expect(run('bake', at('hall.json'))).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/1 pipe, /),
  });
  run('bake', at('hall.json'), '-o', at('new/again.GLB'));
  expect(readFileSync(at('new/again.GLB')).equals(readFileSync(at('hall-pipes.glb')))).toBe(true);
});

test("flags reach the bake, and an engine's options apply unless a flag is given", () => {
  const at = folder();
  const flags = ['--engine', 'unreal', '--lods', '--max-error', '4', '--pipes', '=feed', '--include-level', '--json'];
  const { stdout } = run('bake', ...flags, at('hall.json'), '-o', at('a.obj'));
  for (const file of JSON.parse(stdout).bakes[0].files) expect(readFileSync(file).length).toBeGreaterThan(0);
  expect(readFileSync(at('a.obj'), 'utf8')).toMatch(
    /^o SM_hall_LOD2$[^]*^o UCX_SM_hall_LOD0_00$[^]*^o SM_hall_level$/m,
  );
  run('bake', at('hall.json'), '-o', at('b.glb'), '--engine', 'unity', '--no-lightmap-uvs');
  expect(readFileSync(at('b.glb'), 'latin1').includes('TEXCOORD_1')).toBe(false);
});

test('a route that is not found exits 1 and leaves its old file, and the other projects still bake', () => {
  const at = folder();
  const { status, stderr } = run('bake', at('stuck.json'), at('hall.json'), '-o', at('out'));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/stuck.json: "buried" has no route/)]);
  expect(readFileSync(at('out/stuck-pipes.glb'), 'utf8')).toBe('old');
  expect(readdirSync(at('out'))).toEqual(['empty-pipes.glb', 'hall-pipes.glb', 'stuck-pipes.glb']);
});

describe('bad use exits 2 and changes no file', () => {
  const at = folder();
  test.each([
    [['bake', at('empty.json'), '-o', at('out')], 'empty.json: The project has no pipes'],
    [['bake', at('hall.json'), '-o', at('floor.obj')], 'one of its levels'],
    [['bake', at('hall.json'), '-o', at('art.obj')], 'art.mtl is the project or belongs to one of its levels'],
    [['bake', at('hall.json'), '-o', at('a.fbx')], 'must end in .glb or .obj'],
    [['bake', at('hall.json'), '-o', at('a.glb'), '--format', 'obj'], 'must end in .obj'],
    [['bake', at('hall.json'), at('stuck.json'), '-o', at('a.glb')], 'need a folder'],
    [['bake', at('hall.json'), at('other/hall.json'), '-o', at('out')], 'would both be baked'],
    [['bake', at('hall.json'), '--max-error', '1mm'], 'a number from 0.05 to 50'],
    [['bom', at('hall.json'), '-o', at('hall.json')], 'is not replaced'],
  ])('case %#', (words, message) => {
    const snapshot = () =>
      ['hall.json', 'floor.obj', 'art.mtl', 'out/empty-pipes.glb'].map((path) => readFileSync(at(path), 'utf8'));
    const before = [snapshot(), readdirSync(at(), { recursive: true })];
    expect(run(...words)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect([snapshot(), readdirSync(at(), { recursive: true })]).toEqual(before);
  });
});

test('bom prints CSV in which names stay text, and nothing when a route is not found', () => {
  const at = folder();
  expect(run('bom', at('hall.json')).stdout).toMatch(/^pipe,100 mm,pvc,water,2,4\.\d+,"'=feed"/m);
  expect(run('bom', at('hall.json'), at('stuck.json'))).toMatchObject({ status: 1, stdout: '' });
});

test('projects baked together give the bytes that they give alone, and are reported in order', () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const at = folderWith(
    Object.fromEntries(names.map((name, i) => [`${name}.json`, project([{ ...feed, end: [3, 1, 2 + i] }])])),
  );
  const paths = names.map((name) => at(`${name}.json`));
  const { bakes } = JSON.parse(run('bake', ...paths, '--json').stdout);
  expect(bakes.map((report) => report.project)).toEqual(paths);
  run('bake', at('e.json'), '-o', at('alone.glb'));
  expect(readFileSync(at('alone.glb')).equals(readFileSync(at('e-pipes.glb')))).toBe(true);
});
