import { encode } from 'fast-png';
import type { Picture } from '../look/color.js';
import { pickChannels } from './textures.js';

/** The `PngEncoder` that runs anywhere. */
export function toPng(picture: Picture, channels: number[]): Uint8Array<ArrayBuffer> {
  const { width, height } = picture;
  const data = pickChannels(picture, channels);
  return encode({ width, height, data, channels: channels.length }) as Uint8Array<ArrayBuffer>;
}
