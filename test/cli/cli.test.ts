import { spawnSync } from 'node:child_process';
import { existsSync, openSync, readFileSync, rmSync } from 'node:fs';
import { TRIANGLE_OBJ, triangleGltf } from '../level/fixtures.js';
import { folderWith } from '../node/temporary-folder.js';

const run = (...words) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...words], { encoding: 'utf8' });

const at = folderWith({
  'a.glb': triangleGltf().glb(),
  'junk.glb': 'junk',
  'vast.json': JSON.stringify({
    levels: [{ box: [1e4, 1e4, 1e4], scale: 100, position: [0, -5e5, 0] }],
    pipes: [{ name: 'a', start: [0, 1, 0], end: [5, 1, 0] }],
  }),
  'art/b.obj': `${TRIANGLE_OBJ}o Fog_PipeIgnore\nv 9 9 9\nf 1 2 4\n`,
  'game/p.json': JSON.stringify({ levels: [{ file: '..\\art\\b.obj', scale: 2 }] }),
});

test('--version and --help succeed', () => {
  expect(run('--version')).toMatchObject({
    status: 0,
    stdout: `${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`,
  });
  expect(run('--help')).toMatchObject({ status: 0, stdout: expect.stringMatching(/inspect[^]*pack[^]*serve/) });
});

test('inspect --json prints JSON alone', () => {
  const { status, stdout, stderr } = run('inspect', at('a.glb'), '--json');
  expect([status, stderr, JSON.parse(stdout)]).toEqual([
    0,
    '',
    { triangles: 1, min: [0, 0, 0], max: [1, 1, 0], area: 0.5 },
  ]);
});

test('a packed project needs no other file, and inspect leaves out what pipes ignore', () => {
  expect(run('pack', at('game/p.json'), '-o', at('p.pipewright')).status).toBe(0);
  rmSync(at('art'), { recursive: true });
  const { stdout } = run('inspect', at('p.pipewright'), '--meshes');
  expect(stdout).toMatch(/triangles +1\nsize +\(2, 2, 0\) m/);
  expect(stdout).toContain('"Fog_PipeIgnore": 1 triangle, static, PipeIgnore');
});

test.each([
  [['inspect', at('junk.glb'), '--json'], 'junk.glb: this is not a glTF file'],
  [['inspct'], 'Did you mean inspect?'],
  [['serve', '--port', 'x'], 'A port is a whole number'],
  [['pack', at('game/p.json'), '-o', at('game/p.json')], 'must end in .pipewright'],
])('bad use %# exits 2 with a message and no stack trace', (words, message) => {
  const { status, stdout, stderr } = run(...words);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("Havok's warnings stay out of the JSON", () => {
  const { stdout, stderr } = run('route', at('vast.json'), '--json');
  expect([JSON.parse(stdout).pipes[0].found, stderr]).toEqual([true, expect.stringContaining('too far away')]);
});

(existsSync('/dev/full') ? test : test.skip)('standard output on a full disk is an error with no stack trace', () => {
  const words = ['--import', 'tsx', 'src/cli/main.ts', 'inspect', at('a.glb')];
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  expect(spawnSync(process.execPath, words, { stdio, encoding: 'utf8' })).toMatchObject({
    status: 2,
    stderr: 'error: standard output: cannot be written: the disk is full\n',
  });
});
