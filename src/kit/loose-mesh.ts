// Finds where a mesh that is no length of pipe is mounted.
import { boundsOfPositions } from '../math/bounds.js';
import { frame, transformPoint } from '../math/matrix.js';
import { add, advance, cross, distance, dot, length, lerp, negate, normalize, rotateAbout } from '../math/vec3.js';
import { scale, subtract, uprightTo, type Vec3 } from '../math/vec3.js';
import type { KitPort, KitRole } from '../project/kit-file.js';
import { leanOf, girthOf } from './barrel.js';
import { cutAt, rollOf, topOnAxis, wallsAround } from './cross-section.js';
import { faceNormal, type Shape } from './kit-mesh.js';
import { seenFrom } from './openings.js';
import { findRims, type Rim } from './rims.js';

/** A plate or wheel is thinner than this share of its width. */
const FLAT = 0.3;
const POWER_STEPS = 200;
/** How far from a wheel's middle it is looked through, in its diameters. */
const INSIDE_RIM = 0.38;
const ROUND_RIM = 0.8;

/** The direction in which a shape's surface spreads least, by power iteration on its covariance. */
function thinnestAxis(shape: Shape): Vec3 {
  const { positions, indices } = shape;
  const origin = positions.subarray(0, 3);
  const [mean, moments] = [[0, 0, 0], new Array<number>(9).fill(0)];
  let total = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const weight = length(faceNormal(shape, first));
    const corners = [0, 1, 2].map((i) =>
      [0, 1, 2].map((axis) => positions[indices[first + i] * 3 + axis] - origin[axis]),
    );
    const sum = (corners as Vec3[]).reduce(add);
    total += weight;
    for (let i = 0; i < 3; i++) mean[i] += (weight * sum[i]) / 3;
    // These four terms are the exact second moment of a triangle, so the way that a face is cut up does not matter.
    for (const point of [...corners, sum])
      for (let i = 0; i < 9; i++) moments[i] += (weight * point[i % 3] * point[Math.floor(i / 3)]) / 12;
  }
  const rows = [0, 1, 2].map((i) => mean.map((other, j) => moments[i * 3 + j] - (mean[i] * other) / total) as Vec3);
  const trace = rows[0][0] + rows[1][1] + rows[2][2];
  let axis: Vec3 = [0.31, 0.73, 0.61];
  for (let step = 0; step < POWER_STEPS; step++)
    axis = normalize(add(scale(axis, trace), rows.map((row) => -dot(row, axis)) as Vec3));
  return axis[0] + axis[1] + axis[2] > 0 ? negate(axis) : axis;
}

/** The middle of a shape and its size, on the axes of a port. */
function boxOf(shape: Shape, facing: Vec3, up: Vec3): { at: Vec3; size: Vec3 } {
  const { min, max } = boundsOfPositions(seenFrom(shape, { at: [0, 0, 0], facing, up }).positions);
  return { at: transformPoint(frame([0, 0, 0], facing, up), lerp(min, max, 0.5)), size: subtract(max, min) };
}

/** The back of a flat mesh is the side that is left open, or else the side on which its edge lies. */
function backOf(shape: Shape): Vec3 {
  const axis = thinnestAxis(shape);
  const { at, size } = boxOf(shape, axis, uprightTo(axis));
  const local = seenFrom(shape, { at, facing: axis, up: uprightTo(axis) });
  let [facingArea, area] = [0, 0];
  for (let first = 0; first < shape.indices.length; first += 3) {
    const [, , z] = faceNormal(local, first);
    [facingArea, area] = [facingArea + z, area + Math.abs(z)];
  }
  if (Math.abs(facingArea) > area / 10) return facingArea > 0 ? negate(axis) : axis;
  const edge = 0.99 * girthOf(local);
  const depths = local.positions.filter((_, i, all) => i % 3 === 2 && Math.hypot(all[i - 2], all[i - 1]) > edge);
  return depths.reduce((sum, depth) => sum + depth, 0) / depths.length < -size[2] / 20 ? negate(axis) : axis;
}

/** A port through the middle of a shape's broad side. It faces to the back, and its diameter is the shape's width. */
export function flatMountOf(shape: Shape, facing = backOf(shape)): KitPort {
  const upright = uprightTo(facing);
  const { positions } = seenFrom(shape, { at: boxOf(shape, facing, upright).at, facing, up: upright });
  const roll = rollOf(Array.from({ length: positions.length / 3 }, (_, i) => [positions[i * 3], positions[i * 3 + 1]]));
  const flat = roll ? rotateAbout(cross(upright, facing), facing, roll.angle) : upright;
  const up = dot(flat, upright) < -1e-3 ? negate(flat) : flat;
  const { at, size } = boxOf(shape, facing, up);
  return { at, facing, up, diameter: Math.max(size[0], size[1]), ...(roll && { symmetry: roll.symmetry }) };
}

/** Whether a round shape is neither a disc nor a bare ring. */
function hasSpokes(shape: Shape, port: KitPort): boolean {
  const isSolid = Array.from({ length: 40 }, (_, i) => {
    const at = advance(port.at, rotateAbout(port.up, port.facing, 2.4 * i), (i / 40) * INSIDE_RIM * port.diameter);
    return topOnAxis(seenFrom(shape, { ...port, at })) > -Infinity;
  });
  return isSolid.includes(true) && isSolid.includes(false, 10);
}

/** A wheel's rim stands away from its valve. */
export const wheelMountOf = (shape: Shape): KitPort => flatMountOf(shape, negate(backOf(shape)));

/** A flat mesh is taken for a grille if it is oblong, and for a wheel if it has spokes. */
export function guessLooseRole(shape: Shape, port: KitPort): KitRole {
  const [width, height, depth] = boxOf(shape, port.facing, port.up).size;
  if (depth >= FLAT * Math.min(width, height)) return 'unused';
  if (port.symmetry === 2 || port.symmetry === 4) return 'grille';
  return hasSpokes(shape, port) ? 'handwheel' : 'unused';
}

/** The port of a support that rings its pipe, from the two ends of the ring. Its top is away from its foot. */
export function ringMountOf(shape: Shape, [first, second = first]: KitPort[]): KitPort {
  const port = { ...first, at: lerp(first.at, second.at, 0.5) };
  const local = seenFrom(shape, port);
  const [x, y] = leanOf(local, 0.8 * girthOf(local));
  const foot = add(scale(cross(port.up, port.facing), x), scale(port.up, y));
  return length(foot) > 0 ? { ...port, up: negate(normalize(foot)) } : port;
}

const roundRimsOf = (shape: Shape): Rim[] => findRims(shape).filter(({ fullness }) => fullness > ROUND_RIM);

/** The widest round hole that goes right through a shape. */
export function holeOf(shape: Shape): KitPort | undefined {
  for (const { centre, axis, bore } of roundRimsOf(shape)) {
    const port = { at: centre, facing: axis, up: uprightTo(axis), diameter: 2 * bore };
    if (topOnAxis(seenFrom(shape, port)) > -Infinity) continue;
    const depth = dot(subtract(boxOf(shape, axis, port.up).at, centre), axis);
    const walls = wallsAround(cutAt(seenFrom(shape, port), depth), 1.05 * bore);
    return { ...port, at: advance(centre, axis, depth), diameter: 2 * Math.max(...walls) || port.diameter };
  }
  return undefined;
}

/** A support holds its pipe in its widest hole. One without a hole is a saddle, which carries a pipe on its top. */
export function supportMountOf(shape: Shape): KitPort {
  const flat = flatMountOf(shape);
  const hole = holeOf(shape);
  if (hole && hole.diameter > flat.diameter / 10) return ringMountOf(shape, [hole]);
  const up = uprightTo(flat.facing);
  const { at, size } = boxOf(shape, flat.facing, up);
  return { at: advance(at, up, (size[1] + size[0] / 2) / 2), facing: flat.facing, up, diameter: size[0] };
}

/** An end piece, such as a tap, meets its pipe at the widest round face that has the whole piece behind it. */
export function inletOf(shape: Shape): KitPort {
  for (const { centre, axis, radius } of roundRimsOf(shape)) {
    const { at, size } = boxOf(shape, axis, uprightTo(axis));
    const facing = dot(subtract(centre, at), axis) > 0 ? axis : negate(axis);
    const outermost = advance(centre, facing, size[2] / 2 - dot(subtract(centre, at), facing));
    if (distance(centre, outermost) < radius / 4)
      return { at: outermost, facing, up: uprightTo(facing), diameter: 2 * radius };
  }
  const { facing, up, diameter } = flatMountOf(shape);
  const { at, size } = boxOf(shape, facing, up);
  return { at: advance(at, facing, size[2] / 2), facing, up, diameter };
}
