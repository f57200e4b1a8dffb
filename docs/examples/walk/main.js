import { UniversalCamera } from '@babylonjs/core/Cameras/universalCamera.js';
import '@babylonjs/core/Culling/ray.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { PipeScene } from 'pipewright';
import { addLeak } from './leak.js';
import { addFence, loadLevel } from './level.js';

const EYE_HEIGHT = 1.7;
/** Metres within which the player can turn a valve, and seconds that closing one takes. */
const [REACH, CLOSING_TIME] = [3, 2];

document.body.style = 'margin: 0; color: white; font: 14px sans-serif; text-align: center; text-shadow: 0 0 3px black';
document.body.innerHTML = `
  <canvas style="position: fixed; inset: 0; width: 100%; height: 100%; outline: none"></canvas>
  <div style="position: fixed; inset: 50% 0 auto; line-height: 0; pointer-events: none">+</div>
  <p style="position: fixed; inset: auto 0 0">Loading…</p>`;
const [canvas, hint] = ['canvas', 'p'].map((tag) => document.querySelector(tag));

const wantsWebGpu = new URLSearchParams(location.search).get('engine') === 'webgpu';
const engine = wantsWebGpu ? new WebGPUEngine(canvas, { antialias: true }) : new Engine(canvas, true);
if (wantsWebGpu) await engine.initAsync();
addEventListener('resize', () => engine.resize());
const scene = new Scene(engine);
scene.clearColor.set(0.55, 0.7, 0.9, 1);

// Babylon's glTF loader mirrors X in a left-handed scene. The pipes hang from the level's root, so they follow it.
const camera = new UniversalCamera('player', new Vector3(-14, EYE_HEIGHT, 7.8), scene);
camera.setTarget(new Vector3(-14.8, 1.7, 11.3));
Object.assign(camera, { minZ: 0.05, fov: 1, speed: 0.5, inertia: 0.5, angularSensibility: 800, checkCollisions: true });
[camera.keysUp, camera.keysLeft, camera.keysDown, camera.keysRight] = [...'WASD'].map((key) => [key.charCodeAt(0)]);
camera.ellipsoid.set(0.3, 0.75, 0.3);
camera.attachControl();

const { root, shadows } = await loadLevel(scene);
const works = new PipeScene(scene, { parent: root });
await works.loadAsync(await (await fetch(new URL('./pipes.built.json', import.meta.url))).json());
for (const mesh of works.view.meshes) shadows.addShadowCaster(mesh);
addFence(works.pipe('steam').route.centreline.points, root);

/** The pipe in the crosshair, unless a wall is nearer. */
function aimedAt(reach) {
  const ray = camera.getForwardRay(reach);
  const wall = scene.pickWithRay(ray, (mesh) => mesh.checkCollisions && mesh.isVisible);
  if (wall.hit) ray.length = wall.distance;
  return works.pick(ray);
}

function shoot() {
  const hit = aimedAt(100);
  for (const end of hit?.pipe.breakAt(hit.along) ?? []) addLeak(hit.pipe, end, scene);
}

/** The valves that are turning, each with the way that it goes: -1 to close, 1 to open. */
const turning = new Map();

function turnValve() {
  const item = aimedAt(REACH)?.item;
  if (item?.kind === 'valve') turning.set(item, -(turning.get(item) ?? (item.opening > 0 ? 1 : -1)));
}

canvas.addEventListener('pointerdown', () => (document.pointerLockElement ? shoot() : canvas.requestPointerLock()));
addEventListener('keydown', ({ code, repeat }) => code === 'KeyE' && !repeat && turnValve());

const gauges = works.pipes.flatMap((pipe) =>
  pipe.items.flatMap((item) => (item.kind === 'gauge' ? { pipe, item } : [])),
);

scene.onBeforeRenderObservable.add(() => {
  const seconds = engine.getDeltaTime() / 1000;
  camera.position.y = EYE_HEIGHT;
  for (const [valve, way] of turning) {
    valve.opening += (way * seconds) / CLOSING_TIME;
    if (valve.opening === Math.max(way, 0)) turning.delete(valve);
  }
  for (const { pipe, item } of gauges) {
    const toGo = (pipe.flowsAt(item.along) ? 0.64 : 0) - item.reading;
    if (Math.abs(toGo) > 0.005) item.reading += toGo * Math.min(1, 3 * seconds);
  }
  const item = aimedAt(REACH)?.item;
  if (!document.pointerLockElement) hint.textContent = 'Click to take the mouse';
  else if (item?.kind !== 'valve') hint.textContent = 'W, A, S and D walk, a click shoots, and E turns a valve';
  else hint.textContent = `E turns the ${item.name}, which is ${Math.round(100 * item.opening)}% open`;
});
await scene.whenReadyAsync();
engine.runRenderLoop(() => scene.render());

// For the browser's console.
globalThis.game = { scene, camera, works, shadows };
