import fc from 'fast-check';
import { DoubleSide, Ray, Vector3 } from 'three';
import { billOfMaterials } from '../../src/bake/bill-of-materials.js';
import { bakeInPlace } from '../../src/bake/in-place.js';
import { levelTriangles } from '../../src/mesh/level-triangles.js';
import { GLOW_PERIOD } from '../../src/look/shade.js';
import { finish } from '../../src/math/steps.js';
import { distance } from '../../src/math/vec3.js';
import { bakedPipeSchema } from '../../src/project/baked-pipe.js';
import { STYLES } from '../../src/project/dress-settings.js';
import { box, room } from '../support/scenes.js';
import { column, HALL, itemsNamed, partsNamed, usePlant } from './fixtures.js';
import { bodyOf, faultsOf, isSound, soupOfPiece } from './inspection.js';

const build = usePlant();
const runs = (numRuns) => ({
  seed: Number(process.env.SEED ?? 7),
  numRuns: Number(process.env.RUNS ?? numRuns),
  endOnFailure: true,
});
const metres = (min, max) => fc.noBias(fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100));

const CENTRE = [6, 2, 4];
const main = { name: 'main', start: [1, 2, 4], end: [11, 2, 4] };
const spoke = (to, settings = {}) => ({ path: [CENTRE, to], ...settings });
const junctionsOf = (built) => built.flatMap(({ dressing }) => dressing.items.filter(({ joins }) => joins));
const namesOf = (built) => junctionsOf(built).map(({ name }) => name);
const ENDINGS = /blind flange|cap|plug|terminal|end frame|end plate/;
const endingsAt = (built, point) =>
  built.flatMap((one) => itemsNamed(one, ENDINGS)).filter((item) => distance(item.point, point) < 0.01);
const bodyOfAll = (built, keep = () => true) =>
  bodyOf(built.flatMap(({ dressing }) => dressing.pieces.filter(keep).flatMap(soupOfPiece)));
const firstHit = (body, from, direction) =>
  body.tree().raycastFirst(new Ray(new Vector3(...from), new Vector3(...direction).normalize()), DoubleSide);

describe('junctions', () => {
  const [east, west, north, south] = [[9, 2, 4], [3, 2, 4], [6, 2, 7], [6, 2, 1]]; // prettier-ignore
  const small = { diameter: 0.04 };
  const branch = (end, settings = {}) => ({ startOn: 'main', end, ...settings });
  const [tray, duct] = [{ style: 'tray' }, { style: 'duct' }];

  test.each([
    [['tee'], [main, branch(north)]],
    [['reducing tee'], [main, branch(north, small)]],
    [['reducing tee'], [{ ...main, ...small }, branch(north)]],
    [['cross'], [main, branch(north), branch(south)]],
    [['tray tee'], [{ ...main, ...tray }, branch(north, tray)]],
    [['duct tee'], [{ ...main, ...duct }, branch(north, duct)]],
    [['tray outlet'], [{ ...main, ...tray }, branch(north, small)]],
    [['tee'], [spoke(east), spoke(west), spoke(north)]],
    [['lateral'], [spoke(east), spoke(west), spoke([8, 2, 6])]],
    [['lateral'], [spoke(east), spoke(west), spoke([9, 2, 5.5])]],
    [['wye'], [spoke(east), spoke([4, 2, 2]), spoke([4, 2, 6])]],
    [['butt weld'], [spoke(east), spoke(west)]],
    [['reducer'], [spoke(east), spoke(west, small)]],
    [['90° long elbow'], [spoke(east), spoke(north)]],
    [['90° tray corner'], [spoke(east, tray), spoke(north, tray)]],
    [
      ['45° long elbow', 'reducer'],
      [spoke(west, small), spoke([8, 2, 6])],
    ],
    [['knuckle'], [spoke([7, 2, 4]), spoke([7, 2, 4.1])]],
  ])('%j takes the place of the end fittings (%#)', (names, pipes) => {
    const built = build(pipes);
    expect(namesOf(built)).toEqual(names);
    expect(endingsAt(built, CENTRE)).toEqual([]);
    expect(faultsOf(built, HALL)).toEqual([]);
    expect(billOfMaterials(built).map(({ part }) => part)).toEqual(expect.arrayContaining(names));
  });

  test('a tray’s rail opens on the side of the branch, and only there', () => {
    const rails = bodyOfAll(build([{ ...main, ...tray }, branch(north, tray)]), ({ profile }) => profile === 'rail');
    expect(firstHit(rails, CENTRE, [0, 0, 1])).toBeNull();
    expect(firstHit(rails, [6.01, 2.01, 4], [0, 0, -1]).distance).toBeLessThan(0.2);
  });

  test('locked and baked pipes keep their one tee, and a baked main takes a new branch', () => {
    const pipes = [main, branch(north)];
    const built = build(pipes);
    const locked = pipes.map((pipe, i) => ({ ...pipe, locked: built[i].route.centreline.points }));
    const baked = pipes.map((pipe, i) => ({ ...pipe, baked: bakeInPlace(built[i]) }));
    const bakedAlone = { ...main, baked: bakeInPlace(build([main])[0]) };
    for (const mix of [locked, baked, [baked[0], pipes[1]], [main, baked[1]], [bakedAlone, pipes[1]]]) {
      const rebuilt = build(mix);
      expect(rebuilt.flatMap((one) => itemsNamed(one, /^tee$/))).toHaveLength(1);
      expect(endingsAt(rebuilt, CENTRE)).toEqual([]);
    }
  });

  test('a pulse of glow passes from a host into a branch, and from a branch into the host that it ends on', () => {
    const conduit = { style: 'conduit' };
    const built = build([
      { ...main, ...conduit },
      branch([4.3, 2, 7], conduit),
      { endOn: 'main', start: [7.9, 2, 1.3], ...conduit },
    ]);
    const pulsesAt = ({ dressing }, point) => {
      const [piece] = dressing.pieces.filter(({ profile }) => profile);
      const along = column(piece, 2).reduce((sum, value, i) => sum + value * (point[i] - column(piece, 3)[i]), 0);
      return (piece.distance + along) / GLOW_PERIOD;
    };
    for (const [joined, point] of [
      [built[1], [4.3, 2, 4]],
      [built[2], [7.9, 2, 4]],
    ]) {
      // prettier-ignore
      expect(Math.cos(2 * Math.PI * (pulsesAt(joined, point) - pulsesAt(built[0], point)))).toBeCloseTo(1, 6);
    }
  });

  test('moving a branch dresses it and its host again, and no other branch', () => {
    const pipes = [main, branch([3, 2, 7]), branch([9, 2, 7])];
    const before = build(pipes);
    const after = build(pipes.with(2, branch([8.5, 2, 7])));
    expect(after.map((one, i) => one === before[i])).toEqual([false, true, false]);
  });

  test('cramped junctions of any style have sound pieces, and can be saved', () => {
    const step = fc.constantFrom(-2, -0.3, -0.05, 0, 0, 0, 0.01, 0.2, 1.5);
    const near = fc
      .tuple(step, fc.oneof(fc.constant(0), step), step)
      .map((by) => CENTRE.map((value, i) => value + by[i]));
    const arm = fc.record({
      path: fc.tuple(fc.array(near, { minLength: 1, maxLength: 2 }), fc.nat(2)).map(
        ([[first, ...rest], place]) =>
          [
            [CENTRE, first, ...rest],
            [...rest, first, CENTRE],
            [first, CENTRE.map((value, i) => 2 * value - first[i])],
          ][place],
      ),
      diameter: fc.constantFrom(0.01, 0.1, 0.1, 0.4),
      width: fc.constantFrom(0.2, 0.4),
      style: fc.constantFrom(...STYLES),
    });
    const shared = fc.constantFrom({}, { style: 'tray' }, { style: 'duct' }, { style: 'steel' });
    const property = fc.property(fc.array(arm, { minLength: 2, maxLength: 4 }), shared, (arms, style) => {
      for (const one of build(
        arms.map((each) => ({ ...each, ...style })),
        [],
      )) {
        expect(one.dressing.pieces.filter((piece) => !isSound(piece))).toEqual([]);
        if (!one.route.failure && one.dressing.pieces.length > 0)
          expect(bakedPipeSchema.safeParse(bakeInPlace(one)).error).toBeUndefined();
      }
    });
    fc.assert(property, runs(300));
  });

  test('any ends that meet are closed in, whatever their sizes and angles', () => {
    const arm = fc.record({
      to: fc.tuple(metres(3, 9), metres(1, 3), metres(1, 7)).filter((to) => distance(to, CENTRE) > 1.5),
      diameter: metres(0.02, 0.3),
      style: fc.constantFrom(...STYLES.filter((style) => style !== 'tray')),
      insulated: fc.boolean(),
    });
    const ways = fc.array(fc.tuple(metres(-1, 1), metres(-1, 1), metres(0.01, 1)), { minLength: 30, maxLength: 30 });
    const property = fc.property(fc.array(arm, { minLength: 2, maxLength: 5 }), ways, (arms, directions) => {
      const built = build(arms.map(({ to, ...settings }) => spoke(to, settings)));
      expect(junctionsOf(built).length).toBeGreaterThan(0);
      expect(endingsAt(built, CENTRE)).toEqual([]);
      expect(faultsOf(built, HALL)).toEqual([]);
      // From outside, the first face that a ray meets must be a front: a back would be seen through a hole.
      const body = bodyOfAll(built);
      for (const direction of directions) {
        const toward = new Vector3(...direction).normalize();
        const hit = firstHit(body, new Vector3(...CENTRE).addScaledVector(toward, -20).toArray(), direction);
        if (hit) expect(hit.face.normal.dot(toward)).toBeLessThan(0);
      }
    });
    fc.assert(property, runs(20));
  });
});

const look = fc.record({
  insulated: fc.boolean(),
  insulationThickness: fc.constant(0.03),
  flangeEvery: metres(0.5, 3),
  valveEvery: metres(1, 5),
  valveAtStart: fc.boolean(),
  gaugeEvery: metres(1, 5),
  labelEvery: metres(1, 5),
  supports: fc.constantFrom('auto', 'floor', 'ceiling', 'wall'),
  supportSpacing: metres(0.8, 3),
});

test('a random tree has a fitting at every branch, no overlap, no floating support and no NaN', () => {
  const outlet = fc.tuple(metres(1, 11), metres(0.6, 3), fc.oneof(metres(0, 2.5), metres(5.5, 8)));
  const tree = fc.tuple(
    fc.constantFrom(...STYLES),
    look,
    fc.array(fc.tuple(outlet, metres(0.02, 0.12)), { minLength: 2, maxLength: 4 }),
  );
  const property = fc.property(fc.noBias(tree), ([style, settings, outlets]) => {
    const shared = { ...settings, style, width: 0.3, height: 0.12, maxSearchSteps: 20_000 };
    const branches = outlets.map(([end, diameter]) => ({ ...shared, startOn: 'main', end, diameter }));
    const built = build([{ ...shared, ...main }, ...branches]);
    expect(faultsOf(built, HALL)).toEqual([]);
    for (const { route } of built.slice(1).filter(({ route }) => !route.failure)) {
      const [start] = route.centreline.points;
      expect(junctionsOf(built).filter(({ point }) => distance(point, start) < 0.002)).toHaveLength(1);
      expect(endingsAt(built, start)).toEqual([]);
    }
  });
  fc.assert(property, runs(12));
});

describe('bundles', () => {
  const bundleOf = (diameters, y, settings) =>
    diameters.map((diameter, i) => ({
      bundle: 'rack',
      diameter,
      start: [0, y, 0.35 * i],
      end: [14, y, 0.35 * i],
      ...settings,
    }));
  const SINGLE_SUPPORTS = /^(floor stand|ceiling|wall bracket)/;

  test.each([
    ['floor', 1, 'bundle rack stand'],
    ['ceiling', 2.6, 'bundle trapeze hanger'],
    ['wall', 2, 'bundle wall bracket'],
  ])('with supports on the %s, one frame carries every pipe', (supports, y, name) => {
    const built = build(bundleOf([0.1, 0.15, 0.05], y, { supports, supportSpacing: 2, supportReach: 3 }));
    const frames = itemsNamed(built[0], new RegExp(name));
    expect(frames.length).toBeGreaterThanOrEqual(5);
    const isOnTrunk = ({ point: [x] }) => x > frames[0].point[0] && x < frames.at(-1).point[0];
    expect(built.flatMap((one) => itemsNamed(one, SINGLE_SUPPORTS)).filter(isOnTrunk)).toEqual([]);
    const clips = partsNamed(built[0], 'cylinder').filter(({ item }) => built[0].dressing.items[item] === frames[2]);
    expect(clips).toHaveLength(3);
    expect(faultsOf(built, HALL)).toEqual([]);
  });

  test('pipes with level centres share frames too, and frames never come in pairs', () => {
    const pipes = [0.2, 0.04, 0.1].map((diameter, i) => ({
      bundle: 'rack',
      diameter,
      valveEvery: 1.5,
      path: [0, 14].map((x) => [x, 2.6, 0.4 * i]),
    }));
    const built = build(pipes);
    const places = itemsNamed(built[0], /^bundle/).map(({ point: [x] }) => x);
    expect(places.length).toBeGreaterThanOrEqual(4);
    expect(built[0].dressing.holds).toHaveLength(2 * places.length);
    expect(
      Math.min(...places.toSorted((a, b) => a - b).flatMap((x, i, all) => (i > 0 ? x - all[i - 1] : []))),
    ).toBeGreaterThan(0.7);
    expect(faultsOf(built, HALL)).toEqual([]);
  });

  test('a random bundle has no overlap, no floating support and no NaN', () => {
    const level = room([-1, 0, -1], [15, 3.5, 9]);
    const pipes = fc.array(fc.tuple(metres(0.03, 0.15), look), { minLength: 2, maxLength: 4 });
    let frames = 0;
    const property = fc.property(fc.noBias(pipes), metres(0.7, 2.9), metres(0, 6), (members, y, z) => {
      const specs = members.map(([diameter, settings], i) => ({
        ...settings,
        diameter,
        bundle: 'rack',
        start: [0, 1, 0.4 * i],
        end: [13, y, z + 0.4 * i],
      }));
      const built = build(specs, level);
      frames += itemsNamed(built[0], /^bundle/).length;
      expect(faultsOf(built, level)).toEqual([]);
    });
    fc.assert(property, runs(6));
    expect(frames).toBeGreaterThan(12);
  });
});

test('nothing stands on a keep-out box or in it, and it is not baked', () => {
  const keepOut = box([3, 0.01, 3], [9, 1.2, 5], { type: 'keep-out' });
  const [built] = build([{ ...main, supports: 'floor', supportTypes: ['static', 'keep-out'] }], [...HALL, keepOut]);
  const feet = partsNamed(built, 'anchor-plate').map((plate) => column(plate, 3));
  expect(feet.length).toBeGreaterThan(0);
  expect(feet.filter(([x]) => x > 3 && x < 9)).toEqual([]);
  expect(finish(levelTriangles([keepOut])).indices).toHaveLength(0);
});
