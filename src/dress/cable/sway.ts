import { advance } from '../../math/vec3.js';
import { DOWN } from '../run.js';
import type { Surroundings } from '../surroundings.js';
import type { Course } from './course.js';

/** Metres: a free stretch this long has the full weight at its middle. */
const FULL_SWAY = 5;
/** Metres between the places where a cable is tested for resting, and how far below it something must then be. */
const [TEST_EVERY, RESTS_WITHIN] = [0.05, 0.012];
const MAX_TESTS = 120;

/** The weight a fraction of the way along a piece. */
export const swayAt = ([from, to]: [number, number], fraction: number): number => from + (to - from) * fraction;

/** The weight for wind sway at each share of a cable's length: 0 where it is held or rests, and up to 1 between. */
export function swayOf(
  course: Course,
  radius: number,
  held: number[],
  surroundings: Surroundings,
): (share: number) => number {
  const count = Math.min(Math.ceil(course.length / TEST_EVERY), MAX_TESTS);
  const places = Array.from({ length: count + 1 }, (_, i) => (course.length * i) / count);
  const lowered = places.map((at) => advance(course.at(at).point, DOWN, 0.1 * radius + RESTS_WITHIN));
  const resting = places.slice(1).flatMap((to, i) => {
    const isFree = surroundings.isClear({ kind: 'capsule', from: lowered[i], to: lowered[i + 1], radius });
    return isFree ? [] : [places[i], to];
  });
  const still = [...held, ...resting].sort((a, b) => a - b);
  return (share) => {
    const at = share * course.length;
    const next = still.findIndex((other) => other > at);
    const free = next > 0 ? still[next] - still[next - 1] : 0;
    if (free <= 1.01 * places[1]) return 0;
    const weight = Math.sin((Math.PI * (at - still[next - 1])) / free) * Math.min(1, free / FULL_SWAY);
    return Number(weight.toFixed(3));
  };
}
