import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import '@babylonjs/core/Engines/WebGPU/Extensions/engine.multiRender.js';
import { HighlightLayer } from '@babylonjs/core/Layers/highlightLayer.js';
import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector2, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { MotionBlurPostProcess } from '@babylonjs/core/PostProcesses/motionBlurPostProcess.js';
import { SSAO2RenderingPipeline } from '@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/ssao2RenderingPipeline.js';
import '@babylonjs/core/PostProcesses/RenderPipeline/postProcessRenderPipelineManagerSceneComponent.js';
import '@babylonjs/core/Rendering/boundingBoxRenderer.js';
import '@babylonjs/core/Rendering/depthRendererSceneComponent.js';
import '@babylonjs/core/Rendering/geometryBufferRendererSceneComponent.js';
import '@babylonjs/core/Rendering/prePassRendererSceneComponent.js';
import { Scene } from '@babylonjs/core/scene.js';
import { WaterMaterial } from '@babylonjs/materials/water/waterMaterial.js';
import type { Pipeworks } from '../../../src/index.js';
import type { PipeView } from '../../../src/index.js';
import { SIZE } from './take.js';

interface Game {
  scene: Scene;
  sun: DirectionalLight;
  view: PipeView;
  /** The node that the pipes hang from. */
  parent: TransformNode;
  works: Pipeworks;
}

export interface Running {
  stop(): void;
  /** Runs before each frame, once the pipes are there. */
  start?(): void;
  /** The texture to picture in place of the screen, and what to multiply each channel by to get bytes. */
  read?(): [texture: BaseTexture, ...toBytes: number[]];
}

function castShadows(shadows: ShadowGenerator, view: PipeView): Running {
  Object.assign(shadows, { usePercentageCloserFiltering: true, bias: 0.004, normalBias: 0.01 });
  for (const mesh of view.meshes) shadows.addShadowCaster(mesh);
  return { stop: () => shadows.dispose() };
}

function clip({ scene }: Game): Running {
  scene.clipPlane = new Plane(0, 1, 0, -1.6);
  return { stop: () => (scene.clipPlane = null) };
}

/** Something moves sideways in each frame. Babylon takes its speed from the prepass, or else from the geometry buffer. */
function blurMotion({ scene }: Game, mover: { position: Vector3 }, from: 'prepass' | 'geometry buffer'): Running {
  const camera = scene.activeCamera!;
  const [engine, isFromBuffer] = [scene.getEngine(), from === 'geometry buffer'];
  const blur = new MotionBlurPostProcess('blur', scene, 1, camera, undefined, engine, false, 0, false, isFromBuffer);
  scene.useConstantAnimationDeltaTime = true;
  return {
    start: () => (mover.position.x += 0.3),
    stop() {
      mover.position.x = 0;
      blur.dispose(camera);
      scene.disablePrePassRenderer();
      scene.disableGeometryBufferRenderer();
    },
  };
}

/** The first pipe's valves turn in each of the first few frames, and end at the same opening. */
function blurWheel(game: Game, from: 'prepass' | 'geometry buffer', frames: number): Running {
  let left = frames;
  return {
    ...blurMotion(game, game.parent, from),
    start() {
      const valves = game.works.pipes[0].items.filter(({ kind }) => kind === 'valve');
      for (const valve of valves) valve.opening = 0.5 + 0.02 * Math.max(left - 1, 0);
      left--;
    },
  };
}

/** What games do to a scene. Each that takes a list of meshes is given `view.meshes` just once. */
export const EFFECTS = {
  shadows: ({ sun, view }) => castShadows(new ShadowGenerator(512, sun), view),

  'shadows of a lamp'({ scene, view }) {
    const lamp = new PointLight('lamp', new Vector3(0.8, 3.2, 1), scene);
    Object.assign(lamp, { intensity: 2, shadowMinZ: 0.1, shadowMaxZ: 20 });
    castShadows(new ShadowGenerator(256, lamp), view);
    return { stop: () => lamp.dispose() };
  },

  // Together these use the most varyings.
  'clipped cascades'(game) {
    const cascades = Object.assign(new CascadedShadowGenerator(512, game.sun), { shadowMaxZ: 20 });
    const both = [castShadows(cascades, game.view), clip(game)];
    return { stop: () => both.forEach((one) => one.stop()) };
  },

  depth({ scene }) {
    const renderer = scene.enableDepthRenderer();
    return { stop: () => scene.disableDepthRenderer(), read: () => [renderer.getDepthMap(), 1000, 0, 0] };
  },

  'geometry buffer'({ scene }) {
    const renderer = scene.enableGeometryBufferRenderer()!;
    return {
      stop: () => scene.disableGeometryBufferRenderer(),
      read: () => [renderer.getGBuffer().textures[1], 255, 255, 255],
    };
  },

  prepass({ scene }) {
    const ssao = new SSAO2RenderingPipeline('ssao', scene, 1, [scene.activeCamera!]);
    const prePass = scene.prePassRenderer!;
    return {
      stop() {
        ssao.dispose();
        scene.disablePrePassRenderer();
      },
      read: () => [
        prePass.getRenderTarget().textures[prePass.getIndex(Constants.PREPASS_NORMAL_TEXTURE_TYPE)],
        255,
        255,
        255,
      ],
    };
  },

  highlight({ scene, view }) {
    const layer = new HighlightLayer('highlight', scene, { isStroke: true });
    return {
      start: () => view.meshes.forEach((mesh) => layer.addMesh(mesh as Mesh, Color3.Red())),
      stop: () => layer.dispose(),
    };
  },

  fog({ scene }) {
    Object.assign(scene, { fogMode: Scene.FOGMODE_EXP2, fogDensity: 0.12, fogColor: new Color3(0.9, 0.3, 0.2) });
    return { stop: () => (scene.fogMode = Scene.FOGMODE_NONE) };
  },

  /** Still water, a metre deep. It draws the pipes twice more, clipped from above and from below. */
  water({ scene, view }) {
    const water = new WaterMaterial('water', scene, new Vector2(SIZE.width, SIZE.height));
    const bumpTexture = RawTexture.CreateRGBATexture(Uint8Array.of(128, 128, 255, 255), 1, 1, scene);
    Object.assign(water, { bumpTexture, windForce: 0, waveHeight: 0, bumpHeight: 0, colorBlendFactor: 0.1 });
    const surface = Object.assign(CreateGround('surface', { width: 60, height: 60 }, scene), { material: water });
    surface.position.y = 1;
    for (const mesh of view.meshes) water.addToRenderList(mesh);
    return { stop: () => surface.dispose(false, true) };
  },

  'blur of a moving camera': (game) => blurMotion(game, game.scene.activeCamera!, 'prepass'),
  'blur of a moving parent': (game) => blurMotion(game, game.parent, 'prepass'),
  'blur of a still wheel': (game) => blurWheel(game, 'prepass', 0),
  'blur of a wheel that has stopped': (game) => blurWheel(game, 'prepass', 2),
  'blur of a turning wheel': (game) => blurWheel(game, 'prepass', 3),
  'blur of a wheel from the geometry buffer': (game) => blurWheel(game, 'geometry buffer', 3),
  'blur from the geometry buffer': (game) => blurMotion(game, game.parent, 'geometry buffer'),

  /** A wall of mirror at z = -2, facing +Z. */
  mirror({ scene, view }) {
    const mirror = new MirrorTexture('mirror', SIZE, scene);
    mirror.mirrorPlane = new Plane(0, 0, -1, -2);
    mirror.renderList = view.meshes;
    scene.customRenderTargets.push(mirror);
    return { stop: () => mirror.dispose(), read: () => [mirror, 1, 1, 1] };
  },

  /** A second player, on the right of the screen, who looks at the origin. */
  'split screen'({ scene }) {
    const [first, second] = [scene.activeCamera!, new TargetCamera('second', new Vector3(0, 1.5, 6), scene)];
    second.setTarget(new Vector3(0, 1.5, 0));
    second.viewport = new Viewport(0.5, 0, 0.5, 1);
    scene.activeCameras = [first, second];
    return {
      stop() {
        second.dispose();
        Object.assign(scene, { activeCameras: [], activeCamera: first });
      },
    };
  },
} satisfies Record<string, (game: Game) => Running>;

export type EffectName = keyof typeof EFFECTS;
