import { isPathData } from '../../src/paths/detect-format.js';
import { Gltf, TRIANGLE_OBJ, triangleGltf } from '../level/fixtures.js';
import { imported, pathsOf, pipesOf } from './support.js';

const SQUARE = [0, 0, 0, 4, 0, 0, 4, 0, 4, 0, 0, 4];
const VERTICES = 'v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nv 9 0 4\n';

function glbOf(mode, indices?, node = {}) {
  const gltf = new Gltf();
  const more = { mode, indices: indices && gltf.accessor(Uint16Array.from(indices), 1) };
  gltf.node({ name: 'Run', mesh: gltf.mesh(SQUARE, more), ...node });
  return gltf.glb();
}

test("an OBJ's loose lines are chained, in any order and direction, as far as a junction", async () => {
  const pipes = await pipesOf({
    'a.obj': `${VERTICES}o Main\nl 2 3\nl 2/1 1/1\nl 3 2\nl 3 4\no Spur\nl 3 -1\nf 1 2 4\n`,
  });
  expect(pipes.map(({ name, path }) => `${name}: ${path.join(' ')}`)).toEqual([
    'Main: 0,0,0 4,0,0 4,0,4',
    'Main 2: 4,0,4 0,0,4',
    'Spur: 4,0,4 9,0,4',
  ]);
});

test('a bad line of an OBJ is named', () =>
  expect(imported({ 'a.obj': `${VERTICES}l 1 6\n` })).rejects.toThrow('a.obj, line 6: this uses vertex 6'));

test('glTF lines, strips and loops are placed by their node', async () => {
  expect(await pathsOf({ 'a.glb': glbOf(1) })).toEqual(['0,0,0 4,0,0', '4,0,4 0,0,4']);
  expect(await pathsOf({ 'a.glb': glbOf(3, [2, 1, 0], { translation: [0, 2, 0] }) })).toEqual(['4,2,4 4,2,0 0,2,0']);
  expect(await pipesOf({ 'a.glb': glbOf(2) })).toMatchObject([{ name: 'Run', closed: true, path: { length: 4 } }]);
});

test.each([
  ['a.obj', `${VERTICES}f 1 2 3 4\n`],
  ['a.glb', glbOf(4, [0, 1, 2, 0, 2, 3])],
])('without lines, the quad in %s gives its sides and no diagonal', async (name, content) => {
  expect(await pipesOf({ [name]: content })).toMatchObject([{ closed: true, path: { length: 4 } }]);
});

test.each([
  [true, { 'a.csv': '', 'b.geojson': '' }],
  [true, { 'a.obj': `${VERTICES}l 1 2\n`, 'a.mtl': '' }],
  [true, { 'a.glb': glbOf(1) }],
  [true, { 'a.json': '[]' }],
  [true, { 'a.json': '{"pipes":[{"points":[]}]}' }],
  [true, { 'a.json': '{"type":"FeatureCollection"}' }],
  [false, { 'a.json': '{"pipes":[{"name":"a","path":[]}]}' }],
  [false, { 'a.json': '{"version":1,"pipez":[]}' }],
  [false, { 'a.json': '{"version":' }],
  [false, { 'a.obj': `${TRIANGLE_OBJ}l 1 2\n` }],
  [false, { 'a.glb': triangleGltf().glb(), 'list.csv': '' }],
  [false, { 'a.stl': '', 'readme.txt': '' }],
  [false, { 'a.png': '' }],
])('drop %# is path data: %s', async (expected, files) => {
  const given = new Map(Object.entries(files).map(([name, content]) => [name, new Blob([content])]));
  expect(await isPathData(given)).toBe(expected);
});
