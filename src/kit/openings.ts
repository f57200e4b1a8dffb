import { frame, invert } from '../math/matrix.js';
import { advance, cross, distance, dot, negate, rotateAbout, uprightTo, type Vec3 } from '../math/vec3.js';
import type { KitPort } from '../project/kit-file.js';
import { sizeOfShape } from './barrel.js';
import { cutAt, layerOf, pointsOf, radiusOf, rollOf, sidesOf, topOnAxis, wallsAround } from './cross-section.js';
import { transformPositions, type Shape } from './kit-mesh.js';
import { findRims, type Rim } from './rims.js';

export interface Opening extends KitPort {
  /** The diameter at the very end, flange included. */
  face: number;
  isHollow: boolean;
  /** For a rectangular section: its longer and its shorter side, over its diagonal. */
  sides?: [number, number];
}

// These are in radii of the rim.
const SKIN = 0.03;
const MIN_RECESS = 0.1;

const MAX_OFF_CENTRE = 0.13;
const WIDEST_FLANGE = 2.4;
const THINNEST_NECK = 0.35;
const NECK_DEPTHS = [SKIN, 0.12, 0.25, 0.5, 0.8];

/** An opening that is smaller than this share of the largest is a bolt hole or a vent. */
const SMALLEST_OPENING = 0.3;
/** A closed end counts only if it is at least as round as a pentagon, since any flat side would pass for a square one. */
const ROUND_ENOUGH = 0.74;
const MAX_RIMS_TRIED = 200;

/** A shape as seen from a port: its Z is 0 at the opening and negative inside. */
export const seenFrom = ({ positions, indices }: Shape, { at, facing, up }: Omit<KitPort, 'diameter'>): Shape => ({
  positions: transformPositions(positions, invert(frame(at, facing, up))),
  indices,
});

/** The height of the foremost vertices between two distances from the Z axis and below `limit`, if they ring it. */
function frontRing(positions: Float32Array, [inner, outer]: number[], limit: number): number | undefined {
  const near: number[] = [];
  let front = -Infinity;
  for (let at = 0; at < positions.length; at += 3) {
    const away = positions[at] * positions[at] + positions[at + 1] * positions[at + 1];
    if (away > outer * outer || away < inner * inner || positions[at + 2] > limit) continue;
    front = Math.max(front, positions[at + 2]);
    if (away > (outer * outer) / 4 && positions[at + 2] > front - SKIN * outer) near.push(at);
  }
  const angles = near
    .filter((at) => positions[at + 2] > front - SKIN * outer)
    .map((at) => Math.atan2(positions[at + 1], positions[at]));
  angles.sort((a, b) => a - b);
  const isRing = angles.every((angle, i) => (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle < 0.92 * Math.PI);
  return angles.length > 2 && isRing ? front : undefined;
}

/** Where the part ends ahead of a rim: at the mouth of its bore, or the front of its flange. Bolts do not count. */
function frontOf(local: Shape, { radius, bore }: Rim): number | undefined {
  const { positions } = local;
  const top = topOnAxis(local);
  // An end with something in front of it is buried in the part, or carries a stem.
  if (top > SKIN * radius) return undefined;
  const edge = [0.96 * radius, 1.04 * radius];
  if (top > -SKIN * radius) return frontRing(positions, edge, Infinity) ?? 0;
  const mouth = frontRing(positions, [0, 1.15 * bore], Infinity);
  return mouth === undefined ? undefined : Math.max(mouth, frontRing(positions, edge, mouth + radius) ?? mouth);
}

/** The points of a pipe's section. What stands on one side only, such as the other leg of a U-bend, is left out. */
function outlineAt(local: Shape, z: number, reach: number): [number, number][] {
  const cuts = cutAt(local, z);
  const walls = wallsAround(cuts, reach);
  const radius = Math.max(...walls.map((wall, i) => Math.min(wall, walls[(i + walls.length / 2) % walls.length])));
  return pointsOf(cuts, 1.2 * radius);
}

/** Measures the pipe that ends at a point. `guess` may be the radius of its bore, well inside a flange. */
function measureOpening(shape: Shape, at: Vec3, facing: Vec3, guess: number): Opening {
  const upright = uprightTo(facing);
  const whole = seenFrom(shape, { at, facing, up: upright });
  const local = layerOf(whole, -WIDEST_FLANGE * guess, 0);
  const radius = radiusOf(outlineAt(local, -SKIN * guess, WIDEST_FLANGE * guess)) || guess;
  const outlines = NECK_DEPTHS.map((depth) => outlineAt(local, -depth * radius, 1.6 * radius));
  const radii = outlines.map(radiusOf);
  // A bevel or a raised face makes the very end narrower than its flange.
  const face = 2 * (Math.max(radii[0], radii[1]) || radius);
  const diameter = Math.min(face, ...radii.filter((one) => one > THINNEST_NECK * radius).map((one) => 2 * one));
  const opening = { at, facing, up: upright, diameter, face, isHollow: topOnAxis(whole) < -MIN_RECESS * radius };
  const roll = rollOf(outlines[0]);
  if (!roll) return opening;
  const { symmetry, angle } = roll;
  const flats = Array.from({ length: symmetry }, (_, i) =>
    rotateAbout(cross(upright, facing), facing, angle + (2 * Math.PI * i) / symmetry),
  );
  const up = flats.reduce((a, b) => (dot(b, upright) > dot(a, upright) + 1e-3 ? b : a));
  const neck = outlines[radii.indexOf(diameter / 2)] ?? outlines[0];
  return { ...opening, symmetry, up, ...((symmetry === 2 || symmetry === 4) && { sides: sidesOf(neck, angle) }) };
}

/** Measures the pipe at a port that the user placed. */
export function openingAt(shape: Shape, at: Vec3, facing: Vec3): Opening {
  const size = sizeOfShape(shape);
  const outline = pointsOf(cutAt(seenFrom(shape, { at, facing, up: uprightTo(facing) }), -size / 200));
  return measureOpening(shape, at, facing, radiusOf(outline) || size / 4);
}

/** Whether a tube leads straight back from the plane at `front`. A wheel's rim or a slanted cut has none. */
function hasTubeBehind(whole: Shape, front: number, radius: number): boolean {
  const local = layerOf(whole, front - radius, front);
  const near = wallsAround(cutAt(local, front - 0.25 * radius), 1.6 * radius);
  const offCentre = near.map((wall, i) => Math.abs(wall - near[(i + near.length / 2) % near.length]) / 2);
  const share = (values: number[], test: (value: number) => boolean): number =>
    values.filter(test).length / values.length;
  const isWall = (wall: number): boolean => wall > THINNEST_NECK * radius;
  return (
    share(wallsAround(cutAt(local, front - SKIN * radius), 1.6 * radius), isWall) > 0.9 &&
    share(near, isWall) > 0.9 &&
    share(offCentre, (off) => off < MAX_OFF_CENTRE * radius) > 0.7 &&
    share(wallsAround(cutAt(local, front - 0.55 * radius), 2 * radius), isWall) > 0.6
  );
}

/** The ends of a part at which it meets a pipe, from its triangles alone. */
export function findOpenings(shape: Shape): Opening[] {
  const found: Opening[] = [];
  for (const rim of findRims(shape).slice(0, MAX_RIMS_TRIED)) {
    const { centre, axis, radius } = rim;
    if (found.some(({ face, isHollow }) => isHollow && 2 * radius < SMALLEST_OPENING * face)) break;
    for (const facing of [axis, negate(axis)]) {
      const isOnAxis = (other: Opening): boolean =>
        dot(other.facing, facing) > 0.9 &&
        distance(advance(centre, facing, dot(other.at, facing) - dot(centre, facing)), other.at) < other.face / 4;
      if (found.some(isOnAxis)) continue;
      const local = seenFrom(shape, { at: centre, facing, up: uprightTo(facing) });
      const front = frontOf(local, rim);
      if (front === undefined || !hasTubeBehind(local, front, radius)) continue;
      const opening = measureOpening(shape, advance(centre, facing, front), facing, radius);
      if (opening.isHollow || rim.fullness > ROUND_ENOUGH) found.push(opening);
    }
  }
  // Closed ends count only in a part that has no open one, as in kits that are modelled solid.
  const ends = found.some(({ isHollow }) => isHollow) ? found.filter(({ isHollow }) => isHollow) : found;
  const largest = Math.max(...ends.map(({ face }) => face));
  return ends.filter(({ face }) => face >= SMALLEST_OPENING * largest);
}
