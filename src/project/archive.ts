import { unzipSync, zipSync, type UnzipFileInfo, type Zippable } from 'fflate';
import { quote } from './describe-issue.js';
import { InputError } from './input-error.js';
import { normalizePath, staysInFolder } from './paths.js';

export const ARCHIVE_LIMITS = { files: 60_000, bytes: 2 ** 30 };

/** Zip stores local time, so a date built from local parts gives the same bytes in every time zone. */
const FIXED_DATE = new Date(2000, 0, 1, 12);
const ALREADY_COMPRESSED = /\.(png|jpe?g|webp|avif)$/i;
/** Meshes shrink hardly more at higher levels, which take several times as long. */
const FAST_DEFLATE = 1;

function checkSize(files: number, bytes: number, subject: string): void {
  if (files > ARCHIVE_LIMITS.files)
    throw new InputError(`${subject} holds more than the limit of ${ARCHIVE_LIMITS.files} files`);
  if (bytes > ARCHIVE_LIMITS.bytes)
    throw new InputError(`${subject} unpacks to more than the limit of ${ARCHIVE_LIMITS.bytes / 2 ** 20} MB`);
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

/** The files of a zip, by path. Sizes are added up before anything is unpacked, and no file may outgrow its own. */
export function unpackFiles(bytes: Uint8Array, fileName: string): Map<string, Uint8Array> {
  let [count, total] = [0, 0];
  const tally = ({ name, size, originalSize }: UnzipFileInfo): boolean => {
    checkSize(++count, (total += Math.max(size, originalSize)), `${fileName}: it`);
    if (!name.endsWith('/') && !staysInFolder(name))
      throw new InputError(`${fileName}: the path ${quote(name)} leads out of the archive`);
    return false;
  };
  try {
    unzipSync(bytes, { filter: tally });
    const files = unzipSync(bytes, { filter: ({ name }) => !name.endsWith('/') });
    return new Map(Object.entries(files).map(([path, content]) => [normalizePath(path), content]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${fileName}: this is not a zip archive, or it is damaged or cut short`);
  }
}
