import { cross, dot, length, normalize, reject, uprightTo, type Vec3 } from '../math/vec3.js';
import { Jig, type Assembly } from './assembly.js';

/** Axes that lie on a surface, with Z along its normal and Y as near to `up` as can be. */
export function jigOnSurface(assembly: Assembly, point: Vec3, normal: Vec3, up: Vec3): Jig {
  const flattened = reject(up, normal);
  return new Jig(assembly, point, normal, length(flattened) > 0.01 ? normalize(flattened) : uprightTo(normal));
}

/** What it takes for a bar of some radius to meet a surface at a slant without cutting it. */
export interface Slant {
  /** How far along the bar its square end must stop short of the surface. */
  setback: number;
  /** The size of a boss on the surface that hides that end. */
  bossRadius: number;
  bossHeight: number;
}

/** `heading` leads away from the surface. */
export function slantOf(heading: Vec3, normal: Vec3, radius: number): Slant {
  const [sin, cos] = [length(cross(heading, normal)), dot(heading, normal)];
  return { setback: (radius * sin) / cos, bossRadius: radius / cos, bossHeight: 2 * radius * sin };
}
