import { decode } from 'fast-png';
import { ENGINES, openPage, servePage } from '../support/library-page.js';
import { SIZE } from './take.js';

/** A pixel differs if a channel is off by more than this, out of 255. */
const TOLERANCE = 32;
/** How many pixels may differ between like pictures, mostly along edges. An elbow that is drawn straight changes more. */
const ALIKE = 60;

const FRONT = { from: [1, 2.2, 5], to: [0, 1.3, 0] };
// prettier-ignore
const ELBOWS = { name: 'elbows', path: [[-2, 0.6, 0], [0, 0.6, 0], [0, 2.2, 0], [2, 2.2, 0]], diameter: 0.5, supports: 'none' };
// prettier-ignore
const OVERHEAD = { ...ELBOWS, path: [[-2, 3.5, 0], [2, 3.5, 0]] };
// prettier-ignore
const EVERY_KIND = [
  { name: 'labelled', path: [[-3, 0.5, 0], [1, 0.5, 0], [1, 2, 0]], preset: 'fire-water', diameter: 0.25, labelEvery: 2 },
  { name: 'kit', kit: 'green', path: [[-3, 1.2, 0], [0, 1.2, 0], [0, 2.5, 0]] },
  { name: 'cable', start: [-3, 2.8, 1], end: [3, 2.8, 1], preset: 'hose' },
  { name: 'glowing', path: [[2, 0.3, 0], [2, 2.5, 0]], preset: 'sci-fi-conduit' },
];

function differing(first, second) {
  let count = 0;
  for (let pixel = 0; pixel < SIZE.width * SIZE.height; pixel++) {
    const gap = (channel) =>
      Math.abs(first.data[pixel * first.channels + channel] - second.data[pixel * second.channels + channel]);
    count += Number(Math.max(gap(0), gap(1), gap(2)) > TOLERANCE);
  }
  return count;
}

let site;
beforeAll(async () => (site = await servePage('test/browser/drawing/page.ts')));
afterAll(() => site.close());

/** The first engine's pictures, by the names of their takes. */
const firstPictures = new Map();

describe.each(ENGINES)('on %s', (engine) => {
  let opened;
  beforeAll(async () => {
    opened = await openPage(site, engine);
    await opened.page.waitForFunction(() => 'take' in window, null, { timeout: 0 });
  });
  afterAll(() => opened.close());
  afterEach(() => expect(opened.faults.splice(0)).toEqual([]));

  /** Each picture is also compared with the other engine's. */
  async function take(settings) {
    const whole = { pipes: [ELBOWS], ...FRONT, ...settings };
    const { url, triangles } = await opened.page.evaluate((whole) => window.take(whole), whole);
    const picture = { ...decode(Buffer.from(url.split(',')[1], 'base64')), triangles };
    const key = JSON.stringify(whole);
    if (firstPictures.has(key)) expect(differing(firstPictures.get(key), picture)).toBeLessThan(ALIKE);
    firstPictures.set(key, picture);
    return picture;
  }

  test('labelled, kit, hanging and glowing pipes all show', async () => {
    const all = await take({ pipes: EVERY_KIND });
    for (const pipe of EVERY_KIND) {
      const without = await take({ pipes: EVERY_KIND.filter((other) => other !== pipe) });
      expect(differing(all, without)).toBeGreaterThan(ALIKE);
    }
  });

  test('pipes with so many shapes that they share pools look as they do baked, and so do their shadows', async () => {
    const pipes = Array.from({ length: 60 }, (_, i) => {
      const [x, y] = [0.6 * (i % 10) - 3, 0.3 + 0.5 * Math.floor(i / 10)];
      // prettier-ignore
      const path = [[x, y, -1], [x, y, 0], [x + 0.4, y, 0]];
      return { name: `${i}`, path, diameter: 0.2, sides: 3 + i, supports: 'none' };
    });
    const [live, baked] = [
      await take({ pipes, effect: 'shadows', tier: 'medium' }),
      await take({ pipes, effect: 'shadows', baked: true }),
    ];
    expect(live.triangles).toBeGreaterThan(baked.triangles);
    expect(differing(live, baked)).toBeLessThan(2 * ALIKE);
  });

  test('a handwheel blurs while it turns, as Babylon blurs it from its last matrix', async () => {
    // prettier-ignore
    const pipes = [{ name: 'main', path: [[-2, 1, 0], [2, 1, 0]], diameter: 0.4, supports: 'none', valveEvery: 4, valveType: 'gate' }];
    const wheel = (effect) => take({ pipes, effect, from: [0, 3, 0.4], to: [0, 2, 0] });
    const [still, turning] = [await wheel('blur of a still wheel'), await wheel('blur of a turning wheel')];
    expect(differing(turning, still)).toBeGreaterThan(2 * ALIKE);
    expect(differing(turning, await wheel('blur of a wheel from the geometry buffer'))).toBeLessThan(ALIKE);
    expect(differing(still, await wheel('blur of a wheel that has stopped'))).toBe(0);
  });

  test('a search shows', async () => {
    const pipes = [{ name: 'routed', start: [-2, 1, 0], end: [2, 2, -1] }];
    expect(differing(await take({ pipes, search: true }), await take({ pipes }))).toBeGreaterThan(3 * ALIKE);
  });

  test.each([
    'shadows',
    'shadows of a lamp',
    'clipped cascades',
    'depth',
    'geometry buffer',
    'prepass',
    'highlight',
    'fog',
    'water',
    'blur of a moving camera',
    'blur of a moving parent',
    'blur from the geometry buffer',
  ])('with %s, a live pipe is drawn as Babylon draws the same triangles in a plain mesh', async (effect) => {
    const live = await take({ effect, tier: 'medium' });
    expect(differing(live, await take({ effect, baked: true }))).toBeLessThan(2 * ALIKE);
    expect(differing(live, await take({ effect, pipes: [] }))).toBeGreaterThan(10 * ALIKE);
  });

  test.each([
    ['shadows', { from: [0.5, 0.5, -0.9], to: [0.5, 0, -1.4] }],
    ['shadows of a lamp', { from: [-1.5, 0.5, -0.9], to: [-1.5, 0, -1.3] }],
    ['water', { from: [0, 1.5, 4], to: [0, -1.6, 0], pipes: [OVERHEAD] }],
    ['mirror', { from: [0, 1.5, -1], to: [0, 1.5, -2] }],
    ['split screen', { from: [0, 1.5, 9], to: [0, 1.5, 20] }],
  ])('a pipe that the camera does not see still shows in %s', async (effect, framing) => {
    const away = await take(framing);
    expect(away.triangles).toBe((await take({ ...framing, pipes: [] })).triangles);
    const culled = await take({ ...framing, effect });
    expect(differing(culled, await take({ ...framing, effect, culling: false }))).toBe(0);
    expect(differing(culled, await take({ ...framing, effect, pipes: [] }))).toBeGreaterThan(5 * ALIKE);
  });

  test('culling spares most triangles in a row of pipes, and changes no pixel', async () => {
    const moved = (by) => ELBOWS.path.map(([x, y, z]) => [x + by, y, z]);
    const pipes = [0, -5, 5, -15, 15, -20, 20, -25, 25].map((by) => ({ ...ELBOWS, name: `${by}`, path: moved(by) }));
    const [culled, whole] = [await take({ pipes }), await take({ pipes, culling: false })];
    expect(differing(culled, whole)).toBe(0);
    expect(culled.triangles).toBeLessThan(whole.triangles / 2);
  });

  // A page cannot make WebGPU lose its device and give another.
  if (engine === 'webgl2')
    test('pipes look the same after the context is lost', async () => {
      const before = await take({ pipes: EVERY_KIND });
      await opened.page.evaluate(() => window.loseContext());
      expect(differing(before, await take({ pipes: EVERY_KIND }))).toBe(0);
    });
});
