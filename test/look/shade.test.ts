import { GRAINS, pattern, PATTERN_ASPECT } from '../../src/look/patterns.js';
import { NUMBERS, shade } from '../../src/look/shade.js';
import { coatOf } from '../../src/look/surfaces.js';
import { finish, tube } from './pieces.js';

const HEIGHT = 64;
const WIDTH = HEIGHT * PATTERN_ASPECT;

/** The share of a steel pipe that rust covers. */
function rustCover(wear, where = {}) {
  const coat = coatOf(tube(finish('steel', wear)));
  const [patches, tone, cloud] = ['patches', 'tone', 'cloud'].map((name) => pattern(name, HEIGHT));
  const result = {};
  let covered = 0;
  for (let i = 0; i < patches.length; i++) {
    const spot = { patches: patches[i] / 255, tone: tone[i] / 255, cloud: cloud[i] / 255, grain: 0.5 };
    shade(NUMBERS, coat, { ...spot, nearJoint: 0, underside: 0, ...where }, result);
    covered += 1 - result.metalness / coat.metalness;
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
