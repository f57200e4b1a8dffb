export const MIN_SIDES = 8;
export const MAX_SIDES = 128;

/**
 * The sides that keep a ring within `error` of a true circle, both in the same unit. Always a multiple of 4, so that
 * rings still meet when one is rolled by quarter turns.
 */
export function sidesFor(radius: number, error: number): number {
  const exact = Math.PI / Math.acos(Math.max(0, 1 - error / radius));
  return Math.min(MAX_SIDES, Math.max(MIN_SIDES, 4 * Math.ceil(exact / 4)));
}

/** The sides that give the same error on a ring `ratio` times as wide as one of `sides`. */
export const sidesOfSmaller = (sides: number, ratio: number): number =>
  Math.max(6, 2 * Math.round((sides * Math.sqrt(ratio)) / 2));

/** The unit vector to a point `turns` of the way round a ring: from the underside, by way of +X. */
export const roundFromUnderside = (turns: number): [x: number, y: number] => [
  Math.sin(2 * Math.PI * turns),
  -Math.cos(2 * Math.PI * turns),
];
