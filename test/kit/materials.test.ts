import { decode, encode } from 'fast-png';
import { bake } from '../../src/bake/bake.js';
import { textureSetOf } from '../../src/kit/texture-sets.js';
import { kitSurfaceName } from '../../src/parts/kit-parts.js';
import { dressed, sweepsOf, withPieces } from '../bake/fixtures.js';
import { kitFrom, recognise } from './fixtures.js';
import { FLANGED, kitObj, modelKit } from './generated-kit.js';

const png = (...bytes) => encode({ width: 1, height: 1, data: Uint8Array.from(bytes), channels: bytes.length });
const [straight] = modelKit(FLANGED);
/** A straight with one material, whose every corner has the same UV and the same normal. */
const OBJ = `mtllib a.mtl\nusemtl Iron\nvt 0.25 0.5\nvn 0 0 1\n${kitObj([straight]).replace(/^f .*/gm, (face) => face.replace(/\d+/g, '$&/1/1'))}`;

test.each([
  [['Metal032_1K_Color.jpg', 'Metal032_1K_NormalDX.jpg', 'Metal032_1K_NormalGL.jpg', 'Metal032_1K_Metalness.jpg', 'Metal032_1K_Displacement.jpg'], { color: 0, normal: 2, metalness: 3 }],
  [['rough_metal_ao_1k.png', 'rough_metal_diff_1k.png', 'rough_metal_nor_dx_1k.png', 'rough_metal_rough_1k.png'], { occlusion: 0, color: 1, normalDx: 2, roughness: 3 }],
  [['T_Pipe_BaseColor.png', 'T_Pipe_OcclusionRoughnessMetallic.png', 'T_Pipe_Roughness.png'], { color: 0, orm: 1 }],
  [['IMG 2041.jpg'], { color: 0 }],
])('maps are told apart by their names: %j', (files, expected) => {
  expect(textureSetOf(files)).toEqual(Object.fromEntries(Object.entries(expected).map(([map, i]) => [map, files[i]])));
}); // prettier-ignore

test('two sets of textures are refused, as either could be meant', () =>
  expect(recognise({ 'a_color.png': png(1), 'b_color.png': png(2) })).rejects.toThrow('one PNG or JPEG'));

test('separate maps are packed only if there is metal, and a DirectX normal map is flipped', async () => {
  const files = { 'a_color.png': png(9), 'a_rough.png': png(60), 'a_normal_dx.png': png(128, 55, 255) };
  const { pbr } = (await kitFrom(files)).tiling.material;
  expect([pbr.metallicRoughness.bytes, pbr.metallic, pbr.roughness]).toEqual([png(60), 0, 1]);
  expect([...decode(pbr.normal.bytes).data]).toEqual([128, 200, 255]);
  const metal = (await kitFrom({ ...files, 'a_metal.png': png(220) })).tiling.material.pbr;
  expect([...decode(metal.metallicRoughness.bytes).data, metal.metallic]).toEqual([255, 60, 220, 1]);
});

test("an OBJ bake unpacks a kit's roughness and metalness, and says when it cannot", async () => {
  const kit = await kitFrom({ 'a_color.png': png(9), 'a_rough.png': png(60), 'a_metal.png': png(220) });
  const built = dressed();
  const finish = { surface: kitSurfaceName('iron'), color: '#ffffff', wear: 0 };
  const pipes = [withPieces(built, [{ ...sweepsOf(built)[0], finish }])];
  async function bakedWith(pbr) {
    const material = { ...kit.tiling.material, pbr: { ...kit.tiling.material.pbr, ...pbr } };
    const kits = new Map([['iron', { ...kit, tiling: { size: 1, material } }]]);
    const { files, notes } = await bake({ name: 'a', pipes, kits, options: { format: 'obj' } });
    const bytesOf = (file) => files.find(({ name }) => name === file).bytes;
    const maps = [...new TextDecoder().decode(bytesOf('a.mtl')).matchAll(/^map_(P.) (.*)/gm)];
    return [Object.fromEntries(maps.map(([, map, file]) => [map, decode(bytesOf(file)).data[0]])), notes];
  }
  expect(await bakedWith({})).toEqual([{ Pr: 60, Pm: 220 }, []]);
  expect(await bakedWith({ roughness: 0.5, metallic: 0 })).toEqual([{ Pr: 30 }, []]);
  const damaged = { bytes: png(1).subarray(0, 20), mimeType: 'image/png' };
  expect(await bakedWith({ metallicRoughness: damaged })).toEqual([{}, [expect.stringContaining('cannot be read')]]);
});

test('an OBJ gives its own normals, and the PBR values and maps of its MTL', async () => {
  const mtl = 'newmtl Iron\nPr 0.3\nPm 1\nmap_Kd C:\\art\\c.png\nmap_Bump -bm 1.0 n.png\n';
  const kit = await kitFrom({ 'a.obj': OBJ, 'a.mtl': mtl, 'textures/c.png': png(1), 'n.png': png(2) });
  const [{ materials, tiers }] = kit.parts;
  expect(materials).toMatchObject([
    { name: 'Iron', image: { bytes: png(1) }, pbr: { roughness: 0.3, metallic: 1, normal: { bytes: png(2) } } },
  ]);
  expect(tiers[0][0].normals.filter((z, i) => i % 3 === 2 && Math.abs(z) < 0.999)).toHaveLength(0);
});

test('textures that the model does not link to are found by the name of its material', async () => {
  const kit = await kitFrom({ 'a.obj': OBJ, 'maps/iron_albedo.png': png(200, 0, 0), 'maps/wood_albedo.png': png(5) });
  expect([kit.parts[0].materials[0].image.bytes, kit.color]).toEqual([png(200, 0, 0), '#c80000']);
  expect([...kit.parts[0].tiers[0][0].uvs.subarray(0, 2)]).toEqual([0.25, 0.5]);
  expect(kit.sideFiles).toContain('maps/iron_albedo.png');
});
