import { decode } from 'fast-png';
import { bake } from '../../src/bake/bake.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { exhibit, closeUpSample } from './studio/showroom.js';
import { openStudio } from './studio/studio.js';
import { ENGINES } from './support/library-page.js';

const SIZE = { width: 384, height: 256 };
/** Pictures are compared in blocks, as the two differ in their number of sides. */
const BLOCK = 8;
/** The mean difference of a channel, out of 255, over the blocks that show a pipe. */
const AGREEMENT = 5;

let studio;

async function blocksOf(stage, framing) {
  await studio.set(stage);
  const { data, channels } = decode(await studio.shoot({ ...framing, ...SIZE }, 'image/png'));
  const columns = SIZE.width / BLOCK;
  const blocks = Array.from({ length: (columns * SIZE.height) / BLOCK }, () => [0, 0, 0]);
  for (let i = 0; i < SIZE.width * SIZE.height; i++) {
    const block = blocks[Math.floor(i / SIZE.width / BLOCK) * columns + Math.floor((i % SIZE.width) / BLOCK)];
    block.forEach((_, channel) => (block[channel] += data[i * channels + channel] / BLOCK ** 2));
  }
  return blocks;
}

const gap = (a, b) => a.reduce((sum, value, channel) => sum + Math.abs(value - b[channel]), 0) / 3;

function difference(first, second) {
  const [background] = first;
  const shown = first.flatMap((block, i) =>
    gap(block, background) > 8 || gap(second[i], background) > 8 ? gap(block, second[i]) : [],
  );
  expect(shown.length).toBeGreaterThan(40);
  return shown.reduce((sum, value) => sum + value) / shown.length;
}

const live = ({ dressing }, baked = false) => ({ pipes: [{ name: 'pipe', pieces: dressing.pieces, baked }] });

async function exported(sample) {
  const { files } = await bake({ name: 'sample', pipes: [sample] });
  return { glb: Buffer.from(files[0].bytes).toString('base64') };
}

/** The same triangles, finished as another preset's run. */
function refinished(sample, preset) {
  const isRun = (piece) => 'profile' in piece || piece.part === 'chain-link';
  const runFinish = ({ dressing }) => dressing.pieces.find(isRun).finish;
  const [own, other] = [runFinish(sample), runFinish(exhibit({ preset }))];
  const pieces = sample.dressing.pieces.map((piece) => (piece.finish === own ? { ...piece, finish: other } : piece));
  return { ...sample, dressing: { ...sample.dressing, pieces } };
}

describe.each(ENGINES)('on %s', (engine) => {
  beforeAll(async () => (studio = await openStudio(engine)));
  afterAll(() => studio.close());
  afterEach(() => expect(studio.faults).toEqual([]));

  // All presets share one shader, so a metal and a glow are enough to check its second language.
  const presets = engine === 'webgl2' ? Object.keys(BUILT_IN_PRESETS) : ['rusty-old', 'sci-fi-conduit'];

  describe.each(presets)('%s', (preset) => {
    const { sample, near } = closeUpSample({ preset });

    test('looks the same live, baked in place and as its GLB, and unlike another preset of its shape', async () => {
      const shown = await blocksOf({ ...live(sample), tier: 'medium', halo: false }, near);
      const isDark = ['rusty-old', 'hanging-cable', 'chain'].includes(preset);
      const wrong = refinished(sample, isDark ? 'plumbing' : 'rusty-old');
      const glb = await blocksOf(await exported(sample), near);
      const inPlace = await blocksOf({ ...live(sample, true), halo: false }, near);
      expect(difference(shown, glb)).toBeLessThan(AGREEMENT);
      expect(difference(inPlace, glb)).toBeLessThan(AGREEMENT);
      expect(difference(shown, await blocksOf(await exported(wrong), near))).toBeGreaterThan(2 * AGREEMENT);
    });
  });

  describe('the glow', () => {
    const framing = { from: [0, 1, 3], to: [0, 1, 0] };
    const conduit = (flowSpeed, color = '#19e3ff') =>
    exhibit({ style: 'conduit', flowSpeed, color, flangeEvery: 0, supports: 'none', diameter: 0.2 }, [[-4, 1, 0], [4, 1, 0]]); // prettier-ignore
    const columns = SIZE.width / BLOCK;
    /** The shell's plates have highlights of their own, which a picture of it `unlit` takes away. */
    const brightestColumn = (blocks, unlit) => {
      const sums = Array.from({ length: columns }, () => 0);
      blocks.forEach(([, green], i) => (sums[i % columns] += green - unlit[i][1]));
      return sums.indexOf(Math.max(...sums));
    };

    test.each([false, true])('runs at its speed, either way (baked: %s)', async (baked) => {
      const unlit = await blocksOf(live(conduit(0, '#000000'), baked), framing);
      const at = async (speed) =>
        brightestColumn(await blocksOf({ ...live(conduit(speed), baked), time: 0.2 }, framing), unlit);
      const [back, still, forward] = [await at(-2), await at(0), await at(2)];
      const columnsAMetre = SIZE.height / BLOCK / (2 * 3 * Math.tan(0.3));
      expect(Math.abs(forward - still - 0.4 * columnsAMetre)).toBeLessThan(2);
      expect(Math.abs(still - back - 0.4 * columnsAMetre)).toBeLessThan(2);
    });

    test('is hidden by a wall, unless the view is see-through', async () => {
      const wall = [{ positions: [-9, -9, 1, 9, -9, 1, 0, 9, 1], indices: [0, 1, 2] }];
      const bare = await blocksOf({ level: wall }, framing);
      const mostChange = async (stage) =>
        Math.max(...(await blocksOf({ ...stage, level: wall }, framing)).map((block, i) => gap(block, bare[i])));
      expect(await mostChange(live(conduit(1)))).toBeLessThan(1);
      expect(await mostChange({ ...live(conduit(1)), seeThrough: true })).toBeGreaterThan(50);
    });
  });

  test.each([false, true])(
    'a left-handed scene reads the same, with the arrow still along the flow (baked: %s)',
    async (baked) => {
      const settings = {
        labelEvery: 2,
        labelStyle: 'plate',
        label: 'FJL 7',
        flangeEvery: 0,
        supports: 'none',
        wear: 0,
      };
      const labelled = (from, to) => exhibit(settings, [[from, 1, 0], [to, 1, 0]]); // prettier-ignore
      const plateOf = ({ dressing }) => dressing.items.find(({ name }) => name === 'label plate').point;
      const picture = (sample, leftHanded) => {
        const [x, y] = plateOf(sample);
        return blocksOf({ ...live(sample, baked), leftHanded }, { from: [x, y, 0.45], to: [x, y, 0] });
      };
      // Seen from +Z, a left-handed scene has +X on the left.
      const rightward = await picture(labelled(-1, 1), false);
      expect(difference(rightward, await picture(labelled(1, -1), true))).toBeLessThan(AGREEMENT);
      expect(difference(rightward, await picture(labelled(-1, 1), true))).toBeGreaterThan(2 * AGREEMENT);
    },
  );

  test('in a scene with no environment or tone mapping, metals still shine as their bake does', async () => {
    const { sample, near } = closeUpSample({ preset: 'steam-line' });
    const shown = await blocksOf({ ...live(sample), plain: true }, near);
    expect(difference(shown, await blocksOf({ ...live(sample, true), plain: true }, near))).toBeLessThan(AGREEMENT);
    expect(shown.filter(([red]) => red > 110).length).toBeGreaterThan(40);
  });
});
