import { frame } from '../math/matrix.js';
import { cross, dot, formatPoint, type Vec3 } from '../math/vec3.js';
import { MAX_SIDES, sidesFor } from '../parts/sides.js';
import { TIER_ERRORS } from '../project/tiers.js';
import { InputError } from '../project/input-error.js';
import { centrelineThrough } from '../route/centreline-through.js';
import type { Centreline } from '../route/centreline.js';
import { spansOf, type Span } from '../route/spans.js';
import { detailOf, MIN_FIXED_SIDES } from './detail.js';
import { MeshWriter, type FlatMesh } from './flat-mesh.js';
import { crossSectionOf } from './cross-section.js';
import type { Sweep } from './ring.js';
import { sizeOfStrip, writeStrip } from './strip.js';

export interface TubeOptions {
  /** Metres. */
  radius: number;
  /** Metres, to the centreline of a corner; less where a leg is short, but never less than `radius`. By default 3 × `radius`. */
  bendRadius?: number;
  /** 3 to 128. By default `maxError` decides. */
  sides?: number;
  /** Millimetres by which an edge may cut across a ring or a bend. By default 1. */
  maxError?: number;
  /** Joins the last point to the first. */
  closed?: boolean;
}

const LONG_ELBOW = 3;
/** In radii. Just over one, so that the inside of a bend never folds. */
const MIN_BEND_RADIUS = 1.01;

function check(points: readonly Vec3[], sizes: Record<string, number>, sides: number | undefined): void {
  for (const name in sizes) {
    if (!(sizes[name] > 0 && sizes[name] < Infinity)) {
      throw new InputError(`A tube's ${name} must be a number above 0, not ${sizes[name]}.`);
    }
  }
  if (sides !== undefined && !(Number.isInteger(sides) && sides >= MIN_FIXED_SIDES && sides <= MAX_SIDES)) {
    throw new InputError(
      `A tube's sides must be a whole number from ${MIN_FIXED_SIDES} to ${MAX_SIDES}, not ${sides}.`,
    );
  }
  const bad = points.findIndex((point) => !Number.isFinite(point[0] + point[1] + point[2]));
  if (bad >= 0) throw new InputError(`A tube's point ${bad} must be three finite numbers, not ${String(points[bad])}.`);
}

function checkCorners({ points, radii }: Centreline, radius: number): void {
  if (points.length < 2) throw new InputError('A tube needs at least two distinct points.');
  const pinched = radii.findIndex((bendRadius) => bendRadius > 0 && bendRadius < MIN_BEND_RADIUS * radius);
  if (pinched < 0) return;
  throw new InputError(`The turn at ${formatPoint(points[pinched])} is too sharp for a tube of radius ${radius}.`);
}

function sweepOf({ point, forward, up, distance, length, bend }: Span): Sweep {
  const turn = bend && {
    angle: bend.angle,
    toward: Math.atan2(dot(bend.inward, up), dot(bend.inward, cross(up, forward))),
  };
  return { matrix: frame(point, forward, up), distance, length, bend: turn };
}

/**
 * A round tube with open ends along a polyline. Repeated and collinear points go, and corners are rounded.
 * A straight has two rings, and a bend as many as the error needs. U is metres along it, and V goes 0 to 1 round it.
 * Throws an InputError, with the place, for a turn so sharp that the tube would fold through itself.
 */
export function buildTube(points: readonly Vec3[], options: TubeOptions): FlatMesh {
  const { radius, bendRadius = LONG_ELBOW * radius, maxError = TIER_ERRORS.high, closed = false } = options;
  check(points, { radius, bendRadius, maxError }, options.sides);
  const { error } = detailOf('high', maxError);
  const section = crossSectionOf('round', 2 * radius, 2 * radius, options.sides ?? sidesFor(radius, error));
  const leastRadius = MIN_BEND_RADIUS * radius;
  const line = centrelineThrough(points, { bendRadius: Math.max(bendRadius, leastRadius), leastRadius, closed });
  checkCorners(line, radius);
  const strip = { section, error, sweeps: spansOf(line).map(sweepOf) };
  const writer = new MeshWriter(sizeOfStrip(strip));
  writeStrip(writer, strip, [0, 0, 0]);
  return writer.mesh;
}
