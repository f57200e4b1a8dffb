import { placement } from '../../src/math/matrix.js';
import { dot, heading } from '../../src/math/vec3.js';
import { spansOf } from '../../src/route/spans.js';
import { bvhOf, faultsOf } from '../support/route-judge.js';
import { cornersOf, routeAll, routeOne } from '../support/routing.js';
import { box, room } from '../support/scenes.js';

const across = { start: [0, 1, 0], end: [6, 1, 0] };
const wall = (options) => box([2.9, -20, -20], [3.1, 20, 20], options);
const hall = () => room([0, 0, 0], [8, 3, 6]);
const lengthOf = (route) => spansOf(route.centreline).reduce((total, span) => total + span.length, 0);
const firstHeading = ({ centreline: { points } }) => heading(points[0], points[1]);

describe('the grid', () => {
  test('a clear line is one straight', () => {
    expect(cornersOf(routeOne([], across))).toEqual([across.start, across.end]);
  });

  test('grows to two elbows, unless it is within a millimetre', () => {
    expect(routeOne([], { ...across, diameter: 0.4 }).counts.gridSize).toBeCloseTo(1.2);
    expect(routeOne([], { ...across, gridSize: 0.2995 }).counts.gridSize).toBe(0.2995);
  });

  test('coarsens under maxCells and still meets its ends', () => {
    const route = routeOne([], { start: [0, 0, 0], end: [30.1, 7.3, 20.7], maxCells: 2000 });
    expect(route.counts.gridSize).toBeGreaterThan(2);
    expect(cornersOf(route).at(-1)).toEqual([30.1, 7.3, 20.7]);
  });

  test('a run that would pass its own end goes another way, and the end keeps its one exit', () => {
    const meshes = [box([3.113, 3.513, 1.013], [5.113, 5.513, 1.513])];
    const ends = { start: [2.7, 4.7, 3], end: [2.75, 4.7, 0.65], startDir: '-z', endDir: '+x' };
    const [routed] = routeAll(meshes, [{ ...ends, gridSize: 0.5, searchMargin: 2, bendCost: 6 }]);
    expect(routed.route.failure).toBeUndefined();
    expect(faultsOf(routed, bvhOf(meshes))).toEqual([]);
  });

  test('does not jump a wall thinner than a cell', () => {
    const route = routeOne([box([2.495, -1, -2], [2.505, 3, 2])], { ...across, gridSize: 1 });
    expect(lengthOf(route)).toBeGreaterThan(10);
  });

  test("follows the pipe's own space", () => {
    const route = routeOne([], {
      start: [0, 0, 0],
      end: [2, 0, 3],
      startDir: '+x',
      position: [10, 0, 0],
      rotation: [0, 90, 0],
    });
    expect(cornersOf(route)).toEqual([[10, 0, 0], [10, 0, -2], [13, 0, -2]]); // prettier-ignore
  });

  test('widens its margin, unless the user set it', () => {
    const longWall = [...room([-1, 0, -20], [7, 3, 20]), box([2.9, 0, -20], [3.1, 3, 15])];
    expect(lengthOf(routeOne(longWall, across))).toBeGreaterThan(35);
    expect(routeOne(longWall, { ...across, searchMargin: 12 }).failure.cause).toBe('out-of-margin');
  });

  test('refines to find a gap between its lines, unless the user set it', () => {
    const slot = [...room([-1, 0, -3], [7, 3, 3]), box([2.9, 0, -3], [3.1, 3, 1.12]), box([2.9, 0, 1.38], [3.1, 3, 3])];
    expect(cornersOf(routeOne(slot, across)).map(([, , z]) => z)).toContain(1.25);
    expect(routeOne(slot, { ...across, gridSize: 0.5 }).failure).toBeDefined();
  });
});

describe('costs', () => {
  test('level runs are drawn to the preferred height', () => {
    const route = routeOne([], { ...across, preferHeight: 3, heightWeight: 2 });
    expect(cornersOf(route)).toEqual([[0, 1, 0], [0, 3, 0], [6, 3, 0], [6, 1, 0]]); // prettier-ignore
  });

  test('hugging takes a run to the wall', () => {
    const route = routeOne(room([0, 0, 0], [20, 9, 9]), { start: [1, 4, 1.3], end: [19, 4, 1.3], hugWeight: 1 });
    expect(cornersOf(route).map(([, , z]) => z)).toEqual([1.3, 0.3, 0.3, 1.3]);
  });

  test('headroom lifts a run over the walkway', () => {
    const route = routeOne(hall(), { start: [0, 1, 3], end: [8, 1, 3], headroom: 2.1 });
    const longest = spansOf(route.centreline).sort((a, b) => b.length - a.length)[0];
    expect(longest.point[1]).toBe(2.5);
  });

  test('a drop to an end on the floor stays straight beside something that it could hug', () => {
    const pipe = { start: [0, 2.6, 3], end: [4, 0, 3], hugWeight: 0.5, headroom: 2.1 };
    expect(cornersOf(routeOne([...hall(), box([4.8, 0, 2], [6, 2, 4])], pipe))).toEqual([
      pipe.start,
      [4, 2.6, 3],
      pipe.end,
    ]);
  });

  test('each alternative is another route', () => {
    const routes = [0, 1, 2, 3].map((alternative) => routeOne([], { start: [0, 0, 0], end: [6, 2, 5], alternative }));
    expect(new Set(routes.map((route) => JSON.stringify(cornersOf(route)))).size).toBe(4);
  });
});

describe('ends on surfaces', () => {
  test.each([
    ['a wall', [0, 1, 3], [1, 0, 0]],
    ['the floor', [2, 0, 3], [0, 1, 0]],
    ['the ceiling', [2, 3, 3], [0, -1, 0]],
    ['a wall, a hand above the floor', [0, 0.07, 3], [1, 0, 0]],
    ['an edge', [0, 0, 3], [Math.SQRT1_2, Math.SQRT1_2, 0]],
    ['a corner', [0, 0, 0], [1, 1, 1].map((part) => part / Math.sqrt(3))],
  ])('an end on %s leaves away from it', (_, start, away) => {
    const route = routeOne(hall(), { start, end: [6, 2, 4] });
    expect(route.failure).toBeUndefined();
    expect(dot(firstHeading(route), away)).toBeCloseTo(1, 5);
  });

  test('an end on an angled wall leaves along its normal', () => {
    const normal = [Math.cos(Math.PI / 6), 0, -Math.sin(Math.PI / 6)];
    const route = routeOne([box([-0.1, -3, -3], [0.1, 3, 3], { rotation: [0, 30, 0] })], {
      start: normal.map((part) => part * 0.1),
      end: [5, 2, 1],
    });
    expect(dot(firstHeading(route), normal)).toBeCloseTo(1, 5);
    expect(dot(route.centreline.startSurface, normal)).toBeCloseTo(1, 5);
  });

  test('an end on a floor that is wound upside down still leaves into its room', () => {
    const geometry = {
      positions: Float32Array.of(-50, 0, -50, 50, 0, -50, 0, 0, 90),
      indices: Uint32Array.of(0, 1, 2),
    };
    const sheet = { ...box([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]), geometry };
    expect(firstHeading(routeOne([sheet], { start: [0, 0, 0], end: [3, 2, 0] }))).toEqual([0, 1, 0]);
  });

  test('a pipe may begin where another ends', () => {
    const [, second] = routeAll([], [across, { start: across.end, end: [9, 1, 2] }]);
    expect(cornersOf(second.route)).toEqual([[6, 1, 0], [9, 1, 0], [9, 1, 2]]); // prettier-ignore
  });
});

describe('shapes', () => {
  test.each([-0.25, -0.1, -0.02, 0.02, 0.1, 0.25])('an end %p m aside leaves the run on the line of the start', (z) => {
    const { points } = routeOne([], { start: [0, 1, 0], end: [8, 1, z], startDir: '+x', endDir: '-x' }).centreline;
    expect(points).toHaveLength(4);
    expect(points[1][0]).toBeGreaterThan(6);
  });

  test.each([0.0005, 0.004, 0.03, 0.12, 0.29])('ends %p m out of line get one offset', (offset) => {
    for (const length of [0.8, 6]) {
      const [routed] = routeAll([], [{ start: [0, 1, 0], end: [length, 1 + offset, 0], startDir: '+x', endDir: '-x' }]);
      expect(faultsOf(routed)).toEqual([]);
      expect(routed.route.centreline.points).toHaveLength(4);
      expect(lengthOf(routed.route)).toBeLessThan(length + offset);
    }
  });

  test('a bend does not cut a post that the square sweeps clear', () => {
    const post = [box([3.75, -9, 0.16], [3.84, 9, 0.25])];
    const pipe = {
      start: [0, 1, 0],
      end: [4, 1, 4],
      startDir: '+x',
      endDir: '-z',
      gridSize: 1,
      elbowType: 'bent',
      bendRadius: 0.5,
    };
    expect(faultsOf(routeAll(post, [pipe])[0], bvhOf(post))).toEqual([]);
  });

  test('a via past the end makes a U-turn that misses the end on the way out', () => {
    const [routed] = routeAll([], [{ start: [0, 0, 0], via: [[6, 0, 0]], end: [2, 0, 0] }]);
    expect(faultsOf(routed)).toEqual([]);
  });

  test('diagonals cut an open corner, and two cuts that meet make one', () => {
    const corner = { start: [0, 0, 0], end: [4, 0, 4], startDir: '+x', diagonals: true, diagonalCut: 1 };
    expect(cornersOf(routeOne([], corner))).toEqual([[0, 0, 0], [3, 0, 0], [4, 0, 1], [4, 0, 4]]); // prettier-ignore
    const post = [box([2.7, -9, 0.2], [3.8, 9, 1.3])];
    expect(cornersOf(routeOne(post, corner))).toContainEqual([3.75, 0, 0]);
    const jog = routeOne([box([0, -9, 0.5], [2.3, 9, 9]), box([4.7, -9, -9], [9, 9, 0.5])], {
      ...corner,
      end: [8, 0, 1],
      endDir: '-x',
      diagonalCut: 0.5,
    });
    expect(jog.centreline.points).toHaveLength(4);
    expect(heading(...jog.centreline.points.slice(1, 3))[2]).toBeCloseTo(Math.SQRT1_2);
  });

  test('a riser takes up the fall, and a level run gains one', () => {
    const drain = routeOne([], { start: [0, 2, 0], end: [10, 0, 0], startDir: '+x', slope: 0.02 });
    expect(cornersOf(drain)).toEqual([[0, 2, 0], [10, 1.8, 0], [10, 0, 0]]); // prettier-ignore
    expect(faultsOf(routeAll([], [{ ...across, slope: 0.02 }])[0])).toEqual([]);
  });

  test('a slope with no room for a riser names the missing drop', () => {
    const { failure, message } = routeOne([], { start: [0, 0, 0], end: [0.2, 0, 0], slope: 0.1 });
    expect(failure.cause).toBe('missing-drop');
    expect(message).toContain('0.02 m of drop');
  });

  test('an expansion loop goes to the clear side, or is left out', () => {
    const pipe = { ...across, expansionLoopEvery: 3 };
    const [left, right] = [box([-9, -9, -0.6], [9, 9, -0.5]), box([-9, -9, 0.5], [9, 9, 0.6])];
    const reachOf = (meshes) => cornersOf(routeOne(meshes, pipe)).reduce((total, [, , z]) => total + z / 2, 0);
    expect([reachOf([left]), reachOf([right])]).toEqual([1, -1]);
    expect(routeOne([left, right], pipe).centreline.points).toHaveLength(2);
  });

  test.each(['tray', 'duct'])('a %s is upright on every level run', (style) => {
    const route = routeOne([], { style, start: [0, 0, 0], end: [4, 3, 4], startDir: '+x', endDir: '-z' });
    const level = spansOf(route.centreline).filter(({ bend, forward }) => !bend && Math.abs(forward[1]) < 0.5);
    expect(level.length).toBeGreaterThan(1);
    for (const { up } of level) expect(style === 'tray' ? up[1] : Math.abs(up[1])).toBeCloseTo(1);
  });

  test('a flat duct passes a slot that it could not on its side, and insulation counts', () => {
    const slot = [
      ...room([-1, 0, -3], [7, 3, 3]),
      box([2.9, 0, -3], [3.1, 0.83, 3]),
      box([2.9, 1.17, -3], [3.1, 3, 3]),
    ];
    const duct = { ...across, style: 'duct', width: 0.6, height: 0.2 };
    expect(routeOne(slot, duct).centreline.points).toHaveLength(2);
    expect(routeOne(slot, { ...duct, insulated: true }).failure.cause).toBe('too-narrow');
  });
});

describe('tags and types', () => {
  test.each([
    ['PipeIgnore', { tag: 'PipeIgnore' }, {}],
    ['a pawn', { type: 'pawn' }, { obstacleTypes: ['pawn'] }],
    ['a type that is not listed', { type: 'prop' }, {}],
    ['anything, with avoidObstacles off', {}, { avoidObstacles: false }],
  ])('%s does not block', (_, mesh, pipe) => {
    expect(routeOne([wall(mesh)], { ...across, ...pipe }).centreline.points).toHaveLength(2);
  });

  test('a listed type blocks', () => {
    expect(lengthOf(routeOne([wall({ type: 'prop' })], { ...across, obstacleTypes: ['prop'] }))).toBeGreaterThan(40);
  });

  test.each([0.02, 0.2, 1.3])('a PipeWall %p m thick is passed square on, with no elbow in it', (thickness) => {
    const meshes = [box([3, -20, -20], [3 + thickness, 20, 20], { tag: 'PipeWall' })];
    const { centreline } = routeOne(meshes, { start: [2.5, 0, 0], end: [5, 2, 3], startDir: '+z', endDir: '-y' });
    expect(centreline.crossings.map(({ entry, exit }) => [entry[0], exit[0]])).toEqual([
      [expect.closeTo(3), expect.closeTo(3 + thickness)],
    ]);
    expect(centreline.points.filter(([x]) => x > 2.8 && x < 3.2 + thickness)).toEqual([]);
  });

  test('a PipeWall far from a pipe changes neither its route nor its search', () => {
    const block = box([2, -1, -1], [3, 3, 1]);
    const far = box([90, 0, 0], [91, 3, 3], { tag: 'PipeWall' });
    const [alone, withWall] = [[block], [block, far]].map((meshes) => routeOne(meshes, across));
    expect(alone.counts.steps).toBeGreaterThan(0);
    expect([withWall.centreline, withWall.counts.steps]).toEqual([alone.centreline, alone.counts.steps]);
  });

  test('a PipeWall at an angle to the grid is not passed by a pipe that keeps to its axes', () => {
    const route = routeOne([box([2.9, -2, -2], [3.1, 4, 2], { tag: 'PipeWall', rotation: [0, 30, 0] })], {
      ...across,
      followLevel: false,
    });
    expect(route.centreline.crossings).toEqual([]);
    expect(route.centreline.points.length).toBeGreaterThan(2);
  });

  test('a pipe does not run lengthwise inside a PipeWall', () => {
    const route = routeOne([box([1, -2, -0.4], [5, 4, 0.4], { tag: 'PipeWall' })], across);
    expect(route.centreline.crossings).toEqual([]);
  });
});

describe('failures', () => {
  test('an end inside a solid', () => {
    const { failure, centreline } = routeOne([box([5, 0, -1], [7, 2, 1])], { ...across, start: [0, 3, 2] });
    expect(failure).toEqual({ cause: 'inside-solid', place: across.end });
    expect(centreline.points).toEqual([[0, 3, 2], [6, 3, 2], [6, 3, 0], [6, 1, 0]]); // prettier-ignore
  });

  test('a sealed end is found out without flooding the level', () => {
    const { failure, counts } = routeOne(room([39.5, 0.5, -0.5], [40.5, 1.5, 0.5]), { ...across, end: [40, 1, 0] });
    expect(failure).toEqual({ cause: 'sealed-in', place: [40, 1, 0] });
    expect(counts.steps).toBeLessThan(2000);
  });

  test('an end on the floor of a closed room is sealed in, and the wall is named', () => {
    // As a file in centimetres with Z up is placed, which leaves rounding errors in the normals.
    const matrix = placement([0, 0, 0], [-90, 0, 0], [0.01, 0.01, 0.01]);
    const slab = (min, max, name) => {
      const { geometry } = box(min, max);
      const positions = geometry.positions.map((value, i) => (value < 0 ? min : max)[i % 3]);
      return box(min, max, { name, matrix, geometry: { ...geometry, positions } });
    };
    const cellar = [
      slab([0, 0, -20], [1400, 800, 0], 'floor'),
      slab([0, 0, 350], [1400, 800, 370], 'roof'),
      slab([0, -20, 0], [1400, 0, 350], 'south'),
      slab([0, 800, 0], [1400, 820, 350], 'north'),
      slab([-20, 0, 0], [0, 800, 350], 'west'),
      slab([1400, 0, 0], [1420, 800, 350], 'east'),
      slab([690, 0, 0], [710, 800, 350], 'partition'),
    ];
    const { failure, message } = routeOne(cellar, {
      start: [3, 0, -5],
      end: [11, 0, -5],
      startDir: '+y',
      endDir: '+y',
    });
    expect(failure.cause).toBe('sealed-in');
    expect(message).toContain('"partition" is in the way');
  });

  test('a gap that is too narrow is named', () => {
    const slot = [...room([-1, 0, -3], [7, 3, 3]), box([2.9, 0, -3], [3.1, 3, 0.95]), box([2.9, 0, 1.05], [3.1, 3, 3])];
    const { cause, place } = routeOne(slot, across).failure;
    expect(cause).toBe('too-narrow');
    expect(Math.hypot(place[0] - 3, place[2] - 1)).toBeLessThan(0.3);
  });

  test('the step limit', () => {
    const { failure, counts } = routeOne([box([2.9, -4, -4], [3.1, 4, 4])], { ...across, maxSearchSteps: 20 });
    expect([failure.cause, counts.steps]).toEqual(['step-limit', 20]);
  });

  test('a start that is also the end', () => {
    expect(routeOne([], { start: [1, 1, 1], end: [1, 1, 1] }).failure.cause).toBe('bad-points');
  });
});

describe('fixed centrelines', () => {
  test('a path loses repeated and collinear points, and its radius shrinks to fit', () => {
    const { centreline } = routeOne([], { path: [[0, 0, 0], [1, 0, 0], [1, 0, 0], [2, 0, 0], [2, 0.2, 0], [4, 0.2, 0]] }); // prettier-ignore
    expect(centreline.points).toHaveLength(4);
    expect(centreline.radii).toEqual([0, expect.closeTo(0.1), expect.closeTo(0.1), 0]);
  });

  test.each([
    ['one distinct point', [[1, 2, 3], [1, 2, 3]], [1, 2, 3]], // prettier-ignore
    ['an exact U-turn', [[0, 0, 0], [2, 0, 0], [1, 0, 0]], [2, 0, 0]], // prettier-ignore
  ])('%s is refused with its place', (_, path, place) => {
    expect(routeOne([], { path }).failure).toEqual({ cause: 'bad-points', place });
  });

  test('a locked pipe stays put, says that it cuts the level, and is an obstacle to earlier pipes', () => {
    const locked = { ...across, locked: [across.start, across.end] };
    const [first, second] = routeAll([box([1, 0, -1], [1.2, 2, 1])], [{ start: [4, 1, -2], end: [4, 1, 2] }, locked]);
    expect(second.route.message).toContain('cuts the level at (1, 1, 0)');
    expect(first.route.centreline.points.length).toBeGreaterThan(2);
  });
});
