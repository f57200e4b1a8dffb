import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import fc from 'fast-check';
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three';
import { LevelPicker } from '../../src/level/level-picker.js';
import { boxModel } from '../../src/level/box-model.js';
import { placement } from '../../src/math/matrix.js';
import { distance, heading } from '../../src/math/vec3.js';
import { mergeMembers, planBatches } from '../../src/view/level-batches.js';
import { cutLines } from '../../src/view/level-cut.js';
import { LevelView } from '../../src/view/level-view.js';
import { SearchView } from '../../src/view/search-view.js';

const CUBE = boxModel([1, 1, 1]).meshes[0].geometry;
const meshOf = (geometry, matrix, name = 'mesh') => ({ level: 0, name, geometry, matrix, type: 'static' });
const cubes = (count, y = 0) =>
  Array.from({ length: count }, (_, i) => meshOf({ ...CUBE }, placement([i * 2, y, 0]), `cube ${i}`));

test('picking finds what three.js finds, through turned, stretched and mirrored meshes and a section', () => {
  const numbers = fc
    .sample(fc.noBias(fc.integer({ min: -1e6, max: 1e6 })), { seed: 1, numRuns: 9000 })
    .map((value) => value / 1e6);
  const vector = (size) => numbers.splice(0, 3).map((value) => value * size);
  const positions = Float32Array.from(
    Array.from({ length: 300 }, () => vector(2)).flatMap((at) =>
      [0, 1, 2].flatMap(() => vector(0.4).map((value, axis) => value + at[axis])),
    ),
  );
  const geometry = { positions, indices: Uint32Array.from({ length: 900 }, (_, i) => i) };
  const meshes = Array.from({ length: 40 }, () => meshOf(geometry, placement(vector(8), vector(180), vector(2))));
  const soup = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  const twins = meshes.map(({ matrix }) => {
    const twin = new Mesh(soup, new MeshBasicMaterial({ side: DoubleSide }));
    twin.matrixWorld.fromArray(matrix);
    return twin;
  });
  const [picker, section] = [new LevelPicker(meshes), { min: [-99, -99, -99], max: [99, 1, 99] }];
  let hits = 0;
  for (let i = 0; i < 300; i++) {
    const origin = vector(12);
    const ray = { origin, direction: heading(origin, vector(5)) };
    const all = new Raycaster(new Vector3(...origin), new Vector3(...ray.direction)).intersectObjects(twins);
    expect(picker.pick(ray)?.distance ?? -1).toBeCloseTo(all[0]?.distance ?? -1, 5);
    expect(picker.pick(ray, section)?.distance ?? -1).toBeCloseTo(
      all.find(({ point }) => point.y < 1)?.distance ?? -1,
      5,
    );
    hits += Math.sign(all.length);
  }
  expect(hits).toBeGreaterThan(150);
});

test('ten thousand nodes take a few batches, whether or not they share a geometry', () => {
  expect(planBatches(cubes(10_000))).toHaveLength(3);
  expect(planBatches(cubes(10_000).map((mesh) => ({ ...mesh, geometry: CUBE })))).toHaveLength(1);
});

test('each surface keeps its own triangles and their UVs', () => {
  const material = { color: [1, 1, 1, 1], alphaMode: 'opaque', image: {} };
  const geometry = {
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
    uvs: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1),
    indices: Uint32Array.of(0, 1, 2, 2, 3, 0),
    surfaces: [{ start: 0, count: 3 }, { start: 3, count: 3, material }], // prettier-ignore
  };
  const { members } = planBatches([meshOf(geometry, placement([0, 0, 5]))]).find(({ key }) => key === material);
  const { positions, uvs, indices } = mergeMembers(members);
  expect([[...positions], [...uvs], [...indices]]).toEqual([[1, 1, 5, 0, 1, 5, 0, 0, 5], [1, 1, 0, 1, 0, 0], [0, 1, 2]]); // prettier-ignore
});

test('the level view follows moves and hiding, and frees what it made', () => {
  const scene = new Scene(new NullEngine());
  const view = new LevelView(scene);
  const top = () => scene.meshes[0].getBoundingInfo().boundingBox.maximumWorld.asArray();
  const level = cubes(3);
  view.show(level);
  const { geometry } = scene.meshes[0];
  const raised = level.map((mesh, i) => ({ ...mesh, matrix: placement([i * 2, 5, 0]) }));
  view.show(raised);
  expect([top(), scene.meshes[0].geometry === geometry]).toEqual([[4.5, 5.5, 0.5], true]);
  view.show([level[0], raised[1], level[2]], [level[0], raised[1]]);
  expect(top()).toEqual([2.5, 5.5, 0.5]);
  view.dispose();
  expect([scene.meshes.length, scene.materials.length, scene.geometries.length]).toEqual([0, 0, 0]);
});

test('a section outlines a box where it cuts it', () => {
  const ends = cutLines([meshOf(CUBE, placement([0, 1, 0], [0, 0, 0], [2, 2, 4]))], {
    min: [-9, -9, -9],
    max: [9, 1.5, 9],
  });
  const points = Array.from({ length: ends.length / 3 }, (_, i) => [...ends.subarray(i * 3, i * 3 + 3)]);
  const perimeter = points.reduce((sum, point, i) => sum + (i % 2 ? distance(point, points[i - 1]) : 0), 0);
  expect([perimeter, ...points.map(([, y]) => y)]).toEqual([
    expect.closeTo(12),
    ...points.map(() => expect.closeTo(1.5)),
  ]);
});

test('a search is shown in its order, with the route last', () => {
  const view = new SearchView(new Scene(new NullEngine()));
  const route = { centreline: { points: [[0, 0, 0], [1, 0, 0]] }, counts: { gridSize: 0.5 } }; // prettier-ignore
  view.show({
    cells: new Float32Array(30),
    blocked: new Float32Array(18),
    blockedAfter: Uint32Array.of(1, 5, 9),
    route,
  });
  expect([0, 0.5, 1].map((fraction) => view.seek(fraction))).toEqual([
    { cells: 0, blocked: 0, isComplete: false },
    { cells: 5, blocked: 2, isComplete: false },
    { cells: 10, blocked: 3, isComplete: true },
  ]);
});
