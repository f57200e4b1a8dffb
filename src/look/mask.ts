import type { Steps } from '../math/steps.js';
import type { Grid } from './noise.js';

/** What a surface's shape adds to the patterns: why it wears where it does, and the relief that has no triangles. */
export interface Mask extends Grid {
  /** From 0 where a surface is sheltered to 1 where it wears first. */
  exposure: Float32Array;
  /** In units, within half of `MAX_RELIEF` each way. */
  relief: Float32Array;
  /** The share of ambient light that a crevice keeps out. */
  cavity: Float32Array;
  /** The share of each texel that is a bolt's bare steel, whatever the finish. */
  bare?: Float32Array;
}

export const MAX_RELIEF = 8;

export function blankMask({ width, height }: Grid): Mask {
  const [exposure, relief, cavity] = [0, 1, 2].map(() => new Float32Array(width * height));
  return { width, height, exposure, relief, cavity };
}

/** A copy that may have more rows or fewer. */
export function copyOfMask(mask: Mask, height = mask.height): Mask {
  const { width } = mask;
  const copy = blankMask({ width, height });
  const sources = planesOf(mask);
  planesOf(copy).forEach((plane, i) => {
    for (let y = 0; y < height; y++) {
      const row = Math.floor((y * mask.height) / height) * width;
      plane.set(sources[i].subarray(row, row + width), y * width);
    }
  });
  return copy;
}

export const planesOf = ({ exposure, relief, cavity, bare }: Mask): Float32Array[] =>
  bare ? [exposure, relief, cavity, bare] : [exposure, relief, cavity];

/** A smooth hump that is 1 at an offset of 0, and 0 from `reach` onward. */
export function hump(offset: number, reach: number): number {
  const inside = 1 - (offset * offset) / (reach * reach);
  return inside > 0 ? inside * inside : 0;
}

/** 1 within an edge and 0 beyond it, with a ramp of `blur` between. `past` is the distance beyond the edge. */
export const plateau = (past: number, blur: number): number => Math.min(1, Math.max(0, 0.5 - past / blur));

/** The distance to the nearest of some marks that lie `pitch` apart. */
export const fromMark = (at: number, pitch: number): number => Math.abs(at - pitch * Math.round(at / pitch));

/** Draws the rows from `first` to just before `end`. It pauses after each, as a game draws its masks between frames. */
export function* rowByRow(first: number, end: number, drawRow: (y: number) => void): Steps<void> {
  for (let y = first; y < end; y++) yield drawRow(y);
}
