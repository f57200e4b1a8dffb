import { readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { checkLimit } from '../level/limits.js';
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
};

export const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

export const isMissing = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(errorCode(error));

const causeOf = (error: unknown): string => CAUSES[errorCode(error)] ?? (error as Error).message;

/** A file's bytes, or nothing if there is no such file. One that is too large is refused unread. */
export async function readFileIfThere(path: string): Promise<Uint8Array | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new InputError(`${path}: this is ${stats.isDirectory() ? 'a folder, ' : ''}not a file`);
    checkLimit(path, 'bytes', stats.size);
    const bytes = await readFile(path);
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error instanceof InputError ? error : new InputError(`${path}: cannot be read: ${causeOf(error)}`);
  }
}

export async function readInputFile(path: string): Promise<Uint8Array> {
  const bytes = await readFileIfThere(path);
  if (!bytes) throw new InputError(`${path}: there is no such file`);
  return bytes;
}

/** Writes all of a file or none of it: a failure or Ctrl+C leaves what was there before. */
export async function writeFileAtomically(path: string, data: Uint8Array | string): Promise<void> {
  const { default: write } = await import('write-file-atomic');
  try {
    await write(path, typeof data === 'string' ? data : Buffer.from(data.buffer, data.byteOffset, data.length));
  } catch (error) {
    const cause = isMissing(error) ? `there is no folder ${dirname(path)}` : causeOf(error);
    throw new InputError(`${path}: cannot be written: ${cause}`);
  }
}
