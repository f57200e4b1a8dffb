import RBush, { type BBox } from 'rbush';
import { boundsOfPoints } from '../math/bounds.js';
import { nearestOnSegment } from '../math/segments.js';
import { distance, lerp, type Vec3 } from '../math/vec3.js';
import type { Run } from './path-data.js';

/** Metres within which ends meet. A little over a millimetre, so that ends that are rounded to one still do. */
const JOIN_DISTANCE = 0.002;
const CELL = 16 * JOIN_DISTANCE;

/** The points where paths end. Each is one array, so that ends that meet are equal by identity. */
export class Ends {
  readonly all: Vec3[] = [];
  private readonly cells = new Map<string, Vec3[]>();

  /** The first point given that lies within reach of this one, or else this one. */
  snap(point: Vec3): Vec3 {
    const [xs, ys, zs] = point.map((value) => [
      ...new Set([Math.round((value - JOIN_DISTANCE) / CELL), Math.round((value + JOIN_DISTANCE) / CELL)]),
    ]);
    for (const key of xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => `${x},${y},${z}`)))) {
      const near = this.cells.get(key)?.find((end) => distance(end, point) <= JOIN_DISTANCE);
      if (near) return near;
    }
    const key = point.map((value) => Math.round(value / CELL)).join();
    this.cells.set(key, [...(this.cells.get(key) ?? []), point]);
    this.all.push(point);
    return point;
  }
}

/** The run with its ends snapped, and without points that repeat their neighbour. Fewer than two means no length. */
export function withSnappedEnds(run: Run, ends: Ends): Run {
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

/** Finds the ends that lie on a segment. */
export class EndFinder {
  private readonly tree = new RBush<BBox & { point: Vec3 }>();
  /** The two axes along which the ends spread most. A stack of risers would crowd a plan. */
  private readonly axes: number[];
  private readonly extent: number;
  private readonly mostPieces: number;

  constructor(points: Vec3[]) {
    const spread = [0, 1, 2].map((axis) => new Set(points.map((point) => point[axis])).size);
    this.axes = [0, 1, 2].sort((a, b) => spread[b] - spread[a]);
    const { min, max } = boundsOfPoints(points);
    this.extent = distance(min, max) + JOIN_DISTANCE;
    this.mostPieces = Math.sqrt(points.length) / 2;
    this.tree.load(points.map((point) => ({ point, ...this.boxOf(point, point, 0) })));
  }

  /** In order from `from`. */
  on(from: Vec3, to: Vec3): Vec3[] {
    // The box round a long diagonal would hold a good share of all the ends, so it is searched in pieces.
    const breadth = Math.min(...this.axes.slice(0, 2).map((axis) => Math.abs(to[axis] - from[axis])));
    const pieces = Math.max(1, Math.ceil(Math.min(breadth / this.extent, 1) * this.mostPieces));
    const near = new Set<Vec3>();
    for (let piece = 0; piece < pieces; piece++) {
      const box = this.boxOf(lerp(from, to, piece / pieces), lerp(from, to, (piece + 1) / pieces), JOIN_DISTANCE);
      for (const { point } of this.tree.search(box)) near.add(point);
    }
    return [...near]
      .filter((point) => distance(nearestOnSegment(from, to, point), point) <= JOIN_DISTANCE)
      .sort((a, b) => distance(from, a) - distance(from, b));
  }

  private boxOf(a: Vec3, b: Vec3, margin: number): BBox {
    const [x, y] = this.axes;
    return {
      minX: Math.min(a[x], b[x]) - margin,
      minY: Math.min(a[y], b[y]) - margin,
      maxX: Math.max(a[x], b[x]) + margin,
      maxY: Math.max(a[y], b[y]) + margin,
    };
  }
}

/** Cuts a polyline wherever a path ends on it, so that a tee is three ends that meet. Lines that only cross stay whole. */
export function cutAtTees(points: Vec3[], finder: EndFinder): Vec3[][] {
  const through = [points[0]];
  const cuts = new Set<Vec3>();
  const isAt = (end: Vec3, point: Vec3): boolean => distance(end, point) <= JOIN_DISTANCE;
  for (let i = 1; i < points.length; i++) {
    let corner = points[i];
    for (const end of finder.on(points[i - 1], points[i])) {
      if (isAt(end, through.at(-1)!) || isAt(end, points[i - 1])) continue;
      cuts.add(end);
      if (!isAt(end, points[i])) through.push(end);
      else if (i < points.length - 1) corner = end;
    }
    through.push(corner);
  }
  return cutAt(through, (point) => cuts.has(point));
}
