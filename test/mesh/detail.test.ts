import { buildTrimSheet } from '../../src/look/trim-sheet.js';
import { countTriangles } from '../../src/mesh/budget.js';
import { PatchPlanner } from '../../src/mesh/patches.js';
import { detailOf, meshOfPiece, tubesOf } from '../../src/mesh/detail.js';
import { mergePieces } from '../../src/mesh/merge.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { TIERS } from '../../src/project/tiers.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { showsAt } from '../../src/view/instance-meshes.js';
import { tierMeshesOf } from '../../src/view/tier-meshes.js';
import { BARE, dressed, faultsOf, sweepsOf, trianglesOf } from '../bake/fixtures.js';
import { exhibit } from '../browser/studio/showroom.js';
import { finish, part, tube } from '../look/pieces.js';

const assets = new AssetLibrary();
const meshAt = (tier, piece, pieces) => meshOfPiece(piece, assets.part(piece.part), tubesOf(pieces), detailOf(tier));
const merged = (pieces, options) => mergePieces([pieces], assets, options).primitives;
const count = (meshes) => meshes.reduce((total, { indices }) => total + indices.length / 3, 0);

test('the coarsest detail drops a weld, but keeps a conduit’s rings of light', () => {
  const answers = ['steel', 'conduit'].map((style) => {
    const { pieces } = dressed({ style, flangeEvery: 1 }).dressing;
    const welds = pieces.filter(({ part }) => part === 'weld');
    return new Set(welds.flatMap((weld) => [meshAt('low', weld, pieces) !== null, showsAt(weld, 2, assets)]));
  });
  expect(answers).toEqual([new Set([false]), new Set([true])]);
});

describe('the low tier', () => {
  const trianglesAt = (piece, pieces: object[] = []) => (meshAt('low', piece, pieces)?.indices.length ?? 0) / 3;
  const steel = finish('steel');

  test.each([0, 1, 2])('draws a box that is thin along axis %i as two faces across that axis', (axis) => {
    const sized = (thickness) => part('box', steel, [0, 0, 0], [0, 1, 2].map((i) => (i === axis ? thickness : 0.2))); // prettier-ignore
    const mesh = meshAt('low', sized(0.01), [])!;
    expect(faultsOf(mesh)).toEqual([]);
    expect(mesh.normals.filter((_, i) => i % 3 === axis).map(Math.abs)).toEqual(new Float32Array(8).fill(1));
    expect([0.01, 0.03].map((thickness) => trianglesAt(sized(thickness)))).toEqual([4, 12]);
  });

  test('gives the sheet of each axis its own pool in the view', () => {
    const sizes = [[0.01, 0.2, 0.2], [0.2, 0.01, 0.2], [0.2, 0.2, 0.01], [0.3, 0.3, 0.005]]; // prettier-ignore
    const plates = sizes.map((size) => part('box', steel, [0, 0, 0], size));
    expect(new Set(plates.map(tierMeshesOf(plates, 'low', assets)).map((mesh) => mesh!.key)).size).toBe(3);
  });

  test('leaves out a flush band, opens one at an end, and keeps what stands proud or closes the pipe', () => {
    const ring = (name, width, z) => trianglesAt(part(name, steel, [0, 0, z], [width, width, 0.05]), [tube(steel)]);
    expect([ring('collar', 0.105, 1), ring('collar', 0.105, 2), ring('collar', 0.13, 1)]).toEqual([0, 16, 28]);
    expect([ring('cylinder', 0.105, 2), ring('cylinder', 0.095, 1)]).toEqual([28, 28]);
  });

  test('leaves out the seams of a bent jacket, which would not follow its few steps', () => {
    const { pieces, items } = dressed({ ...BARE, insulated: true }).dressing;
    const bands = pieces.filter(({ item }) => items[item]?.name === 'jacket band');
    expect(bands.length).toBeGreaterThan(5);
    expect(bands.filter((band) => meshAt('low', band, pieces))).toEqual([]);
  });

  test('gives twelve sides to a wide pipe and to a moulded socket, and eight to the pipe in that', () => {
    const sidesOf = (width) => count(merged([tube(steel, { width, height: width })], { tier: 'low' })) / 2;
    expect([0.11, 0.214].map(sidesOf)).toEqual([8, 12]);
    const collar = part('collar', steel, [0, 0, 1], [0.13, 0.13, 0.12]);
    const pipe = [tube(steel, { width: 0.11, height: 0.11 })];
    expect([collar, { ...collar, trim: 'socket' }].map((piece) => trianglesAt(piece, pipe))).toEqual([28, 44]);
  });

  test('gives a strap to a stand and not to a hanger', () => {
    const clampsOf = (supports) => {
      const { pieces, items } = exhibit({ supports }).dressing;
      const clamps = pieces.filter(({ part, item }) => part === 'clamp' && /stand|hanger/.test(items[item].name));
      return new Set(clamps.map((clamp) => trianglesAt(clamp, pieces)));
    };
    expect(['floor', 'ceiling'].map(clampsOf)).toEqual([new Set([20]), new Set([4])]);
  });
});

describe.each(Object.keys(BUILT_IN_PRESETS))('%s', (preset) => {
  const { pieces, items } = dressed({ preset, supports: 'floor', valveEvery: 4 }).dressing;

  test('is sound at every tier, and lighter at a lower one', () => {
    const [low, medium, high] = TIERS.map((tier) => merged(pieces, { tier }));
    expect([...low, ...medium, ...high].flatMap(faultsOf)).toEqual([]);
    expect(count(low)).toBeLessThan(count(medium));
    expect(count(medium)).toBeLessThan(count(high));
  });

  test('keeps every valve and support at the low tier', () => {
    const drawn = new Set(
      pieces.filter((piece) => !piece.part || meshAt('low', piece, pieces)).map(({ item }) => item),
    );
    const wanted = [...items.keys()].filter((index) =>
      /valve|stand|hanger|bracket|plug|chain|^hose/.test(items[index].name),
    );
    expect(wanted.length).toBeGreaterThan(0);
    expect(wanted.filter((index) => !drawn.has(index))).toEqual([]);
  });

  test.each(TIERS)('has the same parts in the view as in a %s bake', (tier) => {
    const shown = pieces.map(tierMeshesOf(pieces, tier, assets)).filter((mesh, i) => mesh && pieces[i].part);
    const segment = { pieces, placements: buildTrimSheet([pieces], assets).placements[0] };
    const patches = new PatchPlanner(assets).patchesOf(segment, detailOf(tier));
    expect(count(shown.map((mesh) => mesh.build()))).toBe(countTriangles(patches.filter(({ piece }) => piece.part)));
  });
});

test.each(TIERS)('at the %s tier, a pipe stays within the error that is asked for', (tier) => {
  const straight = sweepsOf(dressed({ ...BARE, diameter: 0.3, path: [[0, 0, 0], [0, 0, 2]] })); // prettier-ignore
  for (const maxError of [0.2, 2, 20]) {
    const middles = trianglesOf(merged(straight, { tier, maxError })[0]).flatMap((corners) =>
      corners.map(([x, y], i) => Math.hypot(x + corners[(i + 1) % 3][0], y + corners[(i + 1) % 3][1]) / 2),
    );
    expect(0.15 - Math.min(...middles)).toBeLessThanOrEqual(maxError / 1000);
  }
});
