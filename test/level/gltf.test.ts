import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { isMirrored } from '../../src/math/matrix.js';
import { cross, subtract } from '../../src/math/vec3.js';
import { readLevel } from '../../src/node/load-project.js';
import { compressedTriangle } from './compressed.js';
import { bytesOf, Gltf, measure, near, read, sourceOf, TRIANGLE, triangleGltf, trianglesOf } from './fixtures.js';

const UNIT = { triangles: 1, min: [0, 0, 0], max: [1, 1, 0], area: 0.5 };
const measureGlb = (gltf) => measure({ 'a.glb': gltf.glb() });

test('reads a GLB, embedded data and a side file alike', async () => {
  const gltf = triangleGltf();
  expect(await measureGlb(gltf)).toEqual(UNIT);
  expect(await measure({ 'a.gltf': `\uFEFF${gltf.text()}` })).toEqual(UNIT);
  expect(
    await measure({ '../up/a.gltf': gltf.text('./data/my%20mesh.bin'), '../up/data/my mesh.bin': gltf.bin }),
  ).toEqual(UNIT);
});

test('places nodes by their parents, in double precision, and shares their geometry', async () => {
  const gltf = new Gltf();
  const mesh = gltf.mesh();
  const parent = gltf.node({ translation: [500000.001, 0, 0], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] });
  gltf.node({ mesh, scale: [2, 2, 2] }, parent);
  gltf.node({ mesh, scale: [-1, 1, 1] }, parent);
  const { meshes } = await read({ 'a.glb': gltf.glb() });
  expect(meshes[0].geometry).toBe(meshes[1].geometry);
  expect(meshes.map(({ matrix }) => isMirrored(matrix))).toEqual([false, true]);
  expect(await measureGlb(gltf)).toMatchObject({ min: near([499998.001, -1, 0], 6), max: near([500000.001, 2, 0], 6) });
});

test('reads a hierarchy 20,000 deep', async () => {
  const gltf = new Gltf();
  let parent;
  for (let i = 0; i < 20_000; i++) parent = gltf.node({ translation: [1, 0, 0] }, parent);
  gltf.node({ mesh: gltf.mesh() }, parent);
  expect((await measureGlb(gltf)).min).toEqual([20_000, 0, 0]);
});

test.each([
  ['strip', 5, [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0]],
  ['fan', 6, [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, -1, 1, 0]],
])('turns a %s into triangles that all face one way', async (_, mode, positions) => {
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(positions, { mode }) });
  gltf.node({ mesh: gltf.mesh(TRIANGLE, { mode: 1 }) });
  const { meshes } = await read({ 'a.glb': gltf.glb() });
  expect(meshes).toHaveLength(1);
  expect(trianglesOf(meshes[0].geometry).map(([a, b, c]) => cross(subtract(b, a), subtract(c, a))[2])).toEqual([
    1, 1, 1,
  ]);
});

test('reads quantized and sparse positions', async () => {
  const gltf = new Gltf();
  const sparse = {
    count: 1,
    indices: { bufferView: gltf.view(Uint16Array.of(2)), componentType: 5123 },
    values: { bufferView: gltf.view(Int16Array.of(0, 32767, 0)) },
  };
  gltf.node({
    mesh: gltf.mesh(gltf.accessor(Int16Array.of(0, 0, 0, 32767, 0, 0, 0, 0, 0), 3, { normalized: true, sparse })),
  });
  expect(await measureGlb(gltf)).toEqual(UNIT);
});

test('makes a mesh of each GPU instance', async () => {
  const gltf = new Gltf();
  const attributes = { TRANSLATION: gltf.accessor([0, 0, 0, 5, 0, 0], 3), SCALE: gltf.accessor([1, 1, 1, 2, 2, 2], 3) };
  gltf.node({
    name: 'Post',
    mesh: gltf.mesh(),
    translation: [0, 0, 1],
    extensions: { EXT_mesh_gpu_instancing: { attributes } },
  });
  expect((await read({ 'a.glb': gltf.glb() })).meshes.map(({ name }) => name)).toEqual(['Post #1', 'Post #2']);
  expect(await measureGlb(gltf)).toEqual({ triangles: 2, min: [0, 0, 1], max: [7, 2, 1], area: 2.5 });
});

test('places a skinned mesh by its joint, not by its node', async () => {
  const gltf = triangleGltf({ skin: 0, translation: [100, 0, 0] });
  const inverseBindMatrices = gltf.accessor([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1], 16);
  gltf.json.skins = [{ joints: [gltf.node({ translation: [0, 4, 0] })], inverseBindMatrices }];
  expect((await measureGlb(gltf)).min).toEqual([0, 3, 0]);
});

test.each([KHRDracoMeshCompression, EXTMeshoptCompression])('decodes compression %#', async (extension) => {
  const bytes = await compressedTriangle(extension);
  expect(Buffer.from(bytes).includes(extension.EXTENSION_NAME)).toBe(true);
  expect(await measure({ 'a.glb': bytes })).toEqual({ ...UNIT, max: near(UNIT.max), area: expect.closeTo(0.5) });
});

test('gives base colours, pictures and transformed UVs, and only warns of a missing picture', async () => {
  const gltf = new Gltf();
  const attributes = { TEXCOORD_0: gltf.accessor([0, 0, 1, 0, 0, 1], 2) };
  for (const material of [0, 1]) gltf.node({ mesh: gltf.mesh(TRIANGLE, { material, attributes }) });
  const extensions = { KHR_texture_transform: { scale: [2, 2], offset: [0.5, 0] } };
  Object.assign(gltf.json, {
    images: [{ bufferView: gltf.view(bytesOf('webp')), mimeType: 'image/webp' }, { uri: 'gone.png' }],
    textures: [{ extensions: { EXT_texture_webp: { source: 0 } } }, { source: 1 }],
    materials: [
      {
        alphaMode: 'MASK',
        pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], baseColorTexture: { index: 0, extensions } },
      },
      { pbrMetallicRoughness: { baseColorTexture: { index: 1 } } },
    ],
  });
  const { meshes, warnings } = await read({ 'a.glb': gltf.glb() }, { materials: true });
  const image = { bytes: bytesOf('webp'), mimeType: 'image/webp' };
  expect(meshes[0].geometry.surfaces).toEqual([
    { start: 0, count: 3, material: { color: [1, 0, 0, 1], alphaMode: 'mask', image } },
  ]);
  expect([...meshes[0].geometry.uvs]).toEqual([0.5, 0, 2.5, 0, 0.5, 2]);
  expect(meshes[1].geometry.uvs).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining('"gone.png" is not in its folder')]);
});

test.each([
  'https://example.invalid/a.bin',
  '//example.invalid/a.bin',
  '../a.bin',
  'b/../../a.bin',
  '%2e%2e%2fa.bin',
  '..\\a.bin',
  '/a.bin',
  'C:\\a.bin',
  'file:///a.bin',
])('never asks for %s', async (uri) => {
  const source = jest.fn(sourceOf({ 'hall/a.gltf': triangleGltf().text(uri) }));
  await expect(readLevel('hall/a.gltf', source)).rejects.toThrow(
    /hall\/a.gltf: it points at .* only files in its own folder/,
  );
  expect(source).toHaveBeenCalledTimes(1);
});

test('names a side file that is missing or cut short', async () => {
  const gltf = triangleGltf();
  await expect(read({ 'a.gltf': gltf.text('a.bin') })).rejects.toThrow(
    'a.gltf: it needs the file "a.bin", which is missing',
  );
  await expect(read({ 'a.gltf': gltf.text('a.bin'), 'a.bin': gltf.bin.subarray(0, 9) })).rejects.toThrow(
    '"a.bin" is cut short',
  );
});

test.each([
  ['junk', 'a.glb: this is not a glTF file'],
  ['{}', 'no "asset" version'],
  ['{\n"asset": x}', 'a.glb, line 2'],
  [triangleGltf().glb().subarray(0, 100), 'cut short after 100 bytes'],
])('refuses bad container %#', async (content, message) => {
  await expect(read({ 'a.glb': content })).rejects.toThrow(message);
});

test.each([
  [({ json }) => (json.asset.version = '1.0'), 'export it again as glTF 2.0'],
  [({ json }) => (json.extensionsRequired = ['ACME_secret_meshes']), 'needs the extension ACME_secret_meshes'],
  [({ json }) => (json.nodes[0].children = [0]), 'its own ancestor'],
  [({ json }) => (json.nodes[0].mesh = 7), 'Failed to find index (7)'],
  [({ json }) => (json.nodes[0].translation = ['x', 0, 0]), 'transform that is not finite'],
  [({ json }) => (json.accessors[0].count = 6), 'past the end of its buffer view'],
  [({ json }) => (json.accessors[0].count = 3e9), 'limit of 20,000,000 triangles'],
  [({ json }) => (json.scenes[0].nodes = []), 'no triangles'],
  [({ bin }) => bin.writeFloatLE(NaN), 'not a finite number'],
  [
    (gltf) => (gltf.json.meshes[0].primitives[0].indices = gltf.accessor(Uint16Array.of(0, 1, 3), 1)),
    'vertex 3, but has only 3',
  ],
])('refuses bad content %#', async (damage, message) => {
  const gltf = triangleGltf();
  damage(gltf);
  await expect(read({ 'a.glb': gltf.glb() })).rejects.toThrow(message);
});
