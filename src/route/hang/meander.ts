import { polylineLength } from '../../math/segments.js';
import { advance, cross, distance, lerp, UP, type Vec3 } from '../../math/vec3.js';
import type { CableSpace } from './cable-space.js';
import { MAX_DETOUR, planHeading } from './guide.js';

/** Metres of floor for each swing from side to side, and the shortest stretch that has one. */
const [WAVELENGTH, SHORTEST] = [1.8, 0.25];
const [STEPS_IN_WAVE, MAX_STRETCHES] = [48, 3];
/** The share of the spare length, and how many times the usual number of waves takes it up. */
const ATTEMPTS = [[1, 1], [1, 2], [0.5, 1], [0.2, 1]]; // prettier-ignore
/** Metres by which a point may be off the level of a stretch. */
const LEVEL = 0.001;

/** The first and last index of each level stretch that is long enough, longest first. */
function levelStretches(points: Vec3[]): [number, number][] {
  const stretches: [number, number][] = [[0, 0]];
  for (const [i, point] of points.entries()) {
    const last = stretches[stretches.length - 1];
    if (Math.abs(point[1] - points[last[0]][1]) > LEVEL) stretches.push([i, i]);
    else last[1] = i;
  }
  const lengthOf = ([first, last]: [number, number]): number => distance(points[first], points[last]);
  return stretches.filter((one) => lengthOf(one) >= SHORTEST).sort((a, b) => lengthOf(b) - lengthOf(a));
}

/** How far to the side a cable lies at each share of a stretch. Beside a wall it can swing only one way. */
function swingsOf(waves: number): ((share: number) => number)[] {
  const bulge = (t: number): number => Math.sin(Math.PI * waves * t) ** 2 * (1 + 0.3 * Math.sin(7 * t));
  const snake = (t: number): number =>
    Math.sin(Math.PI * t) * (Math.sin(2 * Math.PI * waves * t) + 0.15 * Math.sin(3.3 * Math.PI * waves * t));
  return [snake, (t) => -snake(t), bulge, (t) => -bulge(t)];
}

/** The curves of some length between two points on a floor. */
function* curvesBetween(from: Vec3, to: Vec3, length: number, waves: number): Generator<Vec3[]> {
  const side = cross(UP, planHeading(from, to));
  const count = waves * STEPS_IN_WAVE;
  for (const swing of swingsOf(waves)) {
    const curve = (size: number): Vec3[] =>
      Array.from({ length: count + 1 }, (_, i) => advance(lerp(from, to, i / count), side, size * swing(i / count)));
    let [small, large] = [0, MAX_DETOUR / 2];
    while (large - small > 1e-4) {
      if (polylineLength(curve((small + large) / 2)) > length) large = (small + large) / 2;
      else small = (small + large) / 2;
    }
    yield curve(small);
  }
}

/** Snakes the part of a cable that lies on a floor, to take up `extra` metres or as much of it as there is room for. */
export function meandered(space: CableSpace, points: Vec3[], extra: number): Vec3[] | undefined {
  const isOnFloor = (point: Vec3): boolean => space.hit(point, advance(point, UP, -space.reach)) !== undefined;
  const stretches = levelStretches(points).slice(0, MAX_STRETCHES);
  for (const [share, density] of ATTEMPTS) {
    for (const [first, last] of stretches) {
      const straight = distance(points[first], points[last]);
      const waves = density * Math.max(1, Math.round(straight / Math.max(WAVELENGTH, 8 * space.bendRadius)));
      // Any more would need bends that are too tight.
      const taken = Math.min(share * extra, straight * (straight / waves / (8 * space.bendRadius)) ** 2);
      for (const curve of curvesBetween(points[first], points[last], straight + taken, waves)) {
        if (!space.cutOf(curve) && curve.every(isOnFloor))
          return [...points.slice(0, first), ...curve, ...points.slice(last + 1)];
      }
    }
  }
  return undefined;
}
