import fc from 'fast-check';
import { placement, transformPoint } from '../../src/math/matrix.js';
import { polylineLength } from '../../src/math/segments.js';
import { heading } from '../../src/math/vec3.js';
import { spansOf } from '../../src/route/spans.js';
import { runs, stepped } from '../support/random-scenes.js';
import { bvhOf, faultsOf } from '../support/route-judge.js';
import { cornersOf, routeAll, routeOne } from '../support/routing.js';
import { box, room, turned } from '../support/scenes.js';

const habits = fc.constantFrom({}, { hugWeight: 0.5, headroom: 2.1 });
const radians = (degrees) => (degrees * Math.PI) / 180;

/** The line beside a flat polyline, mitred at its corners. */
function beside(line, offset) {
  const angles = line.slice(1).map(([u, v], i) => Math.atan2(v - line[i][1], u - line[i][0]));
  return line.map(([u, v], i) => {
    const [before, after] = [angles[i - 1] ?? angles[0], angles[i] ?? angles.at(-1)];
    const reach = offset / Math.cos((after - before) / 2);
    return [u - reach * Math.sin((before + after) / 2), v + reach * Math.cos((before + after) / 2)];
  });
}

function walk(stretches) {
  const line = [[0, 0]];
  for (const [metres, degrees] of stretches) {
    const [u, v] = line.at(-1);
    line.push([u + metres * Math.cos(radians(degrees)), v + metres * Math.sin(radians(degrees))]);
  }
  return line;
}

/** Slabs along both sides of a flat polyline. `slab` makes one from its middle, length and angle. */
const sides = (line, width, slab) =>
  [-1, 1].flatMap((side) => {
    const edge = beside(line, side * (width / 2 + 0.1));
    return edge.slice(1).map(([u, v], i) => {
      const [du, dv] = [u - edge[i][0], v - edge[i][1]];
      return slab(u - du / 2, v - dv / 2, Math.hypot(du, dv) / 2, (Math.atan2(dv, du) * 180) / Math.PI);
    });
  });

function expectLike(known, meshes, settings, spareBends) {
  const [routed] = routeAll(meshes, [{ start: known[0], end: known.at(-1), ...settings }]);
  const { points } = routed.route.centreline;
  expect(routed.route.failure).toBeUndefined();
  expect(faultsOf(routed, bvhOf(meshes))).toEqual([]);
  expect(points.length).toBeLessThanOrEqual(known.length + spareBends);
  expect(polylineLength(points)).toBeLessThan(1.1 * polylineLength(known));
  return routed.route;
}

function corridor(line, width) {
  const [first, last] = [line[0], line.at(-1)];
  const reach = ([u, v], [fromU, fromV]) => [u + (u - fromU) * 2, v + (v - fromV) * 2];
  const walled = [reach(first, line[1]), ...line.slice(1, -1), reach(last, line.at(-2))];
  return [
    box([-99, -0.2, -99], [99, 0, 99]),
    box([-99, 3, -99], [99, 3.2, 99]),
    ...sides(walled, width, (x, z, half, degrees) =>
      box([x - half, 0, z - 0.1], [x + half, 3, z + 0.1], { rotation: [0, -degrees, 0] }),
    ),
  ];
}

const ramp = (line) => [
  ...[-1.45, 1.25].map((z) => box([-9, -9, z], [70, 30, z + 0.2])),
  ...sides(line, 3, (x, y, half, tilt) =>
    box([x - half, y - 0.1, -2], [x + half, y + 0.1, 2], { rotation: [0, 0, tilt] }),
  ),
];

test('a turned building gets the route of the same building left square', () => {
  const point = (x) => fc.tuple(x, stepped(0.5, 2.5, 0.01), stepped(0.5, 5.5, 0.01));
  const ends = fc.tuple(point(stepped(0.5, 3, 0.01)), point(fc.constant(12)));
  const property = fc.property(stepped(2, 88, 0.1), ends, habits, (degrees, [start, end], settings) => {
    const meshes = [...room([0, 0, 0], [12, 3, 6]), box([5.013, 0, 0], [5.413, 3, 4.013])];
    const square = routeOne(meshes, { start, end, ...settings }).centreline.points;
    const turn = (at) => transformPoint(placement([0, 0, 0], [0, degrees, 0]), at);
    const { points } = routeOne(turned(meshes, degrees), {
      start: turn(start),
      end: turn(end),
      ...settings,
    }).centreline;
    expect(points).toHaveLength(square.length);
    expect(polylineLength(points)).toBeCloseTo(polylineLength(square), 1);
  });
  fc.assert(property, runs(20));
});

test('a corridor that changes heading is followed with about the bends that it has', () => {
  const turn = fc.tuple(fc.constantFrom(-1, 1), stepped(12, 55, 0.1)).map(([sign, degrees]) => sign * degrees);
  const stretches = fc.tuple(
    stepped(0, 90, 0.1),
    fc.array(fc.tuple(stepped(7, 14, 0.1), turn), { minLength: 1, maxLength: 2 }),
  );
  const property = fc.property(
    stretches,
    stepped(1.6, 3, 0.1),
    habits,
    stepped(-0.4, 0, 0.1),
    ([first, rest], width, settings, drop) => {
      let degrees = first;
      const line = walk([[8, first], ...rest.map(([metres, by]) => [metres, (degrees += by)])]);
      const known = beside(line, width / 2 - 0.3).map(([x, z]) => [x, 2.7, z]);
      known.at(-1)[1] += drop;
      expectLike(known, corridor(line, width), settings, drop < 0 ? 4 : 2);
    },
  );
  fc.assert(property, runs(25));
});

test('a curved tunnel takes no more bends than it has facets, and a tray in it stays upright', () => {
  const property = fc.property(
    stepped(6, 13, 0.1),
    habits,
    fc.constantFrom('steel', 'tray'),
    (step, settings, style) => {
      const line = walk(Array.from({ length: 8 }, (_, i) => [4, i * step]));
      const known = beside(line, -0.9).map(([x, z]) => [x, 2.7, z]);
      const { centreline } = expectLike(known, corridor(line, 2.6), { style, ...settings }, 2);
      for (const { up, forward } of spansOf(centreline)) if (forward[1] === 0) expect(up[1]).toBeCloseTo(1);
    },
  );
  fc.assert(property, runs(12));
});

test('a ramp is followed at its own slope', () => {
  const property = fc.property(stepped(8, 30, 0.1), stepped(8, 18, 0.1), habits, (degrees, metres, settings) => {
    const line = walk([[20, 0], [metres, degrees], [20, 0]]); // prettier-ignore
    const known = beside(line, 1.2).map(([x, y], i) => [x + [14, 0, 0, -14][i], y, 1]);
    expectLike(known, ramp(line), settings, 2);
  });
  fc.assert(property, runs(12));
});

test('a ramp is followed by a pipe that prefers a height, though a level run would join its two risers', () => {
  const property = fc.property(stepped(8, 12, 0.1), stepped(8, 10, 0.1), (degrees, metres) => {
    const line = walk([[20, 0], [metres, degrees], [20, 0]]); // prettier-ignore
    const [far, rise] = line.at(-1);
    const ends = { start: [10, -1.5, 0], end: [far - 10, rise - 1.5, 0] };
    const { points } = routeOne(ramp(line), { ...ends, preferHeight: 5, heightWeight: 0.5 }).centreline;
    const slopes = points.slice(1).map((to, i) => heading(points[i], to)[1]);
    expect(slopes).toContainEqual(expect.closeTo(Math.sin(radians(degrees)), 2));
  });
  fc.assert(property, runs(8));
});

test('a PipeWall at any angle is crossed square on', () => {
  const property = fc.property(stepped(-55, 55, 0.1), habits, (degrees, settings) => {
    const wall = box([6.9, 0, -5], [7.1, 3, 11], { rotation: [0, degrees, 0], tag: 'PipeWall' });
    const { centreline, failure } = routeOne([...room([0, 0, 0], [14, 3, 6]), wall], {
      start: [0, 2.7, 3],
      end: [14, 2.7, 3],
      ...settings,
    });
    expect(failure).toBeUndefined();
    expect(centreline.points.length).toBeLessThanOrEqual(6);
    const [{ entry, exit }] = centreline.crossings;
    expect(polylineLength([entry, exit])).toBeCloseTo(0.2, 2);
  });
  fc.assert(property, runs(20));
});

test('with followLevel off, a pipe keeps to its own axes', () => {
  const line = walk([[20, 30]]);
  const [start, end] = line.map(([x, z]) => [x, 2.7, z]);
  expect(cornersOf(routeOne(corridor(line, 2), { start, end }))).toHaveLength(2);
  const corners = cornersOf(routeOne(corridor(line, 2), { start, end, followLevel: false }));
  const isOnAxis = (point, i) => point[0] === corners[i][0] || point[2] === corners[i][2];
  expect(corners.slice(1).filter(isOnAxis).length).toBeGreaterThan(10);
});
