import fc from 'fast-check';
import { cutSweep, sliceOf } from '../../src/look/cut-sweep.js';
import { PATTERN, UNITS_PER_METRE } from '../../src/look/patterns.js';
import { stretchesOf } from '../../src/look/stretches.js';
import { frame } from '../../src/math/matrix.js';
import { newRing, ringAt } from '../../src/mesh/ring.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { finish, part, tube } from './pieces.js';

const assets = new AssetLibrary();
const rusty = finish('steel', 0.8);

const clampAt = (distance, x = 0) => ({ ...part('clamp', rusty, [x, 0, distance], [0.12, 0.12, 0.03]), distance });

function lay(length, clamps = [], x = 0, extras = {}) {
  const run = tube(rusty, { length, ...extras }, [x, 0, 0]);
  return stretchesOf([run, ...clamps.map((distance) => clampAt(distance, x))], assets).get(run);
}

/** Where on its strip a run lies at a distance, from 0 to 1. */
function shareAt(stretches, distance) {
  const { uu, u0 } = stretches.find(({ to }) => to >= distance).fit;
  return (uu * distance + u0) / PATTERN.width;
}

test("stretches cover a run at about the usual density, and meet a joint's stain only beside a station", () => {
  const gaps = fc.array(fc.double({ min: 1.2, max: 12, noNaN: true }), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(gaps, fc.integer({ min: 0, max: 99 }), (spans, x) => {
      const stations = spans.reduce((all, span) => [...all, all.at(-1) + span], [0]);
      const stretches = lay(stations.at(-1), stations.slice(1, -1), x);
      stretches.forEach(({ from, fit }, i) => {
        expect(from).toBeCloseTo(stretches[i - 1]?.to ?? 0, 9);
        expect(Math.abs(Math.log(Math.abs(fit.uu) / UNITS_PER_METRE))).toBeLessThan(Math.log(1.3));
      });
      for (let distance = 0.01; distance < stations.at(-1); distance += 0.1) {
        const share = shareAt(stretches, distance);
        const isStained = share < 0.08 || share > 0.92;
        if (isStained) expect(Math.min(...stations.map((station) => Math.abs(station - distance)))).toBeLessThan(0.3);
      }
      for (const station of stations.slice(1, -1)) {
        expect(stretches.some(({ from }) => Math.abs(from - station) < 1e-9)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a run has no joint's stain where it is torn off", () => {
  const torn = (length, x, isStart) => part('torn-pipe', rusty, [x, 0, isStart ? -0.03 : length + 0.03]);
  fc.assert(
    fc.property(fc.double({ min: 0.6, max: 12, noNaN: true }), fc.nat(99), fc.boolean(), (length, x, isStart) => {
      const run = tube(rusty, { length }, [x, 0, 0]);
      const stretches = stretchesOf([run, torn(length, x, isStart)], assets).get(run);
      expect(Math.abs(shareAt(stretches, isStart ? 0 : length - 1e-9) - 0.5)).toBeLessThan(0.42);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each([[[]], [[3, 6, 9, 12, 15, 18, 21, 24, 27]]])(
  '30 m with supports at %j repeats at no spacing, nor on its neighbour',
  (clamps) => {
    const [own, neighbour] = [lay(30, clamps), lay(30, clamps, 0.3)];
    const places = Array.from({ length: 200 }, (_, i) => 0.1 * i + 0.01);
    const alike = (other, shift) =>
      places.filter((at) => Math.abs(shareAt(own, at) - shareAt(other, at + shift)) < 0.01).length / places.length;
    for (let shift = 0.5; shift < 9.9; shift += 0.02) expect(alike(own, shift)).toBeLessThan(0.4);
    expect(alike(neighbour, 0)).toBeLessThan(0.4);
  },
);

test.each([1, -1])('on a riser, streaks run down from its top (heading %i)', (heading) => {
  const stretches = lay(1.5, [], 0, { matrix: frame([0, 0, 0], [0, heading, 0], [1, 0, 0]) });
  expect(shareAt(stretches, heading > 0 ? 1.5 : 0)).toBeCloseTo(0);
  expect(shareAt(stretches, 0.75)).toBeGreaterThan(0.2);
});

test('a run that a riser has rolled gets its underside back', () => {
  for (const up of [
    [1, 0, 0],
    [-1, 0, 0],
    [0, -1, 0],
  ]) {
    // prettier-ignore
    const run = tube(rusty, { matrix: frame([0, 0, 0], [0, 0, 1], up) });
    for (const [{ matrix }] of cutSweep(run, stretchesOf([run], assets).get(run))) expect(matrix[5]).toBeCloseTo(1);
  }
});

test('a slice of a bend lies on the bend', () => {
  const bend = tube(rusty, { length: 4, bend: { angle: 1.2, toward: 0.7 } }, [1, 2, 3]);
  const slice = sliceOf(bend, 1, 3);
  for (const [own, whole] of [
    [0, 0.25],
    [1, 0.75],
  ]) {
    // prettier-ignore
    const expected = ringAt(newRing(), bend, whole);
    ringAt(newRing(), slice, own).forEach((value, i) => expect(value).toBeCloseTo(expected[i], 9));
  }
});
