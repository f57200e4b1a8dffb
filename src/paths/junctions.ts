import { boundsOfPoints, emptyBounds, expand, include, type Bounds } from '../math/bounds.js';
import { nearestOnSegment } from '../math/segments.js';
import { SpatialIndex } from '../math/spatial-index.js';
import { distance, lerp, subtract, type Vec3 } from '../math/vec3.js';
import type { Polyline } from './path-data.js';

/** Metres within which ends meet. A little over a millimetre, so that ends that are rounded to one still do. */
const JOIN_DISTANCE = 0.002;

const boxAround = (...points: Vec3[]): Bounds => expand(boundsOfPoints(points), JOIN_DISTANCE);

/** The points where paths end. Ends that meet share one array, so they can be compared by identity. */
export class Ends {
  private readonly index = new SpatialIndex<{ bounds: Bounds; order: number }>();
  private readonly extent = emptyBounds();
  private count = 0;

  /** The earliest end that is close enough to join this point. If there is none, the point becomes an end itself. */
  snap(point: Vec3): Vec3 {
    const near = this.index
      .search(boxAround(point))
      .filter(({ bounds }) => distance(bounds.min, point) <= JOIN_DISTANCE);
    if (near.length > 0) return near.sort((a, b) => a.order - b.order)[0].bounds.min;
    const bounds = { min: point, max: point };
    this.index.add({ bounds, order: this.count++ });
    include(this.extent, bounds);
    return point;
  }

  /** The ends that lie on a segment, in order from `from`. */
  on(from: Vec3, to: Vec3): Vec3[] {
    // The box round a long diagonal would hold a good share of all the ends, so it is searched in pieces.
    const [, breadth] = subtract(to, from)
      .map(Math.abs)
      .sort((a, b) => a - b);
    const share = Math.min(breadth / (distance(this.extent.min, this.extent.max) + JOIN_DISTANCE), 1);
    const pieces = Math.max(1, Math.ceil((share * Math.sqrt(this.count)) / 2));
    const near = new Set<Vec3>();
    for (let piece = 0; piece < pieces; piece++) {
      const box = boxAround(lerp(from, to, piece / pieces), lerp(from, to, (piece + 1) / pieces));
      for (const { bounds } of this.index.search(box)) near.add(bounds.min);
    }
    return [...near]
      .filter((point) => distance(nearestOnSegment(from, to, point), point) <= JOIN_DISTANCE)
      .sort((a, b) => distance(from, a) - distance(from, b));
  }
}

/** The run with its ends snapped, and without points that repeat their neighbour. Fewer than two means no length. */
export function withSnappedEnds(run: Polyline, ends: Ends): Polyline {
  const given = run.closed ? [...run.points, run.points[0]] : run.points;
  const [first, last] = [ends.snap(given[0]), ends.snap(given.at(-1)!)];
  const points = [first];
  for (const point of given.slice(1, -1)) if (distance(points.at(-1)!, point) > JOIN_DISTANCE) points.push(point);
  while (points.length > 1 && distance(points.at(-1)!, last) <= JOIN_DISTANCE) points.pop();
  if (points.at(-1) !== last) points.push(last);
  return { ...run, points };
}

/** Cuts a polyline at the given points of it, which both sides keep. */
export function cutAt(points: Vec3[], isCut: (point: Vec3, index: number) => boolean): Vec3[][] {
  const parts = [[points[0]]];
  for (let i = 1; i < points.length; i++) {
    parts.at(-1)!.push(points[i]);
    if (i < points.length - 1 && isCut(points[i], i)) parts.push([points[i]]);
  }
  return parts;
}

/** Cuts a polyline wherever a path ends on it, so that a tee is three ends that meet. Lines that only cross stay whole. */
export function cutAtTees(points: Vec3[], ends: Ends): Vec3[][] {
  const through = [points[0]];
  const cuts = new Set<Vec3>();
  const isAt = (end: Vec3, point: Vec3): boolean => distance(end, point) <= JOIN_DISTANCE;
  for (let i = 1; i < points.length; i++) {
    let corner = points[i];
    for (const end of ends.on(points[i - 1], points[i])) {
      if (isAt(end, through.at(-1)!) || isAt(end, points[i - 1])) continue;
      cuts.add(end);
      if (!isAt(end, points[i])) through.push(end);
      else if (i < points.length - 1) corner = end;
    }
    through.push(corner);
  }
  return cutAt(through, (point) => cuts.has(point));
}
