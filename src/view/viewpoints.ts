import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { distanceTo, type Bounds } from '../math/bounds.js';
import { distance, type Vec3 } from '../math/vec3.js';

/** Metres that a camera moves before LODs are chosen again. */
const LOD_STEP = 0.25;

/** Where the pipes are seen from, in their own space. */
export interface Viewpoint {
  position: Vec3;
  /** An orthographic camera sees everything as if from this far. */
  fixedDistance?: number;
}

/** The cameras that draw to the screen, with each eye of a headset. */
export function screenCameras({ activeCamera, activeCameras }: Scene): Camera[] {
  const cameras = activeCameras?.length ? activeCameras : activeCamera ? [activeCamera] : [];
  return cameras.flatMap((camera) => (camera.rigCameras.length > 0 ? camera.rigCameras : camera));
}

/** The viewpoints of those cameras, and of any that draws to a texture. */
export function findViewpoints(root: TransformNode): Viewpoint[] {
  const scene = root.getScene();
  const cameras = new Set([...screenCameras(scene), ...scene.objectRenderers.flatMap((one) => one.activeCamera ?? [])]);
  const toPipes = Matrix.Invert(root.getWorldMatrix());
  return [...cameras].map((camera) => {
    const position = Vector3.TransformCoordinates(camera.getWorldMatrix().getTranslation(), toPipes).asArray();
    if (camera.mode !== Camera.ORTHOGRAPHIC_CAMERA) return { position };
    return { position, fixedDistance: 1 / Math.abs(camera.getProjectionMatrix().m[5]) / Math.tan(camera.fov / 2) };
  });
}

export const haveMoved = (from: readonly Viewpoint[], to: readonly Viewpoint[]): boolean =>
  from.length !== to.length ||
  from.some(
    ({ position, fixedDistance }, i) =>
      distance(position, to[i].position) > LOD_STEP || fixedDistance !== to[i].fixedDistance,
  );

/** How far a box is from the nearest viewpoint. With none, it counts as near. */
export function distanceFrom(viewpoints: readonly Viewpoint[], bounds: Bounds): number {
  let least = viewpoints.length > 0 ? Infinity : 0;
  for (const { position, fixedDistance } of viewpoints)
    least = Math.min(least, fixedDistance ?? distanceTo(bounds, position));
  return least;
}
