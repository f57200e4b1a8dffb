import type { Steps } from '../math/steps.js';
import type { Picture } from './color.js';
import { MAX_RELIEF } from './mask.js';
import { MASK_NAMES, maskNamed, prepareMask, type MaskName } from './masks.js';
import { RUN_MASK } from './run-masks.js';

/** A rectangle in a picture's UVs. */
export interface UvRectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** As wide as a run's mask, so that those repeat. */
const ATLAS = { width: RUN_MASK.width, height: 3328 };
/** Each mask's top and bottom rows are repeated this often, so that its mipmaps hold nothing else. */
const PADDING = 16;
/** The single texel of an even mask is spread over the atlas's width, because parts that use it may repeat along X. */
const widthOf = (name: MaskName): number => (maskNamed(name).width === 1 ? ATLAS.width : maskNamed(name).width);

let corners: Map<MaskName, { x: number; y: number }> | undefined;

function layOut(): Map<MaskName, { x: number; y: number }> {
  let [x, y, shelf] = [0, 0, 0];
  return new Map(
    MASK_NAMES.toSorted((a, b) => widthOf(b) - widthOf(a) || maskNamed(b).height - maskNamed(a).height).map((name) => {
      if (x + widthOf(name) > ATLAS.width) [x, y, shelf] = [0, y + shelf, 0];
      const corner = { x, y: y + PADDING };
      x += widthOf(name);
      shelf = Math.max(shelf, PADDING * (Math.ceil(maskNamed(name).height / PADDING) + 2));
      return [name, corner];
    }),
  );
}

export function rectangleOfMask(name: MaskName): UvRectangle {
  const { x, y } = (corners ??= layOut()).get(name)!;
  const { width, height } = ATLAS;
  return { left: x / width, top: y / height, width: widthOf(name) / width, height: maskNamed(name).height / height };
}

/** Every mask in one picture, for a shader: exposure in red, relief round a half in green, cavity in blue and bare steel in alpha. */
export function* maskAtlas(): Steps<Picture> {
  for (const name of MASK_NAMES) yield* prepareMask(name);
  const bytes = new Uint8ClampedArray(ATLAS.width * ATLAS.height * 4);
  for (const [name, corner] of (corners ??= layOut())) {
    const { width, height, exposure, relief, cavity, bare } = maskNamed(name);
    const spread = widthOf(name);
    for (let y = -PADDING; y < height + PADDING; y++) {
      const row = Math.min(height - 1, Math.max(0, y)) * width;
      for (let x = 0, to = ((corner.y + y) * ATLAS.width + corner.x) * 4; x < spread; x++, to += 4) {
        const from = row + (x % width);
        bytes[to] = 255 * exposure[from];
        bytes[to + 1] = 255 * (0.5 + relief[from] / MAX_RELIEF);
        bytes[to + 2] = 255 * cavity[from];
        if (bare) bytes[to + 3] = 255 * bare[from];
      }
      yield;
    }
  }
  return { ...ATLAS, pixels: new Uint8Array(bytes.buffer) };
}
