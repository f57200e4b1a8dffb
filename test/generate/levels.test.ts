import { createHash } from 'node:crypto';
import { generateLevel } from '../../src/generate/generate-level.js';
import { generatedModel } from '../../src/level/generated-model.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { transformPoint } from '../../src/math/matrix.js';
import { advance, distance, lerp } from '../../src/math/vec3.js';
import { InputError } from '../../src/project/input-error.js';
import { formatProject, parseProject } from '../../src/project/parse-project.js';
import { routeOne } from '../support/routing.js';
import { walkLevel } from '../support/walker.js';

/** To the millimetre, so that it does not depend on the last digit of a sine. */
const rounded = (values) => Array.from(values, (value) => Math.round(value * 1000 + 0.123));

function shapeOf({ name, matrix, geometry }) {
  return createHash('sha256')
    .update(JSON.stringify([name, rounded(matrix), rounded(geometry.positions), [...geometry.indices]]))
    .digest('hex');
}

function fingerprint(settings) {
  const { plan, meshes } = generateLevel(settings);
  const planText = JSON.stringify(plan, (_, value) => (typeof value === 'number' ? rounded([value])[0] : value));
  return createHash('sha256')
    .update(planText + meshes.map(shapeOf).join())
    .digest('hex')
    .slice(0, 16);
}

const place = (entry) => new LevelPlacer().place([entry], new Map());

// Saved projects hold only a seed, and their pipes were laid in the level that it gave. Never update these to make a
// change pass: put the change behind a new setting or theme.
test.each([
  [{}, '9b69baef6ef21454'],
  [{ seed: 7, theme: 'torchlit' }, 'fa249b4b3e289617'],
  [
    { seed: 4_000_000_000, width: 70, depth: 50, hallwayWidth: 2, furnishing: 1, rerolls: { 3: 2 } },
    'de8f6b01893a4045',
  ],
  [
    { seed: 12, theme: 'torchlit', width: 70, depth: 50, roomSize: 6, courtyards: 0.3, furnishing: 1 },
    'f20ce6affa293ac5',
  ],
])('the level saved as %j is still the same level', (settings, expected) => {
  expect(fingerprint(settings)).toBe(expected);
});

test('the same seed gives the same level and light, whatever was built in between, and another seed does not', () => {
  const built = (seed) => generateLevel({ seed, width: 20, depth: 14, theme: seed % 2 ? 'torchlit' : 'industrial' });
  const summary = ({ meshes }) =>
    meshes
      .map(({ name, matrix, look }) => `${name} ${matrix} ${look().tint ?? look().parts[0].colors.slice(0, 30)}`)
      .join();
  const seeds = Array.from({ length: 100 }, (_, seed) => seed);
  const first = seeds.map((seed) => summary(built(seed)));
  expect(
    seeds
      .toReversed()
      .map((seed) => summary(built(seed)))
      .reverse(),
  ).toEqual(first);
  expect(new Set(first).size).toBe(seeds.length);
});

test('a re-roll changes the inside of its room and nothing else', () => {
  const before = generateLevel({ seed: 7 });
  for (const { number } of before.plan.rooms.slice(0, 6)) {
    const after = generateLevel({ seed: 7, rerolls: { [number]: 1 } });
    const names = ({ meshes }, isOwn) =>
      meshes
        .filter(({ group }) => (group === `Room ${number}`) === isOwn)
        .map(({ name, matrix }) => `${name} ${matrix}`);
    expect(names(after, false)).toEqual(names(before, false));
    expect(names(after, true)).not.toEqual(names(before, true));
    expect(after.plan.rooms.map(({ bounds, doors }) => [bounds, doors])).toEqual(
      before.plan.rooms.map(({ bounds, doors }) => [bounds, doors]),
    );
  }
});

test('the shares of open halls, courtyards and high ceilings are met', () => {
  const { rooms } = generateLevel({ width: 100, depth: 100, openHalls: 0.2, courtyards: 0.3, highCeilings: 1 }).plan;
  const of = (wanted) => rooms.filter(({ kind }) => kind === wanted);
  expect([of('hall').length, of('courtyard').length]).toEqual(
    [0.2, 0.3].map((share) => Math.round(share * rooms.length)),
  );
  expect(of('room').every(({ bounds }) => bounds.max[1] > 5)).toBe(true);
  expect(of('hall').every(({ bounds }) => bounds.max[1] === 4.2)).toBe(true);
});

test('copies of a piece share one geometry, and names are unique', () => {
  const { meshes } = generateLevel();
  const pieces = meshes.filter(({ piece }) => piece);
  expect(new Set(pieces.map(({ geometry }) => geometry)).size).toBe(new Set(pieces.map(({ piece }) => piece)).size);
  expect(new Set(meshes.map(({ name }) => name)).size).toBe(meshes.length);
});

test('the walker is stopped by an extra obstacle, unless it can pass under it', () => {
  const level = generateLevel({ width: 13, depth: 5, courtyards: 0 });
  const [{ bounds, doors }] = level.plan.rooms;
  const [x, , z] = doors[0].centre;
  const areaUnder = (height) =>
    walkLevel(level, [{ min: [x - 0.05, height, z - 2], max: [x + 0.05, height + 0.1, z + 2] }]).areaIn(bounds);
  expect(areaUnder(1.7)).toBe(0);
  expect(areaUnder(1.85)).toBeGreaterThan(1);
});

test.each([
  [
    { width: 12, depth: 12 },
    '12 x 12 tiles cannot hold two rooms of 5 and a hallway of 3; make the level at least 13 x 5',
  ],
  [{ depth: 6, roomSize: 8 }, 'at least 19 x 8'],
  [{ openHalls: 0.6, courtyards: 0.5 }, 'add up to more than all the rooms'],
  [{ width: 257 }, '256'],
  [{ seed: 1.5 }, 'seed'],
  [{ theme: 'gothic' }, 'torchlit'],
  [{ rerolls: { kitchen: 1 } }, 'rerolls'],
])('%j is refused, by the library and in a project', (generate, cause) => {
  const text = JSON.stringify({ levels: [{ generate }] });
  for (const attempt of [() => generateLevel(generate), () => parseProject(text, 'p.json')]) {
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(cause);
  }
});

test('an entry is saved, placed, tagged and moved like an imported level', () => {
  const entry = {
    generate: { seed: 7, rerolls: { 2: 1 } },
    position: [100, 5, 0],
    tags: { 'Room 1': 'PipeIgnore', 'Room 2 floor': [] },
    moved: { 'Room 3 floor': { position: [0, -1, 0] } },
  };
  const [saved] = parseProject(formatProject({ version: 1, levels: [entry], pipes: [] }), 'p.json').levels;
  expect(saved).toEqual(entry);
  const meshes = new Map(place(saved).map((mesh) => [mesh.name, mesh]));
  expect([1, 2, 3].map((room) => meshes.get(`Room ${room} floor`).tag)).toEqual(['PipeIgnore', undefined, 'PipeWall']);
  expect(transformPoint(meshes.get('Room 3 floor').matrix, [0, 0, 0]).map(Math.round)).toEqual([100, 4, 0]);
});

describe.each(['industrial', 'torchlit'])('in the %s theme', (theme) => {
  const generate = { seed: 7, theme };
  const [meshes, { plan }] = [place({ generate }), generatedModel(generate)];
  const expectOneWall = (route) => {
    expect(route.failure).toBeUndefined();
    expect(route.centreline.crossings.map(({ entry, exit }) => distance(entry, exit))).toEqual([
      expect.closeTo(0.3, 2),
    ]);
  };

  test('a pipe passes through the wall above each door, and finds both its faces', () => {
    for (const { centre, outward } of plan.rooms.flatMap(({ doors }) => doors)) {
      const [start, end] = [1, -0.6].map((by) => advance(centre.with(1, 3.2), outward, by));
      expectOneWall(routeOne(meshes, { start, end }));
    }
  });

  test('a pipe passes through a floor and through a ceiling', () => {
    const [{ start, end, ceiling }] = plan.hallways;
    const at = (y) => lerp(start, end, 0.03).with(1, y);
    for (const y of [0, ceiling]) expectOneWall(routeOne(meshes, { start: at(y - 1), end: at(y + 1) }));
  });

  test('a pipe finds its way from each port to the hallway', () => {
    for (const { point, direction, diameter, room } of plan.ports) {
      const { start, end } = plan.hallways[plan.rooms[room - 1].hallways.find((index) => index !== undefined)];
      const along = start[0] === end[0] ? 2 : 0;
      const main = start.with(along, point[along]).with(1, 3.4);
      expect(routeOne(meshes, { start: point, startDir: direction, end: main, diameter }).failure).toBeUndefined();
    }
  });
});
