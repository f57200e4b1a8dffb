import { CHART_WIDTH } from './chart-layout.js';
import { planesOf, type Mask } from './mask.js';
import { maskNamed } from './masks.js';
import type { Grid } from './noise.js';
import { PATTERN, pattern, patternGrid, type Pattern } from './patterns.js';
import { DAMP, NUMBERS, WRAP_FADE_FROM } from './shade.js';
import type { Form } from './tile-fit.js';

/** Damp is held in this many steps, each of which is `DAMP_STEP`. */
export const DAMP_STEPS = 128;
export const DAMP_STEP = 1.4 / DAMP_STEPS;
/** With less detail than this, a crystal of zinc would be smaller than a texel. */
const MIN_PATTERN_DETAIL = 1 / 4;

/** Everything about a tile's texels that does not depend on its finish. All tiles of one form share it. */
export class Field implements Grid {
  readonly width: number;
  readonly height: number;
  readonly damp: Uint8Array;
  readonly relief: Float32Array;
  /** The mask's cavity, as bytes. */
  readonly cavity: Uint8Array;
  /** The mask's bare steel, as bytes. */
  readonly bare?: Uint8Array;
  private readonly patterns = new Map<Pattern, Uint8Array>();

  constructor(
    readonly form: Form,
    readonly detail: number,
  ) {
    this.width = Math.ceil(form.width * detail);
    this.height = Math.ceil(form.height * detail);
    this.damp = new Uint8Array(this.width * this.height);
    this.relief = new Float32Array(this.damp.length);
    this.cavity = new Uint8Array(this.damp.length);
    const mask = maskNamed(form.mask);
    this.bare = mask.bare && new Uint8Array(this.damp.length);
    this.readMask(mask);
  }

  /** A pattern as it lies on the tile. */
  pattern(name: Pattern): Uint8Array {
    return this.patterns.get(name) ?? this.patterns.set(name, this.lay(name)).get(name)!;
  }

  private lay(name: Pattern): Uint8Array {
    const { width, height, detail, form } = this;
    const ownDetail = Math.max(detail, MIN_PATTERN_DETAIL);
    const [source, grid, step] = [pattern(name, ownDetail), patternGrid(ownDetail), ownDetail / detail];
    const rowOf = (y: number): number => ((y * step) & (grid.height - 1)) * grid.width;
    const fades = form.wraps && form.height % PATTERN.height !== 0;
    const result = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      const [own, wrapped, at] = [rowOf(y), rowOf(y - height), y * width];
      const fade = fades ? (256 * NUMBERS.smoothstep(WRAP_FADE_FROM, 1, (y + 0.5) / height)) | 0 : 0;
      if (fade === 0 && step === 1) result.set(source.subarray(own, own + width), at);
      else fadeRow(result.subarray(at, at + width), source, own, wrapped, fade, step);
    }
    return result;
  }

  private readMask(mask: Mask): void {
    const { width, height, damp, relief, cavity, bare } = this;
    const [patches, tone, reliefScale] = [this.pattern('patches'), this.pattern('tone'), reliefScaleOf(this.form)];
    const [exposures, reliefs, cavities, bares] = planesOf(mask).map((values) => rowReader(values, mask, width));
    for (let y = 0; y < height; y++) {
      const row = Math.max(0, ((y + 0.5) * mask.height) / height - 0.5);
      writeDamp(damp, y * width, patches, tone, exposures(row));
      writeScaled(relief, y * width, reliefs(row), reliefScale);
      writeBytes(cavity, y * width, cavities(row));
      if (bare) writeBytes(bare, y * width, bares(row));
    }
  }
}

/** A chart keeps its slopes at any size. */
export const reliefScaleOf = ({ chart, width }: Form): number => (chart ? width / CHART_WIDTH : 1);

function fadeRow(
  row: Uint8Array,
  source: Uint8ClampedArray,
  own: number,
  other: number,
  fade: number,
  step: number,
): void {
  for (let x = 0, from = 0; x < row.length; x++, from += step) {
    row[x] = (source[own + from] * (256 - fade) + source[other + from] * fade + 128) >> 8;
  }
}

function writeDamp(
  damp: Uint8Array,
  start: number,
  patches: Uint8Array,
  tone: Uint8Array,
  exposures: Float32Array,
): void {
  const base = DAMP.base / DAMP_STEP + 0.5;
  const byPatches = DAMP.patches / 255 / DAMP_STEP;
  const byTone = DAMP.tone / 255 / DAMP_STEP;
  const byExposure = DAMP.exposure / DAMP_STEP;
  for (let x = 0, at = start; x < exposures.length; x++, at++) {
    const exposure = exposures[x] < 1 ? exposures[x] : 1;
    const steps = (base + patches[at] * byPatches + tone[at] * byTone + exposure * byExposure) | 0;
    damp[at] = steps < 0 ? 0 : steps < DAMP_STEPS ? steps : DAMP_STEPS - 1;
  }
}

function writeBytes(bytes: Uint8Array, start: number, shares: Float32Array): void {
  for (let x = 0; x < shares.length; x++) bytes[start + x] = (shares[x] * 255) | 0;
}

function writeScaled(values: Float32Array, start: number, row: Float32Array, scale: number): void {
  for (let x = 0; x < row.length; x++) values[start + x] = row[x] * scale;
}

function blendRows(result: Float32Array, values: Float32Array, upper: number, lower: number, blend: number): void {
  for (let x = 0; x < result.length; x++)
    result[x] = values[upper + x] + (values[lower + x] - values[upper + x]) * blend;
}

function stretchRow(result: Float32Array, row: Float32Array): void {
  const step = row.length / result.length;
  for (let x = 0; x < result.length; x++) {
    const at = Math.max(0, (x + 0.5) * step - 0.5);
    const left = at | 0;
    result[x] = row[left] + (row[Math.min(left + 1, row.length - 1)] - row[left]) * (at - left);
  }
}

/** Reads rows of `length` values from a grid, with bilinear filtering. Each result lasts until the next. */
function rowReader(values: Float32Array, { width, height }: Grid, length: number): (row: number) => Float32Array {
  const [blended, stretched] = [new Float32Array(width), new Float32Array(length).fill(values[0])];
  return (row) => {
    if (values.length === 1) return stretched;
    const upper = (row | 0) * width;
    if (row % 1 > 0) blendRows(blended, values, upper, Math.min((row | 0) + 1, height - 1) * width, row % 1);
    const own = row % 1 > 0 ? blended : values.subarray(upper, upper + width);
    if (width === length) return own;
    stretchRow(stretched, own);
    return stretched;
  };
}
