import type { Vec3 } from '../math/vec3.js';
import { AXIS_DIRECTIONS, type Direction } from '../project/setting.js';

/** Metres under a run that people walk beneath. */
export const HEADROOM = 2.1;
export const EYE = 1.7;

/** To the millimetre, so that the project reads as if it had been typed. */
const rounded = (value: number): number => Math.round(value * 1000) / 1000 + 0;
export const tidy = (point: Vec3): Vec3 => point.map(rounded) as Vec3;

export const withAxis = (point: Vec3, axis: number, value: number): Vec3 => point.with(axis, value) as Vec3;

export const unitAlong = (axis: number, sign: number): Vec3 => withAxis([0, 0, 0], axis, sign);

/** The name of the axis direction that a vector is nearest to. */
export function directionName(direction: Vec3): Direction {
  const sizes = direction.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return AXIS_DIRECTIONS[2 * axis + (direction[axis] < 0 ? 1 : 0)];
}
