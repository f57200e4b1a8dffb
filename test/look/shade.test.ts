import { DAMP_STEP, Field } from '../../src/look/field.js';
import { pattern, patternGrid } from '../../src/look/patterns.js';
import { NUMBERS, stainDepth, wearAt } from '../../src/look/shade.js';
import { shadingInputsOf } from '../../src/look/shading-inputs.js';
import { partFit, stripOf } from '../../src/look/tile-fit.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { GRAINS } from '../../src/parts/surfaces.js';
import { finish, part, tube } from './pieces.js';

const assets = new AssetLibrary();

const { width: WIDTH, height: HEIGHT } = patternGrid(1 / 4);
const strip = new Field(stripOf(tube(finish('steel')), true, assets), 1);

/** The share of some of a steel tile that rust covers. The ranges are shares of its width and height. */
function rustCover(wear, [left, right] = [0, 1], [top, bottom] = [0, 1], field = strip) {
  const inputs = shadingInputsOf(tube(finish('steel', wear)), assets);
  const stains = [];
  for (let y = Math.round(top * field.height); y < bottom * field.height; y++) {
    for (let x = Math.round(left * field.width); x < right * field.width; x++) {
      const damp = field.damp[y * field.width + x] * DAMP_STEP;
      stains.push(wearAt(NUMBERS, inputs, stainDepth(NUMBERS, wear, damp)).stain);
    }
  }
  return stains.reduce((sum, each) => sum + each) / stains.length;
}

test('rust grows with wear, from none to most', () => {
  expect(rustCover(0)).toBe(0);
  const covers = [0.2, 0.4, 0.6, 0.8, 1].map((wear) => rustCover(wear));
  covers.slice(1).forEach((cover, i) => expect(cover).toBeGreaterThan(covers[i]));
  expect(covers.at(-1)).toBeGreaterThan(0.7);
});

test('rust gathers at a joint and on the underside, and runs down one side of the joint', () => {
  const between = [0.25, 0.85];
  expect(rustCover(0.5, [0, 0.03])).toBeGreaterThan(3 * rustCover(0.5, between));
  expect(rustCover(0.5, between, [0, 0.15])).toBeGreaterThan(2 * rustCover(0.5, between, [0.3, 0.7]));
  expect(rustCover(0.5, [0.08, 0.14])).toBeGreaterThan(1.5 * rustCover(0.5, [0.86, 0.92]));
});

test('the edges of a ring wear before its middle', () => {
  const band = new Field(partFit(part('clamp', finish('steel')), undefined, assets).form, 1);
  const coverAt = (rows) => rustCover(0.5, [0, 1], rows.map((row) => row / 32), band); // prettier-ignore
  expect(coverAt([6, 7])).toBeGreaterThan(2 * coverAt([12, 20]));
});

test.each(['patches', 'tone', ...GRAINS])('the %s pattern has no seam', (name) => {
  const bytes = pattern(name, 1 / 4);
  const step = (count, a, b) =>
    Array.from({ length: count }, (_, i) => Math.abs(bytes[a(i)] - bytes[b(i)])).reduce((sum, each) => sum + each);
  const down = (y) => step(WIDTH, (x) => y * WIDTH + x, (x) => ((y + 1) % HEIGHT) * WIDTH + x); // prettier-ignore
  const across = (x) => step(HEIGHT, (y) => y * WIDTH + x, (y) => y * WIDTH + ((x + 1) % WIDTH)); // prettier-ignore
  const worstInside = (stepAt, size) => Math.max(...Array.from({ length: size - 1 }, (_, i) => stepAt(i)));
  expect(down(HEIGHT - 1)).toBeLessThanOrEqual(1.1 * worstInside(down, HEIGHT));
  expect(across(WIDTH - 1)).toBeLessThanOrEqual(1.1 * worstInside(across, WIDTH));
});
