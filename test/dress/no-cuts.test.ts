import fc from 'fast-check';
import { bakeInPlace } from '../../src/bake/in-place.js';
import { placement, transformPoint } from '../../src/math/matrix.js';
import { bakedPipeSchema } from '../../src/project/baked-pipe.js';
import { STYLES } from '../../src/project/dress-settings.js';
import { box, room } from '../support/scenes.js';
import { column, itemsNamed, turned, usePlant } from './fixtures.js';
import { cutsOf } from './inspection.js';

const build = usePlant();
const runs = (numRuns) => ({
  seed: Number(process.env.SEED ?? 11),
  numRuns: Number(process.env.RUNS ?? numRuns),
  endOnFailure: true,
});
const metres = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);

const ROOM = room([0, 0, 0], [6, 3, 4]);
const along = (name, y, z, settings = {}) => ({ name, start: [0, y, z], end: [6, y, z], ...settings });
const junctionsOf = (built) => built.flatMap(({ dressing }) => dressing.items.filter(({ joins }) => joins));
const namesOf = (built) => junctionsOf(built).map(({ name }) => name);

describe('a junction beside something', () => {
  const [main, neighbour] = [along('main', 2, 1), along('next', 2, 0.845)];
  const large = { name: 'branch', startOn: 'main', end: [3, 2, 4], diameter: 0.25 };

  test.each([{}, { style: 'tray' }, { style: 'duct' }])('takes a smaller form beside another pipe (%j)', (style) => {
    const built = build([main, along('above', 2.16, 0.98), { ...large, height: 0.25, ...style }], ROOM);
    expect(namesOf(built)).toEqual(['stub-in with adapter']);
    expect(cutsOf(built, ROOM)).toEqual([]);
  });

  test('takes the standard form again when the pipe or mesh has gone', () => {
    const rail = box([0, 1.5, 0.7], [6, 2.5, 0.89]);
    expect(namesOf(build([main, large, neighbour], ROOM))).toEqual(['stub-in with adapter']);
    expect(namesOf(build([main, large], ROOM))).toEqual(['reducing tee']);
    expect(namesOf(build([main, large], [...ROOM, rail]))).toEqual(['stub-in with adapter']);
    expect(namesOf(build([main, large], ROOM))).toEqual(['reducing tee']);
  });

  test('keeps the form that it was baked with', () => {
    const baked = bakeInPlace(build([main, large, neighbour], ROOM)[0]);
    expect(bakedPipeSchema.safeParse(baked).error).toBeUndefined();
    const built = build([{ ...main, baked }, large], ROOM);
    expect(built.flatMap((one) => itemsNamed(one, /tee|stub-in/))).toHaveLength(1);
  });

  test('slides along its host to where a standard fitting has room', () => {
    const drop = { ...large, end: [3, 0, 3], endDir: '+y' };
    const [{ point }] = junctionsOf(build([main, { ...drop, bendCost: 0 }], ROOM));
    const level = [...ROOM, box([point[0] - 0.1, 1.5, 0.7], [point[0] + 0.1, 2.5, 0.89])];
    const built = build([main, { ...drop, bendCost: 0 }], level);
    expect(namesOf(built)).toEqual(['reducing tee']);
    expect(cutsOf(built, level)).toEqual([]);
  });

  test('fails and names what is in the way, when no branch can leave', () => {
    const sides = [[2.16, 1], [1.84, 1], [2, 0.84], [2, 1.16]]; // prettier-ignore
    const cage = sides.map(([y, z], i) => along(`cage ${i}`, y, z));
    const { route } = build(
      [main, ...cage.map(({ name, start, end }) => ({ name, path: [start, end] })), large],
      ROOM,
    ).at(-1);
    expect(route.message).toMatch(/no room for a tee on "main": the pipe "cage 3" is in the way/);
    const chase = room([-1, 1.88, 0.88], [7, 2.12, 1.12], 0.05).map((mesh) => ({ ...mesh, name: 'chase' }));
    expect(build([main, large], chase)[1].route.message).toMatch(/tee on "main": the mesh "chase" is in the way/);
  });

  test('keeps the standard form where its paths are themselves sunk in the ground', () => {
    const paths = [[5, 0, 2], [1, 0, 2], [3, 0, 3.5]].map((to) => ({ path: [[3, 0, 2], to] })); // prettier-ignore
    expect(namesOf(build(paths, ROOM))).toEqual(['tee']);
  });
});

describe('an end beside a thin panel', () => {
  const level = [...ROOM, box([0, 1, 2.04], [0.02, 2.5, 3])];

  test.each(['steel', 'duct', 'tray'])('of %s stops on the panel', (style) => {
    const built = build([along('pipe', 2, 2, { style, diameter: 0.2, height: 0.2 })], level);
    expect(built[0].route.failure).toBeUndefined();
    expect(cutsOf(built, level)).toEqual([]);
    expect(column(built[0].dressing.pieces[0], 3)[0]).toBeLessThan(0.1);
  });

  test('reaches the wall with a spigot', () => {
    const [{ dressing }] = build([along('pipe', 2, 2, { diameter: 0.2 })], level);
    const backs = dressing.pieces
      .filter(({ part }) => part)
      .map((piece) => column(piece, 3)[0] - Math.abs(column(piece, 2)[0]) / 2);
    expect(Math.min(...backs)).toBeCloseTo(0.002, 3);
  });
});

const look = fc.record({
  style: fc.constantFrom(...STYLES),
  diameter: fc.oneof(metres(0.02, 0.12), metres(0.12, 0.3)),
  width: metres(0.1, 0.5),
  height: metres(0.05, 0.3),
  insulated: fc.constantFrom(false, false, true),
  clearance: fc.constantFrom(0.05, 0.05, 0.02),
  valveChance: metres(0, 1),
  startFitting: fc.constantFrom('flange', 'cap', 'none'),
  maxSearchSteps: fc.constant(10_000),
});

const halfOf = ({ style, diameter, width, insulated }) =>
  (style === 'tray' || style === 'duct' ? width : diameter) / 2 + (insulated ? 0.04 : 0);

test('no piece of a crowded network cuts the level or another pipe', () => {
  const branch = fc.record({ look, host: fc.nat(2), end: fc.tuple(metres(1, 5), metres(0.6, 2.6), fc.constant(4)) });
  const scene = fc.record({
    mains: fc.array(look, { minLength: 2, maxLength: 3 }),
    gap: metres(0.052, 0.09),
    y: metres(2, 2.7),
    degrees: fc.oneof(fc.constant(0), metres(0, 90)),
    branches: fc.array(branch, { minLength: 2, maxLength: 3 }),
  });
  const names = [];
  const property = fc.property(fc.noBias(scene), ({ mains, gap, y, degrees, branches }) => {
    let edge = 0;
    const rack = mains.map((settings, i) => {
      edge += gap + 2 * halfOf(settings);
      return along(`main ${i}`, y, edge - halfOf(settings), settings);
    });
    const drops = branches.map(({ look, host, end }) => ({ ...look, end, startOn: `main ${host % mains.length}` }));
    const turn = (point) => point && transformPoint(placement([0, 0, 0], [0, degrees, 0]), point);
    const pipes = [...rack, ...drops].map((pipe) => ({ ...pipe, start: turn(pipe.start), end: turn(pipe.end) }));
    const level = turned(ROOM, degrees);
    const built = build(pipes, level);
    names.push(...namesOf(built));
    expect(cutsOf(built, level)).toEqual([]);
  });
  fc.assert(property, runs(15));
  expect(names.filter((name) => /stub-in/.test(name)).length).toBeGreaterThan(2);
  expect(names.filter((name) => !/stub-in/.test(name)).length).toBeGreaterThan(2);
});

test('no piece cuts a wall that is uneven or slanted round its end', () => {
  const bump = fc
    .tuple(metres(0.005, 0.05), metres(1.5, 2.3), metres(1.5, 2.3), metres(0.03, 0.4), metres(-8, 8))
    .map(([depth, y, z, size, turn]) =>
      box([-0.1, y, z], [depth, y + size, z + size], { rotation: [5 * turn, turn, 0] }),
    );
  const slant = fc.oneof(fc.constant(0), metres(-25, 25));
  let routed = 0;
  const scene = fc.tuple(look, fc.array(bump, { minLength: 1, maxLength: 5 }), slant);
  const property = fc.property(fc.noBias(scene), ([settings, bumps, turn]) => {
    const level = [box([-0.001, 0, 0], [0, 4, 4], { rotation: [0, turn, 0] }), ...bumps];
    const built = build([along('pipe', 2, 2, { ...settings, end: [3, 2, 2], startDir: '+x' })], level);
    routed += Number(!built[0].route.failure);
    // A piece on a surface is tested without the last millimetre of its back, and Havok rounds by about as much again.
    expect(cutsOf(built, level, 0.0025)).toEqual([]);
  });
  fc.assert(property, runs(80));
  expect(routed).toBeGreaterThan(30);
});

describe.each(['steel', 'duct', 'tray'])('%s through a turned PipeWall', (style) => {
  test.each([15, 30, 44])('has a sleeve on both faces at %i°, routed or drawn', (degrees) => {
    const level = [...ROOM, box([2.9, 0, -3], [3.1, 3, 7], { tag: 'PipeWall', rotation: [0, degrees, 0] })];
    const { start, end } = along('pipe', 2, 2);
    for (const geometry of [{ start, end }, { path: [start, end] }]) {
      const built = build([{ style, ...geometry }], level);
      expect(itemsNamed(built[0], /sleeve/)).toHaveLength(2);
      expect(cutsOf(built, level)).toEqual([]);
    }
  });
});

test('a path that ends just beyond a PipeWall has its sleeve, and one that ends on it still crosses the next', () => {
  const walls = [0.15, 3].map((x) => box([x, 0, 0], [x + 0.1, 3, 4], { tag: 'PipeWall' }));
  const crossingsFrom = (x) =>
    build([{ diameter: 0.3, path: [[x, 2, 2], [6, 2, 2]] }], [...ROOM, ...walls])[0].route.centreline.crossings; // prettier-ignore
  expect(crossingsFrom(0)).toHaveLength(2);
  expect(crossingsFrom(0.25)).toHaveLength(1);
});
