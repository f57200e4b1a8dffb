import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { loadHavok } from '../../../src/editor/worker/browser-havok.js';
import { createEnvironment, loadKit, Pipeworks } from '../../../src/index.js';
import { loseContext } from '../support/lose-context.js';
import { createEngine } from '../support/page-engine.js';
import { EFFECTS, type Running } from './effects.js';
import { SIZE, type Result, type Take } from './take.js';

const KIT_FILES: Record<string, URL> = {
  'green.kit.json': new URL('../../../docs/examples/kit/green.kit.json', import.meta.url),
  'parts.obj': new URL('../../../docs/examples/kit/parts.obj', import.meta.url),
  'parts.mtl': new URL('../../../docs/examples/kit/parts.mtl', import.meta.url),
};

const canvas = document.createElement('canvas');
// The two engines take their samples at different places in a pixel.
const engine = await createEngine(canvas, false);
engine.setSize(SIZE.width, SIZE.height);
const scene = new Scene(engine);
const camera = Object.assign(new TargetCamera('camera', Vector3.Zero(), scene), { minZ: 0.1, maxZ: 50 });
const { sun } = createEnvironment(scene);
Object.assign(sun, { intensity: 0.7, position: sun.direction.scale(-6), shadowMinZ: 0, shadowMaxZ: 12 });
const floor = CreateGround('floor', { width: 60, height: 60 }, scene);
Object.assign(floor, { material: new StandardMaterial('floor', scene), receiveShadows: true });

const read = async (path: string): Promise<Uint8Array> =>
  new Uint8Array(await (await fetch(KIT_FILES[path])).arrayBuffer());
const parent = new TransformNode('parent', scene);
const works = new Pipeworks(scene, await loadHavok(), {
  parent,
  kits: { green: await loadKit('green.kit.json', read) },
});
works.view.time = 0;

function render(): void {
  engine.beginFrame();
  scene.render();
  engine.endFrame();
}

async function pictureOf(texture: BaseTexture, ...toBytes: number[]): Promise<string> {
  const { width, height } = texture.getSize();
  const values = (await texture.readPixels()) as Float32Array;
  const channels = values.length / width / height;
  const image = new ImageData(width, height);
  image.data.forEach((_, i) => {
    image.data[i] = i % 4 === 3 ? 255 : Math.abs(values[(i >> 2) * channels + ((i % 4) % channels)]) * toBytes[i % 4];
  });
  const copy = Object.assign(document.createElement('canvas'), { width, height });
  copy.getContext('2d')!.putImageData(image, 0, 0);
  return copy.toDataURL();
}

async function take({ pipes, from, to, effect, baked, tier, culling = true, search }: Take): Promise<Result> {
  const { view } = works;
  for (const pipe of works.pipes) pipe.remove();
  const running: Running | undefined = effect && EFFECTS[effect]({ scene, sun, view, parent, works });
  Object.assign(view, { tier, culling });
  for (const spec of pipes) works.add(spec);
  if (baked) for (const pipe of works.pipes) pipe.bake();
  if (search) works.pipes[0].showSearch();
  camera.position.fromArray(from);
  camera.setTarget(Vector3.FromArray(to));
  // Each pass asks for its shaders only once it has meshes to draw, and some take their meshes from the frame before.
  for (let frame = 0; frame < 3; frame++) {
    await view.whenReady();
    running?.start?.();
    render();
  }
  const triangles = scene.getActiveIndices() / 3;
  const url = running?.read ? await pictureOf(...running.read()) : canvas.toDataURL();
  running?.stop();
  return { url, triangles };
}

Object.assign(window, { take, loseContext: () => loseContext(engine) });
