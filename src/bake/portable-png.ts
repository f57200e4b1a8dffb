import { encode } from 'fast-png';
import type { Picture } from '../look/color.js';
import { pickChannels } from './textures.js';

/** Encodes one channel of a picture as a grey PNG, or its first three as a colour one, which spoils the picture. */
export function toPng(picture: Picture, channels: number[]): Uint8Array<ArrayBuffer> {
  const { width, height } = picture;
  const data = pickChannels(picture, channels);
  return encode({ width, height, data, channels: channels.length }) as Uint8Array<ArrayBuffer>;
}
