import { placement, transformPoint } from '../../src/math/matrix.js';
import { cross, distance, dot, negate, normalize } from '../../src/math/vec3.js';
import { box } from '../support/scenes.js';
import { column, HALL, itemsNamed, partsNamed, TOUR, usePlant } from './fixtures.js';
import { faultsOf } from './inspection.js';

const build = usePlant();
const dress = (settings, level) => build([{ path: TOUR, ...settings }], level)[0];

const STRAIGHT = TOUR.slice(0, 2);
const BUSY = { valveEvery: 5, valveChance: 0.5, valveType: 'random', gaugeEvery: 4, gaugeChance: 0.5, labelEvery: 3 };
const EQUIPMENT = /valve|gauge|marker|drain|vent/;
const listed = (items) => items.map(({ name, point }) => `${name} ${point.map((value) => Math.round(value * 1e4))}`);

describe('placing', () => {
  test.each([1, 2, 3, 4])('moving the start leaves the rest of the run as it was (seed %i)', (seed) => {
    const overhead = (path) => {
      const items = itemsNamed(dress({ ...BUSY, seed, drainVentChance: 0.7, path }), /./);
      return listed(items.filter(({ point }) => point[2] > 0.5));
    };
    const before = overhead(TOUR);
    expect(before.filter((item) => EQUIPMENT.test(item)).length).toBeGreaterThan(6);
    expect(overhead(TOUR.with(0, [3.37, 1, 0]))).toEqual(before);
    expect(overhead([[2, 2, 0], [2, 1, 0], ...TOUR.slice(1)])).toEqual(before);
  });

  test('equipment moves and turns with the pipe', () => {
    const [position, rotation] = [
      [3.3, 1.7, -8],
      [0, 35, 0],
    ];
    const home = itemsNamed(dress(BUSY, []), EQUIPMENT);
    const expected = home.map((item) => ({
      ...item,
      point: transformPoint(placement(position, rotation), item.point),
    }));
    expect(listed(itemsNamed(dress({ ...BUSY, position, rotation }, []), EQUIPMENT))).toEqual(listed(expected));
  });

  test('valves keep their spacing along a straight, whichever way it runs', () => {
    for (const path of [STRAIGHT, STRAIGHT.toReversed()]) {
      const points = itemsNamed(dress({ path, valveEvery: 3 }), /valve/)
        .map(({ point }) => point)
        .filter(([x]) => x > 0.5 && x < 11.5);
      expect(points.length).toBeGreaterThanOrEqual(3);
      points.slice(1).forEach((point, i) => expect(distance(point, points[i])).toBeCloseTo(3));
    }
  });

  test('a run that falls between the marks still gets one', () => {
    for (let x = 0; x < 8; x++) {
      expect(
        itemsNamed(
          dress({
            path: [
              [x, 1, 0],
              [x + 4.5, 1, 0],
            ],
          }),
          /marker/,
        ),
      ).toHaveLength(1);
    }
  });

  test('a stem points up, turns sideways under a slab, and never points down', () => {
    const stems = (level) => partsNamed(dress({ path: STRAIGHT, valveEvery: 3 }, level), 'handwheel');
    const heights = (level) => stems(level).map((wheel) => Math.round(normalize(column(wheel, 2))[1]) + 0);
    const slab = box([-1, 1.15, -1], [13, 1.3, 1]);
    const walls = [-0.3, 0.15].map((z) => box([-1, 0, z], [13, 1.15, z + 0.15]));
    expect(heights([])).toEqual([1, 1, 1, 1]);
    expect(heights([slab])).toEqual([0, 0, 0, 0]);
    expect(heights([slab, ...walls])).toEqual([]);
  });

  test('no tube is drawn inside a valve', () => {
    const built = dress({ path: STRAIGHT, valveEvery: 3 });
    const tubes = built.dressing.pieces.filter(({ profile }) => profile);
    for (const { distance: at } of partsNamed(built, 'valve-body')) {
      expect(tubes.filter((tube) => tube.distance < at && tube.distance + tube.length > at)).toEqual([]);
    }
    expect(tubes).toHaveLength(5);
  });

  test('a low point gets a drain and a high point a vent', () => {
    const taps = itemsNamed(dress({ path: [...TOUR.slice(0, 4), [12, 1, 6]], drainVentChance: 1 }), /drain|vent/);
    expect(taps.map(({ name, point }) => [name, point[1]])).toEqual([
      ['drain', 1],
      ['vent', expect.closeTo(2.7)],
    ]);
  });
});

describe('labels', () => {
  const ROUND_TRIP = [...TOUR, [20, 1.5, 6], [2, 1.5, 6], [2, 1.5, 2]];
  const cases = [{ labelStyle: 'wrap' }, { labelStyle: 'plate' }, { style: 'duct' }];

  test.each(cases)('stand upright, face outward and point with the flow: %j', (settings) => {
    const built = dress({ ...settings, path: ROUND_TRIP, labelEvery: 1.5 });
    const straights = built.dressing.pieces.filter(({ profile, bend }) => profile && !bend);
    const faces = built.dressing.pieces.filter(({ decal }) => decal?.text);
    expect(faces.length).toBeGreaterThan(30);
    for (const face of faces) {
      const reading = normalize(face.part === 'wrap' ? negate(column(face, 2)) : column(face, 0));
      const up = normalize(column(face, 1));
      const flow = column(
        straights.findLast((tube) => tube.distance <= face.distance),
        2,
      );
      expect(Math.abs(flow[1]) > 0.9 ? reading[1] : up[1]).toBeGreaterThan(0.7);
      expect(dot(reading, flow)).toBeCloseTo(face.decal.arrow === 'right' ? 1 : -1);
      const outward = face.part === 'wrap' ? column(face, 0) : column(face, 2);
      expect(dot(cross(reading, up), outward)).toBeGreaterThan(0);
    }
  });

  test('a plate leans down when overhead and up when low', () => {
    for (const plate of partsNamed(dress({ label: 'A', labelEvery: 3 }), 'sign')) {
      const height = column(plate, 3)[1];
      if (height < 1.1 || height > 2.6) expect(Math.sign(column(plate, 2)[1])).toBe(height < 1.1 ? 1 : -1);
    }
  });

  test('text makes a plate, unless a wrap is asked for', () => {
    const texts = (settings) =>
      dress({ path: STRAIGHT, ...settings }).dressing.pieces.flatMap(({ decal }) => decal?.text || []);
    expect(new Set(texts({ label: 'Loop 4' }))).toEqual(new Set(['Loop 4']));
    expect(new Set(texts({ label: 'Loop 4', labelStyle: 'wrap', service: 'hot-water' }))).toEqual(
      new Set(['HOT WATER']),
    );
  });
});

describe('hand edits', () => {
  const editable = (built) => itemsNamed(built, EQUIPMENT).map((item) => ({ ...item, solids: undefined }));

  test.each(['valve', 'gauge', 'label'])('removing a %s leaves all other equipment where it was', (kind) => {
    const before = editable(dress(BUSY));
    const gone = before.find((item) => item.editable.kind === kind);
    const after = editable(dress({ ...BUSY, removed: [{ kind, at: gone.point }] }));
    expect(after).toEqual(before.filter((item) => item !== gone));
  });

  test("an added item goes to the nearest point of the run, in the pipe's space", () => {
    const added = [
      { kind: 'gauge', at: [4, 1.2, 0] },
      { kind: 'valve', at: [7, 1, 0.1] },
    ];
    expect(editable(dress({ labelEvery: 0, position: [0, 0, 1], added }))).toMatchObject([
      { name: 'pressure gauge', point: [4, 1, 1], editable: { kind: 'gauge', added: 0 } },
      { name: 'gate valve', point: [7, 1, 1], editable: { kind: 'valve', added: 1 } },
    ]);
  });

  test('a valve can be slid by less than its own length', () => {
    const [{ point }] = itemsNamed(dress({ valveEvery: 6 }), /valve/);
    const at = point.with(0, point[0] + 0.05);
    const slid = dress({ valveEvery: 6, removed: [{ kind: 'valve', at: point }], added: [{ kind: 'valve', at }] });
    expect(listed(itemsNamed(slid, /valve/).filter((item) => distance(item.point, at) < 2))).toEqual(
      listed([{ name: 'gate valve', point: at }]),
    );
  });

  test('items added at one spot make way for each other', () => {
    const built = dress({ added: ['valve', 'valve', 'gauge', 'label'].map((kind) => ({ kind, at: [12, 1, 0] })) });
    expect(editable(built).filter((item) => item.editable.added !== undefined)).toHaveLength(4);
    expect(faultsOf([built], HALL)).toEqual([]);
  });
});
