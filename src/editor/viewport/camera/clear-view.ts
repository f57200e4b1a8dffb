import { advance, negate } from '../../../math/vec3.js';
import type { Ray } from '../picking/ray.js';
import { least } from '../picking/run.js';
import { aimed, axesOf, focusOf, type Pose } from './pose.js';

/** Radians by which the camera may turn aside, the smallest first. */
const YAWS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => (eighths * Math.PI) / 4);
const OTHER_PITCHES = [-0.25, 0.25];
/** Metres. A place that lies on a surface is not hidden by it, and the camera stays off walls. */
const [OWN_SURFACE, WALL_GAP] = [0.05, 0.3];
/** A view from this share of the wanted range is good enough. */
const NEAR_ENOUGH = 0.6;
const LEAST_RANGE = 1;

/**
 * Indoors, backing away from something to frame it puts a wall in between. This finds the nearest angle with a clear
 * line of sight, and stays on this side of the wall. `distanceAlong` says how far a ray gets within `reach`.
 */
export function clearViewOf(pose: Pose, distanceAlong: (ray: Ray, reach: number) => number | undefined): Pose {
  if (pose.view !== 'perspective') return pose;
  const focus = focusOf(pose);
  const views = YAWS.flatMap((turn) =>
    [pose.pitch, ...OTHER_PITCHES].map((pitch) => {
      const angles = { yaw: pose.yaw + turn, pitch };
      const direction = negate(axesOf(angles).forward);
      const wall = distanceAlong({ origin: advance(focus, direction, OWN_SURFACE), direction }, pose.range);
      return { angles, range: wall === undefined ? pose.range : wall - WALL_GAP };
    }),
  );
  const best = least(views, ({ range }) => -Math.min(range, pose.range * NEAR_ENOUGH))!;
  // With no room on any side the place is inside something, and is best seen from outside it.
  return best.range < LEAST_RANGE ? pose : aimed(pose.view, best.angles, focus, best.range);
}
