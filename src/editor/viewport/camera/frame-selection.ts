import type { Vec3 } from '../../../math/vec3.js';
import type { Picker } from '../picking/picker.js';
import { pointsOver } from '../picking/run.js';
import { boundsOfSubjects, type Subjects } from '../tools/subjects.js';
import type { CameraRig } from './camera-rig.js';
import { clearViewAlong, clearViewOf } from './clear-view.js';
import { aimed } from './pose.js';

/** Metres from which a single place is looked at. */
const CLOSE_RANGE = 4;
const PLACES_LOOKED_FOR = 17;
/** Several pipes are framed from indoors only if this share of them can be seen there. */
const MIN_SHARE_OF_MANY = 0.5;

export function framePlace(rig: CameraRig, picker: Picker, place: Vec3): void {
  const close = aimed(rig.view.value, rig.pose.value, place, CLOSE_RANGE);
  rig.pose.value = clearViewOf(close, (ray, reach) => picker.levelAlong(ray, reach)?.distance);
}

/** Pipes are framed from where they can be seen. Returns false if there is nothing to frame. */
export function frameSubjects(rig: CameraRig, picker: Picker, subjects: Subjects): boolean {
  const bounds = boundsOfSubjects(subjects);
  if (!bounds) return false;
  rig.frame(bounds);
  if (subjects.levels.length + subjects.meshes.length > 0) return true;
  const runs = subjects.pipes.flatMap(({ built }) => built?.route.centreline ?? []);
  rig.pose.value = clearViewAlong(
    rig.lens.value,
    pointsOver(runs, PLACES_LOOKED_FOR),
    runs.length > 1 ? MIN_SHARE_OF_MANY : 0,
    (ray, reach) => picker.wallAlong(ray, reach),
  );
  return true;
}
