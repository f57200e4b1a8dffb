import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { ObjectRenderer } from '@babylonjs/core/Rendering/objectRenderer.js';
import fc from 'fast-check';
import { FINISHES_PER_ROW } from '../../shaders/instance-fields.js';
import { SHAPE_STRIDE } from '../../shaders/place-vertex.js';
import { FIELD_AT, MATRIX_FLOATS, RECORD_FLOATS } from '../../src/view/instance-record.js';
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
  camera = new TargetCamera('camera', Vector3.Zero(), scene);
  parent = new TransformNode('parent', scene);
  view = new PipeView(scene, { parent });
  view.culling = false;
});
afterEach(() => scene.getEngine().dispose());

function drawn() {
  view.update();
  return view.meshes.slice(1);
}

/** Where the instances are, read from the buffers that the GPU is given. */
const places = (isDrawn = () => true) =>
  drawn()
    .filter(isDrawn)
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
  view.removePipe('far');
  expect([holds(new Vector3(0, 50, 1)), holds(new Vector3(100, 50, 1))]).toEqual([true, false]);
});

test('a render list that was given the meshes once follows LODs and edits, and keeps its other meshes', () => {
  const crate = new Mesh('crate', scene);
  const [early, late, other] = [0, 1, 2].map(() => new ObjectRenderer('pass', scene));
  early.renderList = [crate, ...view.meshes];
  other.renderList = [crate];
  view.setPipe('a', pipeAt(0));
  expect(view.meshes.filter((mesh) => mesh.hasThinInstances)).toHaveLength(2);
  late.renderList = view.meshes;
  const edits = [
    () => (camera.position.x = 40),
    () => view.setPipe('b', [sign({ kind: 'dial' })]),
    () => view.setPipe('a', pipeAt(0), { baked: true }),
    () => (view.tier = 'low'),
    () => view.removePipe('a'),
  ];
  const ids = (meshes) => meshes.map(({ uniqueId }) => uniqueId).sort();
  for (const edit of edits) {
    const before = ids(view.meshes);
    edit();
    view.update();
    expect(ids(view.meshes)).not.toEqual(before);
    expect(ids(early.renderList)).toEqual(ids([crate, ...view.meshes]));
    expect(ids(late.renderList)).toEqual(ids(view.meshes));
  }
  view.dispose();
  expect([early, late, other].map(({ renderList }) => ids(renderList))).toEqual([ids([crate]), [], ids([crate])]);
});

test('as the camera turns and pipes change, it draws all that is in view, and nothing far outside', () => {
  view.culling = true;
  const step = fc.record({
    name: fc.constantFrom(...'abcdef'),
    x: fc.integer({ min: -30, max: 30 }),
    turn: fc.nat(62),
  });
  const shown = new Map();
  fc.assert(
    fc.property(step, ({ name, x, turn }) => {
      shown.set(name, pipeAt(x, 40));
      view.setPipe(name, shown.get(name));
      camera.setTarget(new Vector3(Math.sin(turn / 10), 0, Math.cos(turn / 10)));
      view.update();
      scene.updateTransformMatrix();
      const planes = scene.frustumPlanes;
      const seen = new Set(places((mesh) => mesh.isInFrustum(planes)));
      for (const { matrix } of [...shown.values()].flat()) {
        const point = Vector3.FromArray(matrix, 12);
        const inside = Math.min(...planes.map((plane) => plane.dotCoordinate(point)));
        if (inside > 0 || inside < -7) expect(seen.has(point.asArray().join())).toBe(inside > 0);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a piece that only turns is sent alone, and one that moves into view is drawn', () => {
  view.culling = true;
  camera.setTarget(new Vector3(1, 0, 0));
  const pieces = pipeAt(-20, 30);
  view.setPipe('a', pieces);
  view.update();
  const partial = jest.spyOn(Mesh.prototype, 'thinInstancePartialBufferUpdate');
  view.setPipe('a', pieces.with(9, { ...pieces[9], matrix: pieces[9].matrix.with(12, -21) }));
  view.update();
  expect(partial.mock.calls.map(([, count]) => count)).toEqual([1]);
  jest.restoreAllMocks();
  view.setPipe('a', pieces.with(9, { ...pieces[9], matrix: pieces[9].matrix.with(12, 50) }));
  expect(places()).toContain('50,0,8');
});

test('recolouring a pipe again and again reuses its room in the table of finishes, which grows for many', () => {
  const rows = () => drawn() && view.meshes[1].material.getBlockByName('finishes').texture.getSize().height;
  const painted = (i) => [tube(finish('paint', i / 1000))];
  const heights = Array.from({ length: 300 }, (_, i) => (view.setPipe('a', painted(i)), rows()));
  expect(new Set(heights).size).toBe(1);
  for (let i = 0; i < 300; i++) view.setPipe(`${i}`, painted(i));
  expect(rows() * FINISHES_PER_ROW).toBeGreaterThanOrEqual(300);
});

test.each([false, true])('each tier draws fewer triangles than the one above (baked: %s)', (baked) => {
  view.setPipe('a', pipeAt(0), { baked });
  const [high, medium, low] = ['high', 'medium', 'low'].map((tier) => {
    view.tier = tier;
    return drawn().reduce((sum, mesh) => sum + mesh.getTotalIndices(), 0);
  });
  expect([high > medium, medium > low]).toEqual([true, true]);
});

test("among many pipes, a tier's shapes share pools, and each instance still draws its own", () => {
  const parts = ['flange-pair', 'collar', 'rod', 'cap', 'hub', 'ball', 'weld', 'handwheel', 'valve-body', 'clamp'];
  const sized = (width) => [
    tube(STEEL, { width, height: width }),
    ...parts.map((name) => part(name, STEEL, [0, 0, 0], [width, width, width])),
  ];
  /** For each instance: where it is, and the triangles that the vertex shader leaves it. */
  const shapes = () =>
    drawn().flatMap((mesh) => {
      const positions = mesh.getVerticesData('position');
      const { fields } = [...view.pools.all()].find((pool) => pool.mesh === mesh);
      const xs = Array.from(mesh.getIndices(), (corner) => positions[3 * corner]);
      return Array.from({ length: mesh.thinInstanceCount }, (_, i) => {
        const shift = fields[i * (RECORD_FLOATS - MATRIX_FLOATS) + FIELD_AT.bendToward - MATRIX_FLOATS];
        const corners = xs.filter((x) => Math.abs(x - shift) < SHAPE_STRIDE / 2).length;
        return `${mesh._thinInstanceDataStorage.matrixData.subarray(16 * i, 16 * i + 16).join()} ${corners}`;
      });
    });
  const pipes = Array.from({ length: 40 }, (_, i) => sized((i + 1) / 25));
  view.tier = 'high';
  const alone = pipes.flatMap((pieces) => (view.setPipe('alone', pieces), shapes())).sort();
  expect(drawn().filter(({ name }) => name.includes(','))).toEqual([]);
  view.removePipe('alone');
  // Some come after pools have been merged, and some are there before.
  pipes.forEach((pieces, i) => (view.setPipe(`${i}`, pieces), i > 30 && view.update()));
  expect([drawn().length, shapes().sort()]).toEqual([92, alone]);
  const inEachTier = ['low', undefined, 'high'].map((tier) => ((view.tier = tier), shapes().sort()));
  expect(inEachTier[2]).toEqual(alone);
  expect(drawn().some((mesh) => mesh.isDisposed())).toBe(false);
});

test('pipes follow a parent that is moved or mirrored after its matrix was read', () => {
  view.setPipe('a', pipeAt(0));
  drawn();
  parent.position.x = 5;
  parent.scaling.z = -1;
  expect([view.isMirrored(), drawn()[0].parent.getWorldMatrix().m[12]]).toEqual([true, 5]);
});

test('a scene with no GPU becomes ready, with live and baked pipes in it', async () => {
  view.setPipe('live', [...pipeAt(0), sign(legend('STEAM'))]);
  view.setPipe('baked', pipeAt(1), { baked: true });
  await view.whenReady();
  expect(scene.isReady()).toBe(true);
}, 30_000);

describe('preparing a pipe', () => {
  const pieces = [...pipeAt(0), part('valve-body', STEEL), sign(legend('STEAM'))];
  const made = () => [scene.meshes.length, scene.materials.length, scene.textures.length];

  test('leaves nothing to make at any LOD', () => {
    Array.from(view.prepare(pieces));
    const prepared = made();
    view.setPipe('a', pieces);
    for (const away of [0, 10, 100]) {
      camera.position.x = away;
      expect([drawn().length, made()]).toEqual([4, prepared]);
    }
  });

  test('makes nothing twice when a frame overtakes it', () => {
    const steps = view.prepare(pieces);
    while (scene.textures.length < 2) steps.next();
    for (let i = 0; i < 5; i++) steps.next();
    view.setPipe('a', pieces);
    drawn();
    const [, ...shared] = made();
    Array.from(steps);
    expect(made().slice(1)).toEqual(shared);
  });

  test('draws the same wherever its steps are dropped', () => {
    const records = () => drawn().map((mesh) => [...mesh._thinInstanceDataStorage.matrixData.subarray(0, 32)]);
    view.setPipe('a', pieces);
    const whole = records();
    for (let count = 0; count < 2 * pieces.length + 4; count++) {
      const copy = [...pieces];
      const steps = view.prepare(copy);
      for (let i = 0; i < count; i++) steps.next();
      steps.return();
      view.removePipe('a');
      view.setPipe('a', copy);
      expect(records()).toEqual(whole);
    }
  });

  test('takes no step for a pipe that is already shown', () => {
    view.setPipe('a', pieces);
    expect([...view.prepare(pieces)]).toEqual([]);
  });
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

test('a label is sent to the GPU once, by itself, and again after the context is lost', () => {
  const engine = scene.getEngine();
  engine.getCaps().textureHalfFloat = true;
  // NullEngine cannot make the view's own cube texture.
  scene.environmentTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  const { mock } = jest.spyOn(engine, 'updateTextureData').mockImplementation();
  const sent = () => drawn() && mock.calls.splice(0).map((call) => [call[2], call.at(-1)]);
  view.setPipe('a', [sign(legend('ONE')), sign(legend('TWO'))]);
  // prettier-ignore
  const both = [[0, false], [512, true]];
  expect([sent(), sent()]).toEqual([both, []]);
  engine.onContextRestoredObservable.notifyObservers(engine);
  expect(sent()).toEqual(both);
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
