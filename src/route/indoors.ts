import { advance, distance, heading, lerp, rotateAbout, UP, type Vec3 } from '../math/vec3.js';
import type { RouteContext } from './context.js';
import { isVertical } from './follow/line-moves.js';
import { surfaceAlong } from './follow/surfaces.js';
import { DIRECTIONS, DOWNWARD } from './search/headings.js';

/** Metres above and below a point within which a roof and a floor are looked for. */
const SIGHT = 60;
/** Metres between the points of a route that are tested. */
const SPACING = 1.5;
/** How many points within some metres of an end are tested, and how many may be open to the sky, as through a door. */
const ROOM = { looks: 8, metres: 5, open: 1 };

/** The height of the first surface on a vertical line, looking from one height toward another. */
function surfaceBetween(context: RouteContext, point: Vec3, from: number, to: number): number | undefined {
  const sign = Math.sign(to - from);
  const surface = surfaceAlong(context, [point[0], from, point[2]], [0, sign, 0], Math.abs(to - from));
  return surface && from + sign * surface.hit.distance;
}

/** The heights of the lowest floor and the highest roof at a point. Outdoors, one is missing or they are the same. */
export function storeysAt(context: RouteContext, point: Vec3): [floor: number, roof: number] {
  const [low, high] = [point[1] - SIGHT, point[1] + SIGHT];
  return [
    surfaceBetween(context, point, low, high) ?? Infinity,
    surfaceBetween(context, point, high, low) ?? -Infinity,
  ];
}

const isIndoors = (context: RouteContext, point: Vec3): boolean =>
  !!surfaceAlong(context, point, UP, SIGHT) && !!surfaceAlong(context, point, DIRECTIONS[DOWNWARD], SIGHT);

/** Whether a straight is indoors, apart from its first point. */
function staysIndoors(context: RouteContext, from: Vec3, to: Vec3): boolean {
  const count = isVertical(heading(from, to)) ? 1 : Math.ceil(distance(from, to) / SPACING);
  for (let i = 0; i < count; i++) if (!isIndoors(context, lerp(to, from, i / count))) return false;
  return true;
}

/** A point under a ledge or a canopy has a roof too, but most of what is in sight round it has none. */
function isInRoom(context: RouteContext, point: Vec3): boolean {
  const open = Array.from({ length: ROOM.looks }, (_, i) => {
    const direction = rotateAbout([1, 0, 0], UP, (2 * Math.PI * (i + 0.5)) / ROOM.looks);
    const metres = surfaceAlong(context, point, direction, ROOM.metres)?.hit.distance ?? ROOM.metres;
    return advance(point, direction, 0.9 * metres);
  }).filter((around) => !isIndoors(context, around));
  return open.length <= ROOM.open;
}

/** Whether a route between two ends that have a floor and a roof passes anywhere that lacks one. */
export function straysOutdoors(context: RouteContext, points: Vec3[]): boolean {
  const { hugWeight, headroom } = context.pipe;
  if (hugWeight + headroom === 0 || points.length < 3) return false;
  const offEnd = (end: Vec3, next: Vec3): Vec3 => advance(end, heading(end, next), context.size / 2);
  const inner = [offEnd(points[0], points[1]), ...points.slice(1, -1), offEnd(points.at(-1)!, points.at(-2)!)];
  const ends = [inner[0], inner.at(-1)!];
  if (!ends.every((end) => isIndoors(context, end))) return false;
  const strays = inner.some((to, i) => i > 0 && !staysIndoors(context, inner[i - 1], to));
  return strays && ends.every((end) => isInRoom(context, end));
}
