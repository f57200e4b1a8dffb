import { finish, type Steps } from '../math/steps.js';
import type { Grain } from '../parts/surfaces.js';
import type { Picture } from './color.js';
import { crystals, endsStep, fractalNoiseInSteps, hash, type Grid, type NoiseOptions } from './noise.js';

/** The size of every pattern in units, which are texels at the default texture size. */
export const PATTERN = { width: 1024, height: 256 };
/** The texel density that every surface aims for. */
export const UNITS_PER_METRE = 400;

/** `patches` shapes the stains, and `tone` is their fine texture. */
export const WEAR_CHANNELS = ['patches', 'tone'] as const;

export type Pattern = (typeof WEAR_CHANNELS)[number] | Grain;

const square = (size: number): Grid => ({ width: size, height: size });

interface Spots {
  count: number;
  /** The least and greatest radius in units, and how much longer than that a spot is along X. */
  radii: [number, number];
  stretch: number;
  /** What the weakest and the strongest add in their middles. The higher `rarity` is above 1, the fewer are strong. */
  strengths: [number, number];
  rarity: number;
  /** How deeply its outline is notched, from 0 for not at all. */
  ragged: number;
}

const PITS: Spots = { count: 420, radii: [0.9, 2.7], stretch: 1, strengths: [-0.18, -0.45], rarity: 1, ragged: 0 };
/** Knocks and scrapes, which show one by one as wear grows. The deepest show on almost new paint. */
const CHIPS: Spots = { count: 1100, radii: [1.2, 3.8], stretch: 1.9, strengths: [0.22, 0.7], rarity: 6, ragged: 1.05 };

function* spotted(
  values: Float32Array,
  { width, height }: Grid,
  { count, radii, stretch, strengths, rarity, ragged }: Spots,
): Steps<Float32Array> {
  const toUnits = PATTERN.height / height;
  for (let spot = 0; spot < count; spot++) {
    const atX = hash(spot, 0, count) * width;
    const atY = hash(spot, 1, count) * height;
    const radius = (radii[0] + (radii[1] - radii[0]) * hash(spot, 2, count) ** 3) / toUnits;
    const reach = radius * stretch;
    const peak = strengths[0] + (strengths[1] - strengths[0]) * hash(spot, 3, count) ** rarity;
    for (let y = Math.floor(atY - radius); y <= atY + radius; y++) {
      for (let x = Math.floor(atX - reach); x <= atX + reach; x++) {
        const across = (x + 0.5 - atX) / reach;
        const down = (y + 0.5 - atY) / radius;
        const notch = ragged * hash((x * toUnits) >> 1, (y * toUnits) >> 1, spot);
        const inside = Math.min(1, 2 * (1 - across * across - down * down - notch));
        if (inside > 0) values[((y + height) % height) * width + ((x + width) % width)] += peak * inside;
      }
    }
    if (endsStep(spot)) yield;
  }
  return values;
}

interface Scratches {
  count: number;
  /** The longest, in units. Most are much shorter. */
  length: number;
  /** What the deepest adds. */
  strength: number;
}

/** Fine scratches that fade at each end. Most run along the pipe, as it was dragged. */
function* scratched(values: Float32Array, { width, height }: Grid, marks: Scratches): Steps<Float32Array> {
  const detail = height / PATTERN.height;
  for (let mark = 0; mark < marks.count; mark++) {
    const draw = (which: number): number => hash(mark, which, marks.count);
    const steps = Math.ceil(detail * marks.length * (0.12 + 0.88 * draw(0) ** 3));
    const depth = marks.strength * (0.35 + 0.65 * draw(1)) * Math.min(1, detail);
    let [x, y, angle] = [width * (1 + draw(2)), height * (1 + draw(3)), 12 * (draw(4) - 0.5) ** 3];
    for (let step = 0; step < steps; step++, angle += (draw(5) - 0.5) / (2 * steps)) {
      x += Math.cos(angle);
      y += Math.sin(angle);
      const cut = depth * Math.sqrt(Math.sin((Math.PI * (step + 0.5)) / steps));
      values[((y | 0) % height) * width + ((x | 0) % width)] += cut * (1 - (y % 1));
      values[(((y | 0) + 1) % height) * width + ((x | 0) % width)] += cut * (y % 1);
    }
    if (endsStep(mark)) yield;
  }
  return values;
}

/** Dirt and rust lie in the deep ones, and the light ones only catch the light. */
const GOUGES: Scratches = { count: 330, length: 60, strength: 0.3 };
const SCUFFS: Scratches = { count: 130, length: 55, strength: 0.5 };

function* scuffedNoise(grid: Grid, noise: NoiseOptions): Steps<Float32Array> {
  return yield* scratched(yield* fractalNoiseInSteps(grid, noise), grid, SCUFFS);
}

/** Only the patches are large enough for a repeat to show. The others are made as a square, which costs a quarter. */
const RECIPES: Record<Pattern, (grid: Grid) => Steps<Float32Array>> = {
  *patches(grid) {
    const noise = { lattice: { width: 14, height: 5 }, octaves: 7, gain: 0.8, seed: 10, mean: 0.33, spread: 0.1 };
    return yield* scratched(yield* spotted(yield* fractalNoiseInSteps(grid, noise), grid, CHIPS), grid, GOUGES);
  },
  *tone(grid) {
    return yield* spotted(
      yield* fractalNoiseInSteps(grid, { lattice: square(10), octaves: 6, gain: 1, seed: 20 }),
      grid,
      PITS,
    );
  },
  mottle: (grid) => scuffedNoise(grid, { lattice: { width: 5, height: 8 }, octaves: 7, gain: 1, seed: 40 }),
  *spangle(grid) {
    const clouds = yield* scuffedNoise(grid, { lattice: square(3), octaves: 4, gain: 0.7, seed: 51, spread: 0.1 });
    return (yield* crystals(grid, square(56), 50)).map((shade, at) => clouds[at] + 0.75 * (shade - 0.5));
  },
  brushed: (grid) => scuffedNoise(grid, { lattice: { width: 2, height: 32 }, octaves: 5, gain: 0.9, seed: 60 }),
  stipple: (grid) => fractalNoiseInSteps(grid, { lattice: square(64), octaves: 2, gain: 1.5, seed: 70 }),
};

export const patternGrid = (detail: number): Grid => ({
  width: PATTERN.width * detail,
  height: PATTERN.height * detail,
});

function writeBytes(bytes: Uint8ClampedArray, start: number, values: Float32Array): void {
  for (let x = 0; x < values.length; x++) bytes[start + x] = values[x] * 255;
}

const made = new Map<string, Uint8ClampedArray>();
const keyOf = (name: Pattern, detail: number): string => `${name} ${detail}`;

/** A tileable pattern, one byte a texel, with `detail` texels to a unit. */
function* patternInSteps(name: Pattern, detail: number): Steps<Uint8ClampedArray> {
  const key = keyOf(name, detail);
  if (!made.has(key)) {
    const { width, height } = patternGrid(detail);
    const period = name === 'patches' ? width : height;
    const values = yield* RECIPES[name]({ width: period, height });
    yield;
    const bytes = new Uint8ClampedArray(width * height);
    for (let y = 0; y < height; y++) {
      const row = y * width;
      writeBytes(bytes, row, values.subarray(y * period, (y + 1) * period));
      for (let x = period; x < width; x += period) bytes.copyWithin(row + x, row, row + period);
      if (endsStep(y)) yield;
    }
    made.set(key, bytes);
  }
  return made.get(key)!;
}

export const pattern = (name: Pattern, detail: number): Uint8ClampedArray => finish(patternInSteps(name, detail));

const PATTERN_NAMES = Object.keys(RECIPES) as Pattern[];

/** Every pattern at the default detail, one after another. */
export const allPatterns = (): Uint8Array[] => PATTERN_NAMES.map((name) => new Uint8Array(pattern(name, 1)));

/** Takes the joined bytes of `allPatterns`, so that they need not be made. */
export function adoptPatterns({ buffer, byteOffset }: Uint8Array): void {
  const size = PATTERN.width * PATTERN.height;
  PATTERN_NAMES.forEach((name, i) =>
    made.set(keyOf(name, 1), new Uint8ClampedArray(buffer, byteOffset + i * size, size)),
  );
}

function writeChannel(pixels: Uint8Array, start: number, bytes: Uint8ClampedArray): void {
  for (let i = 0; i < bytes.length; i++) pixels[start + i * 4] = bytes[i];
}

/** Up to four patterns as the channels of one picture, for a shader. */
export function* packPatterns(names: readonly Pattern[], detail: number): Steps<Picture> {
  const grid = patternGrid(detail);
  const pixels = new Uint8Array(grid.width * grid.height * 4);
  for (const [channel, name] of names.entries()) {
    const bytes = yield* patternInSteps(name, detail);
    for (let y = 0; y < grid.height; y++) {
      const row = y * grid.width;
      writeChannel(pixels, 4 * row + channel, bytes.subarray(row, row + grid.width));
      if (endsStep(y)) yield;
    }
  }
  return { ...grid, pixels };
}
