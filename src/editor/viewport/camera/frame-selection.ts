import type { Vec3 } from '../../../math/vec3.js';
import type { Picker } from '../picking/picker.js';
import { pointsOver } from '../picking/centreline-queries.js';
import { boundsOfObjects, type SelectedObjects } from '../tools/selected-objects.js';
import type { CameraRig } from './camera-rig.js';
import { clearViewAlong, clearViewOf } from './clear-view.js';
import { aimed } from './pose.js';

/** The camera's distance from a single framed point, in metres. */
const CLOSE_RANGE = 4;
const SAMPLE_POINTS = 17;
/** Several pipes are framed from indoors only if this share of them can be seen there. */
const MIN_SHARE_OF_MANY = 0.5;

export function framePlace(rig: CameraRig, picker: Picker, place: Vec3): void {
  const close = aimed(rig.view.value, rig.pose.value, place, CLOSE_RANGE);
  rig.pose.value = clearViewOf(close, (ray, reach) => picker.levelAlong(ray, reach)?.distance);
}

/** Pipes are framed from where they can be seen. Returns false if there is nothing to frame. */
export function frameObjects(rig: CameraRig, picker: Picker, objects: SelectedObjects): boolean {
  const bounds = boundsOfObjects(objects);
  if (!bounds && objects.items.length > 0) framePlace(rig, picker, objects.items[0].item.point);
  if (!bounds) return objects.items.length > 0;
  rig.frame(bounds);
  if (objects.levels.length + objects.meshes.length > 0) return true;
  const runs = objects.pipes.flatMap(({ built }) => built?.route.centreline ?? []);
  rig.pose.value = clearViewAlong(
    rig.lens.value,
    pointsOver(runs, SAMPLE_POINTS),
    runs.length > 1 ? MIN_SHARE_OF_MANY : 0,
    (ray, reach) => picker.wallAlong(ray, reach),
  );
  return true;
}
