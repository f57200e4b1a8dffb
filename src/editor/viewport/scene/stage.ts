import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import '@babylonjs/core/Culling/ray.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { UtilityLayerRenderer } from '@babylonjs/core/Rendering/utilityLayerRenderer.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Lens, Size } from '../camera/lens.js';
import { FIELD_OF_VIEW } from '../camera/pose.js';

const BACKGROUND = '#20242bff';
/** Rendering at a higher device pixel ratio is slow and looks no better. */
const MAX_PIXEL_RATIO = 2;
/** Metres. The near plane moves out when the scene is far away, which keeps depth precise. */
const NEAR = { min: 0.05, shareOfGap: 0.02 };
const MIN_FAR = 2000;

/** The engine, its camera, the scene, and a layer over the scene for gizmos, marks and the GUI. */
export class Stage {
  readonly engine;
  readonly scene;
  readonly layer;
  private readonly camera;
  private isContextLost = false;

  constructor(canvas: HTMLCanvasElement, invalidate: () => void) {
    this.engine = new Engine(canvas, true, { alpha: false, canvasTabIndex: 0, useHighPrecisionMatrix: true });
    this.engine.onContextLostObservable.add(() => (this.isContextLost = true));
    this.engine.onContextRestoredObservable.add(() => {
      this.isContextLost = false;
      invalidate();
    });
    const scene = (this.scene = new Scene(this.engine));
    scene.useRightHandedSystem = true;
    scene.clearColor = Color4.FromHexString(BACKGROUND);
    scene.skipPointerDownPicking = scene.skipPointerMovePicking = scene.skipPointerUpPicking = true;
    scene.doNotHandleCursors = true;
    // The editor's lighting never changes, so a node material need not work out its defines for each mesh in each frame.
    scene.onNewMaterialAddedObservable.add((material) => material instanceof NodeMaterial && material.freeze());
    this.camera = new TargetCamera('camera', Vector3.Zero(), scene);
    this.camera.fov = FIELD_OF_VIEW;
    this.layer = new UtilityLayerRenderer(scene);
    this.layer.processAllEvents = true;
  }

  resize({ width, height }: Size): void {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    this.engine.setHardwareScalingLevel(1 / ratio);
    this.engine.setSize(Math.round(width * ratio), Math.round(height * ratio));
  }

  /** The two depths are those of the scene's nearest and farthest corners. */
  aim(lens: Lens, nearestDepth: number, farthestDepth: number): void {
    const { camera } = this;
    const { pose, size, isOrthographic } = lens;
    camera.position.fromArray(pose.eye);
    camera.rotationQuaternion = Quaternion.RotationYawPitchRoll(pose.yaw, pose.pitch, 0);
    camera.upVector.fromArray(lens.up);
    camera.mode = isOrthographic ? Camera.ORTHOGRAPHIC_CAMERA : Camera.PERSPECTIVE_CAMERA;
    camera.minZ = isOrthographic ? lens.nearest : Math.max(NEAR.min, nearestDepth * NEAR.shareOfGap);
    camera.maxZ = Math.max(MIN_FAR, 2 * farthestDepth);
    const half = lens.metresPerPixel(pose.range) / 2;
    [camera.orthoLeft, camera.orthoRight] = [-half * size.width, half * size.width];
    [camera.orthoBottom, camera.orthoTop] = [-half * size.height, half * size.height];
    camera.getViewMatrix(true);
  }

  /**
   * Returns false if a shader or picture was not ready, so that another frame is needed. Asking every mesh is slow, so
   * in a drag, which ends with a frame of its own, only the shaders are asked.
   */
  draw(isDragging: boolean): boolean {
    if (this.isContextLost) return true;
    const wasReady = isDragging
      ? this.engine.areAllEffectsReady()
      : this.scene.isReady() && this.layer.utilityLayerScene.isReady();
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
    return (
      wasReady &&
      (!isDragging || this.engine.areAllEffectsReady()) &&
      this.scene.environmentBRDFTexture?.isReady() !== false
    );
  }
}
