import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { readProjectArchive, writeProjectArchive } from '../../src/level/project-archive.js';
import { triangleGltf } from '../level/fixtures.js';
import { folderWith } from '../node/temporary-folder.js';

const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${i & 1 ? 10 : 0} ${i & 2 ? 4 : 0} ${i & 4 ? 6 : 0}`);
const faces = ['1 3 7 5', '2 6 8 4', '1 5 6 2', '3 4 8 7', '1 2 4 3', '5 7 8 6'].map((face) => `f ${face}`);
const feed = { name: 'feed', start: [2, 1, 3], end: [5, 1, 3], style: 'pvc', labelEvery: 0 };
const project = (pipe = feed) => JSON.stringify({ levels: [{ file: 'hall.obj' }], pipes: [pipe] });
const LONGER = project({ ...feed, end: [6, 1, 3] });
const SMALL = '--width 20 --depth 14 --room-size 5';

function folder(files = {}) {
  const at = folderWith({
    'hall.obj': [...corners, ...faces].join('\n'),
    'a.json': project(),
    'a.csv': 'x,y\n0,0\n9,0\n',
    ...files,
  });
  /** Runs a command line in which each word with a file's ending is a path in the folder. */
  const run = (line) => {
    const words = line.split(' ').map((word) => (/\.[a-z]+$/.test(word) ? at(word) : word));
    return spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...words], { encoding: 'utf8' });
  };
  return { at, run, read: (path) => readFileSync(at(path), 'latin1') };
}

const REFUSED = { status: 2, stderr: expect.stringMatching(/may hold hand-made work.*--replace/) };
const DONE = { status: 0 };

test.each([
  ['fill hall.obj -o mine.json', 'mine.json', LONGER],
  ['build a.json -o mine.json', 'mine.json', LONGER],
  ['bom a.json -o mine.json', 'mine.json', LONGER],
  ['bom a.json -o priced.csv', 'priced.csv', '\uFEFFPart,Size,Style,Service,Count,Length (m),Pipes,Price\r\n'],
  ['bake a.json -o art.glb', 'art.glb', triangleGltf().glb()],
  ['bake a.json -o art.obj', 'art.mtl', 'newmtl stone\n'],
  [`level ${SMALL} -o logo.svg`, 'logo.svg', '<svg xmlns="http://www.w3.org/2000/svg"/>'],
  [
    'pack a.json -o mine.pipewright',
    'mine.pipewright',
    writeProjectArchive({ project: { version: 1, levels: [], pipes: [feed] }, files: new Map() }),
  ],
])('%s keeps hand-made work, unless --replace is given', (line, path, content) => {
  const { run, read } = folder({ [path]: content });
  const before = read(path);
  expect(run(line)).toMatchObject(REFUSED);
  expect(read(path)).toBe(before);
  expect(run(`${line} --replace`)).toMatchObject(DONE);
  expect(read(path)).not.toBe(before);
});

test.each([
  ['fill a.json -o out.json'],
  ['pack a.json -o out.pipewright'],
  ['import a.csv -o out.json'],
  ['bake a.json -o out.glb'],
  ['bake a.json -o out.obj'],
  ['bom a.json -o out.csv'],
  ['bom a.json --json -o out.json'],
  [`level ${SMALL} -o out.glb -o out.svg -o out.json`, ' --seed 5'],
])('%s runs again on changed input', (line, change = '') => {
  const { at, run, read } = folder();
  const output = line.split(' ').at(-1);
  expect(run(line)).toMatchObject(DONE);
  const before = read(output);
  writeFileSync(at('a.json'), LONGER);
  writeFileSync(at('a.csv'), 'x,y\n0,0\n7,0\n');
  expect(run(line + change)).toMatchObject(DONE);
  expect(read(output)).not.toBe(before);
});

test('a filled project is kept once it is edited, and from a fill of something else', () => {
  const { at, run, read } = folder();
  run('fill a.json -o out.json');
  expect(run('fill hall.obj -o out.json')).toMatchObject(REFUSED);
  writeFileSync(at('out.json'), read('out.json').replace('"feed"', '"renamed"'));
  expect(run('fill a.json -o out.json')).toMatchObject(REFUSED);
});

test('a project that is filled in place keeps its pipes, and is still hand-made work', () => {
  const { run, read } = folder({ 'other/a.json': project().replace('hall', '../hall') });
  expect(run('fill a.json -o a.json')).toMatchObject(DONE);
  expect(JSON.parse(read('a.json')).pipes[0]).toEqual(feed);
  expect(run('fill other/a.json --seed 2 -o a.json')).toMatchObject(REFUSED);
});

test('a packed project is kept once a level in it has been replaced', () => {
  const { at, run } = folder();
  run('pack a.json -o out.pipewright');
  const archive = readProjectArchive(readFileSync(at('out.pipewright')), 'out.pipewright');
  archive.files.set('hall.obj', Buffer.from('v 0 0 0'));
  writeFileSync(at('out.pipewright'), writeProjectArchive(archive));
  expect(run('pack a.json -o out.pipewright')).toMatchObject(REFUSED);
});

test('--replace does not let a command write over its input', () => {
  expect(folder().run('bom a.json -o a.json --replace')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is the project'),
  });
});

test('wildcards that the shell left are expanded, and brackets stand for themselves', () => {
  const alone = JSON.stringify({ pipes: [feed] });
  const { at, run } = folder({ 'set(1)/b[2].json': alone, 'set(1)/a[2].json': alone, 'set(1)/c2.json': alone });
  const { bakes } = JSON.parse(run('bake set(1)\\*[2].json --json').stdout);
  expect(bakes.map((bake) => bake.project)).toEqual([at('set(1)/a[2].json'), at('set(1)/b[2].json')]);
  expect(run('route ?.json')).toMatchObject(DONE);
  expect(run('route */*.json').stderr).toContain('3 files match, and route takes one');
  expect(run('bake none/*.json')).toMatchObject({ status: 2, stderr: expect.stringContaining('no file matches') });
});

test('build replaces its own output with the same bytes, and keeps it when a pipe has no route', () => {
  const { at, run, read } = folder();
  expect(run('build a.json')).toMatchObject(DONE);
  const built = read('a.built.json');
  expect(JSON.parse(built).pipes[0].route.centreline.points).toEqual([feed.start, feed.end]);
  expect([run('build a.json').status, read('a.built.json')]).toEqual([0, built]);
  writeFileSync(at('a.json'), project({ ...feed, end: [15, 1, 3] }));
  expect([run('build a.json').status, read('a.built.json')]).toEqual([1, built]);
});
