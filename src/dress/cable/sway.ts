import { isClear, type Surroundings } from '../surroundings.js';
import { firstWhere } from '../reservations.js';
import type { Course } from './course.js';

/** Metres: a free stretch this long has the full weight at its middle. */
const FULL_SWAY = 5;
/** Metres. A cable that is this near to anything is still. */
const CLOSE = 0.02;
/** A cable is tested in lengths of about this many metres, but in no more than so many. */
const [TEST_EVERY, MAX_TESTS] = [0.1, 80];

/** The weight for wind sway at each share of a cable's length. */
export type Sway = (share: number) => number;

/** The weight a fraction of the way along a piece. */
export const swayAt = ([from, to]: [number, number], fraction: number): number => from + (to - from) * fraction;

/** The weight is 0 at the `held` places and where the cable touches something, and up to 1 between. */
export function swayOf(course: Course, radius: number, held: number[], surroundings: Surroundings): Sway {
  const count = Math.min(Math.ceil(course.length / TEST_EVERY), MAX_TESTS);
  const step = course.length / count;
  const points = Array.from({ length: count + 1 }, (_, i) => course.at(i * step).point);
  const touching = points.slice(1).flatMap((to, i) => {
    const isFree = isClear(surroundings, { kind: 'capsule', from: points[i], to, radius: radius + CLOSE });
    return isFree ? [] : [i * step, (i + 1) * step];
  });
  const still = [...held, ...touching].sort((a, b) => a - b);
  return (share) => {
    const at = share * course.length;
    const next = firstWhere(still, (other) => other > at);
    const free = next > 0 && next < still.length ? still[next] - still[next - 1] : 0;
    if (free <= 1.01 * step) return 0;
    const weight = Math.sin((Math.PI * (at - still[next - 1])) / free) * Math.min(1, free / FULL_SWAY);
    return Number(weight.toFixed(3));
  };
}
