import fc from 'fast-check';
import { hexBytes } from '../../src/look/color.js';
import { GUTTER, layOut, SHEET_WIDTH } from '../../src/look/sheet-layout.js';
import { buildTrimSheet, finishName, GLOW_PERIOD } from '../../src/look/trim-sheet.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { finish, legend, part, sign, tube } from './pieces.js';

const assets = new AssetLibrary();

const mapped = ({ uu, uv, u0, vu, vv, v0 }, u, v) => [uu * u + uv * v + u0, vu * u + vv * v + v0];

function texelAt({ width, height, pixels }, [u, v]) {
  const at = (Math.floor(v * height) * width + Math.floor((u - Math.floor(u)) * width)) * 4;
  return [...pixels.subarray(at, at + 3)];
}

/** A look with more finishes and pictures than any that dressing makes, all its own. */
function busyLook(index) {
  const [wear, color] = [index / 100, `#${(0x102030 + index * 0x030507).toString(16)}`];
  const size = [0.05, 0.3, 1][index % 3];
  return [
    tube(finish('paint', wear, color), { width: size, height: size }),
    tube(finish('rubber', wear, color), { profile: 'cable', width: 0.01, height: 0.01 }),
    tube(finish('conduit', wear, color), { width: 0.02, height: 0.02 }),
    ...['steel', 'galvanized', 'brass', 'paint', 'rubber', 'pvc', 'glow'].map((surface) =>
      part('box', finish(surface, wear, color)),
    ),
    ...[
      legend(`LINE ${index}`),
      legend(`LINE ${index}`, 'water', 'left'),
      legend(''),
      { kind: 'dial' },
      { kind: 'hazard' },
    ].map(sign),
  ];
}
const busyLooks = (count) => Array.from({ length: count }, (_, i) => busyLook(i));

test('16 looks take 3 materials however many pipes have them, and more looks add sheets', () => {
  const names = (pipes) => buildTrimSheet(pipes, assets).materials.map(({ name }) => name);
  const many = Array.from({ length: 400 }, (_, i) => busyLook(i % 16));
  expect(names(many)).toEqual(['pipe-surfaces', 'pipe-glow', 'pipe-decals']);
  expect(names(busyLooks(17))).toContain('pipe-surfaces-2');
  expect(names([[tube(finish('steel'))]])).toEqual(['pipe-surfaces']);
  expect(names([[]])).toEqual([]);
});

test.each([1, 5, 16, 40])('with %i looks, tiles are apart, inside their sheets, and aligned for mipmaps', (count) => {
  for (const { tiles, height, detail } of layOut(busyLooks(count), assets).sheets) {
    expect(height * detail).toBeLessThanOrEqual(4096);
    tiles.forEach((a, i) => {
      expect([a.x, a.y, a.width, a.height].every((units) => units % (2 * GUTTER) === 0)).toBe(true);
      expect(a.x + a.width <= SHEET_WIDTH && a.y + a.height <= height).toBe(true);
      const overlaps = (b) =>
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      expect(tiles.slice(i + 1).some(overlaps)).toBe(false);
    });
  }
});

test('a part of any size stays inside its cell, clear of the gutter', () => {
  const metres = fc.double({ min: 0.001, max: 50, noNaN: true });
  const triple = fc.tuple(metres, metres, metres);
  fc.assert(
    fc.property(
      fc.constantFrom(...assets.parts.keys()),
      triple,
      triple,
      fc.constantFrom(8, 64),
      (name, at, scale, sides) => {
        const pipes = [[tube(finish('steel')), part(name, finish('brass'), at, scale)]];
        const [placement, tile] = [buildTrimSheet(pipes, assets).placements[0][1], layOut(pipes, assets).tiles[0][1]];
        const { uvs } = assets.part(name).mesh(sides);
        let clearance = Infinity;
        for (let i = 0; i < uvs.length; i += 2) {
          const [u, v] = mapped(placement, uvs[i], uvs[i + 1]);
          const [x, y] = [u * SHEET_WIDTH - tile.x, v * tile.sheet.height - tile.y];
          clearance = Math.min(clearance, x, y, tile.width - x, tile.height - y);
        }
        expect(clearance).toBeGreaterThan(GUTTER / 2);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('each piece finds its own colour and metalness', () => {
  const pipes = [
    [tube(finish('pvc', 0, '#2080c0')), part('box', finish('copper'))],
    [tube(finish('paint', 0, '#c02020')), sign(legend('', 'gas'))],
  ];
  const { materials, placements } = buildTrimSheet(pipes, assets);
  const painted = materials.map((material) => material.paint());
  const read = (placement, texture) => texelAt(painted[placement.material][texture], mapped(placement, 0.4, 0.4));
  const [[pvc, copper], [paint, label]] = placements;
  const expectColor = (placement, hex) =>
    read(placement, 'baseColor').forEach((byte, i) => expect(Math.abs(byte - hexBytes(hex)[i])).toBeLessThan(12));
  expectColor(pvc, '#2080c0');
  expectColor(paint, '#c02020');
  expectColor(label, '#f6c700');
  expect([pvc, paint, label, copper].map((placement) => read(placement, 'orm')[2])).toEqual([0, 0, 0, 255]);
});

test('a strip continues through its gutter, so its seam stays closed under filtering', () => {
  const { materials, placements } = buildTrimSheet([[tube(finish('steel', 0.7))]], assets);
  const { baseColor } = materials[0].paint();
  const row = (v) => Array.from({ length: 99 }, (_, i) => texelAt(baseColor, mapped(placements[0][0], i / 40, v)));
  expect(row(-0.1)).toEqual(row(0.9));
  expect(row(1.1)).toEqual(row(0.1));
});

test('on the glow sheet, U is the distance along the run', () => {
  const band = { ...part('collar', finish('glow', 0, '#00ff00')), distance: 7 };
  const { materials, placements } = buildTrimSheet(
    [[tube(finish('conduit', 0, '#00ff00'), {}, [3, 2, 1]), band]],
    assets,
  );
  const [run, collar] = placements[0];
  expect(mapped(run, 7, 0)[0]).toBeCloseTo(7 / GLOW_PERIOD);
  expect(mapped(collar, 0, 0)[0]).toBeCloseTo(7 / GLOW_PERIOD);
  const greenAt = (metres, around) => texelAt(materials[0].paint().emissive, mapped(run, metres, around))[1];
  expect(greenAt(0, 1 / 8)).toBe(255);
  expect(greenAt(GLOW_PERIOD / 2, 1 / 8)).toBeLessThan(150);
  expect(greenAt(0, 1 / 4)).toBe(0);
});

test('pipes side by side start at different places in the pattern, and one pipe keeps one placement', () => {
  const rusty = finish('steel', 0.8);
  const pipeAt = (x) => [tube(rusty, {}, [x, 0, 0]), tube(rusty, { distance: 2 }, [x, 0, 2])];
  const [first, second] = buildTrimSheet([pipeAt(0), pipeAt(0.3)], assets).placements;
  expect(first[0]).toEqual(first[1]);
  expect(first[0].u0).not.toBeCloseTo(second[0].u0);
});

test('painting twice gives the same bytes', () => {
  const [first, second] = [0, 1].map(
    () => buildTrimSheet([busyLook(30)], assets).materials[0].paint().baseColor.pixels,
  );
  expect(Buffer.from(first).equals(second)).toBe(true);
});

test('a finish is named by what shows of it', () => {
  expect(finishName(tube(finish('paint', 0.15, '#B3231F')), assets)).toBe('paint-b3231f-wear15');
  expect(finishName(tube(finish('copper')), assets)).toBe('copper');
});
