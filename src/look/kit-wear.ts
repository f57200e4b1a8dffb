import { encode } from 'fast-png';
import type { KitMaterial } from '../kit/kit-mesh.js';
import { WEAR_SKIN } from '../kit/wear-skin.js';
import { PLAIN_PBR } from '../level/level.js';
import { STAINS } from '../parts/surfaces.js';
import { linearColor, srgbByte } from './color.js';
import { pattern, patternGrid } from './patterns.js';
import { DAMP, NUMBERS, shade, stainDepth, wearAt } from './shade.js';
import { SHADING_FIELDS, type ShadingInputs } from './shading-inputs.js';

/** Wear is rounded to this many steps, so that pipes share pictures. */
const STEPS = 10;
const EXPOSURE = { top: 0.16, underside: 0.32 };
const STAIN_ROUGHNESS = 0.9;

/** The rust and dirt of the built-in paint, with the paint itself left clear. */
function paintStains(wear: number): Uint8Array {
  const [stainRed, stainGreen, stainBlue] = linearColor(STAINS.rust.color);
  const zeros = Object.fromEntries(SHADING_FIELDS.map((field) => [field, 0])) as ShadingInputs;
  const onBlack = { ...zeros, wear, stainRed, stainGreen, stainBlue, stainCover: STAINS.rust.cover };
  const onWhite = { ...onBlack, red: 1, green: 1, blue: 1 };
  const { width, height } = patternGrid(1);
  const [patches, tones] = [pattern('patches', 1), pattern('tone', 1)];
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const exposure = NUMBERS.mix(EXPOSURE.top, EXPOSURE.underside, Math.sin((Math.PI * at) / (width * height)) ** 2);
    const tone = tones[at] / 255;
    const damp = DAMP.base + (DAMP.patches * patches[at]) / 255 + DAMP.tone * tone + DAMP.exposure * exposure;
    const worn = wearAt(NUMBERS, onBlack, stainDepth(NUMBERS, wear, damp));
    // What is left of the difference between black paint and white is what shows through.
    const [dark, light] = [shade(NUMBERS, onBlack, worn, tone), shade(NUMBERS, onWhite, worn, tone)];
    const cover = Math.max(1e-3, 1 - (light.green - dark.green));
    data.set(
      [srgbByte(dark.red / cover), srgbByte(dark.green / cover), srgbByte(dark.blue / cover), 255 * cover],
      at * 4,
    );
  }
  return encode({ width, height, data, channels: 4 });
}

const materials = new Map<number, KitMaterial>();

/** The material of the skin that is laid over a kit's parts. */
export function wearMaterial(wear: number): KitMaterial {
  const step = Math.ceil(wear * STEPS - 1e-6);
  if (!materials.has(step)) {
    materials.set(step, {
      ...WEAR_SKIN,
      name: `wear-${(100 * step) / STEPS}`,
      image: { bytes: paintStains(step / STEPS), mimeType: 'image/png' },
      pbr: { ...PLAIN_PBR, roughness: STAIN_ROUGHNESS },
    });
  }
  return materials.get(step)!;
}
