import { createWriteStream, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { finished } from 'node:stream/promises';
import { LEVEL_LIMITS } from '../level/limits.js';
import { checkFileSize } from '../project/file-text.js';
import { InputError } from '../project/input-error.js';

const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large for this disk',
  EROFS: 'the disk is read-only',
  EBUSY: 'another program has it open',
  ENAMETOOLONG: 'the name is too long',
  EEXIST: 'a file stands where a folder is needed',
  ELOOP: 'its links lead in a circle',
  ERR_INVALID_ARG_VALUE: 'no file can have this name',
};

const WRITE_PERMISSIONS = 0o222;

export const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

const isMissing = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(errorCode(error));

const causeOf = (error: unknown): string => CAUSES[errorCode(error)] ?? (error as Error).message;

export function writeError(path: string, error: unknown): InputError {
  const cause = isMissing(error) ? `there is no folder ${dirname(path)}` : causeOf(error);
  return new InputError(`${path}: cannot be written: ${cause}`);
}

function checkIsFile(path: string, stats: Stats): void {
  if (!stats.isFile()) throw new InputError(`${path}: this is ${stats.isDirectory() ? 'a folder, ' : ''}not a file`);
}

/** Version control marks a file that is not checked out as read-only, and a rename would ignore that. */
function checkIsReplaceable(path: string, stats: Stats): void {
  checkIsFile(path, stats);
  if ((stats.mode & WRITE_PERMISSIONS) === 0) throw new InputError(`${path}: cannot be written: it is read-only`);
}

/** A file's bytes, or nothing if there is no such file. One that is too large is refused unread. */
export async function readFileIfThere(path: string, maxBytes = LEVEL_LIMITS.bytes): Promise<Uint8Array | undefined> {
  try {
    const stats = await stat(path);
    checkIsFile(path, stats);
    checkFileSize(path, stats.size, maxBytes);
    const bytes = await readFile(path);
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error instanceof InputError ? error : new InputError(`${path}: cannot be read: ${causeOf(error)}`);
  }
}

export async function readInputFile(path: string, maxBytes?: number): Promise<Uint8Array> {
  const bytes = await readFileIfThere(path, maxBytes);
  if (!bytes) throw new InputError(`${path}: there is no such file`);
  return bytes;
}

export interface OutputFile {
  path: string;
  /** The content, whole or in parts. */
  bytes: Uint8Array | string | Uint8Array[];
}

export const partsOf = ({ bytes }: OutputFile): Uint8Array[] =>
  Array.isArray(bytes) ? bytes : [typeof bytes === 'string' ? Buffer.from(bytes) : bytes];

/** A corked stream hands all the parts to the system at once. */
function writeParts(path: string, parts: Uint8Array[]): Promise<void> {
  const stream = createWriteStream(path);
  stream.cork();
  for (const part of parts) stream.write(part);
  return finished(stream.end());
}

/** Writes every file under a temporary name before it renames any, so that a full disk or Ctrl+C leaves the old ones. */
export async function writeFilesAtomically([first, ...rest]: readonly OutputFile[]): Promise<void> {
  if (!first) return;
  const { path } = first;
  const { default: write } = await import('write-file-atomic');
  // The library misses the short write of a nearly full disk, so the content is written in its hook instead.
  const stage = async (staged: string): Promise<void> => {
    await writeParts(staged, partsOf(first));
    await writeFilesAtomically(rest);
  };
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing) checkIsReplaceable(path, existing);
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- it awaits this hook, though its types do not say so
    await write(path, '', { tmpfileCreated: stage });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw writeError(path, error);
  }
}

export const writeFileAtomically = (path: string, bytes: Uint8Array | string): Promise<void> =>
  writeFilesAtomically([{ path, bytes }]);
