import { Ray } from '@babylonjs/core/Culling/ray.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import fc from 'fast-check';
import { BUILT_IN_PRESETS, InputError, loadKit, Pipeworks, Plant } from '../../src/index.js';
import { glows } from '../../src/look/shading-inputs.js';
import { loadHavok } from '../../src/node/havok.js';
import { folderSource } from '../../src/node/load-project.js';
import { across, near, rayDownAt, sceneWithPhysics, watchDrawing } from './support.js';

const bare = { ...across, supports: 'none', flangeEvery: 0 };
const valveAt = (x, z = 0) => ({ kind: 'valve', at: [x, 1, z] });
const first = (pipe, kind) => pipe.items.find((item) => item.kind === kind);

let [havok, green, scene, works, drawn] = [];
beforeAll(async () => {
  havok = await loadHavok();
  green = await loadKit('green.kit.json', folderSource('docs/examples/kit'));
});
beforeEach(() => {
  scene = sceneWithPhysics(havok, true);
  works = new Pipeworks(scene, havok, { kits: { green } });
  drawn = watchDrawing(works);
});
afterEach(() => {
  jest.restoreAllMocks();
  scene.getEngine().dispose();
});

test('points may be vectors, and are copied', () => {
  const end = new Vector3(4, 1, 0);
  const pipe = works.add({ start: new Vector3(-4, 1, 0), via: [new Vector3(0, 2, 0)], end });
  end.x = 9;
  expect(pipe.settings).toEqual({ name: 'pipe 1', ...across, via: [[0, 2, 0]] });
  expect(pipe.set({ end }).at(Infinity).point.asArray()).toEqual(near([9, 1, 0]));
  expect(() => pipe.set({ end: new TransformNode('node', scene) })).toThrow(InputError);
});

test('a pick gives the nearest pipe, its item and the place, within the length of the ray', () => {
  const low = works.add({ ...bare, diameter: 0.2, valveType: 'gate', added: [valveAt(2)] });
  const high = works.add({ ...bare, start: [-1, 3, -2], end: [-1, 3, 2], style: 'duct', height: 0.2 });
  const hit = works.pick(rayDownAt(-2));
  expect([hit.pipe === low, hit.item.kind, hit.distance, hit.along]).toEqual([true, 'run', ...near([3.9, 2], 2)]);
  expect(hit.normal.y).toBeGreaterThan(0.95);
  expect(works.pick(rayDownAt(-1)).pipe).toBe(high);
  expect(works.pick(rayDownAt(2.1, 0.05)).item).toBe(first(low, 'valve'));
  expect(works.pick(rayDownAt(-2, 0.11))).toBeUndefined();
  expect(works.pick(new Ray(new Vector3(-2, 5, 0), Vector3.Down(), 3.8))).toBeUndefined();
});

test('places, picks, items and breaks are in world space under a mirrored and scaled parent', () => {
  const parent = new TransformNode('root', scene);
  parent.scaling.set(-2, 2, 2);
  const under = new Pipeworks(scene, havok, { parent });
  const pipe = under.add({ ...bare, added: [valveAt(2)] });
  const { point, heading } = pipe.at(1);
  expect([...point.asArray(), ...heading.asArray()]).toEqual(near([6, 2, 0, -1, 0, 0]));
  expect(under.pick(rayDownAt(6))).toMatchObject({ distance: expect.closeTo(2.9), along: expect.closeTo(1) });
  const { transform } = first(pipe, 'valve');
  expect(Vector3.TransformCoordinates(Vector3.Up(), transform).asArray()).toEqual(near([-4, 4, 0]));
  const [before, after] = pipe.breakAt(point);
  expect([before.direction.x, after.direction.x, (before.point.x + after.point.x) / 2]).toEqual(near([-1, 1, 6]));
});

test('a ray at any place along a bent pipe finds that place', () => {
  const pipe = works.add({
    supports: 'none',
    flangeEvery: 0,
    elbowType: 'bent',
    bendRadius: 1,
    path: [
      [0, 1, 0],
      [3, 1, 0],
      [3, 1, 3],
      [6, 1, 3],
    ],
  });
  const finds = (share) => {
    const { x, z } = pipe.at(share * pipe.length).point;
    expect(works.pick(rayDownAt(x, z)).along).toBeCloseTo(share * pipe.length, 2);
  };
  fc.assert(fc.property(fc.double({ min: 0.05, max: 0.95, noNaN: true }), finds), { seed: 1 });
});

test.each([
  ['gate', 'handwheel', 1 - 1 / 12, 1],
  ['ball', 'lever', 0, 2],
])('a %s valve turns its %s clockwise about its stem, and nothing else', (valveType, part, opening, count) => {
  const pipe = works.add({ ...bare, valveType, added: [valveAt(0)] });
  const before = drawn(pipe);
  first(pipe, 'valve').opening = opening;
  expect(drawn(pipe).filter((piece) => !before.includes(piece))).toHaveLength(count);
  const [old, fresh] = [before, drawn(pipe)].map((pieces) => pieces.find((piece) => piece.part === part).matrix);
  // Seen from above in a right-handed scene, a quarter turn clockwise takes +X to +Z.
  expect([...fresh.slice(0, 3), ...fresh.slice(12)]).toEqual(near([-old[2], old[1], old[0], ...old.slice(12)]));
});

test('a needle stands at its reading, and only a gauge has one', () => {
  const pipe = works.add({ ...bare, added: [{ kind: 'gauge', at: [0, 1, 0] }] });
  const gauge = first(pipe, 'gauge');
  const leanAt = (reading) => {
    gauge.reading = reading;
    const at = drawn(pipe).findIndex(({ decal }) => decal?.isBare);
    const [dial, needle] = drawn(pipe)
      .slice(at)
      .map(({ matrix }) => matrix);
    const toward = Vector3.FromArray(needle, 4).normalize();
    return [0, 4].map((axis) => toward.dot(Vector3.FromArray(dial, axis).normalize()));
  };
  expect([...leanAt(0.5), ...leanAt(5 / 6), ...leanAt(-3)]).toEqual(near([0, 1, 1, 0, -Math.SQRT1_2, -Math.SQRT1_2]));
  expect(gauge.reading).toBe(0);
  expect(() => (gauge.opening = 0)).toThrow('is not a valve');
  expect(() => (gauge.reading = NaN)).toThrow(InputError);
});

test.each(Object.keys(BUILT_IN_PRESETS).filter((preset) => !BUILT_IN_PRESETS[preset].strands))(
  'a new look on %s has the finishes that those settings give',
  (preset) => {
    const pipe = works.add({ ...across, preset });
    const look = { color: '#c02020', wear: 0.5, flowSpeed: -3 };
    const finishes = () => drawn(pipe).map(({ finish: { color, wear, flowSpeed } }) => [color, wear, flowSpeed].join());
    const before = finishes();
    const live = (pipe.setLook(look), finishes());
    pipe.setLook({ color: undefined, wear: undefined, flowSpeed: undefined });
    expect(finishes()).toEqual(before);
    expect(live).toEqual((pipe.set(look), finishes()));
  },
);

test('live changes route nothing and leave the project alone, and a bad one changes nothing', () => {
  const pipe = works.add({ ...bare, added: [valveAt(0)] }).bake();
  const [{ project }, build] = [works, jest.spyOn(Plant.prototype, 'build')];
  first(pipe, 'valve').opening = 0;
  pipe.setLook({ wear: 1 }).breakAt(1);
  const pieces = drawn(pipe);
  expect(() => pipe.setLook({ wear: 0, color: 'red' })).toThrow(/"color" must be/);
  expect(() => pipe.setLook({ diameter: 1 })).toThrow(/"diameter" is not one of/);
  expect([drawn(pipe) === pieces, works.project, build.mock.calls]).toEqual([true, project, []]);
});

describe('flow', () => {
  const conduit = { supports: 'none', style: 'conduit' };
  const litAt = (pipe) =>
    drawn(pipe)
      .filter((piece) => glows(piece) && piece.finish.color !== '#000000')
      .map(({ matrix }) => matrix[12]);
  let [main, early, late, valve] = [];
  beforeEach(() => {
    main = works.add({ name: 'main', ...across, ...conduit, added: [valveAt(0)] });
    [early, late] = [-2, 2].map((x) => works.add({ ...conduit, startOn: 'main', start: [x, 1, 0], end: [x, 1, 3] }));
    valve = first(main, 'valve');
  });
  const flows = () => [main.flowsAt(1), main.flowsAt(7), early.flowsAt(1), late.flowsAt(1)];

  test('a closed valve darkens what lies beyond it, branches included, until it opens', () => {
    const all = litAt(main);
    valve.opening = 0;
    expect(flows()).toEqual([true, false, true, false]);
    expect(Math.max(...litAt(main))).toBeLessThan(0.3);
    expect([litAt(early).length > 0, litAt(late)]).toEqual([true, []]);
    valve.opening = 0.1;
    expect([flows(), litAt(main)]).toEqual([[true, true, true, true], all]);
  });

  test('it follows the sign of the speed, a second feed, and a break', () => {
    valve.opening = 0;
    main.setLook({ flowSpeed: -1 });
    expect(flows()).toEqual([false, true, false, true]);
    early.setLook({ flowSpeed: -1 });
    expect(flows()).toEqual([true, true, true, true]);
    expect(early.breakAt(2).map(({ along }) => early.flowsAt(along))).toEqual([false, true]);
    expect(flows()).toEqual([false, true, false, true]);
  });

  test('a valve stays closed when its pipe is routed again, and a load opens it', () => {
    valve.opening = 0;
    main.set({ end: [5, 1, 0] });
    expect([valve.opening, late.flowsAt(1)]).toEqual([0, false]);
    works.load(works.project);
    expect([valve.opening, late.flowsAt(1)]).toEqual([1, true]);
  });
});

describe('a break', () => {
  const isSolidAt = (x) => scene.getPhysicsEngine().raycast(new Vector3(x, 5, 0), new Vector3(x, -5, 0)).hasHit;

  test.each([...Object.keys(BUILT_IN_PRESETS).map((preset) => ({ preset })), { kit: 'green' }])(
    'of %j opens a gap between two ends that face each other, and can be mended',
    (settings) => {
      const pipe = works.add({ ...across, ...settings, slope: 0 });
      const whole = drawn(pipe);
      const [before, after] = pipe.breakAt(2.5);
      expect(Math.abs(before.along - 2.5)).toBeLessThan(1.5);
      expect(after.point.subtract(before.point).normalize().dot(before.direction)).toBeGreaterThan(0.9);
      expect(before.direction.dot(after.direction)).toBeLessThan(-0.9);
      const { x } = Vector3.Center(before.point, after.point);
      expect([works.pick(rayDownAt(x)), isSolidAt(x)]).toEqual([undefined, false]);
      expect(
        drawn(pipe)
          .flatMap(({ matrix }) => matrix)
          .every(Number.isFinite),
      ).toBe(true);
      expect(drawn(pipe.mend())).toBe(whole);
    },
  );

  test('keeps off valves and earlier breaks, leaves the rest solid, and goes when the route changes', () => {
    const pipe = works.add({ ...bare, added: [valveAt(0)] });
    const ends = [...pipe.breakAt(4), ...pipe.breakAt(4), ...pipe.breakAt(4)].map(({ point }) => point.x);
    expect(new Set(ends).size).toBe(6);
    expect([works.pick(rayDownAt(0)).item.kind, isSolidAt(3), works.pick(rayDownAt(3)).pipe]).toEqual([
      'valve',
      true,
      pipe,
    ]);
    expect(pipe.set({ wear: 1 }).flowsAt(7)).toBe(false);
    expect(pipe.set({ end: [5, 1, 0] }).flowsAt(7)).toBe(true);
  });

  test('of a pipe with no room gives no ends, and a bad place is refused', () => {
    const pipe = works.add({
      path: [
        [0, 1, 0],
        [0.2, 1, 0],
      ],
    });
    expect(pipe.breakAt(0.1)).toEqual([]);
    expect(() => pipe.breakAt(NaN)).toThrow(InputError);
  });
});
