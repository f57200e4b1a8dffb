import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { createEnvironment } from '../../../src/view/environment.js';
import { PipeView } from '../../../src/view/pipe-view.js';
import { createEngine } from '../support/page-engine.js';
import type { Shot, Stage, StudioPage } from './shot.js';

const JPEG_QUALITY = 0.84;
const SHADOW_TEXELS = 1024;

const canvas = document.createElement('canvas');
const engine = await createEngine(canvas);

function createRoom({ leftHanded = false, plain = false }: Stage) {
  const scene = new Scene(engine);
  scene.useRightHandedSystem = !leftHanded;
  scene.clearColor = new Color4(0.16, 0.17, 0.19, 1);
  const camera = new TargetCamera('camera', Vector3.Zero(), scene);
  Object.assign(camera, { fov: 0.6, minZ: 0.05, maxZ: 500 });
  const sun = plain ? new DirectionalLight('sun', new Vector3(0, -1, -1), scene) : createEnvironment(scene).sun;
  if (leftHanded) sun.direction.x *= -1;
  sun.autoCalcShadowZBounds = true;
  const shadows = new ShadowGenerator(SHADOW_TEXELS, sun);
  Object.assign(shadows, { usePercentageCloserFiltering: true, bias: 0.004, normalBias: 0.01 });
  shadows.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;
  const concrete = new PBRMaterial('concrete', scene);
  Object.assign(concrete, { albedoColor: new Color3(0.13, 0.135, 0.14), metallic: 0, roughness: 0.9 });
  return {
    leftHanded,
    plain,
    scene,
    camera,
    sun,
    shadows,
    concrete,
    view: new PipeView(scene),
    props: [] as { dispose(): void }[],
  };
}

let room = createRoom({});

function addLevelMesh({ positions, indices }: NonNullable<Stage['level']>[number]): Mesh {
  const mesh = new Mesh('level', room.scene);
  Object.assign(new VertexData(), { positions, indices }).applyToMesh(mesh);
  mesh.sideOrientation = Number(room.scene.useRightHandedSystem);
  return Object.assign(mesh, { material: room.concrete, receiveShadows: true });
}

async function prepare({ from, to, width, height }: Shot): Promise<void> {
  const { camera, view, shadows } = room;
  engine.setSize(width, height);
  camera.position.fromArray(from);
  camera.setTarget(Vector3.FromArray(to));
  view.update();
  shadows.getShadowMap()!.renderList = view.meshes;
  await view.whenReady();
}

/** A WebGPU canvas keeps its picture only until the task ends, so read it straight after this. */
function render(): void {
  engine.beginFrame();
  room.scene.render();
  engine.endFrame();
}

const studio: StudioPage = {
  async set(stage) {
    if (room.leftHanded !== Boolean(stage.leftHanded) || room.plain !== Boolean(stage.plain)) {
      room.view.dispose();
      room.scene.dispose();
      room = createRoom(stage);
    }
    const { view, scene, props, sun } = room;
    for (const prop of props.splice(0)) prop.dispose();
    for (const name of view.names) view.removePipe(name);
    for (const { name, pieces, baked } of stage.pipes ?? []) view.setPipe(name, pieces, { baked });
    view.setSelection(stage.selected ?? []);
    view.seeThrough = stage.seeThrough ?? false;
    view.tier = stage.tier;
    view.halo = stage.halo ?? true;
    view.time = stage.time ?? 0;
    sun.shadowEnabled = stage.shadows ?? false;
    props.push(...(stage.level ?? []).map(addLevelMesh));
    if (stage.glb) {
      const container = await LoadAssetContainerAsync(`data:;base64,${stage.glb}`, scene, { pluginExtension: '.glb' });
      container.addAllToScene();
      props.push(container);
    }
  },

  async shoot(shot, type) {
    await prepare(shot);
    render();
    return canvas.toDataURL(type, JPEG_QUALITY);
  },

  async measure(shot, tier) {
    if (tier) room.view.tier = tier;
    await prepare(shot);
    render();
    const instruments = new SceneInstrumentation(room.scene);
    render();
    const { current } = instruments.drawCallsCounter;
    instruments.dispose();
    return { drawCalls: current, triangles: room.scene.getActiveIndices() / 3 };
  },
};

Object.assign(window, { studio });
