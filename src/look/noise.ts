import { finish, type Steps } from '../math/steps.js';

/** The size of a grid of values that tiles in both directions. */
export interface Grid {
  width: number;
  height: number;
}

/** A repeatable value from 0 to 1 for three whole numbers. */
export function hash(x: number, y: number, seed: number): number {
  let mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

/** Whether work on a grid pauses after a row, so that it holds up no frame. */
export const endsStep = (row: number): boolean => row % 32 === 31;

const ease = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);

/** Eases between knots that span a line, from `shift` of the way past the first. */
function easeLine(lines: Float32Array, start: number, width: number, knots: Float32Array, shift: number): void {
  const step = (knots.length - 2) / width;
  for (let x = 0; x < width; x++) {
    const at = (x + 0.5) * step + shift;
    const knot = at | 0;
    lines[start + x] = knots[knot] + (knots[knot + 1] - knots[knot]) * ease(at - knot);
  }
}

function addBlend(row: Float32Array, lines: Float32Array, above: number, below: number, blend: number): void {
  for (let x = 0; x < row.length; x++) row[x] += lines[above + x] + (lines[below + x] - lines[above + x]) * blend;
}

function drawKnots(knots: Float32Array, row: number, weight: number, seed: number): void {
  for (let i = 0; i < knots.length; i++) knots[i] = (hash(i % (knots.length - 2), row, seed) - 0.5) * weight;
}

/** Adds an octave of value noise. It interpolates one axis at a time, which is faster. */
function* addOctave(
  sum: Float32Array,
  { width, height }: Grid,
  lattice: Grid,
  weight: number,
  seed: number,
): Steps<void> {
  const { width: columns, height: rows } = lattice;
  const lines = new Float32Array(rows * width);
  const knots = new Float32Array(columns + 2);
  for (let row = 0; row < rows; row++) {
    drawKnots(knots, row, weight, seed);
    // Each row is shifted by its own amount, which hides the lattice.
    easeLine(lines, row * width, width, knots, hash(row, -1, seed));
    if (endsStep(row)) yield;
  }
  for (let y = 0; y < height; y++) {
    const at = ((y + 0.5) * rows) / height + hash(-1, -1, seed);
    const row = sum.subarray(y * width, (y + 1) * width);
    addBlend(row, lines, ((at | 0) % rows) * width, (((at | 0) + 1) % rows) * width, ease(at % 1));
    if (endsStep(y)) yield;
  }
}

export interface NoiseOptions {
  /** The coarsest lattice. Each further octave is twice as fine. */
  lattice: Grid;
  octaves: number;
  /** Each octave's weight over that of the one before. */
  gain: number;
  seed: number;
  /** The mean and the standard deviation of the values. */
  mean?: number;
  spread?: number;
}

/** The standard deviation of one octave of weight 1. */
const OCTAVE_SPREAD = 0.215;

/** Tileable noise. A coarser grid gives the same picture, less the octaves that it cannot show. */
export function* fractalNoiseInSteps(grid: Grid, options: NoiseOptions): Steps<Float32Array> {
  const { lattice, octaves, gain, seed, mean = 0.5, spread = 0.16 } = options;
  const weights = Array.from({ length: octaves }, (_, octave) => gain ** octave);
  const level = spread / (OCTAVE_SPREAD * Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0)));
  const sum = new Float32Array(grid.width * grid.height).fill(mean);
  for (const [octave, weight] of weights.entries()) {
    const fine = { width: lattice.width << octave, height: lattice.height << octave };
    if (fine.width <= grid.width && fine.height <= grid.height)
      yield* addOctave(sum, grid, fine, weight * level, seed + octave);
  }
  return sum;
}

export const fractalNoise = (grid: Grid, options: NoiseOptions): Float32Array =>
  finish(fractalNoiseInSteps(grid, options));

/** Tileable Voronoi noise. Each cell has its own shade and gradient, like a crystal of zinc. */
export function* crystals(
  { width, height }: Grid,
  { width: columns, height: rows }: Grid,
  seed: number,
): Steps<Float32Array> {
  const shades = new Float32Array(width * height);
  const nearest = new Float32Array(width * height).fill(Infinity);
  const size = width / columns;
  const reach = Math.ceil(size * 1.25);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const centreX = (column + hash(column, row, seed)) * size;
      const centreY = (row + hash(column, row, seed + 1)) * size;
      const shade = hash(column, row, seed + 2);
      const tiltX = hash(column, row, seed + 3);
      const tiltY = hash(column, row, seed + 4);
      for (let y = (centreY | 0) - reach; y <= centreY + reach; y++) {
        for (let x = (centreX | 0) - reach; x <= centreX + reach; x++) {
          const across = (x + 0.5 - centreX) / size;
          const down = (y + 0.5 - centreY) / size;
          const index = ((y + height) % height) * width + ((x + width) % width);
          if (across * across + down * down >= nearest[index]) continue;
          nearest[index] = across * across + down * down;
          shades[index] = 0.2 + 0.6 * shade + 0.6 * (across * (tiltX - 0.5) + down * (tiltY - 0.5));
        }
      }
    }
    yield;
  }
  return shades;
}
