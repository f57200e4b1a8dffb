import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { InputError, Pipeworks, Plant } from '../../src/index.js';
import { loadHavok } from '../../src/node/havok.js';
import { across, isStraight, sceneWithPhysics } from './support.js';

let havok;
beforeAll(async () => {
  havok = await loadHavok();
});

describe.each([false, true])('in a scene with useRightHandedSystem %p', (isRightHanded) => {
  let scene;
  let works;
  const block = (name = 'block', [x, y, z] = [0, 1, 0]) => {
    const mesh = CreateBox(name, { size: 2 }, scene);
    mesh.position.set(x, y, z);
    return mesh;
  };
  beforeEach(() => {
    scene = sceneWithPhysics(havok, isRightHanded);
    works = new Pipeworks(scene, havok);
  });
  afterEach(() => scene.getEngine().dispose());

  test('a baked pipe that a mesh moves into is listed, stops an export, and has a fix', async () => {
    const pipe = works.add({ ...across, supports: 'none' }).bake();
    expect(works.problems).toEqual([]);
    block();
    works.rebuild();
    expect(works.problems).toMatchObject([{ kind: 'cuts-level', severity: 'error', pipe: pipe.name }]);
    await expect(works.export('pipes')).rejects.toThrow('cuts the level');
    works.fix(works.problems[0].fix);
    expect([works.problems, isStraight(pipe)]).toEqual([[], false]);
  });

  test('a pipe goes round a mesh, and straightens when it is moved away and rebuilt', () => {
    const mesh = block();
    const pipe = works.add(across);
    expect(isStraight(pipe)).toBe(false);
    mesh.position.z = 5;
    expect(isStraight(pipe.rebuild())).toBe(true);
  });

  test('an end on a mesh leaves its outside', () => {
    block();
    const { points } = works.add({ start: [1, 1, 0], end: [1, 1, 4] }).route.centreline;
    expect(points[1][0]).toBeGreaterThan(1);
  });

  test('instances and thin instances are in the way', () => {
    block('far', [0, 50, 0]).createInstance('near').position.set(0, 1, 0);
    block('thin', [0, 0, 0]).thinInstanceAdd([Matrix.Translation(0, 70, 0), Matrix.Translation(0, 1, 10)]);
    expect([0, 10, 20].map((z) => isStraight(works.add({ start: [-4, 1, z], end: [4, 1, z] })))).toEqual([
      false,
      false,
      true,
    ]);
  });

  test.each([
    ['has a skeleton', (mesh) => (mesh.skeleton = new Skeleton('bones', 'bones', scene))],
    ['is moved by physics', (mesh) => new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 70 }, scene)],
    ['is a pawn', (mesh) => (mesh.metadata = { PipeType: 'pawn' })],
    ['hangs from a tagged node', (mesh) => (mesh.parent = new TransformNode('props PipeIgnore', scene))],
    ['is a coarser LOD of another', (mesh) => block('far', [0, 50, 0]).addLODLevel(20, mesh)],
    ['is faded out', (mesh) => (mesh.visibility = 0)],
    ['has a clear material', (mesh) => (mesh.material = Object.assign(new StandardMaterial('m', scene), { alpha: 0 }))],
    [
      'is an invisible trigger',
      (mesh) => {
        mesh.isVisible = false;
        new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 0 }, scene).shape.isTrigger = true;
      },
    ],
    ['is named as a trigger', (mesh) => (mesh.name = 'Door_Trigger')],
    ['is a clip brush', (mesh) => (mesh.material = new StandardMaterial('common/playerclip', scene))],
    ['is the proxy of a visible one', (mesh) => (mesh.name = `UCX_${block('Gate', [0, 50, 0]).name}`)],
    ['has a tagged material', (mesh) => (mesh.material = new StandardMaterial('Fog_PipeIgnore', scene))],
  ])('a mesh that %s is never in the way', (_, change) => {
    change(block());
    expect(isStraight(works.add(across))).toBe(true);
  });

  test('an invisible wall, the proxies of a scene that shows nothing, and a listed trigger are in the way', () => {
    const wall = Object.assign(block(), { isVisible: false, checkCollisions: true });
    const pipe = works.add(across);
    expect(isStraight(pipe)).toBe(false);
    wall.name = 'UCX_Wall';
    expect(isStraight(pipe.rebuild())).toBe(false);
    wall.name = 'TriggerVolume';
    expect(isStraight(pipe.rebuild())).toBe(true);
    expect(isStraight(new Pipeworks(scene, havok, { level: [wall] }).add(across))).toBe(false);
  });

  test('only the faces of a mesh that have a tool material are left out, and a rebuild keeps the route', () => {
    const mesh = block();
    mesh.material = new MultiMaterial('both', scene);
    mesh.material.subMaterials = ['brick', 'trigger'].map((name) => new StandardMaterial(name, scene));
    // The third and fourth faces of a box are those across X.
    mesh.subMeshes = [];
    for (const [i, material] of [0, 1, 0].entries()) new SubMesh(material, 0, 24, 12 * i, 12, mesh);
    const [open, shut] = [works.add(across), works.add({ start: [0.5, 1.5, -4], end: [0.5, 1.5, 4] })];
    expect([isStraight(open), isStraight(shut)]).toEqual([true, false]);
    const { route } = shut;
    expect(shut.rebuild().route).toBe(route);
  });

  test('a rebuild sees thin instances and vertices that were changed in place', () => {
    const matrices = new Float32Array(Matrix.Translation(0, 1, 0).m);
    const thin = block('thin', [0, 0, 0]);
    thin.thinInstanceSetBuffer('matrix', matrices, 16, false);
    const pipe = works.add(across);
    expect(isStraight(pipe)).toBe(false);
    matrices[13] = 50;
    thin.thinInstanceBufferUpdated('matrix');
    const mesh = block('baked', [0, 1, 30]);
    expect(isStraight(pipe.rebuild())).toBe(true);
    mesh.position.z = 0;
    mesh.bakeCurrentTransformIntoVertices().position.z = 0;
    expect(isStraight(pipe.rebuild())).toBe(false);
    mesh.position.z = 30;
    mesh.bakeCurrentTransformIntoVertices();
    expect(isStraight(pipe.rebuild())).toBe(true);
  });

  test('a Havok that is too old, or has not started, is refused by name', () => {
    const old = { ...havok, _HP_World_ShapeCastWithCollector: undefined };
    expect(() => new Pipeworks(scene, old)).toThrow(/Havok is too old.*1\.3\.8 or later/);
    expect(() => new Pipeworks(scene, Promise.resolve(havok))).toThrow(/await HavokPhysics/);
  });

  test('a solid pipe is a collider where it now runs, and nowhere else', () => {
    const heightAt = (z) => {
      const hit = scene.getPhysicsEngine().raycast(new Vector3(0, 5, z), new Vector3(0, -5, z));
      return hit.hasHit ? hit.hitPointWorld.y : undefined;
    };
    const pipe = works.add({ ...across, diameter: 0.2 });
    expect(heightAt(0)).toBeCloseTo(1.1);
    pipe.set({ start: [-4, 2, 3], end: [4, 2, 3], style: 'duct', height: 0.3 });
    expect([heightAt(0), heightAt(3)]).toEqual([undefined, expect.closeTo(2.15)]);
    pipe.set({ collision: false });
    expect(heightAt(3)).toBeUndefined();
  });

  test("under a mirrored parent, as an imported level has, points are in the parent's space", () => {
    const parent = new TransformNode('root', scene);
    parent.scaling.x = -1;
    block('block', [-10, 1, 0]);
    const pipe = new Pipeworks(scene, havok, { parent }).add({ start: [6, 1, 0], end: [14, 1, 0] });
    expect(isStraight(pipe)).toBe(false);
    expect(pipe.body.getBoundingBox().centerWorld.x).toBeCloseTo(-10, 0);
  });

  test('a baked pipe stays put until it is unbaked, and exports one mesh', async () => {
    const pipe = works.add(across).applyPreset('fire-water').bake();
    block();
    expect(isStraight(pipe.rebuild())).toBe(true);
    expect(isStraight(pipe.unbake())).toBe(false);
    expect(pipe.settings).toEqual({ name: 'pipe 1', ...across, preset: 'fire-water' });
    expect((await works.export('pipes')).files.map(({ name }) => name)).toEqual(['pipes.glb']);
  });

  test('a search is drawn for its time, and is not taken for the level', () => {
    jest.useFakeTimers();
    block();
    const pipe = works.add(across);
    const { route } = pipe;
    const isDrawn = () => scene.getMeshByName('search-cells')?.isVisible ?? false;
    expect(pipe.drawSearch(2).rebuild().route).toBe(route);
    expect(isDrawn()).toBe(true);
    jest.advanceTimersByTime(2000);
    expect(isDrawn()).toBe(false);
    jest.useRealTimers();
  });

  test("disposing of the scene aborts what is under way and frees Havok's shapes, and may come before `dispose`", async () => {
    block();
    works.add(across).showSearch();
    const [adding, freed] = [
      works.addAsync({ start: [0, 5, 0], end: [0, 5, 4] }),
      jest.spyOn(Plant.prototype, 'dispose'),
    ];
    const errors = jest.spyOn(Logger, 'Error');
    scene.dispose();
    await expect(adding).rejects.toThrow('disposed');
    works.dispose();
    expect([freed.mock.calls.length, errors.mock.calls]).toEqual([1, []]);
    jest.restoreAllMocks();
  });

  test('a bad setting throws and changes nothing, and disposing leaves nothing behind', () => {
    const pipe = works.add(across);
    expect(() => pipe.set({ diamter: 1 })).toThrow(/"diameter"/);
    expect(() => works.add({ ...across, name: pipe.name })).toThrow(InputError);
    expect(() => works.fix(undefined)).toThrow('no fix');
    expect(() => new Pipeworks(scene, havok, { kits: { green: Promise.resolve() } })).toThrow('await loadKit');
    const misled = new Pipeworks(scene, havok, { level: scene.meshes[0] });
    expect(() => misled.add(across)).toThrow('list of meshes');
    misled.dispose();
    expect(() => works.load('{}')).toThrow('parseProject');
    expect(works.project.pipes).toEqual([{ name: 'pipe 1', ...across }]);
    works.view.update();
    works.dispose();
    expect(() => works.add(across)).toThrow('disposed');
    expect([scene.meshes, scene.transformNodes]).toEqual([[], []]);
  });
});
