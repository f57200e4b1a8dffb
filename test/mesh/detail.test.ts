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
    const shown = pieces.map(tierMeshesOf(pieces, tier, [], assets)).filter((mesh, i) => mesh && pieces[i].part);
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
