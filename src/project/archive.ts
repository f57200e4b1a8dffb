import { Unzip, UnzipInflate, unzipSync, ZipPassThrough, zipSync, type UnzipFileInfo, type Zippable } from 'fflate';
import { quote } from './describe-issue.js';
import { checkFileSize } from './file-text.js';
import { InputError } from './input-error.js';
import { normalizePath, staysInFolder } from './paths.js';

export const ARCHIVE_LIMITS = { files: 60_000, bytes: 2 ** 30 };

/** Zip stores local time, so a date built from local parts gives the same bytes in every time zone. */
const FIXED_DATE = new Date(2000, 0, 1, 12);
const ALREADY_COMPRESSED = /\.(png|jpe?g|webp|avif)$/i;
/** Meshes shrink hardly more at higher levels, which take several times as long. */
const FAST_DEFLATE = 1;
/** Deflate expands data at most about a thousand times, so this limits the output of one chunk. */
const SLICE_BYTES = 2 ** 16;

function checkSize(files: number, bytes: number, subject: string): void {
  if (files > ARCHIVE_LIMITS.files)
    throw new InputError(`${subject} holds more than the limit of ${ARCHIVE_LIMITS.files} files`);
  if (bytes > ARCHIVE_LIMITS.bytes)
    throw new InputError(`${subject} unpacks to more than the limit of ${ARCHIVE_LIMITS.bytes / 2 ** 20} MiB`);
}

/** A zip file. The same files always give the same bytes. */
export function packFiles(files: ReadonlyMap<string, Uint8Array>, { compress = true } = {}): Uint8Array {
  checkSize(
    files.size,
    [...files.values()].reduce((sum, { length }) => sum + length, 0),
    'The archive',
  );
  const entries: Zippable = {};
  for (const [path, bytes] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    entries[path] = [bytes, { level: compress && !ALREADY_COMPRESSED.test(path) ? FAST_DEFLATE : 0 }];
  }
  return zipSync(entries, { mtime: FIXED_DATE });
}

interface Declared {
  size: number;
  checksum: number;
}

const DIRECTORY_END_SIGNATURE = 0x06054b50;
const DIRECTORY_END = { bytes: 22, start: 16 };
const DIRECTORY_RECORD = { bytes: 46, checksum: 16, tailLengths: [28, 30, 32] };

/** The CRC-32 of each entry in the zip's directory, which fflate neither checks nor shows. */
function* declaredChecksums(bytes: Uint8Array): Generator<number, never> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = bytes.length - DIRECTORY_END.bytes;
  while (view.getUint32(end, true) !== DIRECTORY_END_SIGNATURE) end--;
  for (let record = view.getUint32(end + DIRECTORY_END.start, true); ;) {
    yield view.getInt32(record + DIRECTORY_RECORD.checksum, true);
    const tails = DIRECTORY_RECORD.tailLengths.map((field) => view.getUint16(record + field, true));
    record += tails.reduce((sum, length) => sum + length, DIRECTORY_RECORD.bytes);
  }
}

function checksumOf(content: Uint8Array): number {
  const entry = new ZipPassThrough('');
  entry.ondata = () => undefined;
  entry.push(content, true);
  return entry.crc | 0;
}

/** What the zip's directory says of each file. */
function listFiles(bytes: Uint8Array, fileName: string, maxBytes: ReadonlyMap<string, number>): Map<string, Declared> {
  const listed = new Map<string, Declared>();
  const checksums = declaredChecksums(bytes);
  let [count, total] = [0, 0];
  const note = ({ name, originalSize }: UnzipFileInfo): boolean => {
    checkSize(++count, (total += originalSize), `${fileName}: it`);
    const checksum = checksums.next().value;
    if (name.endsWith('/')) return false;
    if (!staysInFolder(name)) throw new InputError(`${fileName}: the path ${quote(name)} leads out of the archive`);
    checkFileSize(`${fileName}/${name}`, originalSize, maxBytes.get(normalizePath(name)) ?? Infinity);
    listed.set(name, { size: originalSize, checksum });
    return false;
  };
  unzipSync(bytes, { filter: note });
  return listed;
}

/** Streams, so that a file that outgrows its declared size stops the work at once. */
function inflateFiles(bytes: Uint8Array, listed: Map<string, Declared>): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const waiting = new Map(listed);
  let finished = 0;
  const unzip = new Unzip((entry) => {
    const declared = waiting.get(entry.name);
    if (!declared) return;
    waiting.delete(entry.name);
    const content = new Uint8Array(declared.size);
    files.set(normalizePath(entry.name), content);
    let filled = 0;
    entry.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      content.set(chunk, filled);
      filled += chunk.length;
      if (isLast && filled === declared.size && checksumOf(content) === declared.checksum) finished++;
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    unzip.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
  }
  if (finished < listed.size) throw new Error('a file is not as declared');
  return files;
}

/** Unpacks a zip by path. An archive over the limits, or with a file over its `maxBytes`, is refused before unpacking. */
export function unpackFiles(
  bytes: Uint8Array,
  fileName: string,
  maxBytes: ReadonlyMap<string, number> = new Map(),
): Map<string, Uint8Array> {
  try {
    return inflateFiles(bytes, listFiles(bytes, fileName, maxBytes));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${fileName}: this is not a zip archive, or it is damaged or cut short`);
  }
}
