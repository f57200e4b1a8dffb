import { nearestOnSegment } from '../../math/segments.js';
import { advance, angleBetween, distance, heading, lerp, type Vec3 } from '../../math/vec3.js';

/** Radians: about how far a curve turns from one point to the next. */
const CURVE_STEP = 0.1;

/** A place on a line, and the way that the line runs there. */
export interface Tangent {
  point: Vec3;
  direction: Vec3;
}

/** A line of distinct points that is looked up by the metres along it. */
export class Polyline {
  /** The metres to each point. */
  readonly metres = [0];

  constructor(readonly points: readonly Vec3[]) {
    for (let i = 1; i < points.length; i++) this.metres.push(this.metres[i - 1] + distance(points[i - 1], points[i]));
  }

  get length(): number {
    return this.metres[this.metres.length - 1];
  }

  /** Beyond an end, the line goes straight on. */
  at(metres: number): Tangent {
    let [first, last] = [0, this.points.length - 1];
    while (last - first > 1) {
      const middle = (first + last) >> 1;
      if (this.metres[middle] > metres) last = middle;
      else first = middle;
    }
    const direction = heading(this.points[first], this.points[last]);
    return { point: advance(this.points[first], direction, metres - this.metres[first]), direction };
  }

  /** Its own points that lie between two places. */
  between(from: number, to: number): Vec3[] {
    return this.points.filter((_, i) => this.metres[i] > from && this.metres[i] < to);
  }

  /** Points from one place to another, evenly spaced and at most `spacing` apart. */
  samples(from: number, to: number, spacing: number): Vec3[] {
    const count = Math.max(Math.ceil((to - from) / spacing), 1);
    return Array.from({ length: count + 1 }, (_, i) => this.at(from + ((to - from) * i) / count).point);
  }

  /** Its points, with others in place of those from one place to another. */
  replaced(from: number, to: number, points: readonly Vec3[]): Vec3[] {
    const margin = 1e-6;
    return [...this.between(-Infinity, from - margin), ...points, ...this.between(to + margin, Infinity)];
  }
}

/** The fewest points that stay within `tolerance` metres of the line through all, by the Douglas-Peucker rule. */
export function thinned(points: readonly Vec3[], tolerance = 0.001): Vec3[] {
  const kept = [points[0]];
  const ends = [points.length - 1];
  for (let from = 0, to; (to = ends.at(-1)) !== undefined;) {
    let [farthest, most] = [from, tolerance];
    for (let i = from + 1; i < to; i++) {
      const gap = distance(points[i], nearestOnSegment(points[from], points[to], points[i]));
      if (gap > most) [farthest, most] = [i, gap];
    }
    if (farthest > from) ends.push(farthest);
    else kept.push(points[(from = ends.pop()!)]);
  }
  return kept;
}

/** Points along the cubic that is nearest to an arc from one tangent to another. */
export function curveBetween(from: Tangent, to: Tangent): Vec3[] {
  const handle = distance(from.point, to.point) / (3 * Math.cos(angleBetween(from.direction, to.direction) / 4) ** 2);
  const [a, b] = [advance(from.point, from.direction, handle), advance(to.point, to.direction, -handle)];
  const chord = heading(from.point, to.point);
  const steps =
    3 + Math.ceil((angleBetween(from.direction, chord) + angleBetween(chord, to.direction)) / CURVE_STEP || 0);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const t = step / steps;
    const middle = lerp(a, b, t);
    return lerp(lerp(lerp(from.point, a, t), middle, t), lerp(middle, lerp(b, to.point, t), t), t);
  });
}
