import fc from 'fast-check';
import { placement, transformPoint } from '../../src/math/matrix.js';
import { nearestOnPolyline } from '../../src/math/segments.js';
import { tidy } from '../../src/math/vec3.js';
import { costOf, leastCost } from '../support/obvious-router.js';
import { axisDirection, boxes, clearOf, meshesOf, runs, stepped, triple } from '../support/random-scenes.js';
import { bvhOf, drawnLine, faultsOf, gapBetween } from '../support/route-judge.js';
import { routeAll } from '../support/routing.js';

const anyRotation = fc.oneof(fc.constant([0, 0, 0]), triple(stepped(0, 90, 15)));
const areApart = (points, metres) =>
  points.every((a, i) =>
    points.slice(0, i).every((b) => Math.hypot(...a.map((value, axis) => value - b[axis])) > metres),
  );

const plainPipe = (step) =>
  fc
    .record({
      start: triple(stepped(0, 5, step)),
      end: triple(stepped(0, 5, step)),
      startDir: axisDirection,
      endDir: axisDirection,
      gridSize: fc.constant(0.5),
      searchMargin: fc.constantFrom(1, 2, 3),
      bendCost: fc.constantFrom(0, 1, 2, 6),
      heightWeight: fc.constantFrom(0, 0, 0.3, 2),
      preferHeight: stepped(-2, 8, 0.1),
    })
    .filter(({ start, end }) => areApart([start, end], 0.9));

function compare(scene, spec) {
  const obstacles = clearOf(scene, [spec.start, spec.end], 0.11);
  const [routed] = routeAll(meshesOf(obstacles), [spec]);
  const { pipe, route } = routed;
  if (!route.failure) expect(faultsOf(routed, bvhOf(meshesOf(obstacles)))).toEqual([]);
  return {
    ours: route.failure ? Infinity : costOf(pipe, route.centreline.points),
    least: leastCost(pipe, obstacles),
    route,
  };
}

test('ends on the grid get exactly the least cost', () => {
  const property = fc.property(boxes(), plainPipe(0.5), (scene, spec) => {
    const { ours, least } = compare(scene, spec);
    expect(ours).toBeCloseTo(least, 3);
  });
  fc.assert(property, runs(60));
});

test('ends off the grid cost no more than the best route of square elbows', () => {
  const property = fc.property(boxes(), plainPipe(0.05), (scene, spec) => {
    const { ours, least, route } = compare(scene, spec);
    // An offset's slant is costed at one of its two heights, which the search may have chosen the other of.
    const hasOffset = route.centreline.points.some(
      (point, i, all) => i > 0 && point.filter((value, axis) => Math.abs(value - all[i - 1][axis]) > 1e-6).length > 1,
    );
    expect(ours).toBeLessThanOrEqual(least + 0.001 + (hasOffset ? 0.1 * spec.heightWeight : 0));
  });
  fc.assert(property, runs(60));
});

test('a route that needs no search costs no more than the one that a search finds', () => {
  const move = fc.record({ axis: fc.nat(2), metres: fc.constantFrom(-2, -0.7, 0.1, 0.35, 1, 2.2) });
  let unsearched = 0;
  const style = fc.constantFrom('steel', 'duct', 'tray');
  const property = fc.property(
    boxes(),
    fc.array(move, { minLength: 1, maxLength: 3 }),
    style,
    (scene, moves, style) => {
      const corners = [[2, 2, 2]];
      for (const { axis, metres } of moves) corners.push(corners.at(-1).with(axis, corners.at(-1)[axis] + metres));
      const via = moves.length > 2 ? [corners[1].map((value, axis) => (value + corners[2][axis]) / 2)] : [];
      const startDir = (moves[0].metres > 0 ? '+' : '-') + 'xyz'[moves[0].axis];
      const spec = { start: corners[0], via, end: corners.at(-1), startDir, style, width: 0.2, height: 0.1 };
      const meshes = meshesOf(clearOf(scene, corners, 0.3));
      const [routed] = routeAll(meshes, [spec]);
      if (routed.route.failure || routed.route.counts.steps > 0) return;
      unsearched++;
      expect(faultsOf(routed, bvhOf(meshes))).toEqual([]);
      // Any cost for height, however small, calls for a search.
      const [{ pipe, route }] = routeAll(meshes, [{ ...spec, heightWeight: 1e-9 }]);
      expect(costOf(pipe, routed.route.centreline.points)).toBeLessThan(costOf(pipe, route.centreline.points) + 0.001);
    },
  );
  fc.assert(property, runs(120));
  expect(unsearched).toBeGreaterThan(30);
});

test('a branch that needs no search is the one that a search finds, whatever the tolls', () => {
  let unsearched = 0;
  const branch = fc.record({
    end: fc.tuple(stepped(0, 6, 0.1), fc.constantFrom(0, 1.5, 3, 4), stepped(1, 5, 0.1)),
    endDir: fc.constantFrom('any', '-y', '+z'),
    hugWeight: fc.constantFrom(0, 0.5, 3),
    headroom: fc.constantFrom(0, 2.1),
    bendCost: fc.constantFrom(0.5, 2, 6),
  });
  const property = fc.property(boxes(), fc.array(branch, { minLength: 1, maxLength: 3 }), (scene, branches) => {
    const main = { name: 'main', start: [0, 3, 3], end: [6, 3, 3] };
    const specs = branches.map((spec, i) => ({ name: `branch ${i}`, startOn: 'main', diameter: 0.04, ...spec }));
    const meshes = meshesOf(clearOf(scene, [main.start, main.end, ...branches.map(({ end }) => end)], 0.3));
    const { route } = routeAll(meshes, [main, ...specs]).at(-1);
    if (route.failure || route.counts.steps > 0) return;
    unsearched++;
    const searched = routeAll(meshes, [main, ...specs.with(-1, { ...specs.at(-1), heightWeight: 1e-9 })]).at(-1);
    expect(route.centreline.points.map(tidy)).toEqual(searched.route.centreline.points.map(tidy));
  });
  fc.assert(property, runs(120));
  expect(unsearched).toBeGreaterThan(10);
});

const anyPipe = fc
  .record(
    {
      start: triple(stepped(0, 6, 0.01)),
      end: triple(stepped(0, 6, 0.01)),
      via: fc.array(triple(stepped(0, 6, 0.01)), { maxLength: 2 }),
      startDir: fc.oneof(axisDirection, fc.constantFrom([1, 0, 1], [1, 2, 3])),
      endDir: axisDirection,
      style: fc.constantFrom('steel', 'steel', 'steel', 'duct', 'tray'),
      diameter: fc.constantFrom(0.03, 0.1, 0.25),
      width: fc.constant(0.3),
      height: fc.constant(0.15),
      elbowType: fc.constantFrom('long', 'short', 'bent'),
      bendRadius: fc.constantFrom(0.2, 0.5),
      insulated: fc.boolean(),
      clearance: fc.constantFrom(0, 0.05, 0.1),
      diagonals: fc.boolean(),
      slope: fc.constantFrom(0, 0.005, 0.03),
      expansionLoopEvery: fc.constantFrom(0, 2),
      hugWeight: fc.constantFrom(0, 0.5),
      headroom: fc.constantFrom(0, 2),
      alternative: fc.constantFrom(0, 0, 1),
      rotation: fc.constantFrom([0, 0, 0], [0, 30, 0]),
    },
    { requiredKeys: ['start', 'end', 'via'] },
  )
  .filter(({ start, end, via }) => areApart([start, end, ...via], 1.5));

const worldPoints = ({ start, end, via = [], rotation }) =>
  [start, end, ...via].map((point) => transformPoint(placement([0, 0, 0], rotation), point));

test('with any settings, a route is found where its points have room, and is sound', () => {
  const property = fc.property(boxes(anyRotation), anyPipe, (scene, spec) => {
    const meshes = meshesOf(clearOf(scene, worldPoints(spec), 1.6));
    const [routed] = routeAll(meshes, [spec]);
    expect(routed.route.failure && routed.route.message).toBeUndefined();
    expect(faultsOf(routed, bvhOf(meshes))).toEqual([]);
  });
  fc.assert(property, runs(80));
});

test('in a tight spot, a route is sound or says why there is none', () => {
  const property = fc.property(boxes(anyRotation), anyPipe, (scene, spec) => {
    const meshes = meshesOf(clearOf(scene, worldPoints(spec), 0.45));
    const [routed] = routeAll(meshes, [{ ...spec, maxSearchSteps: 100_000 }]);
    const { failure, message } = routed.route;
    if (failure) expect(message).toMatch(/\(-?[\d.]+, -?[\d.]+, -?[\d.]+\)/);
    else expect(faultsOf(routed, bvhOf(meshes))).toEqual([]);
  });
  fc.assert(property, runs(60));
});

test('solid pipes keep clear of each other, unless one ends on the other', () => {
  const pipe = fc.record({
    start: triple(stepped(0, 3, 0.25)),
    end: triple(stepped(0, 3, 0.25)),
    diameter: fc.constantFrom(0.1, 0.2),
  });
  const crowd = fc
    .array(pipe, { minLength: 3, maxLength: 6 })
    .filter((pipes) => areApart(pipes.flatMap(worldPoints), 0.6));
  const endsOn = ({ pipe }, { route }) =>
    worldPoints(pipe).some((end) => nearestOnPolyline(route.centreline.points, end).gap < 0.001);
  const property = fc.property(crowd, (pipes) => {
    const routed = routeAll([], pipes);
    expect(routed.flatMap(({ route }) => (route.failure ? route.message : []))).toEqual([]);
    routed.forEach((a, i) => {
      for (const b of routed.slice(0, i)) {
        if (endsOn(a, b) || endsOn(b, a)) continue;
        const gap = gapBetween(drawnLine(a.route.centreline), drawnLine(b.route.centreline));
        expect(gap).toBeGreaterThan((a.pipe.diameter + b.pipe.diameter) / 2);
      }
    });
  });
  fc.assert(property, runs(40));
});
