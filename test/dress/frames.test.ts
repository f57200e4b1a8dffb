import fc from 'fast-check';
import { placement, transformDirection } from '../../src/math/matrix.js';
import { dot, normalize } from '../../src/math/vec3.js';
import { box, room } from '../support/scenes.js';
import { column, itemsNamed, partsNamed, turned, usePlant } from './fixtures.js';
import { cutsOf, faultsOf } from './inspection.js';

const build = usePlant();
const metres = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);

const ROOM = room([0, 0, 0], [8, 5, 8]);
const SUPPORT = /stand|hanger|bracket/;
const kindsOf = (built) => [...new Set(built.flatMap((one) => itemsNamed(one, SUPPORT)).map(({ name }) => name))];

const level = ([y, z]) => ({ bundle: 'rack', path: [[0, y, z], [8, y, z]] }); // prettier-ignore
const riser = ([x, z]) => ({ bundle: 'rack', path: [[x, 0, z], [x, 5, z]] }); // prettier-ignore
const grid = (firsts, seconds) => firsts.flatMap((first) => seconds.map((second) => [first, second]));

test.each([
  ['a stack up a wall', grid([2.4, 2.7, 3], [0.2]).map(level), 'bundle wall bracket'],
  ['a low stack at the default clearance', grid([0.6, 0.8], [0.1]).map(level), 'bundle wall bracket'],
  ['a stack of trays', grid([2.4, 2.8], [0.3]).map((at) => ({ ...level(at), style: 'tray' })), 'bundle wall bracket'],
  ['a stack under the ceiling', grid([4, 4.3], [4]).map(level), 'bundle trapeze hanger'],
  ['a block under the ceiling', grid([4, 4.3], [4, 4.3, 4.6]).map(level), 'bundle trapeze hanger'],
  ['a block on the floor', grid([0.9, 0.6], [4, 4.3]).map(level), 'bundle rack stand'],
  ['a block on a wall', grid([2.4, 2.7], [0.2, 0.5]).map(level), 'bundle wall bracket'],
  ['a row of risers', grid([4, 4.3, 4.6], [0.1]).map(riser), 'bundle riser bracket'],
  ['a block of risers', grid([4, 4.3], [0.5, 0.2]).map(riser), 'bundle riser bracket'],
])('%s shares its frames, in a square room and in a turned one', (_, pipes, name) => {
  for (const degrees of [0, 30]) {
    const meshes = turned(ROOM, degrees);
    const turn = (point) => transformDirection(placement([0, 0, 0], [0, degrees, 0]), point);
    const built = build(
      pipes.map((pipe) => ({ ...pipe, path: pipe.path.map(turn) })),
      meshes,
    );
    expect(kindsOf(built)).toEqual([name]);
    expect(built[0].dressing.holds).toHaveLength(itemsNamed(built[0], SUPPORT).length * (pipes.length - 1));
    expect([...faultsOf(built, meshes), ...cutsOf(built, meshes)]).toEqual([]);
  }
});

test('trays on a wall rest on arms, one for each tier', () => {
  for (const heights of [[2.4], [2.4, 2.8]]) {
    const trays = grid(heights, [0.2, 0.45]).map((at) => ({
      ...level(at),
      style: 'tray',
      width: 0.15,
      supports: 'wall',
    }));
    const [built] = build(trays, ROOM);
    const arms = partsNamed(built, 'channel').filter((piece) => Math.abs(normalize(column(piece, 2))[2]) > 0.99);
    expect(arms.length).toBeGreaterThan(0);
    expect(arms).toHaveLength(heights.length * itemsNamed(built, /^bundle wall/).length);
  }
});

test('the bracket of a riser is square to a turned wall', () => {
  const wall = box([-2, 0, -0.4], [2, 5, -0.3], { rotation: [0, 30, 0] });
  const [built] = build([{ path: riser([0, 0]).path }], [wall]);
  const posts = partsNamed(built, 'rod');
  expect(posts).toHaveLength(2);
  for (const post of posts)
    expect(Math.abs(dot(normalize(column(post, 2)), normalize(column(wall, 2))))).toBeCloseTo(1, 4);
});

describe('a long span outdoors', () => {
  const ground = [box([-5, -1, -5], [30, 0, 5])];
  const span = (settings, z = 0) => ({ path: [[0, 6, z], [20, 6, z]], ...settings }); // prettier-ignore

  test.each([
    [[span({})], 'floor stand'],
    [[span({ style: 'duct' })], 'trapeze stand'],
    [[span({ bundle: 'rack' }), span({ bundle: 'rack' }, 0.3)], 'bundle rack stand'],
  ])('stands on posts (%#)', (pipes, name) => {
    const built = build(pipes, ground);
    expect(kindsOf(built)).toEqual([name]);
    expect(itemsNamed(built[0], SUPPORT).length).toBeGreaterThanOrEqual(7);
    expect([...faultsOf(built, ground), ...cutsOf(built, ground)]).toEqual([]);
  });

  test('has none where the reach is set, or where it can hang', () => {
    expect(kindsOf(build([span({ supportReach: 3 })], ground))).toEqual([]);
    expect(kindsOf(build([span({})], [...ground, box([-5, 12, -5], [30, 13, 5])]))).toEqual(['ceiling hanger']);
  });
});

test('no frame cuts the level or a pipe, however its bundle is arranged, turned or sloped', () => {
  const member = fc.record({
    style: fc.constantFrom('steel', 'steel', 'copper', 'tray', 'duct'),
    diameter: metres(0.03, 0.2),
    width: metres(0.1, 0.22),
    height: metres(0.05, 0.2),
    valveChance: metres(0, 1),
  });
  const scene = fc.record({
    members: fc.array(member, { minLength: 2, maxLength: 6 }),
    columns: fc.integer({ min: 1, max: 3 }),
    pitch: metres(0.24, 0.5),
    corner: fc.tuple(metres(0.3, 1.9), fc.oneof(metres(0.16, 0.5), metres(0.5, 4))),
    rise: fc.oneof(fc.constant(0), metres(0, 0.5)),
    isRiser: fc.boolean(),
    supports: fc.constantFrom('auto', 'auto', 'floor', 'ceiling', 'wall'),
    degrees: fc.oneof(fc.constant(0), metres(0, 90)),
  });
  let frames = 0;
  const property = fc.property(
    fc.noBias(scene),
    ({ members, columns, pitch, corner, rise, isRiser, supports, degrees }) => {
      const pipes = members.map((settings, i) => {
        const [a, z] = [corner[0] + pitch * Math.floor(i / columns), corner[1] + pitch * (i % columns)];
        const path = isRiser ? [[a, 0.2, z], [a, 4.8, z]] : [[0.2, a, z], [7.8, a + rise, z]]; // prettier-ignore
        return { ...settings, bundle: 'rack', supports, rotation: [0, degrees, 0], path };
      });
      const meshes = turned(ROOM, degrees);
      const built = build(pipes, meshes);
      frames += itemsNamed(built[0], /^bundle/).length;
      expect([...faultsOf(built, meshes), ...cutsOf(built, meshes)]).toEqual([]);
    },
  );
  fc.assert(property, {
    seed: Number(process.env.SEED ?? 5),
    numRuns: Number(process.env.RUNS ?? 20),
    endOnFailure: true,
  });
  expect(frames).toBeGreaterThan(20);
});
