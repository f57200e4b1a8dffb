import fc from 'fast-check';
import { chartUvs } from '../../src/look/charts.js';
import { hexBytes } from '../../src/look/color.js';
import { UNITS_PER_METRE } from '../../src/look/patterns.js';
import { heightOf, SHEET_WIDTH, SheetLayout } from '../../src/look/sheet-layout.js';
import { GUTTER, partFit, stripOf } from '../../src/look/tile-fit.js';
import { buildTrimSheet, GLOW_PERIOD } from '../../src/look/trim-sheet.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { BOLT_CIRCLES } from '../../src/parts/fitting-shapes.js';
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

test.each(['flange-pair', 'collar'])('the bolts of a painted %s are bare steel in its textures', (name) => {
  const paint = finish('paint', 0, '#c00000');
  const pieces = [part(name, paint, [0, 0, 0], [0.2, 0.2, 0.03]), part('bolts-8', finish('galvanized'))];
  const { materials, placements } = buildTrimSheet([pieces], assets);
  const { baseColor, orm } = materials[0].paint();
  const [bolt, between] = [Math.PI / 8, Math.PI / 4].map((angle) => {
    const positions = [Math.cos(angle), Math.sin(angle), 0].map((value) => value * BOLT_CIRCLES[8].circle);
    const [u, v] = chartUvs({ positions, normals: [0, 0, 1], uvs: [0, 0] }, 'bolts-8');
    const uv = mapped(placements[0][0], u, v);
    return { green: texelAt(baseColor, uv)[1], metalness: texelAt(orm, uv)[2] };
  });
  expect(Math.min(bolt.green, bolt.metalness)).toBeGreaterThan(120);
  expect(Math.max(between.green, between.metalness)).toBeLessThan(20);
});

test('16 looks take 3 materials however many pipes have them, and more looks add sheets', () => {
  const names = (pipes) => buildTrimSheet(pipes, assets).materials.map(({ name }) => name);
  const many = Array.from({ length: 400 }, (_, i) => busyLook(i % 16));
  expect(names(many)).toEqual(['pipe-surfaces', 'pipe-glow', 'pipe-decals']);
  expect(names(busyLooks(17))).toContain('pipe-surfaces-2');
  expect(names([[tube(finish('steel'))]])).toEqual(['pipe-surfaces']);
  expect(names([[]])).toEqual([]);
});

test('looks that overflow a sheet keep their detail on a second, if there is a material to spare', () => {
  const colors = Array.from({ length: 9 }, (_, i) => `#${i + 1}0c0c0`);
  const pipes = colors.map((color) => [tube(finish('pvc', 0, color), { width: 0.4, height: 0.4 }), sign(legend(''))]);
  const { materials, placements } = buildTrimSheet(pipes, assets);
  expect(materials.map(({ name }) => name)).toEqual(['pipe-surfaces', 'pipe-surfaces-2', 'pipe-decals']);
  expect(materials.map(({ layout }) => layout.detail)).toEqual([1, 1, 1]);
  const painted = materials.map((material) => material.paint().baseColor);
  placements.forEach(([run], i) => {
    const [red] = texelAt(painted[run.material], mapped(run, 0.4, 0.4));
    expect(Math.abs(red - hexBytes(colors[i])[0])).toBeLessThan(4);
  });
  const lit = buildTrimSheet([...pipes, [tube(finish('conduit'))]], assets).materials;
  expect(lit.map(({ layout }) => layout.detail)).toEqual([0.5, 1, 1]);
});

test.each([1, 5, 16, 40])('with %i looks, tiles are apart, inside their sheets, and aligned for mipmaps', (count) => {
  const layout = new SheetLayout(assets);
  for (const pieces of busyLooks(count)) {
    for (const piece of pieces) {
      layout.tileFor(piece, piece.part ? partFit(piece, undefined, assets).form : stripOf(piece, true, assets), pieces);
    }
  }
  for (const { height, detail, ...sheet } of layout.finish(4096)) {
    const tiles = sheet.tiles.map((tile) => ({ x: tile.x, y: tile.y, width: tile.form.width, height: heightOf(tile) }));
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
        const fit = partFit(part(name, finish('brass'), at, scale), undefined, assets);
        const { width, height, chart } = fit.form;
        const mesh = assets.part(name).mesh(sides);
        const uvs = chart ? chartUvs(mesh, chart) : mesh.uvs;
        let clearance = Infinity;
        for (let i = 0; i < uvs.length; i += 2) {
          const [x, y] = mapped(fit, uvs[i], uvs[i + 1]);
          clearance = Math.min(clearance, y, height - y, ...(width < SHEET_WIDTH ? [x, width - x] : []));
        }
        // A chart may be painted at half size, and its margin with it.
        expect(clearance).toBeGreaterThan(chart ? GUTTER / 4 : GUTTER / 2);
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
  expect([pvc, paint, copper].map((placement) => read(placement, 'orm')[2])).toEqual([0, 0, 255]);
});

test('a strip continues through its gutter, so its seam stays closed under filtering', () => {
  const { materials, placements } = buildTrimSheet([[tube(finish('steel', 0.7))]], assets);
  const { baseColor } = materials[0].paint();
  const row = (v) => Array.from({ length: 99 }, (_, i) => texelAt(baseColor, mapped(placements[0][0], i / 40, v)));
  expect(row(-0.05)).toEqual(row(0.95));
  expect(row(1.05)).toEqual(row(0.05));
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

test('pipes side by side start at different places in the pattern, and an uncut pipe keeps one placement', () => {
  const rusty = finish('steel', 0.8);
  const pipeAt = (x) => [tube(rusty, {}, [x, 0, 0]), tube(rusty, { distance: 2 }, [x, 0, 2])];
  const [first, second] = buildTrimSheet([pipeAt(0), pipeAt(0.3)], assets, { cuts: false }).placements;
  expect(first[0]).toEqual(first[1]);
  expect(first[0].u0).not.toBeCloseTo(second[0].u0);
});

test('painting twice gives the same bytes', () => {
  const [first, second] = [0, 1].map(
    () => buildTrimSheet([busyLook(30)], assets).materials[0].paint().baseColor.pixels,
  );
  expect(Buffer.from(first).equals(second)).toBe(true);
});

test.each([0.03, 0.06, 0.114, 0.3, 0.7, 1.5])('a pipe of %d m has about the usual texel density', (width) => {
  const { materials, placements } = buildTrimSheet([[tube(finish('pvc'), { width, height: width })]], assets);
  const [{ baseColor }, { uu, vv }] = [materials[0].paint(), placements[0][0]];
  expect(uu * baseColor.width).toBeCloseTo(UNITS_PER_METRE);
  const round = (vv * baseColor.height) / (Math.PI * width);
  expect(Math.abs(Math.log2(round / UNITS_PER_METRE))).toBeLessThanOrEqual(0.5);
});

test.each([512, 1000, 2048, 8192])(
  'no texture is larger than a size of %i, and pieces keep their colour',
  (textureSize) => {
    const pipes = [[tube(finish('pvc', 0, '#2080c0'))], ...busyLooks(textureSize > 4096 ? 0 : 5)];
    const { materials, placements } = buildTrimSheet(pipes, assets, { textureSize });
    const painted = materials.map((material) => material.paint());
    const sides = painted.flatMap(Object.values).flatMap(({ width, height }) => [width, height]);
    expect(Math.max(...sides)).toBeLessThanOrEqual(textureSize);
    expect(Math.max(...sides)).toBeGreaterThan(textureSize / 8);
    expect(Math.abs(texelAt(painted[0].baseColor, mapped(placements[0][0], 1, 0.5))[2] - 0xc0)).toBeLessThan(12);
  },
);

test("a plate's bolt heads stand out of the normal map, with green toward the top, and are shadowed", () => {
  const { materials, placements } = buildTrimSheet([[part('anchor-plate', finish('pvc'))]], assets);
  const [{ normal, orm }, [[placement]]] = [materials[0].paint(), placements];
  const centre = 0.52 * Math.SQRT1_2;
  const read = (picture, x, y) => {
    const point = { positions: Float32Array.of(centre + x, centre + y, 0), normals: [0, 0, 1], uvs: [0, 0] };
    return texelAt(picture, mapped(placement, ...placement.unwrap(point)));
  };
  const line = Array.from({ length: 9 }, (_, i) => 0.01 * i);
  expect(Math.max(...line.map((y) => read(normal, 0, -y)[1]))).toBeGreaterThan(180);
  expect(Math.min(...line.map((y) => read(normal, 0, y)[1]))).toBeLessThan(75);
  expect(Math.min(...line.map((x) => read(orm, -x, 0)[0]))).toBeLessThan(180);
  expect(read(orm, -0.3, -0.3)[0]).toBe(255);
});
