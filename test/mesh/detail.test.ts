import { detailOf, isShown, LOD_COUNT } from '../../src/mesh/detail.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { showsAt } from '../../src/view/instance-meshes.js';
import { dressed, runAt } from '../bake/fixtures.js';

const assets = new AssetLibrary();

test('the last level of detail drops a weld, but keeps a conduit’s rings of light', () => {
  const last = LOD_COUNT - 1;
  const [welds, rings] = ['steel', 'conduit'].map((style) =>
    dressed({ style, path: runAt(), flangeEvery: 1 }).dressing.pieces.filter(({ part }) => part === 'weld'),
  );
  const answers = (pieces) =>
    new Set(
      pieces.flatMap((piece) => [
        isShown(piece, assets.part('weld').definition, detailOf(5, last)),
        showsAt(piece, last, assets),
      ]),
    );
  expect([answers(welds), answers(rings)]).toEqual([new Set([false]), new Set([true])]);
});
