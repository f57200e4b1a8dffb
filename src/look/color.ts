/** Linear red, green and blue, 0 to 1. */
export type Rgb = [r: number, g: number, b: number];

/** Four bytes a pixel, from the top left. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

const toLinear = (value: number): number => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
const toSrgb = (value: number): number => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);

const LINEAR_STEPS = 4095;
const SRGB_BYTES = Uint8Array.from({ length: LINEAR_STEPS + 1 }, (_, i) => Math.round(255 * toSrgb(i / LINEAR_STEPS)));
export const LINEAR_OF_BYTE = Float32Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));

export const srgbByte = (linear: number): number =>
  SRGB_BYTES[linear >= 1 ? LINEAR_STEPS : linear > 0 ? (linear * LINEAR_STEPS + 0.5) | 0 : 0];

export function hexBytes(hex: string): number[] {
  const word = parseInt(hex.slice(1, 7), 16);
  return [word >> 16, (word >> 8) & 255, word & 255];
}

export const linearColor = (hex: string): Rgb => hexBytes(hex).map((byte) => LINEAR_OF_BYTE[byte]) as Rgb;

export function filledPicture(width: number, height: number, [r, g, b]: readonly number[]): Picture {
  const pixels = new Uint8Array(width * height * 4);
  new Uint32Array(pixels.buffer).fill(new Uint32Array(Uint8Array.of(r, g, b, 255).buffer)[0]);
  return { width, height, pixels };
}

/** An opaque pixel as one word of `wordsOf`. */
export const packedColor = (r: number, g: number, b: number): number => r | (g << 8) | (b << 16) | (255 << 24);

/** Mixes two opaque pixels. `share` is that of the second, out of 256. Red and blue are mixed in one step. */
export const blended = (a: number, b: number, share: number): number =>
  (((Math.imul(a & 0xff00ff, 256 - share) + Math.imul(b & 0xff00ff, share) + 0x800080) >>> 8) & 0xff00ff) |
  ((((a & 0xff00) * (256 - share) + (b & 0xff00) * share + 0x8000) >> 8) & 0xff00) |
  (255 << 24);

export const wordsOf = ({ pixels }: Picture): Int32Array => new Int32Array(pixels.buffer, 0, pixels.length / 4);
