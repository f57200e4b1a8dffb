export const MIN_SIDES = 8;
export const MAX_SIDES = 128;
/** With this many sides or more, a part is seen from close enough to need its chamfers and studs. */
export const DETAILED_SIDES = 32;

/** The sides, as a fraction, that keep a ring within `error` of a true circle. Both lengths are in the same unit. */
export const exactSides = (radius: number, error: number): number =>
  Math.PI / Math.acos(Math.max(0, 1 - error / radius));

/** The same as a multiple of 4, so that rings still meet when one is rolled by quarter turns. */
export const sidesFor = (radius: number, error: number, least = MIN_SIDES): number =>
  Math.min(MAX_SIDES, Math.max(least, 4 * Math.ceil(exactSides(radius, error) / 4)));

/** The number of sides that gives the same chord error on a ring `ratio` times as wide. */
export const sidesOfSmaller = (sides: number, ratio: number): number =>
  Math.max(6, 2 * Math.round((sides * Math.sqrt(ratio)) / 2));

/** The unit vector at a fraction `turns` of a circle, starting at -Y and passing through +X. */
export const roundFromUnderside = (turns: number): [x: number, y: number] => [
  Math.sin(2 * Math.PI * turns),
  -Math.cos(2 * Math.PI * turns),
];
