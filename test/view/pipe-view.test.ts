import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import fc from 'fast-check';
import { PipeView } from '../../src/view/pipe-view.js';
import { finish, legend, part, sign, tube } from '../look/pieces.js';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

const STEEL = finish('steel');
const pipeAt = (x, flanges = 1) => [
  tube(STEEL, {}, [x, 0, 0]),
  ...Array.from({ length: flanges }, (_, z) => part('flange-pair', STEEL, [x, 0, z])),
];

let scene, camera, view, parent;
beforeEach(() => {
  scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = true;
  // NullEngine cannot make the view's own cube texture.
  scene.environmentTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  camera = new TargetCamera('camera', Vector3.Zero(), scene);
  parent = new TransformNode('parent', scene);
  view = new PipeView(scene, { parent });
});
afterEach(() => scene.getEngine().dispose());

function drawn() {
  view.update();
  return view.meshes;
}

/** Where the instances are, read from the buffers that the GPU is given. */
const places = () =>
  drawn()
    .flatMap(({ thinInstanceCount, _thinInstanceDataStorage: { matrixData } }) =>
      Array.from({ length: thinInstanceCount }, (_, i) => matrixData.subarray(i * 16 + 12, i * 16 + 15).join()),
    )
    .sort();

test('with no pipes, or none left, nothing is drawn', () => {
  expect(drawn()).toEqual([]);
  view.setPipe('a', pipeAt(0));
  expect(drawn()).toHaveLength(2);
  view.removePipe('a');
  expect(drawn()).toEqual([]);
});

test('bends of any size and angle, and labels with any words, share pools', () => {
  for (let i = 1; i <= 20; i++) {
    const bend = tube(finish('paint', i / 20), { width: i / 10, height: i / 10, bend: { angle: i / 10, toward: i } });
    view.setPipe(`${i}`, [bend, sign(legend(`LINE ${i}`))]);
  }
  expect(drawn().map((mesh) => mesh.thinInstanceCount)).toEqual([20, 20]);
});

test('after any edits, exactly the visible pipes are in the pools', () => {
  const edit = fc.record({ name: fc.constantFrom(...'abcdef'), x: fc.nat(30), flanges: fc.nat(90), how: fc.nat(4) });
  const visible = new Map();
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
      for (const { name, x, flanges, how } of edits) {
        const pieces = pipeAt(x, flanges);
        if (how === 0) view.removePipe(name);
        else view.setPipe(name, pieces, { hidden: how === 1 });
        visible.set(name, how > 1 ? pieces : []);
        camera.position.x = flanges / 3;
      }
      expect(places()).toEqual(
        [...visible.values()]
          .flat()
          .map(({ matrix }) => matrix.slice(12, 15).join())
          .sort(),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('changing one pipe uploads little, however many there are', () => {
  for (let i = 0; i < 2000; i++) view.setPipe(`${i}`, pipeAt(100 + i));
  view.update();
  const [partial, whole] = ['thinInstancePartialBufferUpdate', 'thinInstanceSetBuffer'].map((method) =>
    jest.spyOn(Mesh.prototype, method),
  );
  view.setPipe('700', pipeAt(50));
  view.update();
  const matrices = partial.mock.calls.filter(([kind]) => kind === 'matrix').map(([, count]) => count);
  expect(matrices.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(256);
  expect(whole).not.toHaveBeenCalled();
  jest.restoreAllMocks();
});

test('a pipe has three LODs, by its distance from the camera', () => {
  view.setPipe('a', pipeAt(0));
  const triangles = [1, 8, 40, 1].map((x) => {
    camera.position.x = x;
    return drawn().reduce((sum, mesh) => sum + mesh.getTotalIndices(), 0);
  });
  expect(triangles[1]).toBeLessThan(triangles[0]);
  expect(triangles[2]).toBeLessThan(triangles[1]);
  expect(triangles[3]).toBe(triangles[0]);
});

test('bounds hold a far piece and the end of a bend, under a moved parent', () => {
  view.setPipe('near', pipeAt(0));
  view.setPipe('far', [...pipeAt(100), tube(STEEL, { length: 5 * Math.PI, bend: { angle: Math.PI / 2, toward: 0 } })]);
  view.update();
  parent.position.y = 50;
  const holds = (point) =>
    drawn().some((mesh) => mesh.computeWorldMatrix(true) && mesh.getBoundingInfo().intersectsPoint(point));
  expect(holds(new Vector3(100, 50, 1))).toBe(true);
  expect(holds(new Vector3(10, 50, 10))).toBe(true);
  expect(holds(new Vector3(100, 0, 1))).toBe(false);
});

test('there is a glow layer only while something visible glows, and frames are wanted only while it flows', () => {
  const state = (flowSpeed, options?) => {
    view.setPipe('a', [tube(finish('conduit', 0, '#00ffff', flowSpeed))], options);
    view.update();
    return [scene.effectLayers.length, view.isAnimating];
  };
  expect(state(-1)).toEqual([1, true]);
  expect(state(0)).toEqual([1, false]);
  expect(state(1, { hidden: true })).toEqual([0, false]);
  expect(state(1, { baked: true })).toEqual([1, true]);
});

test('baked pipes are plain meshes, and those of one look share a material', () => {
  for (const x of [0, 1]) view.setPipe(`${x}`, pipeAt(x), { baked: true });
  const [first, second, ...others] = drawn();
  expect([first.hasThinInstances, others]).toEqual([false, []]);
  expect(first.material).toBe(second.material);
  view.setPipe('0', pipeAt(0));
  expect(drawn().filter((mesh) => mesh.hasThinInstances)).toHaveLength(2);
});

test('retyping a label reuses its room', () => {
  const textureCounts = Array.from({ length: 80 }, (_, i) => {
    view.setPipe('a', [sign(legend(`${i}`))]);
    view.update();
    return scene.textures.length;
  });
  expect(new Set(textureCounts).size).toBe(1);
});

test('disposal leaves the scene as it was', () => {
  view.dispose();
  const census = () => ({
    nodes: scene.getNodes().length,
    geometries: scene.geometries.length,
    materials: scene.materials.map(({ name }) => name),
    // The scene keeps its one lighting table for all materials.
    textures: scene.textures.filter((texture) => texture !== scene.environmentBRDFTexture).length,
    layers: scene.effectLayers.length,
  });
  const before = census();
  view = new PipeView(scene);
  const pieces = [...pipeAt(0), tube(finish('conduit')), sign({ kind: 'dial' })];
  view.setPipe('live', pieces);
  view.setPipe('baked', pieces, { baked: true });
  view.update();
  view.dispose();
  expect(census()).toEqual(before);
});
