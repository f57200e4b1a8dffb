import { dressFailedRoute } from '../../src/dress/dress-pipe.js';
import { hullOfSolid, hullsOverlap } from '../../src/dress/hull.js';
import { advance, normalize, uprightTo } from '../../src/math/vec3.js';
import { STYLES } from '../../src/project/dress-settings.js';
import { box } from '../support/scenes.js';
import { column, HALL, itemsNamed, partsNamed, TOUR, usePlant } from './fixtures.js';
import { bodyOf, bodyOfLevel, cuts, faultsOf, soupOfPiece } from './inspection.js';
import fc from 'fast-check';
import { Matrix3, Vector3 } from 'three';
import { OBB } from 'three/examples/jsm/math/OBB.js';

const build = usePlant();
const dress = (settings, level) => build([{ path: TOUR, ...settings }], level)[0];
const namesOf = ({ dressing }) => dressing.items.map(({ name }) => name);
const sweepsOf = ({ dressing }) => dressing.pieces.filter(({ profile }) => profile);

test.each([
  ['steel', 'flanged joint'],
  ['copper', 'coupling'],
  ['pvc', 'coupling'],
  ['conduit', 'glowing band'],
  ['duct', 'duct frame'],
  ['tray', 'splice plate pair'],
])('%s is joined by a %s', (style, joint) => {
  expect(namesOf(dress({ style }))).toContain(joint);
});

test('corners are named as they are ordered', () => {
  const path = [
    [0, 1, 0],
    [3, 1, 0],
    [5, 1, 2],
    [5, 2.5, 2],
    [8, 3, 2],
  ];
  const corners = (settings) => namesOf(dress({ path, ...settings })).filter((name) => name.includes('°'));
  expect(corners({})).toEqual(['45° long elbow', '90° long elbow', '81° bend']);
  expect(corners({ elbowType: 'short' })).toEqual(['45° short elbow', '90° short elbow', '81° bend']);
  expect(corners({ elbowType: 'bent' })).toEqual(['45° bend', '90° bend', '81° bend']);
});

test('under a jacket only the jacket is drawn', () => {
  const sweeps = sweepsOf(dress({ insulated: true, insulationThickness: 0.05 }));
  expect(new Set(sweeps.map(({ finish, width }) => `${finish.surface} ${width}`))).toEqual(new Set(['cladding 0.2']));
});

test('a level round straight has its underside down, unless its sides are fixed', () => {
  const tops = (sides) => sweepsOf(dress({ sides })).filter(({ bend, matrix }) => !bend && Math.abs(matrix[9]) < 0.1);
  expect(tops(0).map((tube) => column(tube, 1)[1])).toEqual(Array(3).fill(expect.closeTo(1)));
  expect(tops(6).map(({ sides }) => sides)).toEqual([6, 6, 6]);
});

describe.each(STYLES)('%s', (style) => {
  const wall = [box([-1, -9, -9], [0, 9, 9])];

  test.each([0, 2, 30])('starts on a wall at %i° without cutting it', (degrees) => {
    const startDir = [Math.cos((degrees * Math.PI) / 180), 0, Math.sin((degrees * Math.PI) / 180)];
    for (const startFitting of ['flange', 'cap', 'none']) {
      const settings = { style, startFitting, start: [0, 1, 0], startDir, end: [6, 1, 4], supports: 'none' };
      const [built] = build([settings], wall);
      const body = bodyOf(built.dressing.pieces.flatMap(soupOfPiece));
      expect(built.route.failure).toBeUndefined();
      expect(cuts(body, bodyOfLevel(wall))).toBe(false);
      expect(Math.abs(body.box.min.x)).toBeLessThan(0.003);
      if (startFitting !== 'none') expect(built.dressing.items.some(({ point }) => point[0] < 1e-3)).toBe(true);
    }
  });

  test.each([-0.008, 0.008])('sits on the wall when its end is %f m off it', (x) => {
    const [built] = build([{ style, start: [x, 1, 0], end: [6, 1, 0], supports: 'none' }], wall);
    expect(Math.abs(bodyOf(built.dressing.pieces.flatMap(soupOfPiece)).box.min.x)).toBeLessThan(0.003);
  });

  test('gets a sleeve and cover plate on both faces of a PipeWall', () => {
    const level = [...HALL, box([5, 0, -1], [5.3, 3.5, 9], { tag: 'PipeWall' })];
    const built = build([{ style, start: [0, 1, 4], end: [10, 1, 4], flangeEvery: 0.5 }], level);
    const faces = itemsNamed(built[0], /sleeve/).map(({ point }) => point[0]);
    expect(faces).toEqual([expect.closeTo(5), expect.closeTo(5.3)]);
    expect(faultsOf(built, level)).toEqual([]);
  });
});

test('an end flange that does not fit gives way to a cap', () => {
  expect(namesOf(dress({}, [box([-1, 0, -1], [1, 0.93, 1])]))).toEqual(expect.arrayContaining(['cap', 'blind flange']));
});

test('an open end shows its wall and bore', () => {
  expect(partsNamed(dress({ startFitting: 'none', endFitting: 'none' }), 'mouth')).toHaveLength(2);
});

test('a failed route is a bare run in a warning colour', () => {
  const { pipe, route } = dress({ style: 'tray' });
  const { pieces, items, solids } = dressFailedRoute(pipe, route.centreline);
  expect([items, solids]).toEqual([[], []]);
  expect(pieces.map(({ profile, finish }) => `${profile} ${finish.color}`)).toEqual(Array(7).fill('duct #ff3b30'));
});

test('kilometres are dressed in full, and a pipe past the limit is refused by name', () => {
  const path = [
    [0, 1, 0],
    [5000, 1, 0],
  ];
  expect(itemsNamed(dress({ path }, []), /flanged joint/)).toHaveLength(1250);
  const { route } = dress({ path: path.with(1, [20_000, 1, 0]), weldEvery: 0.1 }, []);
  expect([route.failure.cause, route.message]).toEqual([
    'too-many-parts',
    expect.stringMatching(/"pipe 0".*"weldEvery"/),
  ]);
});

test('hulls overlap when boxes do by the separating axis test', () => {
  const number = (min, max) => fc.noBias(fc.integer({ min: min * 997, max: max * 997 })).map((value) => value / 997);
  const vector = fc.tuple(number(-1, 1), number(-1, 1), number(-1, 1));
  const solid = fc
    .tuple(vector, vector, fc.tuple(number(1, 20), number(1, 20), number(1, 20)))
    .map(([centre, way, tenths]) => {
      const [forward, [width, height, length]] = [normalize(way), tenths.map((value) => value / 10)];
      const up = uprightTo(forward);
      const axes = new Matrix3().fromArray([...new Vector3(...up).cross(new Vector3(...forward)), ...up, ...forward]);
      const [from, to] = [-0.5, 0.5].map((share) => advance(centre, forward, share * length));
      const obb = new OBB(new Vector3(...centre), new Vector3(width, height, length).multiplyScalar(0.5), axes);
      return { hull: hullOfSolid({ kind: 'box', from, to, up, width, height }), obb };
    });
  fc.assert(
    fc.property(solid, solid, (a, b) => hullsOverlap(a.hull, b.hull) === a.obb.intersectsOBB(b.obb)),
    { seed: 1, numRuns: 3000 },
  );
});
