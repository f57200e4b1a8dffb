import fc from 'fast-check';
import { Vector3 } from 'three';
import { polylineLength } from '../../src/math/segments.js';
import { finish } from '../../src/math/steps.js';
import { add, distance, heading } from '../../src/math/vec3.js';
import { sectionOf } from '../../src/project/section.js';
import { bvhOf } from '../support/route-judge.js';
import { projectOf, routerFor } from '../support/routing.js';
import { box, room } from '../support/scenes.js';
import { buildAll, gapTo, hang, heightsOf, lengthOf, namesOf, samplesOf } from './support.js';

const SEEDED = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 30) };
const PRESETS = ['hanging-cable', 'hose', 'chain'];
const ROOM = room([0, 0, 0], [8, 4, 6]);
const ACROSS = { start: [0, 2, 3], end: [8, 2, 3] };

const metres = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const pointIn = (min, max) => fc.tuple(...min.map((least, axis) => metres(least, max[axis])));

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

test('among crates and pipes it cuts nothing, and is never shorter than it was asked to be', () => {
  const crate = fc
    .tuple(pointIn([1.8, 0, 1], [5, 1.5, 4]), pointIn([0.02, 0.02, 0.02], [1, 1.2, 2]), metres(0, 90))
    .map(([corner, size, turn]) => box(corner, add(corner, size), { rotation: [0, turn, 0] }));
  const scene = fc.record({
    crates: fc.array(crate, { maxLength: 5 }),
    pipeHeight: metres(0.3, 3),
    cable: fc.record({
      preset: fc.constantFrom(...PRESETS),
      strands: fc.constantFrom(1, 1, 4),
      slack: fc.constantFrom(0, 0.02, 0.1, 0.4, 1),
      start: fc.oneof(pointIn([0, 0.3, 1], [0, 3.5, 5]), pointIn([0.3, 0, 1], [0.5, 0, 5])),
      end: fc.oneof(pointIn([8, 0.3, 1], [8, 3.5, 5]), pointIn([7.3, 4, 1], [7.7, 4, 5])),
    }),
  });
  const property = fc.property(scene, ({ crates, pipeHeight, cable }) => {
    const meshes = [...ROOM, ...crates];
    const pipe = { path: [[6.8, pipeHeight, 0], [6.8, pipeHeight, 6]], supports: 'none' }; // prettier-ignore
    const [built] = buildAll(meshes, [cable, pipe]);
    expect(built.route.message).toMatch(/^[\d.]+ m of/);
    const [bvh, radius] = [bvhOf(meshes), sectionOf(built.pipe).width / 2];
    const gaps = samplesOf(built)
      .filter((point) => [cable.start, cable.end].every((end) => distance(end, point) > 1.5 * radius))
      .map((point) => Math.min(bvh.closestPointToPoint(new Vector3(...point)).distance, Math.hypot(point[0] - 6.8, point[1] - pipeHeight) - 0.05)); // prettier-ignore
    expect(Math.min(...gaps)).toBeGreaterThan(radius - 0.0005);
    if (cable.slack <= 0.1)
      expect(lengthOf(built)).toBeGreaterThan(0.99 * (1 + cable.slack) * distance(cable.start, cable.end));
  });
  fc.assert(property, SEEDED);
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

test('it goes round a pillar, and a wall is a failure with a place', () => {
  expect(hang([...ROOM, box([3.8, 0, 2.7], [4.2, 4, 3.2])], ACROSS).route.failure).toBeUndefined();
  const { route } = hang([...ROOM, box([3.9, 0, 0], [4.1, 4, 6])], ACROSS);
  expect(route.message).toMatch(/^It cannot pass what stands at \(3\.8\d, 2, 3\)/);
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

test('a hose leaves each end along its direction, and has no kink', () => {
  const hose = hang([], { preset: 'hose', start: [0, 3, 0], startDir: '+y', end: [3, 3, 0], endDir: '+z', slack: 0.5 });
  const { points, radii } = hose.route.centreline;
  expect(distance(heading(points[0], points[1]), [0, 1, 0])).toBeLessThan(0.02);
  expect(distance(heading(points.at(-1), points.at(-2)), [0, 0, 1])).toBeLessThan(0.02);
  expect(Math.min(...radii.slice(1, -1))).toBeGreaterThan(1.5 * hose.pipe.diameter);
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

test('after edits to it, to a pipe and to the level, it hangs as it would if built afresh', () => {
  const cable = { preset: 'hanging-cable', ...ACROSS, slack: 0.1, strands: 3 };
  const pipeAt = (y) => ({ start: [4, y, 0], end: [4, y, 6] });
  const crate = box([1, 0, 2], [2, 1.7, 4]);
  const plant = routerFor(ROOM);
  for (const [meshes, pipes] of [
    [ROOM, [cable, pipeAt(1.5)]],
    [ROOM, [cable, pipeAt(1.2)]],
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
