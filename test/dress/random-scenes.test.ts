import fc from 'fast-check';
import { SERVICES, STYLES } from '../../src/project/dress-settings.js';
import { box, room } from '../support/scenes.js';
import { usePlant } from './fixtures.js';
import { faultsOf } from './inspection.js';

const build = usePlant();
const RUNS = { seed: Number(process.env.SEED ?? 4), numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true };

const metres = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);
const unbiased = (arbitrary) => fc.noBias(arbitrary);
const spacing = (min, max) => fc.oneof(fc.constant(0), metres(min, max));
const share = metres(0, 1);
const endFitting = fc.constantFrom('flange', 'cap', 'none');
const point = unbiased(fc.tuple(metres(0.5, 7.5), metres(0.4, 2.8), metres(0.5, 5.5)));

const look = fc.record({
  style: fc.constantFrom(...STYLES),
  service: fc.constantFrom(...SERVICES),
  diameter: fc.oneof(metres(0.01, 0.06), metres(0.06, 0.3)),
  width: metres(0.1, 0.5),
  height: metres(0.05, 0.3),
  elbowType: fc.constantFrom('long', 'short', 'bent'),
  insulated: fc.boolean(),
  insulationThickness: metres(0.01, 0.08),
  flangeEvery: spacing(0.3, 4),
  weldEvery: spacing(0.2, 3),
  startFitting: endFitting,
  endFitting,
  seed: fc.nat(1000),
  valveType: fc.constantFrom('gate', 'ball', 'butterfly', 'random'),
  valveAtStart: fc.boolean(),
  valveEvery: spacing(0.5, 5),
  valveChance: share,
  gaugeEvery: spacing(0.3, 5),
  gaugeChance: share,
  checkValveChance: share,
  drainVentChance: share,
  labelEvery: spacing(0.5, 5),
  labelStyle: fc.constantFrom('plate', 'wrap'),
  hazardStripes: fc.boolean(),
  supports: fc.constantFrom('auto', 'floor', 'ceiling', 'wall'),
  supportSpacing: metres(0.4, 3),
  supportReach: metres(0.5, 5),
  trunnions: fc.boolean(),
});

const routing = fc.record({
  start: point,
  end: point,
  via: fc.array(point, { maxLength: 1 }),
  clearance: metres(0, 0.08),
  diagonals: fc.boolean(),
  slope: fc.constantFrom(0, 0, 0.02),
  maxSearchSteps: fc.constant(20_000),
});

const obstacle = fc
  .record({
    corner: point,
    size: fc.tuple(metres(0.05, 1.5), metres(0.05, 0.8), metres(0.05, 1.5)),
    rotation: fc.oneof(fc.constant([0, 0, 0]), fc.tuple(metres(-30, 30), metres(0, 90), metres(-30, 30))),
  })
  .map(({ corner, size, rotation }) => {
    const far = corner.map((value, axis) => value + size[axis]);
    return box(corner.with(1, corner[1] - 0.8), far.with(1, far[1] - 0.8), { rotation });
  });

const level = fc
  .tuple(fc.array(obstacle, { maxLength: 6 }), fc.boolean())
  .map(([obstacles, isDivided]) => [
    ...room([0, 0, 0], [8, 3.2, 6]),
    ...obstacles,
    ...(isDivided ? [box([4, 0, 0], [4.2, 3.2, 6], { tag: 'PipeWall' })] : []),
  ]);

const pipesOf = (geometry, count) =>
  fc.array(
    fc.tuple(geometry, look).map((halves) => Object.assign({}, ...halves)),
    { minLength: count, maxLength: count },
  );

function expectNoFaults(pipes) {
  let items = 0;
  const isFaultless = (specs, meshes) => {
    const built = build(specs, meshes);
    items += built.reduce((total, { dressing }) => total + dressing.items.length, 0);
    expect(faultsOf(built, meshes)).toEqual([]);
  };
  fc.assert(fc.property(unbiased(pipes), unbiased(level), isFaultless), RUNS);
  expect(items).toBeGreaterThan(10 * RUNS.numRuns);
}

test('routed pipes in a cluttered room have no overlap, no floating support and no NaN', () => {
  expectNoFaults(pipesOf(routing, 3));
});

test('nor do paths that double back on themselves and run through the level', () => {
  expectNoFaults(
    pipesOf(fc.record({ path: fc.array(point, { minLength: 3, maxLength: 6 }), closed: fc.boolean() }), 2),
  );
});
