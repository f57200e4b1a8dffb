import fc from 'fast-check';
import { runs, stepped } from '../support/random-scenes.js';
import { bvhOf, faultsOf } from '../support/route-judge.js';
import { cornersOf, routeAll, routeOne } from '../support/routing.js';
import { box, room } from '../support/scenes.js';

const EDITOR = { hugWeight: 0.5, headroom: 2.1 };

/** A wall across a room 3 m high and 6 m deep, with an opening. */
const wallWith = (x, [y0, z0], [y1, z1]) => [
  box([x, -0.1, 0], [x + 0.2, 3, z0]),
  box([x, -0.1, z1], [x + 0.2, 3, 6]),
  box([x, -0.1, z0], [x + 0.2, y0, z1]),
  box([x, y1, z0], [x + 0.2, 3, z1]),
];

test('holes that no grid line passes through are found, one wall after another', () => {
  const hole = fc.tuple(stepped(0.4, 2.4, 0.01), stepped(0.4, 5.2, 0.01));
  const property = fc.property(hole, hole, fc.constantFrom(0.04, 0.1), (first, second, diameter) => {
    const walls = [first, second].flatMap((low, i) =>
      wallWith(
        3 + 4 * i,
        low,
        low.map((value) => value + diameter + 0.13),
      ),
    );
    const meshes = [...room([0, 0, 0], [10, 3, 6]), ...walls];
    const [routed] = routeAll(meshes, [{ start: [1, 1, 1], end: [9, 1, 1], diameter }]);
    expect(routed.route.failure).toBeUndefined();
    expect(faultsOf(routed, bvhOf(meshes))).toEqual([]);
    expect(cornersOf(routed.route).length).toBeLessThanOrEqual(12);
  });
  fc.assert(property, runs(15));
});

test('a doorway is crossed just under its lintel', () => {
  const property = fc.property(stepped(1.95, 2.2, 0.01), stepped(2.55, 2.85, 0.01), (lintel, height) => {
    const meshes = [...room([0, 0, 0], [10, 3, 6]), ...wallWith(5, [0, 4], [lintel, 4.9])];
    const route = routeOne(meshes, { start: [0, height, 1], end: [10, height, 1], ...EDITOR });
    expect(Math.min(...cornersOf(route).map(([, y]) => y))).toBeGreaterThan(lintel - 0.14);
  });
  fc.assert(property, runs(15));
});

test('a doorway that leaves the full headroom is passed with no dip', () => {
  const meshes = [...room([0, 0, 0], [10, 3, 6]), ...wallWith(5, [0, 4], [2.3, 4.9])];
  const route = routeOne(meshes, { start: [1, 0, 4.5], end: [9, 0, 4.5], ...EDITOR });
  expect(cornersOf(route).map(([, y]) => y)).toEqual([0, 2.15, 2.15, 0]);
});

test('under a low ceiling a pipe passes beneath one that it crosses, with its headroom and no detour', () => {
  const property = fc.property(
    stepped(2.65, 2.95, 0.01),
    stepped(3, 7, 0.01),
    stepped(0.8, 3, 0.01),
    (top, x, reach) => {
      const crossed = { name: 'crossed', start: [x, 0, 5 - reach], end: [x, 0, 5 + reach], ...EDITOR };
      const crossing = { name: 'crossing', start: [1, 0, 5], end: [9, 0, 5], ...EDITOR };
      const [, { route }] = routeAll(room([0, 0, 0], [10, top, 10]), [crossed, crossing]);
      expect(cornersOf(route).map(([, , z]) => z)).toEqual(cornersOf(route).map(() => 5));
      for (const [, y] of cornersOf(route).slice(1, -1)) expect(y).toBeGreaterThanOrEqual(2.15);
    },
  );
  fc.assert(property, runs(15));
});

test('the line beneath a crossed pipe keeps its exact height while an end is dragged', () => {
  const crossed = { name: 'crossed', start: [5, 0, 2], end: [5, 0, 8], ...EDITOR };
  const heights = Array.from({ length: 8 }, (_, step) => {
    const z = 5 + 0.0173 * step;
    const crossing = { name: 'crossing', start: [1, 0, z], end: [9 - 0.0291 * step, 0, z], ...EDITOR };
    const { points } = routeAll(room([0, 0, 0], [10, 2.8, 10]), [crossed, crossing])[1].route.centreline;
    return Math.min(...points.slice(1, -1).map(([, y]) => y));
  });
  expect([...new Set(heights)]).toEqual([expect.closeTo(2.153, 3)]);
});

test('a pipe that has met another still takes a hole just under the headroom', () => {
  const meshes = [...room([0, 0, 0], [10, 2.8, 6]), ...wallWith(7, [1.88, 2.85], [2.12, 3.15])];
  const crossed = { name: 'crossed', start: [3, 0, 1], end: [3, 0, 5], ...EDITOR };
  const crossing = { name: 'crossing', start: [1, 0, 3], end: [9, 0, 3], gridSize: 0.5, ...EDITOR };
  expect(routeAll(meshes, [crossed, crossing])[1].route.failure).toBeUndefined();
});

test('the long way round is taken when it is the only way', () => {
  const meshes = [...room([0, 0, 0], [400, 3, 4]), box([0, 0, 1.9], [397, 3, 2.1])];
  expect(cornersOf(routeOne(meshes, { start: [0, 2.5, 1], end: [0, 2.5, 3] }))).toHaveLength(4);
});

test('a pipe that hugs stays indoors, where a short way leads over the roof or under the floor', () => {
  const shell = room([0, 0, 0], [10, 3, 12]).map((mesh) => ({ ...mesh, tag: 'PipeWall' }));
  const meshes = [...shell, box([4.9, 0, 0], [5.1, 3, 10.5])];
  const isIndoors = (route) => cornersOf(route).every(([x, y, z]) => x > 0 && x < 10 && y > 0 && y < 3 && z > 0);
  const pipe = { start: [4, 2.5, 1], end: [6, 2.5, 1] };
  expect(isIndoors(routeOne(meshes, pipe))).toBe(false);
  expect(isIndoors(routeOne(meshes, { ...pipe, ...EDITOR }))).toBe(true);
});

test('no pipe takes the room that another needs to leave its end', () => {
  const point = fc.tuple(stepped(0.5, 15.5, 0.01), fc.constant(0), stepped(0.5, 9.5, 0.01));
  const property = fc.property(fc.array(point, { minLength: 70, maxLength: 70 }), (all) => {
    const points = all.filter(([x, , z], i) => all.slice(0, i).every(([u, , w]) => Math.hypot(x - u, z - w) > 0.4));
    const pipes = points.flatMap((end, i) => (i % 2 ? { start: points[i - 1], end } : []));
    const routed = routeAll(room([0, 0, 0], [16, 5, 10]), pipes);
    expect(routed.filter(({ route }) => route.failure || route.centreline.points.length > 12)).toEqual([]);
  });
  fc.assert(property, runs(4));
});

test.each([
  ['a tee', [[[0, 2, 2], [6, 2, 2]], [[2.39, 2, 2], [2.39, 2, 4]]]],
  ['a tee whose branch comes first', [[[2.39, 2, 4], [2.39, 2, 2]], [[0, 2, 2], [6, 2, 2]]]],
  ['three ends', [[[0, 2, 2], [3, 2, 2]], [[3, 2, 2], [6, 2, 2]], [[3, 2, 2], [3, 2, 4]]]],
  ['a cross', [[[0, 2, 2], [6, 2, 2]], [[3, 2, 2], [3, 2, 4]], [[3, 2, 0], [3, 2, 2]]]],
])('routed pipes that meet by position run straight to %s', (_, ends) => {
  const routed = routeAll(room([0, 0, 0], [6, 3, 4]), ends.map(([start, end]) => ({ start, end })));
  expect(routed.map(({ route }) => route.failure ?? cornersOf(route))).toEqual(ends);
}); // prettier-ignore

test('a failure names the thing in the way', () => {
  const keepOut = box([4, -1, -1], [6, 4, 7], { type: 'keep-out', title: 'crane path' });
  const meshes = [...room([0, 0, 0], [10, 3, 6]), keepOut];
  for (const end of [
    [5, 1, 1],
    [9, 1, 1],
    [3.99, 1, 1],
  ]) {
    // prettier-ignore
    const { message } = routeOne(meshes, { start: [1, 1, 1], end, endDir: '+y' });
    expect(message).toContain('The keep-out box "crane path" is in the way.');
  }
});

test('an end on a wall leaves through a panel that lies over it', () => {
  const property = fc.property(stepped(0.015, 0.08, 0.005), (depth) => {
    const meshes = [...room([0, 0, 0], [10, 3, 6]), box([-0.15, 0.5, 2], [depth, 2.5, 4])];
    const route = routeOne(meshes, { start: [0, 1.5, 3], startDir: '+x', end: [10, 1.5, 3] });
    expect([route.failure, cornersOf(route).length]).toEqual([undefined, 2]);
  });
  fc.assert(property, runs(8));
});
