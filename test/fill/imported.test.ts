import fc from 'fast-check';
import { boundsOfPoints, contains, expand } from '../../src/math/bounds.js';
import { invert, multiply, placement, transformPoint } from '../../src/math/matrix.js';
import { loadHavok } from '../../src/node/havok.js';
import { sectionOf } from '../../src/project/section.js';
import { routeAll } from '../support/routing.js';
import { box, room } from '../support/scenes.js';
import { walk } from '../support/walker.js';
import { faultsIn, fill, leastHeadroom } from './support.js';

let havok;
beforeAll(async () => (havok = await loadHavok()));

const project = { version: 1, levels: [{ file: 'level.glb' }], pipes: [] };
const filled = (meshes, options) => routeAll(meshes, fill(havok, project, meshes, options));
const pointsOf = (routed) => routed.flatMap(({ route }) => route.centreline.points);
const isIn = (bounds) => (point) => contains(expand(bounds, 0.01), boundsOfPoints([point]));

/** The six sides of a box as separate sheets, each wound as `flips` says. */
function sheets(min, max, flips) {
  const { geometry, ...mesh } = box(min, max);
  return flips.map((isFlipped, side) => {
    const indices = geometry.indices.slice(6 * side, 6 * side + 6);
    return {
      ...mesh,
      name: `${mesh.name} ${side}`,
      geometry: { ...geometry, indices: isFlipped ? indices.reverse() : indices },
    };
  });
}

test('any storeys of sheets, wound either way and turned, get pipes indoors and overhead', () => {
  const flips = fc.array(fc.boolean(), { minLength: 6, maxLength: 6 });
  const sizes = fc.tuple(
    fc.integer({ min: 8, max: 20 }),
    fc.constantFrom(2.8, 3.5, 5, 9),
    fc.integer({ min: 4, max: 14 }),
  );
  const property = fc.property(sizes, flips, fc.constantFrom(0, 0, 17, 45), fc.nat(), ([x, y, z], wound, yaw, seed) => {
    const turn = placement([5, -2, 30], [0, yaw, 0]);
    const storeys = [0, y + 0.5].map((floor) => ({ min: [0, floor, 0], max: [x, floor + y, z] }));
    const meshes = storeys
      .flatMap(({ min, max }) => sheets(min, max, wound))
      .map((mesh) => ({ ...mesh, matrix: multiply(turn, mesh.matrix) }));
    const routed = filled(meshes, { seed, density: 1 });
    expect(faultsIn(routed, meshes)).toEqual([]);
    expect(leastHeadroom(routed, meshes)).toBeGreaterThan(2.05);
    const points = pointsOf(routed).map((point) => transformPoint(invert(turn), point));
    expect(points.filter((point) => !storeys.some((storey) => isIn(storey)(point)))).toEqual([]);
    for (const { route } of routed.filter(({ pipe }) => pipe.bundle))
      expect(route.centreline.startSurface && route.centreline.endSurface).toBeTruthy();
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FILL_RUNS ?? 30), endOnFailure: true });
});

test('the inside of a solid, the roof and the ground outside stay empty', () => {
  const inside = { min: [0, 0, 0], max: [20, 4, 12] };
  const meshes = [...room(inside.min, inside.max), box([25, 0, 0], [45, 6, 20]), box([-30, -1, -30], [70, -0.2, 50])];
  const points = pointsOf(filled(meshes, { density: 1 }));
  expect(points.length).toBeGreaterThan(20);
  expect(points.filter((point) => !isIn(inside)(point))).toEqual([]);
});

test('doorways stay open', () => {
  const doors = [2, 5, 8];
  const piers = [[0, 1.5], [2.5, 4.5], [5.5, 7.5], [8.5, 10]].map(([from, to]) => box([6, 0, from], [6.2, 2.1, to])); // prettier-ignore
  const meshes = [...room([0, 0, 0], [12, 5, 10]), ...piers, box([6, 2.1, 0], [6.2, 5, 10])];
  for (let seed = 0; seed < 12; seed++) {
    const obstacles = filled(meshes, { seed, density: 1 }).flatMap(({ pipe, route: { centreline } }) =>
      centreline.points.slice(1).map((to, i) => expand(boundsOfPoints([centreline.points[i], to]), pipe.diameter)),
    );
    const { reaches } = walk({ meshes, obstacles, start: [3, 0, 5], bounds: { min: [-1, 0, -1], max: [13, 5, 11] } });
    expect(doors.filter((z) => ![5.4, 6.1, 6.8].every((x) => reaches([x, 0, z])))).toEqual([]);
  }
});

test('no end lies across a step in a wall, however slight', () => {
  const ends = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2].flatMap((edge, seed) => {
    const panels = [0, 13.988].flatMap((x) => [
      box([x, 0, 0], [x + 0.012, 3, edge]),
      box([x, 0, 3 - edge], [x + 0.012, 3, 3]),
    ]);
    return filled([...room([0, 0, 0], [14, 3, 3]), ...panels], { seed, density: 0 }).flatMap(
      ({ pipe, route: { centreline } }) =>
        [centreline.points[0], centreline.points.at(-1)]
          .filter(([x]) => Math.abs(x - 7) > 6.98)
          .map(([, , z]) => Math.min(Math.abs(z - edge), Math.abs(z - 3 + edge)) - sectionOf(pipe).width / 2),
    );
  });
  expect(ends.length).toBeGreaterThan(0);
  expect(Math.min(...ends)).toBeGreaterThan(0);
});

test('a box holds every pipe, and a keep-out holds none', () => {
  const part = { min: [-1, -1, -1], max: [14, 5, 13] };
  const meshes = [...room([0, 0, 0], [30, 4, 12]), box([-1, 0, -1], [4, 4, 13], { type: 'keep-out' })];
  const points = pointsOf(filled(meshes, { box: part, density: 1 }));
  expect(points.filter((point) => !isIn(part)(point) || point[0] < 4)).toEqual([]);
});

test('only the chosen level is filled', () => {
  const meshes = [
    ...room([0, 0, 0], [12, 4, 9]),
    ...room([20, 0, 0], [32, 4, 9]).map((mesh) => ({ ...mesh, level: 1 })),
  ];
  const pipes = fill(havok, { ...project, levels: [{ file: 'a.glb' }, { file: 'b.glb' }] }, meshes, { level: 1 });
  expect(pointsOf(routeAll(meshes, pipes)).filter(([x]) => x < 19)).toEqual([]);
});

test.each([
  [project, [box([0, 0, 0], [30, 1, 30])], {}, 'no room for pipes'],
  [project, room([0, 0, 0], [9, 4, 9]), { box: { min: [50, 0, 0], max: [60, 9, 9] } }, 'no room for pipes in the box'],
  [project, [], { level: 3 }, 'no levels[3]'],
  [project, [], { density: 2 }, 'density'],
  [{ ...project, levels: [] }, [], {}, 'no level to fill'],
])('what cannot be filled says why (%#)', (given, meshes, options, words) => {
  expect(() => fill(havok, given, meshes, options)).toThrow(words);
});
