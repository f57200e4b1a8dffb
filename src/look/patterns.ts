import type { Grain } from '../parts/surfaces.js';
import type { Picture } from './color.js';
import { crystals, fractalNoise, type Grid } from './noise.js';

/** A pattern wraps once round a pipe, and is this many times as long as it is high. */
export const PATTERN_ASPECT = 8;

/** The channels of the wear picture, in order. */
export const WEAR_CHANNELS = ['patches', 'tone', 'cloud', 'lines'] as const;

export type Pattern = (typeof WEAR_CHANNELS)[number] | Grain;

const GLOW_LINES = 4;
/** Half a line's width, as a share of the space between lines. */
const LINE_REACH = 0.1;

const square = (rows: number): Grid => ({ width: rows * PATTERN_ASPECT, height: rows });

function glowLines({ width, height }: Grid): Float32Array {
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    const fromLine = Math.abs(((((y + 0.5) * GLOW_LINES) / height) % 1) - 0.5);
    values.fill(0.5 + ((LINE_REACH - fromLine) * height) / GLOW_LINES, y * width, (y + 1) * width);
  }
  return values;
}

const RECIPES: Record<Pattern, (grid: Grid) => Float32Array> = {
  patches: (grid) => fractalNoise(grid, { lattice: { width: 13, height: 3 }, octaves: 7, gain: 0.74, seed: 10 }),
  tone: (grid) => fractalNoise(grid, { lattice: square(8), octaves: 6, gain: 0.9, seed: 20 }),
  cloud: (grid) => fractalNoise(grid, { lattice: square(2), octaves: 3, gain: 0.5, seed: 30 }),
  lines: glowLines,
  mottle: (grid) => fractalNoise(grid, { lattice: { width: 12, height: 4 }, octaves: 7, gain: 0.8, seed: 40 }),
  spangle: (grid) => crystals(grid, square(24), 50),
  brushed: (grid) => fractalNoise(grid, { lattice: { width: 3, height: 16 }, octaves: 5, gain: 0.9, seed: 60 }),
  stipple: (grid) => fractalNoise(grid, { lattice: square(64), octaves: 2, gain: 2, seed: 70 }),
};

const made = new Map<string, Uint8ClampedArray>();

/** A tileable pattern, one byte a texel, `height` by `height × PATTERN_ASPECT`. */
export function pattern(name: Pattern, height: number): Uint8ClampedArray {
  const key = `${name} ${height}`;
  if (!made.has(key)) {
    const values = RECIPES[name](square(height));
    const bytes = new Uint8ClampedArray(values.length);
    for (let i = 0; i < values.length; i++) bytes[i] = values[i] * 255;
    made.set(key, bytes);
  }
  return made.get(key)!;
}

/** Four patterns as the channels of one picture, for a shader. */
export function packPatterns(names: readonly Pattern[], height: number): Picture {
  const pixels = new Uint8Array(height * height * PATTERN_ASPECT * 4);
  names.forEach((name, channel) => {
    const bytes = pattern(name, height);
    for (let i = 0; i < bytes.length; i++) pixels[i * 4 + channel] = bytes[i];
  });
  return { ...square(height), pixels };
}
