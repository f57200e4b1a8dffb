import { decode } from 'fast-png';
import { bakedDressing, bakeInPlace } from '../../src/bake/in-place.js';
import { placement } from '../../src/math/matrix.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { BUILT_IN_SURFACES } from '../../src/parts/surfaces.js';
import { bakedPipeSchema } from '../../src/project/baked-pipe.js';
import { bakeAndRead, dressed, withPieces } from '../bake/fixtures.js';

const pennant = {
  positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0),
  normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1),
  uvs: Float32Array.of(0, 0, 1, 0, 0, 1),
  indices: Uint32Array.of(0, 1, 2),
};
const assets = new AssetLibrary({
  parts: { pennant: { model: () => pennant } },
  surfaces: { jade: { ...BUILT_IN_SURFACES.pvc, color: '#00c000' } },
});
const finish = { surface: 'jade', color: '#ffffff', wear: 0, flowSpeed: 0 };
const built = withPieces(dressed(), [{ part: 'pennant', matrix: placement([2, 0, 0]), finish, distance: 0 }]);

test('a part and a surface that were added to a library reach the bake', async () => {
  const [{ points, primitives }] = (await bakeAndRead([built], {}, { assets })).nodes;
  expect(points).toEqual([[2, 0, 0], [3, 0, 0], [2, 1, 0]]); // prettier-ignore
  const [red, green] = decode(primitives[0].material.getBaseColorTexture().getImage()).data;
  expect([red < 10, green > 170]).toEqual([true, true]);
});

test('they can be baked in place, and another library does not know them', () => {
  const pipe = { ...built.pipe, baked: bakedPipeSchema.parse(bakeInPlace(built)) };
  expect(bakedDressing(pipe, assets).pieces).toMatchObject([{ part: 'pennant', finish }]);
  expect(() => bakedDressing(pipe, new AssetLibrary())).toThrow('the part "pennant"');
});

test('a built-in name cannot be given a new meaning', () => {
  expect(() => new AssetLibrary({ parts: { nut: { model: () => pennant } } })).toThrow('"nut" is built in');
});
