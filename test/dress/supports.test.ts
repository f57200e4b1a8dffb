import { distance, normalize } from '../../src/math/vec3.js';
import { STYLES } from '../../src/project/dress-settings.js';
import { box, room } from '../support/scenes.js';
import { column, HALL, itemsNamed, partsNamed, TOUR, usePlant } from './fixtures.js';
import { faultsOf } from './inspection.js';

const build = usePlant();
const dress = (settings, level) => build([{ path: TOUR, ...settings }], level)[0];

const SUPPORT = /stand|hanger|bracket/;
const at = (height) => [
  [0, height, 0],
  [12, height, 0],
];
const kindsOf = (built) => [...new Set(itemsNamed(built, SUPPORT).map(({ name }) => name))];
const [wall, , floor, ceiling] = [HALL[4], ...HALL.slice(1)];

test('auto tries the floor, then the ceiling, then a wall', () => {
  const kinds = (level) => kindsOf(dress({ path: at(1.5) }, level));
  expect(kinds([floor, ceiling, wall])).toEqual(['floor stand']);
  expect(kinds([ceiling, wall])).toEqual(['ceiling hanger']);
  expect(kinds([wall])).toEqual(['wall bracket']);
  expect(kinds([])).toEqual([]);
});

test('in a tall hall a run hangs on long rods, unless a wall is near or the reach is set', () => {
  const roof = box([-5, 11, -5], [20, 11.2, 5]);
  expect(kindsOf(dress({ path: at(4) }, [floor, roof]))).toEqual(['ceiling hanger']);
  expect(kindsOf(dress({ path: at(2.7) }, [floor, roof, wall]))).toEqual(['wall bracket']);
  expect(kindsOf(dress({ path: at(4), supportReach: 3 }, [floor, roof]))).toEqual([]);
});

test('overhead, a post in the walkway is the last resort', () => {
  expect(kindsOf(dress({ path: at(2.7) }, [floor, ceiling]))).toEqual(['ceiling hanger']);
  expect(kindsOf(dress({ path: at(2.7) }, [floor]))).toEqual(['floor stand']);
});

test.each([1.5, 4.5, 10.5])('a hanger slides out from under a pipe that crosses at %d m, and is no post', (x) => {
  const above = { path: [[x, 3.1, -0.5], [x, 3.1, 4]], supports: 'none', diameter: 0.2 }; // prettier-ignore
  const [below] = build([{ path: at(2.7), supportSpacing: 3 }, above], [floor, ceiling]);
  expect(kindsOf(below)).toEqual(['ceiling hanger']);
});

test.each(STYLES.flatMap((style) => ['floor', 'ceiling', 'wall'].map((supports) => [style, supports])))(
  '%s is held from the %s all along',
  (style, supports) => {
    const built = dress({ path: at(1.5), style, supports, supportSpacing: 3 });
    expect(itemsNamed(built, SUPPORT).length).toBeGreaterThanOrEqual(4);
    expect(faultsOf([built], HALL)).toEqual([]);
  },
);

test.each([1, 2, 3, 4, 5])('no gap is wider than the spacing, even among equipment (seed %i)', (seed) => {
  const built = dress({ seed, supportSpacing: 2, valveEvery: 2.3, gaugeChance: 1, valveChance: 1, labelEvery: 3 });
  const places = partsNamed(built, 'clamp')
    .map((piece) => piece.distance)
    .sort((a, b) => a - b);
  expect(Math.max(...places.map((place, i) => place - (places[i - 1] ?? 0)))).toBeLessThanOrEqual(2.00001);
});

test('a curve of many short straights is supported too', () => {
  const path = Array.from({ length: 64 }, (_, i) => [
    10 + 3 * Math.cos((i * Math.PI) / 32),
    1,
    4 + 3 * Math.sin((i * Math.PI) / 32),
  ]);
  expect(itemsNamed(dress({ path, closed: true }), SUPPORT).length).toBeGreaterThanOrEqual(7);
});

test('a duct along a gentle curve has no frames at its bends, which leaves room for supports', () => {
  const path = Array.from({ length: 20 }, (_, i) => [7 * Math.sin(i * 0.06), 2.6, 8 - 7 * Math.cos(i * 0.06)]);
  const built = dress({ path, style: 'duct' });
  expect(itemsNamed(built, /duct frame/).length).toBeLessThan(10);
  expect(itemsNamed(built, SUPPORT).length).toBeGreaterThanOrEqual(3);
  expect(itemsNamed(dress({ path, supportSpacing: 1.2 }), SUPPORT).length).toBeLessThan(13);
});

test('a plate lies flat on a ramp', () => {
  const ramp = [box([-2, -0.1, -2], [14, 0, 2], { rotation: [20, 0, 0] })];
  const built = dress({ path: at(1) }, ramp);
  const normals = partsNamed(built, 'anchor-plate').map((plate) => normalize(column(plate, 2)));
  expect(normals).toHaveLength(4);
  for (const normal of normals) expect(normal[1]).toBeCloseTo(Math.cos(Math.PI / 9));
  expect(faultsOf([built], ramp)).toEqual([]);
});

test('nothing stands on a ledge narrower than its plate, or reaches through another pipe', () => {
  expect(kindsOf(dress({ path: at(1) }, [box([-1, 0, -0.03], [13, 0.2, 0.03])]))).toEqual([]);
  const [above] = build([{ path: at(1.5) }, { path: at(1), supports: 'none' }], [floor, ceiling]);
  expect(kindsOf(above)).toEqual(['ceiling hanger']);
});

test('a run at the default clearance from a surface is still held from it', () => {
  const tight = room([-1, 0, -0.1], [13, 0.2, 3]);
  for (const supports of ['floor', 'ceiling', 'wall']) {
    const level = supports === 'wall' ? [box([-1, -1, -0.3], [13, 1, -0.1])] : tight;
    expect(itemsNamed(dress({ path: at(0.1), supports }, level), SUPPORT).length).toBeGreaterThanOrEqual(4);
  }
});

test('a trunnion stands under the foot of a riser, whichever way the pipe runs', () => {
  for (const path of [TOUR, TOUR.toReversed()]) {
    const plates = partsNamed(dress({ path, trunnions: true, supports: 'none' }), 'anchor-plate');
    expect(plates).toHaveLength(1);
    expect(distance(column(plates[0], 3), [12, 0, 0])).toBeLessThan(0.02);
  }
});
