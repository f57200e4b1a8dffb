import { mat4, quat } from 'gl-matrix';
import { cross, type Vec3 } from './vec3.js';

/** Sixteen doubles, column-major, as glTF and Babylon.js store them. */
export type Matrix = number[];

/** V8 learns that a literal comes to hold fractions, but would convert each copy of a list of whole numbers anew. */
const newIdentity = (): Matrix => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const IDENTITY = newIdentity();
const UNSCALED: Vec3 = [1, 1, 1];

/** Scales, then turns by degrees about X, Y and Z in that order, then moves. */
export function placement(position: Vec3, degrees: Vec3 = [0, 0, 0], scale: Vec3 = [1, 1, 1]): Matrix {
  const rotation: quat = [0, 0, 0, 1];
  if (degrees[0] || degrees[1] || degrees[2]) quat.fromEuler(rotation, degrees[0], degrees[1], degrees[2]);
  return mat4.fromRotationTranslationScale(newIdentity(), rotation, position, scale) as Matrix;
}

/** Puts +Z along `forward` and +Y along `up`: unit vectors, square to each other. Never mirrors. */
export const frame = (origin: Vec3, forward: Vec3, up: Vec3, size = UNSCALED): Matrix =>
  frameOn(origin, cross(up, forward), up, forward, size);

/** The same, for a caller that has all three axes. */
export function frameOn(origin: Vec3, side: Vec3, up: Vec3, forward: Vec3, { 0: x, 1: y, 2: z }: Vec3): Matrix {
  // prettier-ignore
  return [
    side[0] * x, side[1] * x, side[2] * x, 0,
    up[0] * y, up[1] * y, up[2] * y, 0,
    forward[0] * z, forward[1] * z, forward[2] * z, 0,
    origin[0], origin[1], origin[2], 1,
  ];
}

/** Applies `inner` first. */
export const multiply = (outer: Matrix, inner: Matrix): Matrix => mat4.multiply(newIdentity(), outer, inner) as Matrix;

export const invert = (matrix: Matrix): Matrix => mat4.invert(newIdentity(), matrix) as Matrix;

export const isMirrored = (matrix: Matrix): boolean => mat4.determinant(matrix) < 0;

export const transformPoint = (m: Matrix, { 0: x, 1: y, 2: z }: Vec3): Vec3 => [
  m[0] * x + m[4] * y + m[8] * z + m[12],
  m[1] * x + m[5] * y + m[9] * z + m[13],
  m[2] * x + m[6] * y + m[10] * z + m[14],
];

export const transformDirection = (m: Matrix, { 0: x, 1: y, 2: z }: Vec3): Vec3 => [
  m[0] * x + m[4] * y + m[8] * z,
  m[1] * x + m[5] * y + m[9] * z,
  m[2] * x + m[6] * y + m[10] * z,
];

/** The rotation and translation of a matrix that has no shear. */
export function withoutScale(matrix: Matrix): Matrix {
  const [x, y, z] = mat4.getScaling([1, 1, 1], matrix);
  return mat4.scale(newIdentity(), matrix, [1 / x, 1 / y, 1 / z]) as Matrix;
}

/** The rotation of a matrix that has no shear, as a unit quaternion: x, y, z, w. */
export function rotationOf(matrix: Matrix): [number, number, number, number] {
  const rotation: [number, number, number, number] = [0, 0, 0, 1];
  quat.normalize(rotation, mat4.getRotation(rotation, withoutScale(matrix)));
  return rotation;
}

export function squaredAxisOf(matrix: Matrix, axis: number): number {
  const x = matrix[4 * axis];
  const y = matrix[4 * axis + 1];
  const z = matrix[4 * axis + 2];
  return x * x + y * y + z * z;
}

/** How much a matrix scales along its own X, Y or Z. */
export const axisLengthOf = (matrix: Matrix, axis: number): number => Math.sqrt(squaredAxisOf(matrix, axis));

export const translationOf = (matrix: Matrix): Vec3 => [matrix[12], matrix[13], matrix[14]];
