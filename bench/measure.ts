/** One measured number. With a target, the bench fails when it is missed. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  atLeast?: number;
  atMost?: number;
}

/** The value below which a fraction of the samples lie. */
export function percentile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(Math.floor(samples.length * fraction), samples.length - 1)];
}

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);

/** Milliseconds that one call takes. */
export function time(work: () => unknown): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/** The median milliseconds of several calls, after one that warms up. */
export function medianTime(work: () => unknown, runs = 7): number {
  work();
  return median(Array.from({ length: runs }, () => time(work)));
}
