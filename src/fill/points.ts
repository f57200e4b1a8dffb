import type { Vec3 } from '../math/vec3.js';

/** Metres under a run that people walk beneath. */
export const HEADROOM = 2.1;
export const EYE = 1.7;
export const DOWN: Vec3 = [0, -1, 0];

export const withAxis = (point: Vec3, axis: number, value: number): Vec3 => point.with(axis, value) as Vec3;

export const unitAlong = (axis: number, sign: number): Vec3 => withAxis([0, 0, 0], axis, sign);
