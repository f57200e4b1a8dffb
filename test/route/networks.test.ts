import fc from 'fast-check';
import { nearestOnPolyline, polylineLength } from '../../src/math/segments.js';
import { boxes, clearOf, meshesOf, runs, stepped, triple } from '../support/random-scenes.js';
import { bvhOf, drawnLine, faultsOf, gapBetween } from '../support/route-judge.js';
import { cornersOf, routeAll, routeOne } from '../support/routing.js';
import { box, room } from '../support/scenes.js';

const main = { name: 'main', start: [0, 3, 0], end: [12, 3, 0] };
const failuresOf = (routed) => routed.flatMap(({ route }) => (route.failure ? route.message : []));
const isOn = (point, { route }) => nearestOnPolyline(route.centreline.points, point).gap < 1e-3;

/** Every pair keeps apart, but for the stub by which a branch leaves its host. */
function expectNoClash(routed) {
  const lines = routed.map(({ pipe, route }) => {
    const drawn = drawnLine(route.centreline);
    if (pipe.startOn) drawn[0].start.copy(drawn[0].at(Math.min(0.12 / drawn[0].distance(), 1), drawn[0].start.clone()));
    return drawn;
  });
  routed.forEach((a, i) =>
    routed
      .slice(0, i)
      .forEach((b, j) =>
        expect(gapBetween(lines[i], lines[j])).toBeGreaterThan((a.pipe.diameter + b.pipe.diameter) / 2),
      ),
  );
}

describe('branches', () => {
  test('the router picks the tee, wherever the branch stands in the file', () => {
    const [branch] = routeAll([], [{ startOn: 'main', end: [7.3, 3, 4] }, main]);
    expect(cornersOf(branch.route)).toEqual([[7.3, 3, 0], [7.3, 3, 4]]); // prettier-ignore
  });

  test('it moves the tee along the main to get round a wall', () => {
    const [, branch] = routeAll([box([4, -9, 1], [8.2, 9, 1.2])], [main, { startOn: 'main', end: [7, 3, 4] }]);
    expect(cornersOf(branch.route)).toEqual([[8.5, 3, 0], [8.5, 3, 4], [7, 3, 4]]); // prettier-ignore
  });

  test('a pinned tee lies where the main passes nearest, and follows the main', () => {
    const teeOn = (host) =>
      cornersOf(routeAll([], [host, { endOn: 'main', start: [7, 0, 4], end: [2, 3.2, 0] }])[1].route).at(-1);
    expect(teeOn(main)).toEqual([2, 3, 0]);
    expect(teeOn({ ...main, start: [0, 4, 0], end: [12, 4, 0] })).toEqual([2, 4, 0]);
  });

  test('a pipe may join two others, and a sloped main takes a branch', () => {
    const other = { name: 'other', start: [3, 3, 5], end: [9, 2, 5], slope: 0.02, startDir: '+x' };
    const routed = routeAll([], [main, other, { startOn: 'main', endOn: 'other' }]);
    const { points } = routed[2].route.centreline;
    expect([failuresOf(routed), isOn(points[0], routed[0]), isOn(points.at(-1), routed[1])]).toEqual([[], true, true]);
  });

  test('a locked branch keeps its tee, and a thin pipe may leave the side of a tray', () => {
    const locked = {
      startOn: 'main',
      end: [6, 3, 3],
      locked: [
        [6, 3, 0],
        [6, 3, 3],
      ],
    };
    expect(cornersOf(routeAll([], [main, locked])[0].route)).toEqual([main.start, main.end]);
    const [, conduit] = routeAll(
      [],
      [
        { ...main, style: 'tray' },
        { startOn: 'main', end: [6, 3, 3], diameter: 0.04 },
      ],
    );
    expect(cornersOf(conduit.route)).toEqual(locked.locked);
  });

  describe('beside the riser of a main that keeps its headroom', () => {
    const habits = { hugWeight: 0.5, headroom: 2.1 };
    const branchTo = (end) =>
      routeAll(room([-2, 0, -2], [8, 3, 2]), [
        { name: 'main', start: [0, 0, 0], end: [6, 0, 0], ...habits },
        { startOn: 'main', end, diameter: 0.04, ...habits },
      ])[1].route;

    test('an outlet drops from overhead, with no search', () => {
      const route = branchTo([0.75, 0, 0.6]);
      expect(cornersOf(route)).toEqual([[0.75, 2.5, 0], [0.75, 2.5, 0.6], [0.75, 0, 0.6]]); // prettier-ignore
      expect(route.counts.steps).toBe(0);
    });

    test('one that is close by and in line is still fed from the riser', () => {
      const [[x, , z], ...rest] = cornersOf(branchTo([0, 0, 0.3]));
      expect([x, z, rest.length]).toEqual([0, 0, 2]);
    });
  });

  test('no branch feeds on from the drop to an outlet', () => {
    const heads = [3, 6].map((x) => ({ startOn: 'main', end: [x, 2, 5], endDir: '+y', diameter: 0.05 }));
    expect(routeAll([], [main, ...heads])[2].route.centreline.points[0][1]).toBe(3);
  });

  test('many outlets share branches, and two may make a cross', () => {
    const outlets = [2, 6, 10].flatMap((x) =>
      [-3, 3, 6, 9].map((z) => ({ startOn: 'main', end: [x, 2.5, z], endDir: '+y', diameter: 0.05 })),
    );
    const routed = routeAll([], [main, ...outlets]);
    expect(failuresOf(routed)).toEqual([]);
    expectNoClash(routed);
    const total = routed.slice(1).reduce((sum, { route }) => sum + polylineLength(route.centreline.points), 0);
    // One pipe each from the main would take 69 m.
    expect(total).toBeLessThan(46);
  });

  test.each([
    [
      [
        { name: 'a', startOn: 'b', end: [1, 1, 1] },
        { name: 'b', startOn: 'a', end: [2, 2, 2] },
      ],
      'circle: "a" joins "b" joins "a"',
    ],
    [[{ startOn: 'mian', end: [1, 1, 1] }], 'no pipe "mian"'],
    [
      [
        { startOn: 'main', end: [1, 1, 1] },
        { ...main, end: main.start },
      ],
      '"main", which has no route',
    ],
    [
      [
        { startOn: 'main', end: [1, 1, 1] },
        { ...main, end: [0.2, 3, 0] },
      ],
      'no straight with room for a tee',
    ],
  ])('a joint that cannot be made says why (%#)', (pipes, words) => {
    const [{ route }] = routeAll([], pipes);
    expect([route.failure.cause, route.message]).toEqual(['bad-joint', expect.stringContaining(words)]);
  });

  test('a random tree obeys the rules of single pipes', () => {
    const outlets = fc.uniqueArray(triple(stepped(0, 5, 1)), { minLength: 2, maxLength: 6, selector: String });
    const property = fc.property(boxes(), outlets, (scene, ends) => {
      const trunk = { name: 'main', start: [-1.3, 6.2, 2.1], end: [6.4, 6.2, 3.3] };
      const meshes = meshesOf(clearOf(scene, [trunk.start, trunk.end, ...ends], 0.6));
      const routed = routeAll(meshes, [trunk, ...ends.map((end) => ({ startOn: 'main', end, diameter: 0.06 }))]);
      expect(failuresOf(routed)).toEqual([]);
      for (const { pipe, route } of routed.slice(1)) {
        const [start] = route.centreline.points;
        expect(faultsOf({ pipe: { ...pipe, start }, route }, bvhOf(meshes))).toEqual([]);
        expect(routed.some((host) => host.route !== route && isOn(start, host))).toBe(true);
      }
      expectNoClash(routed);
    });
    fc.assert(property, runs(25));
  });
});

describe('bundles', () => {
  const rack = (diameters, start, end) =>
    diameters.map((diameter, i) => ({ bundle: 'rack', diameter, start: start(i), end: end(i) }));

  test('pipes whose ends stand apart share a trunk with even gaps, level undersides and their own ends', () => {
    const diameters = [0.1, 0.2, 0.05, 0.1];
    const meshes = [...room([0, 0, 0], [20, 5, 16]), box([8, 0, 0], [9, 5, 9])];
    const routed = routeAll(
      meshes,
      rack(
        diameters,
        (i) => [0, 2, 2 + i],
        (i) => [14 + i, 3, 0],
      ),
    );
    expect(failuresOf(routed)).toEqual([]);
    expectNoClash(routed);
    const lanes = routed.map(({ pipe, route }) => ({
      radius: pipe.diameter / 2,
      ...nearestOnPolyline(route.centreline.points, [8.5, 2, 9]),
    }));
    lanes.sort((a, b) => a.point[2] - b.point[2]);
    const gaps = lanes.slice(1).map((lane, i) => lane.point[2] - lane.radius - lanes[i].point[2] - lanes[i].radius);
    expect(gaps).toEqual(gaps.map(() => expect.closeTo(0.14)));
    expect(lanes.map(({ point, radius }) => point[1] - radius)).toEqual(
      lanes.map(() => expect.closeTo(lanes[0].point[1] - lanes[0].radius)),
    );
  });

  test.each([
    [0.17, [0.1, 0.1, 0.1]],
    [0.35, [0.1, 0.2, 0.05]],
  ])('pipes that stand in a row %p m apart run straight', (pitch, diameters) => {
    const routed = routeAll(
      [],
      rack(
        diameters,
        (i) => [0, 2, pitch * i],
        (i) => [12, 2, pitch * i],
      ),
    );
    expect(routed.map(({ route }) => route.message)).toEqual(routed.map(() => '12.00 m with 0 bends.'));
  });

  test.each(['-x', '+y'])(
    'pipes whose ends stand in the other order leave each other room to arrive along %s',
    (endDir) => {
      const pipes = rack(
        [0.1, 0.04, 0.15, 0.1],
        (i) => [-6, 1, 0.45 * i],
        (i) => [17.9, 1.6, 2.6 - 0.4 * i],
      );
      const routed = routeAll(
        [],
        pipes.map((pipe) => ({ ...pipe, endDir })),
      );
      expect(failuresOf(routed)).toEqual([]);
      expectNoClash(routed);
    },
  );

  test('risers take up a small difference in height, so the trunk has no jog', () => {
    const pipes = rack(
      [0.1, 0.1, 0.1],
      (i) => [0, 2.25, 0.27 * i],
      (i) => [12, 0.03, 0.27 * i],
    );
    const routed = routeAll(
      [],
      pipes.map((pipe) => ({ ...pipe, startDir: '+x', endDir: '+y', headroom: 2.1 })),
    );
    expect(routed.map(({ route }) => route.message)).toEqual(routed.map(() => '14.16 m with 1 bend.'));
  });

  test('a random bundle obeys the rules of single pipes', () => {
    const sizes = fc.array(fc.constantFrom(0.04, 0.1, 0.15), { minLength: 2, maxLength: 6 });
    const far = fc.tuple(stepped(9, 14, 0.1), stepped(0, 5, 0.1), stepped(0, 9, 0.1));
    const directions = fc.tuple(fc.constantFrom('any', '+x', '+y'), fc.constantFrom('any', '-x', '+y'));
    const property = fc.property(
      boxes(),
      sizes,
      far,
      fc.constantFrom(0.4, -0.4, 1),
      directions,
      (scene, diameters, end, pitch, [startDir, endDir]) => {
        const pipes = rack(
          diameters,
          (i) => [-6, 1, 0.45 * i],
          (i) => [end[0] + 5, end[1], end[2] + pitch * i],
        );
        const meshes = meshesOf(scene);
        const routed = routeAll(
          meshes,
          pipes.map((pipe) => ({ ...pipe, startDir, endDir })),
        );
        expect(failuresOf(routed)).toEqual([]);
        for (const one of routed) expect(faultsOf(one, bvhOf(meshes))).toEqual([]);
        expectNoClash(routed);
      },
    );
    fc.assert(property, runs(15));
  });
});

test('a keep-out box blocks whatever types the pipe lists', () => {
  const route = routeOne([box([4, 0, -1], [6, 5, 1], { type: 'keep-out' })], { ...main, obstacleTypes: ['prop'] });
  expect(route.centreline.points).toHaveLength(4);
});

test('a keep-out box is no floor to keep headroom over, and no wall to hug', () => {
  const floor = box([-5, -1, -9], [20, 0, 9]);
  const keepOuts = [
    box([4, 0, -8], [6, 2.5, 8], { type: 'keep-out' }),
    box([-2, 0, 1], [14, 6, 2], { type: 'keep-out' }),
  ];
  const route = routeOne([floor, ...keepOuts], { ...main, headroom: 2.1, hugWeight: 2 });
  expect(route.centreline.points).toEqual([main.start, main.end]);
});
