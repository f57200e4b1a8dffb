import { labelMeshes } from '../../src/level/mesh-labels.js';
import { LevelPlacer, placeLevel } from '../../src/level/place-levels.js';
import { summarize } from '../../src/level/summarize.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';
import { unmatchedNodes } from '../../src/problems/validators/unmatched-nodes.js';
import { emptyProject } from '../../src/project/project.js';
import { brushesObj, Gltf, read, SLAB_FBX } from './fixtures.js';

const file = 'level';
const FLOOR = { name: 'Floor', min: [-9, -1, -9], max: [9, 0, 9] };
const readBrushes = (...brushes) => read({ 'a.obj': brushesObj(...brushes) });
const unseenIn = (model, entry = {}) =>
  Object.fromEntries(
    labelMeshes({ file, ...entry }, model).flatMap(({ source, unseen, isLeftOut }) =>
      isLeftOut ? [[source.name, unseen]] : [],
    ),
  );
const namesIn = (model, entry = {}) => placeLevel({ file, ...entry }, model).map(({ name }) => name);

// prettier-ignore
describe('names', () => {
  test.each(Object.entries({
    collision: ['UCX_Post_00', 'UBX_Crate', 'USP_Ball', 'UCP_Tank_01', 'Wall-colonly', 'Wall-convcolonly.001', 'Collision', 'Floor_collider', 'Collision_Floor', 'Rock_CollisionMesh'],
    navmesh: ['NavMesh', 'Ground-navmesh', 'RecastNavMesh-Default'],
    occluder: ['Wall-occonly', 'Occluder_03'],
    trigger: ['trigger_once_4', 'TriggerVolume_2', 'Door_Trigger'],
    clip: ['BlockingVolume3', 'Stairs_PlayerClip'],
    hidden: ['Guide-noimp'],
  }).flatMap(([kind, names]) => names.map((name) => [name, kind])))('the node %s is left out as %s', async (name, kind) => {
    expect(unseenIn(await readBrushes(FLOOR, { name }))).toEqual({ [name]: kind });
  });

  test.each([
    'Wall-col', 'Wall-convcol', 'Wall-occ', 'COL_01', 'Column', 'Colonnade', 'Hadron_Collider', 'Floor_NoCollision', 'Collision Repair Shop',
    'usp_pistol', 'Pipe_Clip', 'Clip', 'Clipboard', 'Eclipse', 'Triggerfish', 'Outrigger', 'Naval_Mesh', 'Skylight', 'Sky bridge', 'Skyscraper',
    'Lodge_2', 'Explode1', 'Wall_LOD300', 'Tower_LOD2', 'Hidden_Door',
  ])('the node %s is ordinary', async (name) => {
    expect(placeLevel({ file }, await readBrushes(FLOOR, { name }))[1]).toMatchObject({ name, type: 'static' });
  });

  test.each([
    ['common/trigger', 'trigger'], ['AAATRIGGER', 'trigger'], ['tools/toolstrigger', 'trigger'], ['clip', 'clip'], ['e1u1/clip', 'clip'],
    ['textures_common_weapclip', 'clip'], ['TOOLS\\TOOLSPLAYERCLIP', 'clip'], ['clip.001', 'clip'], ['common/hint', 'tool'], ['common/caulk', 'tool'],
    ['paperclip', undefined], ['metal/clip_plate', undefined], ['trigger_guard', undefined], ['sky_blue', undefined], ['original', undefined],
  ])('the material %s marks a brush as %s', async (material, kind) => {
    const model = await readBrushes(FLOOR, { name: 'Brush', material });
    expect([unseenIn(model).Brush, labelMeshes({ file }, model)[1].type]).toEqual([kind, 'static']);
  });
});

describe('a hierarchy', () => {
  function scene(build) {
    const gltf = new Gltf();
    const mesh = gltf.mesh();
    gltf.node({ name: 'Floor', mesh });
    build((name, parent, more = { mesh }) => gltf.node({ name, ...more }, parent), mesh);
    return read({ 'a.gltf': gltf.text() });
  }

  test('hides all below a hidden node or a group of proxies, but not the children of a proxy', async () => {
    const model = await scene((add) => {
      add('Old wall', add('Old', undefined, { extensions: { KHR_node_visibility: { visible: false } } }));
      add('Hull', add('Colliders', undefined, {}));
      add('Sign', add('Post-colonly'));
      add('Gun_Trigger');
    });
    expect(unseenIn(model)).toEqual({ 'Old wall': 'hidden', Hull: 'collision', 'Post-colonly': 'collision' });
    expect(namesIn(model, { include: ['Old', 'Hull'] })).toEqual(['Floor', 'Old wall', 'Hull', 'Sign', 'Gun_Trigger']);
    expect(unseenIn(model, { include: true })).toEqual({});
    expect(unseenIn(model, { types: { Old: 'keep-out' } })).not.toHaveProperty('Old wall');
  });

  test('keeps the finest level of detail in each place', async () => {
    const model = await scene((add, mesh) => {
      for (const name of ['Post_LOD2', 'Post_LOD1', 'Tank', 'Tank_lod1.001']) add(name);
      add('Post_LOD2.001', undefined, { mesh, translation: [50, 0, 0] });
      const pump = add('Pump', undefined, {});
      add('Fine', add('LOD0', pump, {}));
      add('Coarse', add('LOD1', pump, {}));
    });
    expect(unseenIn(model)).toEqual({ Post_LOD2: 'lod', 'Tank_lod1.001': 'lod', Coarse: 'lod' });
  });

  const fbxWith = (properties) =>
    SLAB_FBX.replace(
      '  Material: 30',
      `  Model: 22, "Model::Copy", "Mesh" {\nProperties70: {\n${properties}\n}\n}\n$&`,
    ).replace('C: "OO",10,21', '$&\nC: "OO",22,20\nC: "OO",10,22');

  test.each([
    ['P: "Visibility", "Visibility", "", "A",0', { Copy: 'hidden' }],
    ['P: "Show", "bool", "", "",0', { Copy: 'hidden' }],
    ['P: "Visibility", "Visibility", "", "A",1', {}],
  ])('follows the FBX property %s', async (property, unseen) => {
    expect(unseenIn(await read({ 'a.fbx': fbxWith(property) }))).toEqual(unseen);
  });

  test("lists the coarser levels of an FBX group, and knows a model's material", async () => {
    const model = await read({ 'a.fbx': fbxWith('').replace('"Null"', '"LodGroup"') });
    expect(unseenIn(model)).toEqual({ Copy: 'lod' });
    expect(placeLevel({ file, materialTypes: { Tiles: 'tile' }, include: true }, model)).toMatchObject([
      { type: 'tile' },
      { type: 'static' },
    ]);
  });
});

test('a file of nothing but proxies is a level', async () => {
  const proxies = await readBrushes({ name: 'UCX_Hall_00' }, { name: 'NavMesh' }, { name: 'Skybox' });
  expect(namesIn(proxies)).toEqual(['UCX_Hall_00', 'Skybox']);
  expect(namesIn(await readBrushes({ name: 'NavMesh' }))).toEqual(['NavMesh']);
});

describe('a mesh of several materials', () => {
  const WORLD = [
    { ...FLOOR, name: 'World', material: 'stone' },
    { name: 'World', material: 'common/caulk', min: [0, 0, 0], max: [1, 1, 1] },
    { name: 'World', material: 'common/clip', min: [0, 0, 0], max: [1, 8, 1] },
    { name: 'World', material: 'glass', min: [2, 0, 0], max: [3, 2, 1] },
    { name: 'World', material: 'Fog_PipeIgnore', min: [4, 0, 0], max: [5, 3, 1] },
  ];
  const describeAll = (meshes) =>
    meshes.map((mesh) => [mesh.name, mesh.tag, mesh.type, summarize([mesh]).triangles, summarize([mesh]).max[1]]);

  test.each([false, true])('is split by its special ones, with materials: %s', async (materials) => {
    const model = await read({ 'a.obj': brushesObj(...WORLD) }, { materials });
    const entry = {
      file,
      tags: { World: 'PipeWall' },
      materialTags: { Fog_PipeIgnore: 'PipeIgnore' },
      materialTypes: { glass: 'glass' },
    };
    expect(describeAll(placeLevel(entry, model))).toEqual([
      ['World', 'PipeWall', 'static', 24, 1],
      ['World (glass)', 'PipeWall', 'glass', 12, 2],
      ['World (Fog_PipeIgnore)', 'PipeIgnore', 'static', 12, 3],
    ]);
    expect(placeLevel({ file }, model).map(({ tag }) => tag)).toEqual([undefined, 'PipeIgnore']);
    expect(unseenIn(model)).toEqual({ 'World (common/clip)': 'clip' });
  });

  test('moves as one, past what is left out', async () => {
    const models = new Map([[file, await readBrushes({ name: 'UCX_World' }, ...WORLD)]]);
    const placer = new LevelPlacer();
    placer.place([{ file }], models);
    const moved = placer.place([{ file, moved: { World: { position: [0, 10, 0] } } }], models);
    expect(moved.map((mesh) => summarize([mesh]).max[1])).toEqual([12, 13]);
  });

  test('warns of a label whose material is gone', async () => {
    const entry = { file, materialTypes: { glass: 'glass', perspex: 'glass' }, tags: { 'World (glass)': 'PipeWall' } };
    expect(unmatchedNodes([entry], [await readBrushes(...WORLD)])).toMatchObject([{ fix: { node: 'perspex' } }]);
  });
});

describe('a pipe', () => {
  async function build(pipe, brushes, entry = {}) {
    const project = { ...emptyProject(), levels: [{ file, ...entry }], pipes: [{ name: 'p', ...pipe }] };
    const plant = new Plant(await loadHavok());
    try {
      plant.setLevel(placeLevel(project.levels[0], await readBrushes(FLOOR, ...brushes)));
      return finish(plant.build(project))[0];
    } finally {
      plant.dispose();
    }
  }
  const ACROSS = { start: [-4, 1, 0], end: [4, 1, 0] };

  test('runs straight through a clip brush, unless that is brought back', async () => {
    const brushes = [{ name: 'Brush', material: 'clip', min: [-1, 0, -2], max: [1, 2, 2] }];
    expect((await build(ACROSS, brushes)).route.centreline.points).toHaveLength(2);
    expect((await build(ACROSS, brushes, { include: ['Brush'] })).route.centreline.points.length).toBeGreaterThan(2);
  });

  test.each([
    ['plaster', true],
    ['sky4', false],
    ['skies/night', false],
    ['tools/toolsskybox', false],
  ])('under a lid of %s hangs from it: %s', async (material, hangs) => {
    const lid = { name: 'Lid', material, min: [-9, 3, -9], max: [9, 4, 9] };
    const { dressing } = await build({ start: [-4, 2.6, 0], end: [4, 2.6, 0] }, [lid]);
    expect(dressing.solids.some(({ from, to }) => Math.max(from[1], to[1]) > 2.9)).toBe(hangs);
  });

  test('does not pass through the sky', async () => {
    const brushes = [{ name: 'Brush', material: 'sky1', min: [-1, 0, -2], max: [1, 2, 2] }];
    expect((await build(ACROSS, brushes)).route.centreline.points.length).toBeGreaterThan(2);
  });
});
