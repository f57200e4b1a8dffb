import { detailOf, isShown, LOD_COUNT } from '../../src/bake/detail.js';
import { showsAt } from '../../src/view/piece-shapes.js';
import { dressed, runAt } from './fixtures.js';

test('the last level of detail drops a weld, but keeps a conduit’s rings of light', () => {
  const last = LOD_COUNT - 1;
  const [welds, rings] = ['steel', 'conduit'].map((style) =>
    dressed({ style, path: runAt(), flangeEvery: 1 }).dressing.pieces.filter(({ part }) => part === 'weld'),
  );
  const answers = (pieces) =>
    new Set(pieces.flatMap((piece) => [isShown(piece, detailOf(5, last)), showsAt(piece, last)]));
  expect([answers(welds), answers(rings)]).toEqual([new Set([false]), new Set([true])]);
});
