import { placeLevel } from '../../src/level/place-levels.js';
import { bytesOf, measure, near, read, SLAB_FBX } from './fixtures.js';

test('converts the unit and axes that the file states to metres with Y up', async () => {
  expect(await measure({ 'a.fbx': SLAB_FBX })).toEqual({
    triangles: 2,
    min: near([0, 3, -2]),
    max: near([1, 3, 0]),
    area: expect.closeTo(2),
  });
});

test.each([
  [0, 'along its own axes', [-2, 3, -3], [0, 3, 0]],
  [1, 'as a matrix', [-6, 3, -1], [0, 3, 0]],
  [2, 'not at all', [-2, 3, -1], [0, 3, 0]],
])("a turned child of inherit type %i takes its parent's scale %s", async (type, _, min, max) => {
  const text = SLAB_FBX.replace('P: "Lcl Translation"', 'P: "Lcl Scaling", "Lcl Scaling", "", "A",3,1,1\n$&').replace(
    'P: "PipeType"',
    `P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,90\nP: "InheritType", "enum", "", "",${type}\n$&`,
  );
  expect(await measure({ 'a.fbx': text })).toMatchObject({ min: near(min), max: near(max) });
});

test('takes tags from parents and types from custom properties', async () => {
  expect(placeLevel({ file: 'a.fbx' }, await read({ 'a.fbx': SLAB_FBX }))).toMatchObject([
    { name: 'Slab', tag: 'PipeWall', type: 'glass' },
  ]);
});

test("finds a texture beside the file when its path is the artist's own", async () => {
  const { meshes } = await read({ 'a.fbx': SLAB_FBX, 'tiles.png': 'picture' }, { materials: true });
  expect(meshes[0].geometry.surfaces[0].material.image.bytes).toEqual(bytesOf('picture'));
  expect([...meshes[0].geometry.uvs.subarray(0, 4)]).toEqual([0, 1, 1, 1]);
});

test.each([
  ['junk', 'a.fbx: this is not an FBX file'],
  ['Kaydara FBX Binary  \0', 'a.fbx: the file is damaged'],
  [SLAB_FBX.slice(0, SLAB_FBX.indexOf('C: "OO",30')), 'a.fbx: the file is cut short'],
  [`${SLAB_FBX}}`, 'a } closes nothing'],
])('refuses bad file %#', async (text, message) => {
  await expect(read({ 'a.fbx': text })).rejects.toThrow(message);
});
