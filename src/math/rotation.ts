import { clamp } from './scalar.js';
import { tidy, type Vec3 } from './vec3.js';

const DEGREES = 180 / Math.PI;
/** Nearer than this to a quarter turn about Y, the turns about X and Z are one and the same. */
const GIMBAL_LOCK = 1 - 1e-10;

/** The degrees about X, then Y, then Z, that take the world's axes to these. */
export function rotationTo([x, y, z]: Vec3[]): Vec3 {
  const aboutY = Math.asin(clamp(-x[2], -1, 1));
  const angles: Vec3 =
    Math.abs(x[2]) > GIMBAL_LOCK
      ? [Math.atan2(-z[1], y[1]), aboutY, 0]
      : [Math.atan2(y[2], z[2]), aboutY, Math.atan2(x[1], x[0])];
  // The equivalent Euler angles are used if they are simpler, so that 120° about Y reads as (0, 120, 0).
  const flip = (angle: number): number => angle - Math.PI * (angle < 0 ? -1 : 1);
  const flipped: Vec3 = [flip(angles[0]), -flip(angles[1]), flip(angles[2])];
  const isFlipped = Math.abs(angles[0]) + Math.abs(angles[2]) > Math.PI + 1e-6;
  return tidy((isFlipped ? flipped : angles).map((angle) => angle * DEGREES) as Vec3);
}
