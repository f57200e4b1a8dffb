import type { Vec3 } from '../math/vec3.js';

/** A line with round ends, as wide on the screen at any distance. With both ends alike, it is a dot. */
export interface Stroke {
  from: Vec3;
  to: Vec3;
  /** `#rrggbb` or `#rrggbbaa`. */
  color: string;
  /** CSS pixels. */
  width: number;
}

export const strokesThrough = (points: readonly Vec3[], color: string, width: number): Stroke[] =>
  points.slice(1).map((to, index) => ({ from: points[index], to, color, width }));
