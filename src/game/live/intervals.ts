import type { Interval } from '../../dress/reservations.js';

/** Metres by which two lengths of a run may be apart and still count as one. */
const SEAM = 0.002;

/** The same metres as few intervals as can be, in order. */
export function merged(intervals: readonly Interval[]): Interval[] {
  const result: Interval[] = [];
  for (const [from, to] of intervals.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && from <= last[1] + SEAM) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

export const overlap = (a: Interval, b: Interval): boolean => a[0] < b[1] && b[0] < a[1];

/** What is left of some intervals outside the holes. Slivers are dropped. */
export function without(intervals: readonly Interval[], holes: readonly Interval[]): Interval[] {
  const cut = (left: readonly Interval[], hole: Interval): Interval[] =>
    left.flatMap((whole): Interval[] => {
      if (!overlap(whole, hole)) return [whole];
      const sides: Interval[] = [
        [whole[0], hole[0]],
        [hole[1], whole[1]],
      ];
      return sides.filter(([from, to]) => to - from > SEAM);
    });
  return holes.reduce(cut, [...intervals]);
}

export const holds = (intervals: readonly Interval[], at: number): boolean =>
  intervals.some(([from, to]) => at >= from - SEAM && at <= to + SEAM);
