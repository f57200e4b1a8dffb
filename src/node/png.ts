// Writes a PNG from parts that are compressed apart, with Node's own zlib on its thread pool. That is six times as fast
// as the portable encoder, and a part can be made before the rest of its picture is known.
import { once } from 'node:events';
import { constants, crc32, createDeflate } from 'node:zlib';
import { joinBytes } from '../bake/bytes.js';
import { pickChannels } from '../bake/textures.js';
import { wordsOf, type Picture } from '../look/color.js';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const [BIT_DEPTH, GREY, RGB] = [8, 0, 2];
/** What a flushed zlib stream has before and after its data. Its checksum follows. */
const [ZLIB_HEADER, LAST_BLOCK] = [Buffer.from('7801', 'hex'), Buffer.from('0300', 'hex')];
const SUB_FILTER = 1;
const TOP_BITS = 0x80808080 | 0;
const CHECKSUM_BYTES = 4;
const ADLER_BASE = 65521;

/** Some rows of a picture, compressed. */
export interface PngPart {
  width: number;
  height: number;
  channels: number;
  chunk: Uint8Array[];
  /** The Adler-32 checksum of the bytes that were compressed, and how many they were. */
  checksum: number;
  length: number;
}

function bigEndian(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const chunk = (type: string, data: Uint8Array): Uint8Array[] => [
  bigEndian(data.length),
  Buffer.from(type),
  data,
  bigEndian(crc32(data, crc32(type))),
];

/** Takes from each byte of a row's pixels the one to its left. The top bits are set aside, so that no borrow crosses. */
function subtractLeft(words: Int32Array, start: number, end: number): void {
  for (let at = start, left = 0; at < end; at++) {
    const own = words[at];
    words[at] = ((own | TOP_BITS) - (left & ~TOP_BITS)) ^ ((own ^ ~left) & TOP_BITS);
    left = own;
  }
}

/** A picture's bytes, with the number of its filter before each row. */
function rowsOf(picture: Picture, channels: number[], isFiltered: boolean): Uint8Array {
  const [{ width, height }, words] = [picture, wordsOf(picture)];
  for (let y = 0; isFiltered && y < height; y++) subtractLeft(words, y * width, (y + 1) * width);
  const rows = pickChannels(picture, channels, 1);
  for (let at = 0; isFiltered && at < rows.length; at += rows.length / height) rows[at] = SUB_FILTER;
  return rows;
}

/**
 * Takes one channel of a picture or its first three, which spoils it. Its memory is in use until this resolves. A
 * picture that `hasShades` is stored as differences, which are quicker to compress.
 */
export async function compressPart(picture: Picture, channels: number[], hasShades = false): Promise<PngPart> {
  const isFiltered = hasShades && channels.length > 1;
  const rows = rowsOf(picture, channels, isFiltered);
  // Such differences seldom repeat but in runs, so a search for other repeats would be wasted.
  const strategy = isFiltered ? constants.Z_RLE : constants.Z_DEFAULT_STRATEGY;
  // A flush ends the data on a whole byte, where the next part can go on.
  const zlib = createDeflate({ level: 1, strategy, flush: constants.Z_SYNC_FLUSH, chunkSize: rows.length + 1024 });
  const output: Buffer[] = [];
  zlib.on('data', (bytes: Buffer) => output.push(bytes)).write(rows, () => zlib.end());
  await once(zlib, 'end');
  const stream = Buffer.concat(output);
  return {
    width: picture.width,
    height: picture.height,
    channels: channels.length,
    chunk: chunk('IDAT', stream.subarray(ZLIB_HEADER.length, -LAST_BLOCK.length - CHECKSUM_BYTES)),
    checksum: stream.readUInt32BE(stream.length - CHECKSUM_BYTES),
    length: rows.length,
  };
}

/** The checksum of all the parts' bytes, as zlib's `adler32_combine` finds it. Node does not offer that. */
function checksumOf(parts: readonly PngPart[]): number {
  let [low, high] = [1, 0];
  for (const { checksum, length } of parts) {
    const before = low + ADLER_BASE - 1;
    high = (high + (checksum >>> 16) + length * before) % ADLER_BASE;
    low = (before + (checksum & 0xffff)) % ADLER_BASE;
  }
  return high * 0x10000 + low;
}

/** The PNG of some parts, from the top down. */
export function joinPng(parts: readonly PngPart[]): Uint8Array<ArrayBuffer> {
  const [{ width, channels }] = parts;
  const height = parts.reduce((total, part) => total + part.height, 0);
  const format = Uint8Array.of(BIT_DEPTH, channels === 1 ? GREY : RGB, 0, 0, 0);
  return joinBytes([
    SIGNATURE,
    ...chunk('IHDR', joinBytes([bigEndian(width), bigEndian(height), format])),
    ...chunk('IDAT', ZLIB_HEADER),
    ...parts.flatMap((part) => part.chunk),
    ...chunk('IDAT', joinBytes([LAST_BLOCK, bigEndian(checksumOf(parts))])),
    ...chunk('IEND', Buffer.from('')),
  ]);
}
