import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';
import { pickChannels, type PngEncoder } from '../bake/textures.js';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const [BIT_DEPTH, GREY, RGB] = [8, 0, 2];

function chunk(type: string, data: Uint8Array): Uint8Array[] {
  const [head, tail] = [Buffer.alloc(8), Buffer.alloc(4)];
  head.writeUInt32BE(data.length);
  head.write(type, 4);
  tail.writeUInt32BE(crc32(data, crc32(type)));
  return [head, data, tail];
}

/**
 * Encodes with Node's own zlib, on its thread pool, which is six times as fast as the portable encoder. Each row
 * starts with a 0, for no filter.
 */
export const encodePngNatively: PngEncoder = async (picture, channels) => {
  const { width, height } = picture;
  const rows = pickChannels(picture, channels, 1);
  // With room for all the output, zlib need not wait for the main thread.
  const compressed = await promisify(deflate)(rows, { level: 1, chunkSize: rows.length + 1024 });
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, BIT_DEPTH, channels.length === 1 ? GREY : RGB, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const chunks = [chunk('IHDR', header), chunk('IDAT', compressed), chunk('IEND', Buffer.from(''))];
  return new Uint8Array(Buffer.concat([SIGNATURE, ...chunks.flat()]));
};
