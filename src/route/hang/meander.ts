import { advance, cross, distance, lerp, UP, type Vec3 } from '../../math/vec3.js';
import type { CableSpace } from './cable-space.js';
import { planDistance, planHeading } from './guide.js';

/** For each swing from side to side: the metres of floor, the least in bend radii, and the points. */
const [WAVELENGTH, MIN_WAVELENGTH, STEPS_IN_WAVE] = [1.8, 8, 36];
const MAX_WAVES = 40;
/** Radians from the straight line. With any more, neighbouring loops would touch. */
const MAX_SWING = 1.6;
/** The share of the spare length, and how many times the usual number of waves takes it up. */
const ATTEMPTS = [[1, 1], [1, 2], [0.5, 1], [0.2, 1]]; // prettier-ignore

/** A cable's heading at each share of its length, from -1 to 1. */
type Swing = (share: number) => number;

/** Beside a wall, a cable can swing only one way. */
function swingsOf(waves: number): Swing[] {
  const phaseAt = (share: number): number => 2 * Math.PI * waves * share;
  const bulge: Swing = (share) => Math.sin(phaseAt(share));
  const snake: Swing = (share) =>
    Math.min(1, 5 * waves * Math.min(share, 1 - share)) *
    Math.cos(phaseAt(share) + (waves > 1 ? 0.9 * Math.sin(2 * Math.PI * share) : 0)) *
    (0.85 + 0.15 * Math.cos(9 * share));
  return [snake, (share) => -snake(share), bulge, (share) => -bulge(share)];
}

/** A curve of unit length that swings by up to `angle`, as places along and across the straight line. */
function traced(headings: number[], angle: number): [along: number, across: number][] {
  let [along, across] = [0, 0];
  const step = (heading: number): [number, number] => [
    (along += Math.cos(angle * heading) / headings.length),
    (across += Math.sin(angle * heading) / headings.length),
  ];
  return [[0, 0], ...headings.map(step)];
}

/** The curve of a length between two points, or the longest that swings by no more than `widest` radians. */
function curveOf(from: Vec3, to: Vec3, length: number, headings: number[], widest: number): Vec3[] {
  let [narrow, wide] = [0, widest];
  const reachAt = (angle: number): number =>
    headings.reduce((sum, heading) => sum + Math.cos(angle * heading) / headings.length, 0);
  while (wide - narrow > 1e-3) {
    const angle = (narrow + wide) / 2;
    if (length * reachAt(angle) < distance(from, to)) wide = angle;
    else narrow = angle;
  }
  const places = traced(headings, narrow);
  const [reach, drift] = places.at(-1)!;
  const side = cross(UP, planHeading(from, to));
  return places.map(([along, across], i) =>
    advance(
      lerp(from, to, along / reach),
      side,
      ((across - (drift * i) / headings.length) * distance(from, to)) / reach,
    ),
  );
}

/** A snaking line on the floor between two points, longer than the straight by `extra` metres or as much as fits. */
export function meander(space: CableSpace, from: Vec3, to: Vec3, extra: number): Vec3[] | undefined {
  const straight = planDistance(from, to);
  const usual = Math.round(straight / Math.max(WAVELENGTH, MIN_WAVELENGTH * space.bendRadius));
  for (const [share, density] of ATTEMPTS) {
    const waves = density * Math.min(Math.max(usual, 1), MAX_WAVES);
    const steps = waves * STEPS_IN_WAVE;
    const length = distance(from, to) + share * extra;
    // A wider swing would need bends that are too tight.
    const widest = Math.min(length / waves / (Math.PI * space.bendRadius), MAX_SWING);
    for (const swing of swingsOf(waves)) {
      const headings = Array.from({ length: steps }, (_, step) => swing((step + 0.5) / steps));
      const curve = space.laidOnFloor(curveOf(from, to, length, headings, widest));
      if (curve && !space.cutOf(curve)) return curve;
    }
  }
  return undefined;
}
