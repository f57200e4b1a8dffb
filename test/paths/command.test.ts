import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { folderWith } from '../node/temporary-folder.js';

const at = folderWith({
  'a.csv': 'pipe,easting,northing\nA,500000,4000000\nA,500010,4000000\n',
  'b.json': '[[500010, 4000000], [500010, 4000020]]',
  'bad.csv': 'x,y\n0,0\nx,1\n',
});
const run = (...words) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'import', ...words], { encoding: 'utf8' });
const names = () => JSON.parse(readFileSync(at('p.json'), 'utf8')).pipes.map(({ name }) => name);

test('a project that exists is kept, added to or replaced, as the user says', () => {
  const first = run(at('a.csv'), '-o', at('p.json'));
  expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining('taken to be in metres') });

  expect(run(at('b.json'), '-o', at('p.json'))).toMatchObject({ status: 2, stderr: expect.stringContaining('--add') });
  expect(names()).toEqual(['A']);

  const added = run(at('b.json'), '-o', at('p.json'), '--add', '--json');
  expect(JSON.parse(added.stdout)).toMatchObject({ added: 1, junctions: 1, origin: [500_000, 0, -4_000_000] });
  expect(names()).toEqual(['A', 'b 1']);

  expect(run(at('b.json'), '-o', at('p.json'), '--replace').status).toBe(0);
  expect(names()).toEqual(['b 1']);
});

test('bad data writes nothing, and the data is never written over', () => {
  expect(run(at('bad.csv'), '-o', at('q.json'))).toMatchObject({ status: 2, stderr: expect.stringMatching(/line 3/) });
  expect(existsSync(at('q.json'))).toBe(false);
  expect(run(at('b.json'), '-o', at('b.json'), '--replace').stderr).toContain('is being imported');
});
