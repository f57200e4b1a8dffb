import { blended, packedColor, srgbByte } from './color.js';
import { DAMP_STEP, DAMP_STEPS } from './field.js';
import { heightAt, NUMBERS, shade, stainDepth, wearAt, type Wear } from './shade.js';
import type { ShadingInputs } from './shading-inputs.js';

/** The fine texture is a byte, of which this many high bits choose a shade. */
export const TEXTURE_BITS = 5;
const TEXTURE_STEPS = 1 << TEXTURE_BITS;

const KNOTS = [0, 4, 9, 17, 25, TEXTURE_STEPS - 1];

function blendBetween(pixels: Int32Array, from: number, to: number): void {
  for (let at = from + 1; at < to; at++)
    pixels[at] = blended(pixels[from], pixels[to], ((256 * (at - from)) / (to - from)) | 0);
}

const byteOf = (fraction: number): number => Math.round(255 * Math.min(1, Math.max(0, fraction)));

/**
 * A finish's shade depends on just two numbers, damp and fine texture, so painting looks it up. The few distinct
 * values also compress well.
 */
export class ShadeTable {
  /** By damp: how far the texture is `tone` and not grain, out of 256, and the height's two terms. */
  readonly crust = new Int32Array(DAMP_STEPS);
  readonly level = new Float32Array(DAMP_STEPS);
  readonly rise = new Float32Array(DAMP_STEPS);
  /** By damp and then texture, as packed pixels. An entry is 0 until `fill` has been called for its damp. */
  readonly colors = new Int32Array(DAMP_STEPS * TEXTURE_STEPS);
  readonly orms = new Int32Array(DAMP_STEPS * TEXTURE_STEPS);
  private readonly wears: Wear<number>[] = [];

  constructor(readonly inputs: ShadingInputs) {
    for (let damp = 0; damp < DAMP_STEPS; damp++) {
      const wear = wearAt(NUMBERS, inputs, stainDepth(NUMBERS, inputs.wear, damp * DAMP_STEP));
      this.wears.push(wear);
      this.crust[damp] = 256 * wear.crust;
      this.level[damp] = heightAt(NUMBERS, inputs, wear, 0);
      this.rise[damp] = (heightAt(NUMBERS, inputs, wear, 1) - this.level[damp]) / 255;
    }
  }

  /** A shade is nearly linear in the texture, so it is worked out at a few knots and blended between them. */
  fill(damp: number): void {
    const { colors, orms } = this;
    const first = damp << TEXTURE_BITS;
    for (let knot = 0; knot < KNOTS.length; knot++) {
      const to = first + KNOTS[knot];
      const texture = (KNOTS[knot] + 0.5) / TEXTURE_STEPS;
      const { red, green, blue, roughness, metalness } = shade(NUMBERS, this.inputs, this.wears[damp], texture);
      colors[to] = packedColor(srgbByte(red), srgbByte(green), srgbByte(blue));
      orms[to] = packedColor(255, byteOf(roughness), byteOf(metalness));
      if (knot === 0) continue;
      blendBetween(colors, first + KNOTS[knot - 1], to);
      blendBetween(orms, first + KNOTS[knot - 1], to);
    }
  }
}
