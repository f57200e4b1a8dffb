import fc from 'fast-check';
import { pattern, PATTERN_ASPECT } from '../../src/look/patterns.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { GRAINS } from '../../src/parts/surfaces.js';
import { RowArithmetic, texels } from '../../src/look/row-arithmetic.js';
import { glow, NUMBERS, shade } from '../../src/look/shade.js';
import { shadingInputsOf } from '../../src/look/shading-inputs.js';
import { finish, tube } from './pieces.js';

const assets = new AssetLibrary();

const HEIGHT = 64;
const WIDTH = HEIGHT * PATTERN_ASPECT;

/** The share of a steel pipe that rust covers. */
function rustCover(wear, where = {}) {
  const inputs = shadingInputsOf(tube(finish('steel', wear)), assets);
  const [patches, tone, cloud] = ['patches', 'tone', 'cloud'].map((name) => pattern(name, HEIGHT));
  let covered = 0;
  for (let i = 0; i < patches.length; i++) {
    const point = { patches: patches[i] / 255, tone: tone[i] / 255, cloud: cloud[i] / 255, grain: 0.5 };
    const result = shade(NUMBERS, inputs, { ...point, nearJoint: 0, underside: 0, ...where });
    covered += 1 - result.metalness / inputs.metalness;
  }
  return covered / patches.length;
}

test('rust grows with wear, from none to most', () => {
  expect(rustCover(0, { nearJoint: 1, underside: 1 })).toBe(0);
  const covers = [0.2, 0.4, 0.6, 0.8, 1].map((wear) => rustCover(wear));
  covers.slice(1).forEach((cover, i) => expect(cover).toBeGreaterThan(covers[i]));
  expect(covers.at(-1)).toBeGreaterThan(0.7);
});

test.each(['nearJoint', 'underside'])('rust gathers where %s is 1', (where) => {
  expect(rustCover(0.5, { [where]: 1 })).toBeGreaterThan(2 * rustCover(0.5));
});

test.each(['patches', 'tone', 'cloud', ...GRAINS])('the %s pattern has no seam', (name) => {
  const bytes = pattern(name, HEIGHT);
  const step = (count, a, b) =>
    Array.from({ length: count }, (_, i) => Math.abs(bytes[a(i)] - bytes[b(i)])).reduce((sum, each) => sum + each);
  const down = (y) => step(WIDTH, (x) => y * WIDTH + x, (x) => ((y + 1) % HEIGHT) * WIDTH + x); // prettier-ignore
  const across = (x) => step(HEIGHT, (y) => y * WIDTH + x, (y) => y * WIDTH + ((x + 1) % WIDTH)); // prettier-ignore
  const worstInside = (stepAt, size) => Math.max(...Array.from({ length: size - 1 }, (_, i) => stepAt(i)));
  expect(down(HEIGHT - 1)).toBeLessThanOrEqual(1.1 * worstInside(down, HEIGHT));
  expect(across(WIDTH - 1)).toBeLessThanOrEqual(1.1 * worstInside(across, WIDTH));
});

test('shading a row gives what shading each texel does', () => {
  const fraction = fc.double({ min: 0, max: 1, noNaN: true });
  const surface = fc.constantFrom('steel', 'paint', 'pvc', 'copper', 'conduit', 'glow');
  fc.assert(
    fc.property(surface, fraction, fc.array(fraction, { minLength: 6, maxLength: 6 }), (name, wear, values) => {
      const inputs = shadingInputsOf(tube(finish(name, wear)), assets);
      const run = (m, [patches, tone, cloud, grain, lines, phase]) => [
        ...Object.values(shade(m, inputs, { patches, tone, cloud, grain, nearJoint: 0, underside: 0.4 })),
        ...glow(m, inputs, lines, phase),
      ];
      const rows = new RowArithmetic(1);
      const expected = run(NUMBERS, values);
      run(
        rows,
        values.map((value) => texels(Float32Array.of(value))),
      ).forEach((row, i) => {
        const { values, scale, offset } = rows.spread(row);
        expect(values[0] * scale + offset).toBeCloseTo(expected[i], 4);
      });
    }),
    { seed: 1 },
  );
});
