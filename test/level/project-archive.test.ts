import { zipSync } from 'fflate';
import {
  gatherProject,
  memorySource,
  readProjectArchive,
  writeProjectArchive,
} from '../../src/level/project-archive.js';
import { readModels } from '../../src/node/load-project.js';
import { emptyProject } from '../../src/project/project.js';
import { bytesOf, sourceOf, TRIANGLE_OBJ, triangleGltf } from './fixtures.js';

test('holds a project, its levels and their side files, wherever they were', async () => {
  const gltf = triangleGltf();
  const source = sourceOf({
    './level-1/a.obj': TRIANGLE_OBJ,
    '../art/b.gltf': gltf.text('bin/b.bin'),
    '../art/bin/b.bin': gltf.bin,
  });
  const project = {
    ...emptyProject(),
    levels: [{ file: './level-1/a.obj' }, { file: '../art/b.gltf', scale: 2 }, { box: [1, 1, 1] }],
  };
  const archive = readProjectArchive(
    writeProjectArchive(await gatherProject(project, await readModels(project, source), source)),
    'p.pipewright',
  );
  expect(archive.project.levels).toEqual([
    { file: 'level-1/a.obj' },
    { file: 'level-2/b.gltf', scale: 2 },
    { box: [1, 1, 1] },
  ]);
  expect([...archive.files.keys()]).toEqual(['level-1/a.obj', 'level-2/b.gltf', 'level-2/bin/b.bin']);
  expect((await readModels(archive.project, memorySource(archive.files))).size).toBe(2);
});

test('gives the same bytes whatever the order of its files and the time', () => {
  const files = [
    ['ü.obj', bytesOf('one')],
    ['b.png', bytesOf('two')],
  ];
  const first = writeProjectArchive({ project: emptyProject(), files: new Map(files) });
  jest.useFakeTimers({ now: new Date(2040, 5, 5) });
  expect(writeProjectArchive({ project: emptyProject(), files: new Map(files.toReversed()) })).toEqual(first);
  jest.useRealTimers();
  expect(readProjectArchive(first, 'p.pipewright').files).toEqual(new Map(files));
});

/** An archive of a megabyte of zeros, whose directory declares another size. */
function declaring(size, level = 6) {
  const bytes = Buffer.from(zipSync({ 'project.json': new Uint8Array(2 ** 20) }, { level }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

test.each([
  [bytesOf('junk'), 'p.pipewright: this is not a zip archive'],
  [zipSync({ 'project.json': bytesOf('{}') }).subarray(0, 60), 'cut short'],
  [zipSync({ 'a.obj': bytesOf('') }), 'there is no project.json'],
  [zipSync({ 'project.json': bytesOf('{"pipe":[]}') }), 'p.pipewright/project.json: unknown key "pipe"'],
  [zipSync({ '../a.obj': bytesOf('') }), 'leads out of the archive'],
  [declaring(2 ** 31, 0), 'unpacks to more than the limit of 1024 MiB'],
  [declaring(2 ** 29, 0), 'p.pipewright/project.json: is larger than the limit of 256 MiB'],
  [declaring(2), 'damaged'],
  [declaring(2 ** 20 + 1), 'damaged'],
])('refuses bad archive %#', (bytes, message) => {
  expect(() => readProjectArchive(bytes, 'p.pipewright')).toThrow(message);
});
