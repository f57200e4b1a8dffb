import { forecastBake } from '../../src/bake/bake.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { meshBounds } from '../../src/level/mesh-bounds.js';
import { distanceTo } from '../../src/math/bounds.js';
import { multiply, placement, transformPoint } from '../../src/math/matrix.js';
import { polylineLength } from '../../src/math/segments.js';
import { finish } from '../../src/math/steps.js';
import { distance } from '../../src/math/vec3.js';
import { loadHavok } from '../../src/node/havok.js';
import { MOOD_NAMES } from '../../src/project/fill-settings.js';
import { routerFor } from '../support/routing.js';
import { box, room } from '../support/scenes.js';
import { faultsIn, fill } from './support.js';

let havok;
beforeAll(async () => (havok = await loadHavok()));

const imported = { version: 1, levels: [{ file: 'level.glb' }], pipes: [] };
const HALL = room([0, 0, 0], [20, 4, 10]);

function built(meshes, options, project = imported) {
  const plant = routerFor(meshes);
  const pipes = finish(plant.build({ ...project, pipes: fill(havok, project, meshes, options) }));
  plant.dispose();
  return pipes;
}

const itemsOf = (pipes) => pipes.flatMap(({ dressing }) => dressing.items.map(({ name }) => name));
const endsOf = ({ route: { centreline } }) => [centreline.points[0], centreline.points.at(-1)];

/** All the triangles in one nameless mesh, as some exporters write a level. */
function merged(meshes) {
  const corners = meshes.flatMap(({ geometry: { positions, indices }, matrix }) =>
    [...indices].flatMap((index) => transformPoint(matrix, [...positions.slice(3 * index, 3 * index + 3)])),
  );
  const indices = Uint32Array.from({ length: corners.length / 3 }, (_, i) => i);
  return [
    {
      ...meshes[0],
      name: 'mesh',
      matrix: placement([0, 0, 0]),
      geometry: { positions: Float32Array.from(corners), indices },
    },
  ];
}

/** A barrel vault 5 m wide along some points in plan, closed at both ends. */
function tunnel(path) {
  const arch = Array.from({ length: 7 }, (_, i) => [
    2.5 * Math.cos((i * Math.PI) / 6),
    2.2 + 2 * Math.sin((i * Math.PI) / 6),
  ]);
  const profile = [[2.5, 0], ...arch, [-2.5, 0]];
  const positions = path.flatMap(([x, z, degrees]) => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    return profile.flatMap(([aside, y]) => [x - (aside * sin) / cos, y, z + aside]);
  });
  const count = profile.length;
  const at = (ring, i) => ring * count + (i % count);
  const sides = path
    .slice(1)
    .flatMap((_, k) =>
      profile.flatMap((_, i) => [at(k, i), at(k + 1, i), at(k + 1, i + 1), at(k, i), at(k + 1, i + 1), at(k, i + 1)]),
    );
  const caps = [0, path.length - 1].flatMap((k) =>
    profile.slice(2).flatMap((_, i) => [at(k, 0), at(k, i + 1), at(k, i + 2)]),
  );
  return [
    {
      ...HALL[0],
      matrix: placement([0, 0, 0]),
      geometry: { positions: Float32Array.from(positions), indices: Uint32Array.from([...sides, ...caps]) },
    },
  ];
}

test.each([0, 33])(
  'turned by %i°, a main passes from room to room on shared frames, with branches and no search',
  (yaw) => {
    const turn = placement([0, 0, 0], [0, yaw, 0]);
    const rooms = [...room([0, 0, 0], [30, 3.2, 4]), box([10, 0, 0], [10.3, 3.2, 4]), box([20, 0, 0], [20.3, 3.2, 4])];
    const meshes = rooms.map((mesh) => ({ ...mesh, matrix: multiply(turn, mesh.matrix) }));
    const pipes = built(meshes, {});
    expect(faultsIn(pipes, meshes)).toEqual([]);
    const [first, second] = ['Main 1.1', 'Main 1.2'].map((name) => pipes.filter(({ pipe }) => pipe.bundle === name));
    expect(first.length).toBeGreaterThan(1);
    expect(first.map((one, i) => distance(endsOf(one)[1], endsOf(second[i])[0]))).toEqual(
      first.map(() => expect.closeTo(0.3, 2)),
    );
    expect(itemsOf(first)).toContain('bundle trapeze hanger');
    expect(pipes.filter(({ pipe }) => pipe.startOn ?? pipe.endOn).length).toBeGreaterThan(3);
    expect(pipes.filter(({ route }) => route.counts.steps > 0)).toEqual([]);
    expect(first.map(({ pipe }) => [pipe.startAt, pipe.endAt]).flat()).not.toContain(undefined);
  },
);

test.each([
  ['meshes of their own', (meshes) => meshes],
  ['one mesh with the building', merged],
])('nothing ends on or hangs from racks and crates that are %s', (_, arrange) => {
  const shelves = [2.9, 5.6].map((y) => box([2, y, 0.2], [18, y + 0.1, 2.4]));
  const furniture = [
    ...shelves,
    box([2, 0, 0.2], [2.1, 5.6, 2.4]),
    box([17.9, 0, 0.2], [18, 5.6, 2.4]),
    box([6, 0, 5], [14, 4.5, 7]),
  ];
  for (const seed of [1, 2, 3]) {
    const pipes = built(arrange([...room([0, 0, 0], [20, 8, 10]), ...furniture]), { seed, density: 1 });
    const supports = pipes.flatMap(({ dressing }) => dressing.solids.flatMap(({ from, to }) => [from, to]));
    const isOnFurniture = (point) => furniture.some((mesh) => distanceTo(meshBounds(mesh), point) < 0.02);
    expect(supports.length).toBeGreaterThan(20);
    expect([...pipes.flatMap(endsOf), ...supports].filter(isOnFurniture)).toEqual([]);
  }
});

test('a main follows a vaulted tunnel round its bend', () => {
  const meshes = tunnel([[0, 0, 0], [14, 0, 0], [28, 8, 0]]); // prettier-ignore
  const pipes = built(meshes, {});
  expect(faultsIn(pipes, meshes)).toEqual([]);
  expect(polylineLength(pipes[0].route.centreline.points)).toBeGreaterThan(22);
  expect(pipes[0].dressing.supportedAt.length).toBeGreaterThan(6);
});

test('each mood has its own look, and every one routes', () => {
  const byMood = Object.fromEntries(MOOD_NAMES.map((mood) => [mood, built(HALL, { mood, density: 1 })]));
  const stylesOf = (mood) => byMood[mood].map(({ pipe }) => pipe.style);
  expect(MOOD_NAMES.flatMap((mood) => faultsIn(byMood[mood], HALL))).toEqual([]);
  expect(stylesOf('derelict')).toEqual(expect.arrayContaining(['rusted', 'cable']));
  expect(itemsOf(byMood.derelict)).toContain('broken end');
  expect(stylesOf('sci-fi')).toContain('conduit');
  expect(itemsOf(byMood.office)).toContain('sprinkler head');
  expect([...stylesOf('clean-plant'), ...stylesOf('office')]).not.toContain('rusted');
});

test('a budget is kept and mostly used, and leaves no branch without its main', async () => {
  const levels = [{ generate: { seed: 3, width: 21, depth: 13 } }];
  const meshes = new LevelPlacer().place(levels, new Map());
  const pipes = built(meshes, { maxTriangles: 30_000 }, { ...imported, levels });
  const { triangles } = await forecastBake({ name: 'pipes', pipes });
  expect(faultsIn(pipes, meshes)).toEqual([]);
  expect(triangles).toBeLessThanOrEqual(30_000);
  expect(triangles).toBeGreaterThan(22_000);
  expect(() => fill(havok, imported, HALL, { maxTriangles: 50 })).toThrow('50 triangles are too few');
});
