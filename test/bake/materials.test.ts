import { linearColor } from '../../src/look/color.js';
import { cross, distance, dot, length, scale, subtract } from '../../src/math/vec3.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { areaVector, bakeAndRead, dressed, expectNear, runAt, triples } from './fixtures.js';

const red = dressed({ name: 'red', preset: 'fire-water' });
const room = Object.keys(BUILT_IN_PRESETS).map((preset, i) =>
  dressed({ name: preset, preset, path: runAt(2 * i + 2) }),
);

const namesOf = ({ root }) => root.listMaterials().map((material) => material.getName());
const primitiveOf = ({ root }, name) =>
  root.listMeshes()[0].listPrimitives().find((primitive) => primitive.getMaterial().getName() === name); // prettier-ignore

/** Each triangle's first vertex, its area, its area in UVs, and the directions of U and V on it. */
function measured(primitive) {
  const [points, uvs] = [triples(primitive.getAttribute('POSITION').getArray()), primitive.getAttribute('TEXCOORD_0')];
  return triples(primitive.getIndices().getArray()).map((corners) => {
    const [first, ...others] = corners;
    const [edge1, edge2] = others.map((index) => subtract(points[index], points[first]));
    const [[u1, v1], [u2, v2]] = others.map((index) => [0, 1].map((i) => uvs.getElement(index, [])[i] - uvs.getElement(first, [])[i])); // prettier-ignore
    const uvArea = u1 * v2 - u2 * v1;
    const alongU = scale(subtract(scale(edge1, v2), scale(edge2, v1)), 1 / uvArea);
    const alongV = scale(subtract(scale(edge2, u1), scale(edge1, u2)), 1 / uvArea);
    return { first, area: length(areaVector(corners.map((index) => points[index]))), alongU, alongV };
  });
}

const shareOfArea = (triangles, passes) =>
  triangles.filter(passes).reduce((sum, { area }) => sum + area, 0) /
  triangles.reduce((sum, { area }) => sum + area, 0);

test('surfaces have a normal map and occlusion', async () => {
  const primitive = primitiveOf(await bakeAndRead([red]), 'pipe-surfaces');
  const material = primitive.getMaterial();
  expect(material.getOcclusionTexture()).toBe(material.getMetallicRoughnessTexture());
  expect(material.getNormalTexture().getSize()).toEqual(material.getBaseColorTexture().getSize());
});

test.each([
  ['pipe-surfaces', {}, 0.999],
  ['pipe-glow', {}, 0.999],
  ['pipe-surfaces', { detail: 'high' }, 0.998],
  ['pipe-metal', { materialSlots: true }, 0.998],
])('the tangents of %s follow its UVs in every preset, with %j', async (name, options, share) => {
  const primitive = primitiveOf(await bakeAndRead(room, { textureSize: 512, ...options }), name);
  const follows = ({ first, alongU, alongV }) => {
    const [x, y, z, sign] = primitive.getAttribute('TANGENT').getElement(first, []);
    const bitangent = scale(cross(primitive.getAttribute('NORMAL').getElement(first, []), [x, y, z]), sign);
    return dot([x, y, z], alongU) > 0 && dot(bitangent, alongV) < 0;
  };
  expect(shareOfArea(measured(primitive), follows)).toBeGreaterThan(share);
});

test('every preset together takes a few slots, which keep their colours in the vertices', async () => {
  const baked = await bakeAndRead([red, ...room], { materialSlots: true });
  expect(namesOf(baked).sort()).toEqual(
    ['glow-19e3ff', 'pipe-cladding', 'pipe-decals', 'pipe-metal', 'pipe-paint', 'pipe-plastic'], // prettier-ignore
  );
  expectNear(primitiveOf(baked, 'pipe-paint').getAttribute('COLOR_0').getElement(0, []), linearColor('#b3231f'));
});

test("a slot's UVs are in metres, and stay as they are when other pipes are added", async () => {
  const options = { materialSlots: true, meshPerPipe: true };
  const [alone, among] = [await bakeAndRead([red], options), await bakeAndRead([...room.slice(0, 3), red], options)];
  const uvsOf = ({ nodes }) =>
    nodes.find(({ name }) => name === 'red').primitives.find(({ material }) => material.getName() === 'pipe-paint').uvs;
  expect(uvsOf(among)).toEqual(uvsOf(alone));
  const isInMetres = ({ alongU, alongV }) => distance([length(alongU), length(alongV), 0], [1, 1, 0]) < 0.4;
  expect(shareOfArea(measured(primitiveOf(alone, 'pipe-paint')), isInMetres)).toBeGreaterThan(0.9);
});

test('a bake with no textures has a plain material for each finish', async () => {
  const baked = await bakeAndRead([red], { textures: false });
  expect(baked.root.listTextures()).toEqual([]);
  expectNear(primitiveOf(baked, 'paint-b3231f').getMaterial().getBaseColorFactor(), linearColor('#b3231f'));
  expect(primitiveOf(baked, 'brass').getMaterial().getMetallicFactor()).toBe(1);
  expect((await bakeAndRead([red], { textures: false, materialSlots: true })).root.listTextures()).toEqual([]);
});

test('a smaller texture size gives smaller textures on the same triangles', async () => {
  const [full, small] = [await bakeAndRead([red]), await bakeAndRead([red], { textureSize: 1024 })];
  const sizesOf = ({ root }) => root.listTextures().flatMap((texture) => texture.getSize());
  expect(sizesOf(small)).toEqual(sizesOf(full).map((side) => side / 4));
  expect(small.triangles).toBe(full.triangles);
});
