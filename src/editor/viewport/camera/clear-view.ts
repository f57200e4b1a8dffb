import { advance, distance, heading, negate, type Vec3 } from '../../../math/vec3.js';
import type { Ray } from '../../../math/ray.js';
import { minBy } from '../picking/centreline-queries.js';
import { Lens } from './lens.js';
import { aimed, axesOf, focusOf, type Pose } from './pose.js';

/** Gives the distance along a ray to the level, or undefined if nothing is hit within `reach`. */
type DistanceAlong = (ray: Ray, reach: number) => number | undefined;

/** Radians by which the camera may turn aside, the smallest first. */
const YAWS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => (eighths * Math.PI) / 4);
const OTHER_PITCHES = [-0.25, 0.25, 0.05];
/** Metres. A place that lies on a surface is not hidden by it, and the camera stays off walls. */
const [OWN_SURFACE, WALL_GAP] = [0.05, 0.3];
/** A view is accepted once the camera can back away by this fraction of the wanted distance. */
const NEAR_ENOUGH = 0.6;
const MIN_RANGE = 1;
/** A view that shows this fraction of the sample points is kept without looking for a better one. */
const SEEN_ENOUGH = 0.6;

/** Candidate views of `focus`, smallest turn first. Each camera stops short of the first wall behind it. */
function viewsRound(focus: Vec3, pose: Pose, distanceAlong: DistanceAlong): Pose[] {
  return YAWS.flatMap((turn) =>
    [pose.pitch, ...OTHER_PITCHES].flatMap((pitch) => {
      const angles = { yaw: pose.yaw + turn, pitch };
      const direction = negate(axesOf(angles).forward);
      const wall = distanceAlong({ origin: advance(focus, direction, OWN_SURFACE), direction }, pose.range);
      const range = wall === undefined ? pose.range : wall - WALL_GAP;
      return range < MIN_RANGE ? [] : aimed(pose.view, angles, focus, range);
    }),
  );
}

/**
 * Indoors, backing away from something to frame it puts a wall in between. This finds the nearest angle with a clear
 * line of sight, and stays on this side of the wall.
 */
export function clearViewOf(pose: Pose, distanceAlong: DistanceAlong): Pose {
  if (pose.view !== 'perspective') return pose;
  const views = viewsRound(focusOf(pose), pose, distanceAlong);
  // With no room on any side the place is inside something, and is best seen from outside it.
  return minBy(views, ({ range }) => -Math.min(range, pose.range * NEAR_ENOUGH)) ?? pose;
}

/**
 * If the level hides most of a pipe's sample `places` from `framed`, finds the view of its middle that shows the most.
 * The framed view is kept if even the best one shows less than the fraction `minShare`.
 */
export function clearViewAlong(framed: Lens, places: Vec3[], minShare: number, distanceAlong: DistanceAlong): Pose {
  const shareSeen = (pose: Pose): number => {
    const lens = new Lens(pose, framed.size);
    const isSeen = (place: Vec3): boolean =>
      lens.shows(place) &&
      distanceAlong({ origin: pose.eye, direction: heading(pose.eye, place) }, distance(pose.eye, place)) === undefined;
    return places.filter(isSeen).length / places.length;
  };
  const { pose } = framed;
  if (framed.isOrthographic || places.length === 0 || shareSeen(pose) >= SEEN_ENOUGH) return pose;
  const views = [pose, ...viewsRound(places[places.length >> 1], pose, distanceAlong)];
  const best = minBy(views, (view) => -shareSeen(view))!;
  return shareSeen(best) < minShare ? pose : best;
}
