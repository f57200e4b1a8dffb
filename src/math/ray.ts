import type { Bounds } from './bounds.js';
import { advance, dot, subtract, type Vec3 } from './vec3.js';

export interface Ray {
  origin: Vec3;
  direction: Vec3;
}

/** An interval of a ray, in multiples of its direction. */
export type Interval = [from: number, to: number];

const PARALLEL = 1e-6;

export const pointAlong = ({ origin, direction }: Ray, along: number): Vec3 => advance(origin, direction, along);

/** Clips an interval to a box by the slab method. If the ray misses, the result has `from` greater than `to`. */
export function clipToBounds({ origin, direction }: Ray, { min, max }: Bounds, [from, to]: Interval): Interval {
  for (let axis = 0; axis < 3; axis++) {
    const inverse = 1 / direction[axis];
    const enter = ((inverse < 0 ? max : min)[axis] - origin[axis]) * inverse;
    const leave = ((inverse < 0 ? min : max)[axis] - origin[axis]) * inverse;
    // A ray that lies in a face gives NaN, which these comparisons pass over.
    if (enter > from) from = enter;
    if (leave < to) to = leave;
  }
  return [from, to];
}

/** Where a ray meets a plane, if it does so ahead. */
export function pointOnPlane(ray: Ray, through: Vec3, normal: Vec3): Vec3 | undefined {
  const slope = dot(ray.direction, normal);
  const along = dot(subtract(through, ray.origin), normal) / slope;
  return Math.abs(slope) > PARALLEL && along > 0 ? pointAlong(ray, along) : undefined;
}

/** How far along a line it comes nearest to a ray, unless the two are parallel. Both directions are unit vectors. */
export function nearestAlong(line: Ray, ray: Ray): number | undefined {
  const cosine = dot(line.direction, ray.direction);
  if (1 - cosine * cosine < PARALLEL) return undefined;
  const between = subtract(ray.origin, line.origin);
  return (dot(between, line.direction) - cosine * dot(between, ray.direction)) / (1 - cosine * cosine);
}

/** The index of the axis that a vector lies most along. */
export function mainAxisOf(vector: Vec3): number {
  const sizes = vector.map(Math.abs);
  return sizes.indexOf(Math.max(...sizes));
}

export const unitAxis = (axis: number, sign = 1): Vec3 => [0, 0, 0].with(axis, sign) as Vec3;
