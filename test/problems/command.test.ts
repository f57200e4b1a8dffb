import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { folderWith } from '../node/temporary-folder.js';

const run = (...words) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...words], { encoding: 'utf8' });

const line = (z) => [-3, 3].map((x) => [x, 1, z]);
const levels = [{ box: [1, 3, 1], tags: { Wall: 'PipeWall' } }];
const good = { name: 'good', path: line(3) };
const cutting = { name: 'cutting', start: line(0)[0], end: line(0)[1], locked: line(0) };
const buried = { name: 'buried', start: [0, 0, 0], end: [3, 0, 0] };
const folder = () =>
  folderWith({
    'cut.json': JSON.stringify({ version: 1, levels, pipes: [good, cutting] }),
    'both.json': JSON.stringify({ version: 1, levels, pipes: [good, cutting, buried] }),
    'warned.json': JSON.stringify({ version: 1, levels, pipes: [good] }),
  });

test('check lists each problem with its place, and exits 1 only for an error', () => {
  const at = folder();
  const { status, stdout } = run('check', at('cut.json'), '--json');
  expect([status, JSON.parse(stdout).problems]).toMatchObject([
    1,
    [
      { severity: 'error', pipe: 'cutting', place: [expect.closeTo(-0.5, 2), 1, 0], fix: { label: 'Unlock route' } },
      { severity: 'warning', level: 0 },
    ],
  ]);
  expect(run('check', at('warned.json'))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^warning: levels\[0\]: The tag of "Wall".*\n0 errors, 1 warning\n$/),
  });
});

test('bake refuses a locked pipe that cuts the level, and --skip-failed names what it leaves out', () => {
  const at = folder();
  expect(run('bake', at('cut.json'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/"cutting".*cuts the level at \(-0.5, 1, 0\)/),
  });
  expect(existsSync(at('cut-pipes.glb'))).toBe(false);
  const { status, stdout, stderr } = run('bake', at('both.json'), '--skip-failed', '--json');
  expect([status, JSON.parse(stdout).bakes]).toMatchObject([0, [{ pipes: 1, skipped: ['cutting', 'buried'] }]]);
  expect(stderr).toMatch(/^warning: .*"Wall".*\nnote: Left out: "cutting".*\nnote: Left out: "buried"/);
});
