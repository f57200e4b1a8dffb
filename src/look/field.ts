import type { Mask } from './mask.js';
import { maskNamed } from './masks.js';
import type { Grid } from './noise.js';
import { PATTERN, pattern, patternGrid, type Pattern } from './patterns.js';
import { DAMP, NUMBERS, WRAP_FADE_FROM } from './shade.js';
import type { Form } from './tile-fit.js';

/** Damp is held in this many steps, each of which is `DAMP_STEP`. */
export const DAMP_STEPS = 128;
export const DAMP_STEP = 1.28 / DAMP_STEPS;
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
    for (let y = 0; y < this.height; y++) this.readMaskRow(mask, y);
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
      else {
        for (let x = 0, from = 0; x < width; x++, from += step) {
          result[at + x] = (source[own + from] * (256 - fade) + source[wrapped + from] * fade + 128) >> 8;
        }
      }
    }
    return result;
  }

  /** Resamples one row of the mask, with bilinear filtering. */
  private readMaskRow(mask: Mask, y: number): void {
    const { width, damp, relief, cavity } = this;
    const [patches, tone] = [this.pattern('patches'), this.pattern('tone')];
    const [byPatches, byTone] = [DAMP.patches / 255 / DAMP_STEP, DAMP.tone / 255 / DAMP_STEP];
    const byExposure = DAMP.exposure / DAMP_STEP;
    const row = Math.max(0, ((y + 0.5) * mask.height) / this.height - 0.5);
    const [upper, lower] = [(row | 0) * mask.width, Math.min((row | 0) + 1, mask.height - 1) * mask.width];
    const [exposures, reliefs, cavities] = [mask.exposure, mask.relief, mask.cavity].map((values) =>
      resampledRow(values, upper, lower, row % 1, mask.width, width),
    );
    const reliefScale = reliefScaleOf(this.form);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const steps = (patches[at] * byPatches + tone[at] * byTone + Math.min(1, exposures[x]) * byExposure + 0.5) | 0;
      damp[at] = steps < 0 ? 0 : steps < DAMP_STEPS ? steps : DAMP_STEPS - 1;
      relief[at] = reliefs[x] * reliefScale;
      cavity[at] = cavities[x] * 255;
    }
  }
}

/** A chart keeps its slopes at any size. */
export const reliefScaleOf = ({ chart, width }: Form): number => (chart ? width / maskNamed(chart).width : 1);

function resampledRow(
  values: Float32Array,
  upper: number,
  lower: number,
  blend: number,
  from: number,
  to: number,
): Float32Array {
  let row = values.subarray(upper, upper + from);
  if (blend > 0) {
    row = new Float32Array(from);
    for (let x = 0; x < from; x++) row[x] = values[upper + x] + (values[lower + x] - values[upper + x]) * blend;
  }
  if (from === to) return row;
  const result = new Float32Array(to);
  if (from === 1) return result.fill(row[0]);
  for (let x = 0; x < to; x++) {
    const at = Math.max(0, ((x + 0.5) * from) / to - 0.5);
    const left = at | 0;
    result[x] = row[left] + (row[Math.min(left + 1, from - 1)] - row[left]) * (at - left);
  }
  return result;
}
