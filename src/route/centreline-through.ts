import { angleBetween, cross, distance, heading, lerp, normalize, rotateAbout, uprightTo } from '../math/vec3.js';
import type { Vec3 } from '../math/vec3.js';
import type { Centreline } from './centreline.js';

export interface CentrelineOptions {
  /** Metres. A corner gets less where its legs are short. */
  bendRadius: number;
  closed?: boolean;
  /** Metres. Legs too short to bend round this radius are merged into their neighbours. */
  leastRadius?: number;
}

/** Metres within which two points are one. */
const SAME_POINT = 1e-6;
/** Radians within which a corner is no corner. */
const STRAIGHT_ON = 1e-4;

/** Drops repeated points, and points in the middle of a straight. */
export function cornersOf(points: readonly Vec3[], closed = false): Vec3[] {
  const isStraight = (a: Vec3, b: Vec3, c: Vec3): boolean => angleBetween(heading(a, b), heading(b, c)) < STRAIGHT_ON;
  const corners: Vec3[] = [];
  for (const point of points) {
    const last = corners.length - 1;
    if (last >= 0 && distance(corners[last], point) < SAME_POINT) continue;
    if (last >= 1 && isStraight(corners[last - 1], corners[last], point)) corners.pop();
    corners.push(point);
  }
  if (!closed || corners.length < 3) return corners;
  if (distance(corners[0], corners.at(-1)!) < SAME_POINT) corners.pop();
  if (corners.length > 2 && isStraight(corners.at(-2)!, corners.at(-1)!, corners[0])) corners.pop();
  if (corners.length > 2 && isStraight(corners.at(-1)!, corners[0], corners[1])) corners.shift();
  return corners;
}

/** How far a bend of unit radius reaches along each leg of the corner at `points[index]`; 0 at an open end. */
export function unitReach(points: readonly Vec3[], index: number, closed = false): number {
  if (!closed && (index === 0 || index === points.length - 1)) return 0;
  const [before, corner, after] = [points.at(index - 1)!, points[index], points[(index + 1) % points.length]];
  return Math.tan(angleBetween(heading(before, corner), heading(corner, after)) / 2);
}

/** Two corners that want more of a leg than it has share it, at the same radius. */
function fitRadii(points: Vec3[], bendRadius: number, closed: boolean): number[] {
  const reaches = points.map((_, i) => unitReach(points, i, closed));
  const roomOnLeg = points.map((point, i) => {
    const next = (i + 1) % points.length;
    return distance(point, points[next]) / (reaches[i] + reaches[next]);
  });
  return reaches.map((reach, i) => (reach === 0 ? 0 : Math.min(bendRadius, roomOnLeg[i], roomOnLeg.at(i - 1)!)));
}

/** Merges the ends of each short leg that pinches a corner. The ends of an open path stay where they are. */
function withoutPinchingLegs(points: Vec3[], radii: number[], leastRadius: number, closed: boolean): Vec3[] {
  const last = points.length - 1;
  const isPinched = (i: number): boolean => radii[i] > 0 && radii[i] < leastRadius;
  const kept: Vec3[] = [];
  for (let i = 0; i <= last; i++) {
    const isShort = i < last && distance(points[i], points[i + 1]) < 4 * leastRadius;
    if (isShort && (isPinched(i) || isPinched(i + 1))) {
      const towardNext = closed || (i > 0 && i + 1 < last) ? 0.5 : Math.sign(i);
      kept.push(lerp(points[i], points[++i], towardNext));
    } else kept.push(points[i]);
  }
  return cornersOf(kept, closed);
}

/** The top of the section on the first straight, such that it is upright on the first straight that is not a riser. */
function uprightStart(points: Vec3[]): Vec3 {
  const headings: Vec3[] = [];
  for (let i = 1; i < points.length; i++) {
    headings.push(heading(points[i - 1], points[i]));
    if (Math.abs(headings[i - 1][1]) < 0.9) break;
  }
  let up = uprightTo(headings.at(-1)!);
  for (let i = headings.length - 1; i > 0; i--) {
    const axis = normalize(cross(headings[i], headings[i - 1]));
    if (axis.every(Number.isFinite)) up = rotateAbout(up, axis, angleBetween(headings[i], headings[i - 1]));
  }
  return up;
}

/** A centreline with rounded corners through any points. With fewer than two distinct ones it has no spans. */
export function centrelineThrough(path: readonly Vec3[], options: CentrelineOptions): Centreline {
  const { bendRadius, leastRadius = 0 } = options;
  let points = cornersOf(path, options.closed);
  const closed = (options.closed ?? false) && points.length > 2;
  let radii = fitRadii(points, bendRadius, closed);
  while (leastRadius > 0) {
    const fewer = withoutPinchingLegs(points, radii, leastRadius, closed);
    if (fewer.length === points.length || fewer.length < (closed ? 3 : 2)) break;
    points = fewer;
    radii = fitRadii(points, bendRadius, closed);
  }
  const up: Vec3 = points.length > 1 ? uprightStart(points) : [0, 1, 0];
  // Each has the same keys, so that V8 gives them all one class.
  return { points, radii, closed, up, crossings: [], startSurface: undefined, endSurface: undefined, trunk: undefined };
}
