import type { Grain } from '../parts/surfaces.js';
import type { Picture } from './color.js';
import { crystals, fractalNoise, hash, type Grid } from './noise.js';

/** The size of every pattern in units, which are texels at the default texture size. */
export const PATTERN = { width: 1024, height: 256 };
/** The texel density that every surface aims for. */
export const UNITS_PER_METRE = 400;

/** `patches` shapes the stains, and `tone` is their fine texture. */
export const WEAR_CHANNELS = ['patches', 'tone'] as const;

export type Pattern = (typeof WEAR_CHANNELS)[number] | Grain;

const square = (size: number): Grid => ({ width: size, height: size });

const PITS = 420;

/** Rough scale, with round pits sunk into it. */
function pitted(grid: Grid): Float32Array {
  const { width, height } = grid;
  const values = fractalNoise(grid, { lattice: square(10), octaves: 6, gain: 0.88, seed: 20 });
  for (let pit = 0; pit < PITS; pit++) {
    const [atX, atY] = [hash(pit, 0, 21) * width, hash(pit, 1, 21) * height];
    const radius = ((0.9 + 1.8 * hash(pit, 2, 21) ** 3) * height) / PATTERN.height;
    for (let y = Math.floor(atY - radius); y <= atY + radius; y++) {
      for (let x = Math.floor(atX - radius); x <= atX + radius; x++) {
        const inside = 1 - ((x + 0.5 - atX) ** 2 + (y + 0.5 - atY) ** 2) / radius ** 2;
        if (inside > 0) values[((y + height) % height) * width + ((x + width) % width)] -= 0.32 * inside;
      }
    }
  }
  return values;
}

/** Only the patches are large enough for a repeat to show. The others are made as a square, which costs a quarter. */
const RECIPES: Record<Pattern, (grid: Grid) => Float32Array> = {
  patches: (grid) => fractalNoise(grid, { lattice: { width: 14, height: 5 }, octaves: 7, gain: 0.8, seed: 10 }),
  tone: pitted,
  mottle: (grid) => fractalNoise(grid, { lattice: { width: 5, height: 8 }, octaves: 7, gain: 0.84, seed: 40 }),
  spangle: (grid) => crystals(grid, square(48), 50),
  brushed: (grid) => fractalNoise(grid, { lattice: { width: 2, height: 32 }, octaves: 5, gain: 0.9, seed: 60 }),
  stipple: (grid) => fractalNoise(grid, { lattice: square(64), octaves: 2, gain: 1.5, seed: 70 }),
};

export const patternGrid = (detail: number): Grid => ({
  width: PATTERN.width * detail,
  height: PATTERN.height * detail,
});

const made = new Map<string, Uint8ClampedArray>();

/** A tileable pattern, one byte a texel, with `detail` texels to a unit. */
export function pattern(name: Pattern, detail: number): Uint8ClampedArray {
  const key = `${name} ${detail}`;
  if (!made.has(key)) {
    const { width, height } = patternGrid(detail);
    const period = name === 'patches' ? width : height;
    const values = RECIPES[name]({ width: period, height });
    const bytes = new Uint8ClampedArray(width * height);
    for (let y = 0; y < height; y++) {
      const row = y * width;
      for (let x = 0; x < period; x++) bytes[row + x] = values[y * period + x] * 255;
      for (let x = period; x < width; x += period) bytes.copyWithin(row + x, row, row + period);
    }
    made.set(key, bytes);
  }
  return made.get(key)!;
}

/** Up to four patterns as the channels of one picture, for a shader. */
export function packPatterns(names: readonly Pattern[], detail: number): Picture {
  const grid = patternGrid(detail);
  const pixels = new Uint8Array(grid.width * grid.height * 4);
  names.forEach((name, channel) => {
    const bytes = pattern(name, detail);
    for (let i = 0; i < bytes.length; i++) pixels[i * 4 + channel] = bytes[i];
  });
  return { ...grid, pixels };
}
