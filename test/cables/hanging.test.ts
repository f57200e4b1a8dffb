import fc from 'fast-check';
import { polylineLength } from '../../src/math/segments.js';
import { finish } from '../../src/math/steps.js';
import { add, distance, heading } from '../../src/math/vec3.js';
import { ProblemFinder } from '../../src/problems/problem-finder.js';
import { projectOf, routerFor } from '../support/routing.js';
import { box, room } from '../support/scenes.js';
import { buildAll, gapTo, hang, heightsOf, lengthOf, namesOf, samplesOf } from './support.js';
import { ACROSS, pointIn, metres, PRESETS, ROOM, SEEDED } from './support.js';

test('a free cable is the catenary of its length', () => {
  const parameter = 3;
  const cable = hang([], { start: [-2, 5, 0], end: [2, 5, 0], length: 2 * parameter * Math.sinh(2 / parameter) });
  const heightAt = (x) => 5 + parameter * (Math.cosh(x / parameter) - Math.cosh(2 / parameter));
  expect(Math.max(...samplesOf(cable).map(([x, y]) => Math.abs(y - heightAt(x))))).toBeLessThan(0.003);
  expect(cable.route.message).toBe('4.30 m of cable.');
});

test('in open air it has its length, meets its points and stays finite, however its ends lie', () => {
  const near = fc.constantFrom(0, 0, 0.001, 0.03, -0.2);
  const offset = fc.oneof(pointIn([-9, -9, -9], [9, 9, 9]), fc.tuple(near, metres(-4, 4), near), fc.tuple(near, near, near)); // prettier-ignore
  const cables = fc.record({ preset: fc.constantFrom(...PRESETS), slack: fc.constantFrom(0, 0.001, 0.05, 0.5, 4) });
  const property = fc.property(cables, offset, (settings, step) => {
    const [start, end] = [[1, 20, 1], add([1, 20, 1], step)];
    fc.pre(distance(start, end) > 0.01);
    const cable = hang([], { ...settings, start, end });
    const wanted = (1 + settings.slack) * distance(start, end);
    expect(cable.route.failure).toBeUndefined();
    expect(Math.abs(lengthOf(cable) - wanted)).toBeLessThan(0.01 * wanted + 0.005);
    expect([cable.route.centreline.points[0], cable.route.centreline.points.at(-1)]).toEqual([start, end]);
    expect(Math.max(...heightsOf(cable))).toBeLessThan(Math.max(start[1], end[1]) + 1e-6);
    expect(cable.dressing.pieces.length).toBeGreaterThan(0);
    expect(cable.dressing.pieces.flatMap(({ matrix }) => matrix).every(Number.isFinite)).toBe(true);
  });
  fc.assert(property, { ...SEEDED, numRuns: 3 * SEEDED.numRuns });
});

test('it rests on a beam, and is thrown over one that stands in its way', () => {
  for (const top of [1.6, 2.6]) {
    const cable = hang([...ROOM, box([3.9, top - 0.8, 0], [4.1, top, 6])], { ...ACROSS, slack: 0.1 });
    expect(gapTo(cable, [4, top, 3])).toBeLessThan(0.05);
    expect(lengthOf(cable)).toBeCloseTo(8.8, 1);
  }
});

test('it rests on a routed pipe that comes later in the file, and does not move that pipe', () => {
  const pipe = { start: [4, 1.5, 0], end: [4, 1.5, 6] };
  const [cable, routed] = buildAll(ROOM, [{ preset: 'hanging-cable', ...ACROSS, slack: 0.1, collision: true }, pipe]);
  expect(gapTo(cable, [4, 1.55, 3])).toBeLessThan(0.03);
  expect(routed.route.centreline.points).toHaveLength(2);
});

test.each(PRESETS)('the spare length of a %s snakes along the floor', (preset) => {
  const cable = hang(ROOM, { preset, start: [0, 1, 3], end: [8, 1, 3], length: 12 });
  expect(lengthOf(cable)).toBeCloseTo(12, 1);
  expect(heightsOf(cable).filter((y) => y < 0.04).length).toBeGreaterThan(0.6 * heightsOf(cable).length);
});

test.each(PRESETS)('a %s that is far too long lies in a coil, which does not pass through itself', (preset) => {
  const cable = hang(ROOM, { preset, start: [0, 1, 2], end: [0, 1, 4], length: 14 });
  expect(lengthOf(cable)).toBeCloseTo(14, 1);
  const points = samplesOf(cable).filter((_, i) => i % 2 === 0);
  const cutsLater = (point, i) =>
    points.slice(i + 40).some((other) => distance(point, other) < 0.9 * cable.pipe.diameter);
  expect(points.find(cutsLater)).toBeUndefined();
});

test.each(PRESETS)('a %s from the ceiling to the floor right under it lies in a loop on that', (preset) => {
  const cable = hang(ROOM, { preset, start: [4, 4, 3], end: [4, 0, 3], slack: 1 });
  expect(lengthOf(cable)).toBeCloseTo(8, 1);
  expect(heightsOf(cable).filter((y) => y < 0.1).length).toBeGreaterThan(0.25 * heightsOf(cable).length);
});

test('a short cable between two plugs on one wall still sags', () => {
  expect(Math.min(...heightsOf(hang(ROOM, { start: [1, 2, 0], end: [2.5, 2, 0] })))).toBeLessThan(1.92);
});

test('it lies over an earlier cable that it would cut, but not on one with which it shares its ends', () => {
  const first = { preset: 'hose', start: [1, 0, 3], end: [7, 0, 3], slack: 0.1 };
  const [under, over] = buildAll(ROOM, [
    first,
    { preset: 'hanging-cable', start: [4, 1, 0], end: [4, 1, 6], slack: 0.3 },
  ]);
  const lying = samplesOf(under).filter(([x]) => Math.abs(x - 4) < 1.5);
  const crossing = samplesOf(over).filter(([, , z]) => Math.abs(z - 3) < 1.5);
  const gap = Math.min(...lying.map((point) => Math.min(...crossing.map((other) => distance(point, other)))));
  expect(gap).toBeGreaterThan(0.035);
  expect(gap).toBeLessThan(0.05);
  const slacker = { preset: 'hanging-cable', ...ACROSS, slack: 0.08 };
  expect(buildAll(ROOM, [{ ...slacker, slack: 0.07 }, slacker])[1].route.centreline).toEqual(
    hang(ROOM, slacker).route.centreline,
  );
});

test('it goes round a pillar, and a wall is a failure with a place', () => {
  expect(hang([...ROOM, box([3.8, 0, 2.7], [4.2, 4, 3.2])], ACROSS).route.failure).toBeUndefined();
  const { route } = hang([...ROOM, box([3.9, 0, 0], [4.1, 4, 6])], ACROSS);
  expect(route.message).toMatch(/^It cannot pass what stands at \(3\.8\d, 2, 3\)/);
});

test('it still sags where the way round a wall takes more than its slack', () => {
  const cable = hang([...ROOM, box([3.8, 0, 0], [4.2, 4, 5])], ACROSS);
  expect(Math.min(...heightsOf(cable))).toBeLessThan(1.7);
});

test('vias are hooks, which hang from the ceiling', () => {
  const via = [[3, 3, 2], [5, 3, 4]]; // prettier-ignore
  const cable = hang(ROOM, { ...ACROSS, via });
  for (const point of via) expect(gapTo(cable, point)).toBeLessThan(0.01);
  expect(lengthOf(cable)).toBeCloseTo(1.05 * polylineLength([ACROSS.start, ...via, ACROSS.end]), 1);
  expect(namesOf(cable)).toEqual(['cable', 'hook', 'hook', 'plug', 'plug']);
});

test('clipped along a wall, it sags between its clips', () => {
  const cable = hang(ROOM, { start: [1, 2, 0], end: [7, 2, 0], clipEvery: 1 });
  const clips = cable.dressing.items.filter(({ name }) => name === 'clip').map(({ point }) => point);
  expect(clips.map((point) => point.map((value) => Number(value.toFixed(1))))).toEqual(
    [2, 3, 4, 5, 6].map((x) => [x, 2, 0]),
  );
  expect(gapTo(cable, [3.5, 1.87, 0.02])).toBeLessThan(0.03);
});

test('clips follow the walls round a pilaster and into a corner', () => {
  const meshes = [...ROOM, box([3, 0, 0], [3.6, 4, 0.6])];
  const cable = hang(meshes, { start: [1, 2, 0], end: [8, 2, 4], clipEvery: 0.8 });
  const offWalls = ([x, , z]) => Math.min(z, 8 - x, Math.hypot(Math.max(3 - x, x - 3.6, 0), Math.max(z - 0.6, 0)));
  expect(Math.max(...samplesOf(cable).map(offWalls))).toBeLessThan(0.12);
  expect(namesOf(cable).filter((name) => name === 'clip').length).toBeGreaterThan(13);
});

test('a bunch has strands of several sizes and colours, which its seed decides, with ties and plugs', () => {
  const [one, same, other] = [1, 1, 2].map((seed) => hang(ROOM, { ...ACROSS, strands: 6, seed }));
  const tubes = one.dressing.pieces.filter(({ profile }) => profile);
  const lengths = one.dressing.items.flatMap(({ length }) => length ?? []);
  expect(new Set(lengths.map((length) => length.toFixed(3))).size).toBeGreaterThan(3);
  expect(new Set(tubes.map(({ width }) => width)).size).toBeGreaterThan(1);
  expect(new Set(tubes.map(({ finish }) => finish.color)).size).toBeGreaterThan(2);
  expect(namesOf(one).slice(6)).toEqual([...Array(5).fill('cable tie'), 'plug', 'plug']);
  expect(same.dressing).toEqual(one.dressing);
  expect(other.dressing).not.toEqual(one.dressing);
});

test('a hose leaves each end along its direction, and has no kink', () => {
  const hose = hang([], { preset: 'hose', start: [0, 3, 0], startDir: '+y', end: [3, 3, 0], endDir: '+z', slack: 0.5 });
  const { points, radii } = hose.route.centreline;
  expect(distance(heading(points[0], points[1]), [0, 1, 0])).toBeLessThan(0.02);
  expect(distance(heading(points.at(-1), points.at(-2)), [0, 0, 1])).toBeLessThan(0.02);
  expect(Math.min(...radii.slice(1, -1))).toBeGreaterThan(1.5 * hose.pipe.diameter);
});

test('a hose with little slack sags most in its middle, not in its turns out of the wall', () => {
  const samples = samplesOf(hang(ROOM, { preset: 'hose', start: [2, 2, 0], end: [4.6, 2, 0], slack: 0.03 }));
  const sagAt = (place) => 2 - samples.find(([x]) => x > place)[1];
  expect(sagAt(3.3)).toBeGreaterThan(1.4 * sagAt(2.4));
});

test('a hose on the open end of a pipe leaves straight out of it, and makes no junction', () => {
  const [pipe, hose] = buildAll(ROOM, [{ path: [[0, 2, 3], [2, 2, 3]] }, { preset: 'hose', start: [2, 2, 3], end: [5, 0, 4] }]); // prettier-ignore
  expect(distance(heading(...hose.route.centreline.points), [1, 0, 0])).toBeLessThan(0.02);
  expect(pipe.dressing.items.some(({ joins }) => joins)).toBe(false);
});

test('what cannot hang says why', () => {
  const messageOf = (...pipes) => buildAll(ROOM, pipes).at(-1).route.message;
  const cable = { name: 'c', preset: 'hanging-cable', ...ACROSS };
  expect(messageOf({ ...cable, end: ACROSS.start })).toMatch(/^Both ends are at/);
  expect(parseFloat(messageOf({ ...cable, end: ACROSS.start, length: 1 }))).toBeCloseTo(1, 1);
  expect(messageOf({ ...cable, end: [9000, 2, 3] })).toMatch(/the limit is 2000 m/);
  expect(messageOf(cable, { startOn: 'c', end: [4, 0, 1] })).toBe('It cannot join "c", which hangs.');
  expect(messageOf({ name: 'p', ...ACROSS }, { preset: 'hose', startOn: 'p', end: [4, 0, 1] })).toMatch(
    /cannot branch/,
  );
});

test('a length that is too short, or has no room, is a warning with a fix', () => {
  const problemsOf = (meshes, cable) => {
    const plant = routerFor(meshes);
    const project = projectOf([{ preset: 'hanging-cable', ...cable }]);
    const problems = new ProblemFinder(plant).find(finish(plant.build(project)), meshes);
    plant.dispose();
    return problems;
  };
  const [short] = problemsOf(ROOM, { ...ACROSS, length: 6 });
  expect(short).toMatchObject({
    kind: 'cable-length',
    severity: 'warning',
    message: expect.stringMatching(/^It needs 8.00 m/),
  });
  expect(problemsOf(ROOM, { ...ACROSS, ...short.fix.settings })).toEqual([]);
  const duct = room([0, 0, 0], [2, 0.2, 0.2]);
  expect(problemsOf(duct, { start: [0, 0.1, 0.1], end: [2, 0.1, 0.1], length: 9 })[0].message).toMatch(
    /^There is room for only/,
  );
});

test('after edits to it, to a pipe and to the level, it hangs as it would if built afresh', () => {
  const cable = { preset: 'hanging-cable', ...ACROSS, slack: 0.1, strands: 3 };
  const pipeAt = (y) => ({ start: [4, y, 0], end: [4, y, 6] });
  const crate = box([1, 0, 2], [2, 1.7, 4]);
  const plant = routerFor(ROOM);
  for (const [meshes, pipes] of [
    [ROOM, [cable, pipeAt(1.5)]],
    [ROOM, [cable, pipeAt(1.2)]],
    [ROOM, [cable, pipeAt(0.3)]],
    [ROOM, [cable, pipeAt(1.9)]],
    [
      [...ROOM, crate],
      [cable, pipeAt(1.2)],
    ],
    [
      [...ROOM, crate],
      [{ ...cable, slack: 0.2 }, pipeAt(1.2)],
    ],
    [[...ROOM, crate], [{ ...cable, style: 'chain', length: 9 }]],
  ]) {
    plant.setLevel(meshes);
    expect(finish(plant.build(projectOf(pipes)))[0].dressing).toEqual(buildAll(meshes, pipes)[0].dressing);
  }
  plant.dispose();
});
