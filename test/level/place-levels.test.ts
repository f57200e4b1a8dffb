import fc from 'fast-check';
import { uniqueNames } from '../../src/level/node-labels.js';
import { LevelPlacer, placeLevel } from '../../src/level/place-levels.js';
import { summarize } from '../../src/level/summarize.js';
import { cross, dot, subtract } from '../../src/math/vec3.js';
import { Gltf, near, read, TRIANGLE_OBJ, triangleGltf, trianglesOf } from './fixtures.js';

async function hall() {
  const gltf = new Gltf();
  const mesh = gltf.mesh();
  const props = gltf.node({ name: 'Props_PipeIgnore' });
  gltf.node({ name: 'Crate', mesh }, props);
  gltf.node({ name: 'Crate', mesh }, props);
  gltf.node({ name: 'constructor', mesh, extras: { PipeWall: 1, pipeType: 'glass' } }, props);
  gltf.node({ name: 'Floor', mesh });
  return read({ 'a.glb': gltf.glb() });
}

const labels = (meshes) => meshes.map(({ name, tag, type }) => `${name}: ${tag} ${type}`);

test('scales, stands up, turns and then moves a level', async () => {
  const entry = { file: 'a.obj', scale: 2, upAxis: 'z', rotation: [0, 90, 0], position: [10, 20, 30] };
  const summary = summarize(placeLevel(entry, await read({ 'a.obj': `${TRIANGLE_OBJ}v 0 0 3\nf 1 2 4\n` })));
  expect(summary).toMatchObject({ min: near([8, 20, 28]), max: near([10, 26, 30]) });
});

test('a box is centred on its position and faces outward', () => {
  const meshes = new LevelPlacer().place([{ box: [2, 4, 6], position: [1, 2, 3] }], new Map());
  expect(summarize(meshes)).toEqual({ triangles: 12, min: [0, 0, 0], max: [2, 4, 6], area: 88 });
  for (const [a, b, c] of trianglesOf(meshes[0].geometry))
    expect(dot(cross(subtract(b, a), subtract(c, a)), a)).toBe(0.5);
});

test('a moved mesh turns about its centre', () => {
  const entry = { box: [4, 1, 2], position: [10, 0, 0], moved: { box: { rotation: [0, 90, 0], position: [0, 5, 0] } } };
  expect(summarize(new LevelPlacer().place([entry], new Map()))).toMatchObject({
    min: near([9, 4.5, -2]),
    max: near([11, 5.5, 2]),
  });
});

test('meshes take the tag and type of the nearest node that has one', async () => {
  expect(labels(placeLevel({ file: 'a.glb', tags: {}, types: {}, moved: {} }, await hall()))).toEqual([
    'Crate #1: PipeIgnore static',
    'Crate #2: PipeIgnore static',
    'constructor: PipeWall glass',
    'Floor: undefined static',
  ]);
});

test('the project overrides the file, by mesh, shared name or parent', async () => {
  const entry = {
    file: 'a.glb',
    tags: { Crate: 'PipeWall', 'Crate #2': [], Floor: ['PipeWall', 'PipeIgnore'] },
    types: { Props_PipeIgnore: 'prop' },
  };
  expect(labels(placeLevel(entry, await hall()))).toEqual([
    'Crate #1: PipeWall prop',
    'Crate #2: undefined prop',
    'constructor: PipeWall prop',
    'Floor: PipeIgnore static',
  ]);
});

test.each([
  [{ name: 'wall_pipewall.001' }, 'PipeWall', 'static'],
  [{ name: 'PipeWallBracket' }, undefined, 'static'],
  [{ name: 'pipe_wall' }, undefined, 'static'],
  [{ name: 'Guard_PipeType_Pawn' }, undefined, 'pawn'],
  [{ extras: { tags: ['indoor', 'PipeIgnore'] } }, 'PipeIgnore', 'static'],
  [{ extras: { PipeIgnore: false, PipeWall: 'false', type: 'door' } }, undefined, 'static'],
])('reads the labels of %j', async (node, tag, type) => {
  expect(placeLevel({ file: 'a.glb' }, await read({ 'a.glb': triangleGltf(node).glb() }))).toMatchObject([
    { tag, type },
  ]);
});

test('names are unique, and one that is alone is kept', () => {
  const property = fc.property(fc.array(fc.constantFrom('a', 'b', 'a #1', 'a #2', 'a #1 #1')), (names) => {
    const unique = uniqueNames(names);
    expect(new Set(unique).size).toBe(names.length);
    names.forEach((name, i) => expect(unique[i] === name).toBe(names.indexOf(name) === names.lastIndexOf(name)));
  });
  fc.assert(property, { seed: 6 });
});

test('only the meshes that an edit changes are new objects', async () => {
  const models = new Map([['a.glb', await hall()]]);
  const placer = new LevelPlacer();
  const before = placer.place([{ file: 'a.glb' }, { box: [1, 1, 1] }, { file: 'loading.obj' }], models);
  expect(placer.place([{ file: 'a.glb', hidden: true }, { box: [1, 1, 1] }], models)).toBe(before);
  const after = placer.place(
    [{ file: 'a.glb', moved: { Floor: { position: [1, 0, 0] } } }, { box: [1, 1, 1] }],
    models,
  );
  expect(after.map((mesh, i) => mesh === before[i])).toEqual([true, true, true, false, true]);
});

test('a level too far from the origin is refused until it is scaled', async () => {
  const model = await read({ 'a.obj': TRIANGLE_OBJ.replace('v 1', 'v 5e6') });
  expect(() => placeLevel({ file: 'a.obj' }, model)).toThrow(
    /a.obj: mesh "mesh" lies 5.00e\+6 m from the origin.*"scale"/,
  );
  expect(summarize(placeLevel({ file: 'a.obj', scale: 0.001 }, model)).max[0]).toBe(5000);
});

test('refuses a file that is placed so often that its meshes would not fit', () => {
  const models = new Map([['a.glb', { meshes: Array(1001) }]]);
  expect(() => new LevelPlacer().place(Array(1000).fill({ file: 'a.glb' }), models)).toThrow('1001000 meshes in all');
});
