import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { jest } from '@jest/globals';
import { fillProject } from '../../src/cli/fill.js';
import { folderWith } from '../node/temporary-folder.js';

const run = (...words) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...words], { encoding: 'utf8' });

const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${i & 1 ? 16 : 0} ${i & 2 ? 4 : 0} ${i & 4 ? 10 : 0}`);
const faces = ['1 3 7 5', '2 6 8 4', '1 5 6 2', '3 4 8 7', '1 2 4 3', '5 7 8 6'].map((face) => `f ${face}`);
const own = { name: 'Water', start: [2, 1, 5], end: [9, 1, 5] };
const at = folderWith({
  'art/hall.obj': [...corners, ...faces].join('\n'),
  'game/p.json': JSON.stringify({ version: 1, levels: [{ file: '../art/hall.obj' }], pipes: [own] }),
  'out/deep/other.txt': '',
});

test('the filled project routes from another folder, and keeps its own pipes', () => {
  const output = at('out/deep/filled.json');
  const { stdout } = run('fill', at('game/p.json'), '--seed', '4', '--level', 'hall.obj', '--json', '-o', output);
  const { levels, pipes } = JSON.parse(readFileSync(output, 'utf8'));
  expect([levels, pipes[0]]).toEqual([[{ file: '../../art/hall.obj' }], own]);
  expect(pipes.slice(1).map(({ name }) => name)).toEqual(JSON.parse(stdout).added);
  expect(run('route', output).status).toBe(0);
});

test('--redo re-rolls the only fill, and keeps a pipe that was edited in the file', async () => {
  const output = at('out/again.json');
  const log = jest.spyOn(console, 'log').mockImplementation(() => {});
  await fillProject(at('art/hall.obj'), { output, mood: 'sci-fi' });
  const project = JSON.parse(readFileSync(output, 'utf8'));
  const mine = Object.assign(project.pipes.at(-1), { wear: 0.77 });
  writeFileSync(output, JSON.stringify(project));
  await fillProject(output, { output, redo: true, seed: 9, json: true });
  const { kept, removed } = JSON.parse(log.mock.lastCall[0]);
  log.mockRestore();
  const { pipes, fills } = JSON.parse(readFileSync(output, 'utf8'));
  expect([kept.includes(mine.name), removed.length > 0]).toEqual([true, true]);
  expect(pipes).toContainEqual(mine);
  expect(fills).toEqual({ 'Fill 1': expect.objectContaining({ seed: 9, mood: 'sci-fi' }) });
  await expect(fillProject(output, { output, redo: 'Fill 7' })).rejects.toThrow('no fill "Fill 7"; it has "Fill 1"');
});

test('a level file alone becomes a packed project', () => {
  expect(run('fill', at('art/hall.obj'), '--box', '17,5,11,-1,-1,-1', '-o', at('out/a.pipewright')).status).toBe(0);
  expect(run('route', at('out/a.pipewright'))).toMatchObject({ status: 0, stdout: expect.stringMatching(/^ok/) });
});

test.each([
  [['--box', '1,2,3'], 'two opposite corners'],
  [['--level', 'cellar'], 'no level "cellar"'],
  [['--box', '50,0,0,60,9,9'], 'no room for pipes in the box'],
])('%j is refused, and nothing is written', (flags, words) => {
  const result = run('fill', at('game/p.json'), ...flags, '-o', at('out/bad.json'));
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(existsSync(at('out/bad.json'))).toBe(false);
});
