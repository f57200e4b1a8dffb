import type { LevelImage } from '../level/level.js';

export interface Pixels {
  width: number;
  height: number;
  /** A value from 0 to 1, as it is stored. */
  read(pixel: number, channel: number): number;
}

/** A picture that has to be made again is kept to this size, as it is made each time that the kit loads. */
const LONGEST_REMADE_SIDE = 2048;

/** Rejects if the picture is damaged, or is not a PNG or a JPEG. */
export async function decodePicture({ bytes, mimeType }: LevelImage): Promise<Pixels> {
  if (mimeType === 'image/jpeg') {
    const { width, height, data } = (await import('jpeg-js')).default.decode(bytes, { useTArray: true });
    return { width, height, read: (pixel, channel) => data[pixel * 4 + channel] / 255 };
  }
  const png = await import('fast-png');
  const picture = png.decode(bytes);
  const { width, height, palette, depth } = picture;
  const data = palette ? png.convertIndexedToRgb(picture) : picture.data;
  const [channels, full] = [data.length / (width * height), depth === 16 ? 65535 : 255];
  return { width, height, read: (pixel, channel) => data[pixel * channels + (channels < 3 ? 0 : channel)] / full };
}

/** A PNG whose red, green and blue are each a constant or one channel of a picture. */
async function combine(channels: (number | [Pixels, channel: number])[]): Promise<LevelImage> {
  const pictures = channels.flatMap((one) => (typeof one === 'number' ? [] : [one[0]]));
  const [width, height] = (['width', 'height'] as const).map((side) =>
    Math.min(LONGEST_REMADE_SIDE, Math.max(...pictures.map((picture) => picture[side]))),
  );
  const data = new Uint8Array(width * height * 3);
  channels.forEach((source, to) => {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const value = typeof source === 'number' ? source : sample(source[0], x / width, y / height, source[1]);
        data[(y * width + x) * 3 + to] = Math.round(255 * value);
      }
    }
  });
  const { encode } = await import('fast-png');
  return { bytes: encode({ width, height, data, channels: 3 }, { zlib: { level: 1 } }), mimeType: 'image/png' };
}

/** The texel at a place, with the picture repeated in both directions. */
export function sample(pixels: Pixels, u: number, v: number, channel: number): number {
  const { width, height } = pixels;
  const x = Math.floor((u - Math.floor(u)) * width + 1e-6) % width;
  const y = Math.floor((v - Math.floor(v)) * height + 1e-6) % height;
  return pixels.read(y * width + x, channel);
}

/** Two grey pictures as the one that glTF wants, with roughness in green and metalness in blue. */
export const packRoughAndMetal = async (
  roughness: LevelImage | undefined,
  metalness: LevelImage,
): Promise<LevelImage> =>
  combine([1, roughness ? [await decodePicture(roughness), 1] : 1, [await decodePicture(metalness), 2]]);

/** Turns a DirectX normal map, whose green points down, into a glTF one. */
export async function withGreenUp(normal: LevelImage): Promise<LevelImage> {
  const pixels = await decodePicture(normal);
  const flipped = { ...pixels, read: (pixel: number, channel: number) => 1 - pixels.read(pixel, channel) };
  return combine([[pixels, 0], [flipped, 1], [pixels, 2]]); // prettier-ignore
}
