import { advance, cross, dot, negate, normalize, UP, type Vec3 } from '../../math/vec3.js';
import type { CableHold } from '../centreline.js';
import type { CableSpace, Face } from './cable-space.js';
import { planDistance } from './guide.js';
import { thinned } from './polyline.js';

/** A way along the walls may be this many times the straight distance and this many metres more, up to a limit. */
const [MAX_RATIO, MAX_EXTRA, MAX_WALK] = [2, 2, 100];
/** Metres: a step along a flat wall, and how far a wall must stray from a straight line to have a corner. */
const [STRIDE, CORNER] = [0.5, 0.08];
/** The most that the normal of a wall rises or falls. */
const WALL_TILT = 0.5;

interface Walk {
  places: CableHold[];
  metres: number;
}

const wallNear = (space: CableSpace, point: Vec3, within: number): Face | undefined =>
  space
    .facesNear(point, within)
    .find(({ normal, front }) => Math.max(Math.abs(normal[1]), Math.abs(front[1])) < WALL_TILT);

/** Keeps the wall on one side until it comes to a point. It stands far enough off for a cable to round the corners. */
function walk(space: CableSpace, wall: Face, to: Vec3, side: number, limit: number): Walk | undefined {
  const standOff = 1.5 * space.reach + 0.35 * space.bendRadius;
  const places: CableHold[] = [];
  for (let metres = 0; metres < limit;) {
    const { normal } = wall;
    const point = advance(wall.point, normal, standOff);
    const left = planDistance(point, to);
    places.push({ kind: 'clip', point, toward: negate(normal) });
    if (left < 3 * standOff) return { places, metres };
    const stepBy = (step: number): Vec3 =>
      advance(advance(point, normalize(cross(UP, normal)), side * step), UP, ((to[1] - point[1]) * step) / left);
    // A short step cannot pass through the next wall, since it is less than the stand-off.
    const [long, short] = [Math.min(STRIDE, left / 2), 0.7 * standOff];
    const ahead = space.isClear([point, stepBy(long)]) ? wallNear(space, stepBy(long), 1.1 * standOff) : undefined;
    const isFlat = ahead && dot(ahead.normal, normal) > 0.999;
    const next = isFlat ? ahead : wallNear(space, stepBy(short), 2 * standOff + CORNER);
    if (!next) break;
    [wall, metres] = [next, metres + (isFlat ? long : short)];
  }
  return undefined;
}

/** A clip for each corner on the shorter way along the walls between two points, if both are `within` metres of one. */
export function cornersAlongWalls(space: CableSpace, from: Vec3, to: Vec3, within: number): CableHold[] | undefined {
  const [first, last] = [from, to].map((point) => wallNear(space, point, within));
  if (!first || !last) return undefined;
  let shortest: Walk | undefined;
  const limit = Math.min(MAX_RATIO * planDistance(from, to) + MAX_EXTRA, MAX_WALK);
  for (const side of [1, -1]) shortest = walk(space, first, last.point, side, shortest?.metres ?? limit) ?? shortest;
  if (!shortest) return undefined;
  const plan = shortest.places.map(({ point }): Vec3 => [point[0], 0, point[2]]);
  const corners = new Set(thinned(plan, CORNER).slice(1, -1));
  return shortest.places.filter(({ point }, i) => corners.has(plan[i]) && space.fits(point));
}
