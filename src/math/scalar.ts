export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** Rounds to some decimal places, for a file. Adding zero turns -0, which JSON cannot hold, into 0. */
export const rounded = (value: number, digits = 6): number => Number(value.toFixed(digits)) + 0;

export const roundedAll = <Values extends number[]>(values: Values, digits?: number): Values =>
  values.map((value) => rounded(value, digits)) as Values;
