/** A point or direction: metres, right-handed, Y up. */
export type Vec3 = [x: number, y: number, z: number];

export const UP: Vec3 = [0, 1, 0];

/** Also unboxes the numbers of a vector that came from another thread or library. */
export const copyOf = (a: Vec3): Vec3 => [a[0], a[1], a[2]];
export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, by: number): Vec3 => [a[0] * by, a[1] * by, a[2] * by];
export const negate = (a: Vec3): Vec3 => [0 - a[0], 0 - a[1], 0 - a[2]];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec3): number => Math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
export const normalize = (a: Vec3): Vec3 => scale(a, 1 / length(a));

export function distance(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The unit vector from one point to another. */
export function heading(from: Vec3, to: Vec3): Vec3 {
  const by = 1 / distance(from, to);
  return [(to[0] - from[0]) * by, (to[1] - from[1]) * by, (to[2] - from[2]) * by];
}

export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** `point + direction × by`. */
export const advance = (point: Vec3, direction: Vec3, by: number): Vec3 => [
  point[0] + direction[0] * by,
  point[1] + direction[1] * by,
  point[2] + direction[2] * by,
];

export const lerp = (a: Vec3, b: Vec3, fraction: number): Vec3 => [
  a[0] + (b[0] - a[0]) * fraction,
  a[1] + (b[1] - a[1]) * fraction,
  a[2] + (b[2] - a[2]) * fraction,
];

/** Radians, accurate near 0 and π too. */
export function angleBetween(a: Vec3, b: Vec3): number {
  const cosine = dot(a, b);
  const sine = length(cross(a, b));
  // Most corners are square, and `atan2` is slow.
  return cosine === 0 && sine > 0 ? Math.PI / 2 : Math.atan2(sine, cosine);
}

/** The part of a vector that is square to a unit axis. */
export const reject = (a: Vec3, axis: Vec3): Vec3 => advance(a, axis, -dot(a, axis));

/** A vector turned right-handedly about a unit axis. */
export function rotateAbout(a: Vec3, axis: Vec3, radians: number): Vec3 {
  const cos = Math.cos(radians);
  return advance(advance(scale(a, cos), cross(axis, a), Math.sin(radians)), axis, dot(a, axis) * (1 - cos));
}

/** The unit vector square to a unit direction that points most nearly up; +X for a vertical direction. */
export function uprightTo(direction: Vec3): Vec3 {
  return normalize(reject(Math.abs(direction[1]) > 0.9999 ? [1, 0, 0] : UP, direction));
}

/** A point as messages show it. */
export const formatPoint = (point: Vec3): string => `(${point.map((value) => Number(value.toFixed(2))).join(', ')})`;

/** Rounds off the noise of arithmetic, so that a place comes out the same whichever far point it was worked out from. */
export const steady = (a: Vec3, parts = 1e12): Vec3 => [
  Math.round(a[0] * parts) / parts + 0,
  Math.round(a[1] * parts) / parts + 0,
  Math.round(a[2] * parts) / parts + 0,
];

/** Rounds to a tenth of a millimetre, so that project files stay readable. */
export const tidy = (point: Vec3): Vec3 => steady(point, 1e4);
