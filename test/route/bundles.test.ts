import fc from 'fast-check';
import { nearestOnPolyline, polylineLength } from '../../src/math/segments.js';
import { finish } from '../../src/math/steps.js';
import { add, advance, cross, dot, negate, rotateAbout, scale, subtract, UP } from '../../src/math/vec3.js';
import { cutsOf } from '../dress/inspection.js';
import { runs, stepped } from '../support/random-scenes.js';
import { bvhOf, drawnLine, faultsOf, gapBetween } from '../support/route-judge.js';
import { projectOf, routeAll, routerFor } from '../support/routing.js';
import { box, room } from '../support/scenes.js';

const X = [1, 0, 0];
const bendsOf = ({ route }) => route.centreline.points.length - 2;
const lengthOf = (routed) => routed.reduce((sum, { route }) => sum + polylineLength(route.centreline.points), 0);
const rack = (count, specOf) => Array.from({ length: count }, (_, i) => ({ bundle: 'rack', ...specOf(i) }));

/** Routes a bundle, and holds each pipe to the rules of single pipes and apart from the others. */
function routeSound(meshes, pipes, excused = /^$/) {
  const routed = routeAll(meshes, pipes);
  expect(routed.flatMap(({ route }) => (route.failure ? route.message : []))).toEqual([]);
  const bvh = bvhOf(meshes);
  expect(routed.flatMap((one) => faultsOf(one, bvh)).filter((fault) => !excused.test(fault))).toEqual([]);
  const lines = routed.map(({ route }) => drawnLine(route.centreline));
  for (const [i, { pipe }] of routed.entries()) {
    for (let j = 0; j < i; j++)
      expect(gapBetween(lines[i], lines[j])).toBeGreaterThan((pipe.diameter + routed[j].pipe.diameter) / 2);
  }
  return routed;
}

/** The judge expects ends that stand clear of the level. */
const ON_SURFACES = /lacks clearance|cuts the level/;

/** By name: the place of pipe `i`, in pitches across and above. */
const SHAPES = { row: (i) => [i, 0], stack: (i) => [0, i], block: (i) => [i % 2, i >> 1] };

const bundles = fc.record({
  shape: fc.constantFrom(...Object.keys(SHAPES)),
  diameters: fc.array(fc.constantFrom(0.04, 0.1, 0.15), { minLength: 2, maxLength: 5 }),
  pitch: stepped(0.25, 0.45, 0.01),
});

/** A way of square bends, each toward one of the four sides of the section. It never doubles back. */
const ways = (most) =>
  fc.record({
    first: fc.constantFrom(X, UP, [0, 0, -1]),
    turns: fc.array(fc.integer({ min: 0, max: 3 }), { maxLength: most }),
    lengths: fc.array(stepped(4, 7, 0.01), { minLength: most + 1, maxLength: most + 1 }),
  });

/** Pipes whose ends are those of nested lanes along a way, and the bends and length of those lanes. */
function alongWay({ shape, diameters, pitch }, { first, turns, lengths }, endPlace = (place) => place) {
  let [point, forward, up] = [[0, 0, 0], first, first === UP ? X : UP];
  const placed = ([across, above]) => advance(advance(point, cross(up, forward), pitch * across), up, pitch * above);
  const starts = diameters.map((_, i) => placed(SHAPES[shape](i)));
  point = advance(point, forward, lengths[0]);
  for (const [k, turn] of turns.entries()) {
    const side = cross(up, forward);
    const onward = [side, up, negate(side), negate(up)][turn];
    [up, forward] = [advance(up, add(forward, onward), -dot(up, onward)), onward];
    point = advance(point, forward, lengths[k + 1]);
  }
  const pipes = rack(diameters.length, (i) => ({
    diameter: diameters[i],
    start: starts[i],
    startDir: first,
    end: placed(endPlace(SHAPES[shape](i), i)),
    endDir: negate(forward),
  }));
  const centreLength = lengths.slice(0, turns.length + 1).reduce((sum, length) => sum + length);
  return { pipes, bends: turns.length, length: pipes.length * (centreLength + 4 * pitch * turns.length) };
}

describe('against a known way', () => {
  test('rows, stacks and blocks of mixed sizes nest through any bends, and gain none', () => {
    const property = fc.property(bundles, ways(2), (bundle, way) => {
      const known = alongWay(bundle, way);
      const routed = routeSound([], known.pipes);
      expect(Math.max(...routed.map(bendsOf))).toBeLessThanOrEqual(known.bends);
      expect(lengthOf(routed)).toBeLessThanOrEqual(known.length + 0.01);
    });
    fc.assert(property, runs(60));
  });

  test('a way of more bends is matched, or cut short at less cost', () => {
    const property = fc.property(bundles, ways(4), (bundle, way) => {
      const known = alongWay(bundle, way);
      const routed = routeSound([], known.pipes, /ignores the direction/);
      const bends = routed.reduce((sum, one) => sum + bendsOf(one), 0);
      expect(lengthOf(routed) + bends).toBeLessThanOrEqual(known.length + routed.length * known.bends + 0.01);
    });
    fc.assert(property, runs(30));
  });

  test('ends that are a few millimetres out of line add no bends', () => {
    const errors = fc.array(fc.tuple(stepped(-0.01, 0.01, 0.001), stepped(-0.01, 0.01, 0.001)), { minLength: 5 });
    const property = fc.property(bundles, ways(2), errors, (bundle, way, error) => {
      const known = alongWay(bundle, way, (place, i) => place.map((value, axis) => value + error[i][axis]));
      const routed = routeSound([], known.pipes, /ignores the direction/);
      expect(Math.max(...routed.map(bendsOf))).toBeLessThanOrEqual(known.bends);
    });
    fc.assert(property, runs(40));
  });

  test('another spacing at the far end costs one offset at most', () => {
    const property = fc.property(bundles, ways(2), stepped(1.1, 2, 0.1), (bundle, way, wider) => {
      const known = alongWay(bundle, way, (place) => place.map((value) => value * wider));
      const routed = routeSound([], known.pipes, /ignores the direction/);
      expect(Math.max(...routed.map(bendsOf))).toBeLessThanOrEqual(known.bends + 2);
      expect(lengthOf(routed)).toBeLessThanOrEqual(1.25 * known.length);
    });
    fc.assert(property, runs(40));
  });

  test('another shape or order at the far end costs two offsets at most', () => {
    const changes = fc.tuple(fc.constantFrom(...Object.keys(SHAPES)), fc.boolean());
    const reversedBlock = [
      { shape: 'block', diameters: [0.04, 0.04, 0.15], pitch: 0.28 },
      { first: X, turns: [0, 2], lengths: [6.74, 6.84, 5.1] },
      ['block', true],
    ];
    const property = fc.property(bundles, ways(2), changes, (bundle, way, [shape, isReversed]) => {
      const last = bundle.diameters.length - 1;
      const known = alongWay(bundle, way, (_, i) => SHAPES[shape](isReversed ? last - i : i));
      const routed = routeSound([], known.pipes, /ignores the direction/);
      expect(Math.max(...routed.map(bendsOf))).toBeLessThanOrEqual(known.bends + 4);
      expect(lengthOf(routed)).toBeLessThanOrEqual(1.4 * known.length);
    });
    fc.assert(property, { ...runs(40), examples: [reversedBlock] });
  });

  test('a via on the trunk adds no bends and no length', () => {
    const nearTheStart = [
      { shape: 'block', diameters: [0.15, 0.15, 0.15, 0.1], pitch: 0.33 },
      { first: UP, turns: [0, 2], lengths: [6.82, 6.6, 5.82] },
      0,
    ];
    const property = fc.property(bundles, ways(2), fc.nat(), (bundle, way, pick) => {
      const { pipes } = alongWay(bundle, way);
      const before = routeAll([], pipes);
      const { points } = before[0].route.centreline.trunk;
      const straight = pick % (points.length - 1);
      const via = [advance(points[straight], subtract(points[straight + 1], points[straight]), 0.43)];
      const after = routeSound([], pipes.with(0, { ...pipes[0], via }), /misses a via/);
      expect(nearestOnPolyline(after[0].route.centreline.trunk.points, via[0]).gap).toBeCloseTo(0);
      expect(after.map(bendsOf)).toEqual(before.map(bendsOf));
      expect(lengthOf(after)).toBeLessThan(lengthOf(before) + 0.01);
    });
    fc.assert(property, { ...runs(30), examples: [nearTheStart] });
  });

  test('bundled drains keep their fall round corners and through a change of spacing', () => {
    const sizes = fc.tuple(fc.integer({ min: 2, max: 4 }), stepped(6, 12, 0.1), stepped(0.6, 2, 0.1));
    const property = fc.property(
      sizes,
      fc.boolean(),
      fc.constantFrom(0.3, 0.45),
      ([count, far, drop], turns, pitch) => {
        const pipes = rack(count, (i) => ({
          slope: 0.02,
          start: [0, 3, 0.3 * i],
          startDir: '+x',
          end: turns ? [far - pitch * i, 3 - drop, 6] : [far, 3 - drop, pitch * i],
          endDir: turns ? '-z' : '-x',
        }));
        const added = Number(turns) + (pitch === 0.3 || turns ? 0 : 2);
        expect(Math.max(...routeSound([], pipes).map(bendsOf))).toBeLessThanOrEqual(2 + added);
      },
    );
    fc.assert(property, runs(30));
  });

  test('a stack follows the walls of a turned room round its corner', () => {
    const sizes = fc.tuple(fc.integer({ min: 2, max: 4 }), stepped(7, 12, 0.01), stepped(5, 8, 0.01));
    const property = fc.property(sizes, fc.integer({ min: 0, max: 89 }), ([count, wide, deep], degrees) => {
      const turned = (point) => rotateAbout(point, UP, (degrees * Math.PI) / 180);
      const slabs = [
        [
          [wide / 2, -0.1, deep / 2],
          [wide, 0.2, deep],
        ],
        [
          [wide / 2, 4.6, deep / 2],
          [wide, 0.2, deep],
        ],
        ...[-0.1, wide + 0.1].map((x) => [
          [x, 2.25, deep / 2],
          [0.2, 4.5, deep],
        ]),
        ...[-0.1, deep + 0.1].map((z) => [
          [wide / 2, 2.25, z],
          [wide, 4.5, 0.2],
        ]),
      ];
      const meshes = slabs.map(([centre, size]) =>
        box(advance(turned(centre), size, -0.5), advance(turned(centre), size, 0.5), { rotation: [0, degrees, 0] }),
      );
      const pipes = rack(count, (i) => ({
        hugWeight: 0.5,
        headroom: 2.1,
        start: turned([0, 2.4 + 0.3 * i, 0.2]),
        end: turned([wide - 0.2, 2.4 + 0.3 * i, deep]),
      }));
      expect(routeSound(meshes, pipes, ON_SURFACES).map(bendsOf)).toEqual(pipes.map(() => 1));
    });
    fc.assert(property, runs(12));
  });
});

describe('in a building', () => {
  test('a row between any two surfaces is routed, and no piece of it cuts anything', () => {
    const meshes = [...room([0, 0, 0], [12, 3.5, 8]), box([5.9, 0, 0], [6.1, 3.5, 4])];
    // Each gives the point on a surface at `u` along the row and `v` across it.
    const starts = [(u, v) => [0, v, u], (u, v) => [u, v, 0], (u, v) => [u, 0, v], (u, v) => [v, 3.5, u]];
    const places = fc.tuple(
      fc.constantFrom(...starts),
      stepped(1.5, 3, 0.01),
      stepped(0.8, 2.8, 0.01),
      fc.constantFrom(0.27, -0.27),
    );
    const property = fc.property(places, places, fc.integer({ min: 2, max: 4 }), (from, to, count) => {
      const pointOf = ([surface, u, v, pitch], i) => surface(u + pitch * i, v);
      const mirrored = ([x, y, z]) => [12 - x, y, z];
      const pipes = rack(count, (i) => ({
        hugWeight: 0.5,
        headroom: 2.1,
        start: pointOf(from, i),
        end: mirrored(pointOf(to, i)),
      }));
      const plant = routerFor(meshes);
      const built = finish(plant.build(projectOf(pipes)));
      plant.dispose();
      expect(built.flatMap(({ route }) => (route.failure ? route.message : []))).toEqual([]);
      expect(cutsOf(built, meshes)).toEqual([]);
    });
    fc.assert(property, runs(6));
  });

  test.each([
    ['along X', X],
    ['along Z', [0, 0, 1]],
    ['at an angle', [0.6, 0, 0.8]],
  ])('risers in a row %s run straight up a shaft', (_, row) => {
    const footOf = (i) => scale(row, 0.2 * i);
    const shaft = room([-0.15, 0, -0.15], add(footOf(2), [0.15, 9, 0.15]));
    const pipes = rack(3, (i) => ({ start: footOf(i), end: advance(footOf(i), UP, 9) }));
    expect(routeSound(shaft, pipes, ON_SURFACES).map(bendsOf)).toEqual([0, 0, 0]);
  });

  test('a stack up a wall turns into the ceiling', () => {
    const pipes = rack(3, (i) => ({ start: [0, 2.3 + 0.3 * i, 0.2], end: [6 - 0.3 * i, 4.2, 0.2] }));
    expect(routeSound(room([0, 0, 0], [9, 4.2, 6]), pipes, ON_SURFACES).map(bendsOf)).toEqual([1, 1, 1]);
  });

  test('a row closes up to pass an opening that is narrower than its ends', () => {
    const wall = [box([6, 0, 0], [6.2, 4, 2.5]), box([6, 0, 3.5], [6.2, 4, 6])];
    const pipes = rack(4, (i) => ({ start: [0, 3, 2.25 + 0.5 * i], end: [12, 3, 2.25 + 0.5 * i] }));
    const routed = routeSound([...room([0, 0, 0], [12, 4, 6]), ...wall], pipes, ON_SURFACES);
    expect(routed.map(bendsOf)).toEqual([4, 4, 4, 4]);
  });

  test('conduits that stand closer than their clearance keep their spacing', () => {
    const pipes = rack(4, (i) => ({ diameter: 0.025, start: [0, 3, 1 + 0.05 * i], end: [5 - 0.05 * i, 3, 6] }));
    expect(routeSound(room([0, 0, 0], [9, 4, 6]), pipes, ON_SURFACES).map(bendsOf)).toEqual([1, 1, 1, 1]);
  });

  test('pipes that end on different walls part from the trunk near their ends', () => {
    const ends = [
      [14, 2, 3],
      [12, 2, 6],
      [12, 0, 3],
    ];
    const pipes = rack(3, (i) => ({ start: [0, 3, 3 + 0.3 * i], end: ends[i] }));
    for (const { route } of routeSound(room([0, 0, 0], [14, 4, 6]), pipes, ON_SURFACES))
      expect(route.centreline.points[1][0]).toBeGreaterThan(5);
  });

  test('stacked trays stay level side up round a corner and down to a row', () => {
    const pipes = rack(2, (i) => ({ style: 'tray', start: [0, 3 + 0.4 * i, 1], end: [8, 0, 5 + 0.4 * i] }));
    const routed = routeSound(room([0, 0, 0], [12, 4.5, 8]), pipes, ON_SURFACES);
    expect(routed.map(bendsOf)).toEqual([2, 2]);
  });

  test('a wide row takes a narrow opening before a long way round', () => {
    const wall = [box([6, 0, 0], [6.2, 4, 2.5]), box([6, 0, 3.5], [6.2, 4, 17])];
    const pipes = rack(3, (i) => ({ start: [0, 3, 2.4 + 0.6 * i], end: [12, 3, 2.4 + 0.6 * i] }));
    expect(lengthOf(routeSound([...room([0, 0, 0], [12, 4, 20]), ...wall], pipes, ON_SURFACES))).toBeLessThan(3 * 13);
  });

  test('a row leaves a wall, rises and runs along it with two bends', () => {
    const pipes = rack(3, (i) => ({ headroom: 2.1, start: [1 + 0.3 * i, 1, 0], end: [12, 3, 0.5 + 0.3 * (2 - i)] }));
    expect(routeSound(room([0, 0, 0], [12, 3.4, 6]), pipes, ON_SURFACES).map(bendsOf)).toEqual([2, 2, 2]);
  });

  test('ends across a narrow gap are joined straight', () => {
    const pipes = rack(2, (i) => ({ headroom: 2.1, start: [0, 1, 1 + 0.3 * i], end: [0.25, 1, 1 + 0.3 * i] }));
    expect(routeSound(room([0, 0, 0], [0.25, 3, 3]), pipes, ON_SURFACES).map(bendsOf)).toEqual([0, 0]);
  });

  test('an end inside the level is named', () => {
    const pipes = rack(2, (i) => ({ start: [0, 2, 0.4 * i], end: [6, 2, 0.4 * i] }));
    const [{ route }] = routeAll([box([5, 0, 0.25], [8, 4, 3])], pipes);
    expect(route.message).toContain('end of "pipe 1"');
  });
});
