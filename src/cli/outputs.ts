import { createReadStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Option } from 'commander';
import { totalLength } from '../bake/bytes.js';
import { partsOf, readFileIfThere, writeError, writeFilesAtomically, type OutputFile } from '../node/files.js';
import { InputError } from '../project/input-error.js';

export interface Output extends OutputFile {
  /** Whether the file at `path` can be replaced with no loss. By default, its first bytes decide. */
  isDisposable?: () => Promise<boolean>;
}

export interface OutputRules {
  /** The files that the command read. They are never replaced. */
  inputs?: readonly string[];
  /** The user has allowed any other file to be replaced. */
  replace?: boolean;
  /** What the user can do if a file is refused. */
  advice?: string;
  createFolders?: boolean;
}

export const replaceOption = (): Option =>
  new Option('--replace', 'write over an output file even if it may hold hand-made work');

/** How each kind of export begins. A program that edits one writes a different header when it saves. */
const SIGNATURES = [
  /^glTF[^]{16}\{"asset":\{[^}]*"generator":"Pipewright"/,
  /^# Pipewright:/,
  /^\{"generator":"Pipewright"/,
  /^<svg [^>]*>\n<style>\ntext \{/,
  // A bill to which someone has added a column is their work, so the headings must be the same too.
  /^\xEF\xBB\xBF(Part,Size,.*)/,
  /^\[(?:\]\s*$|\{"part":)/,
];
const HEADER_BYTES = 1024;

async function isEarlierExport(output: Output): Promise<boolean> {
  const [{ path }, parts] = [output, partsOf(output)];
  const oldHeader = await buffer(createReadStream(path, { end: HEADER_BYTES })).catch((error) =>
    Promise.reject(writeError(path, error)),
  );
  const newHeader = Buffer.concat(parts, Math.min(HEADER_BYTES, totalLength(parts)));
  const [before, after] = [oldHeader, newHeader].map((header) => header.toString('latin1'));
  // A placeholder or a damaged file holds no model.
  if (after.startsWith('glTF') && !before.startsWith('glTF')) return true;
  return SIGNATURES.some((signature) => {
    const [old, fresh] = [signature.exec(before), signature.exec(after)];
    return old && fresh && old[1] === fresh[1];
  });
}

/** The device and inode identify a file, whatever links or letter case its path has. */
async function identityOf(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats && `${stats.dev} ${stats.ino}`;
}

export async function isAmong(path: string, others: readonly string[]): Promise<boolean> {
  const identity = await identityOf(path);
  return identity !== undefined && (await Promise.all(others.map(identityOf))).includes(identity);
}

/** The size of a file, or 0 if the path holds no ordinary file. */
const sizeOf = (path: string): Promise<number> =>
  stat(path).then(
    (stats) => (stats.isFile() ? stats.size : 0),
    () => 0,
  );

async function holdsWork(output: Output): Promise<boolean> {
  const { path, isDisposable = () => isEarlierExport(output) } = output;
  const size = await sizeOf(path);
  if (size === 0 || (await isDisposable())) return false;
  const parts = partsOf(output);
  return size !== totalLength(parts) || !Buffer.concat(parts).equals((await readFileIfThere(path))!);
}

/** A material file or a texture has no signature, so it counts as an earlier export if its model does. */
export const sideFileOf = (model: Output, file: OutputFile): Output => ({
  ...file,
  isDisposable: async () => (await sizeOf(model.path)) > 0 && isEarlierExport(model),
});

/**
 * Writes a command's files, all or none. Every command writes through here, so that one rule holds: an input is never
 * replaced, and any other file only if it is the command's own earlier output or the user gave `--replace`.
 */
export async function writeOutputs(outputs: readonly Output[], rules: OutputRules): Promise<void> {
  const { inputs = [], replace, advice = 'Choose another output, or give --replace.', createFolders } = rules;
  for (const { path } of outputs) {
    if (await isAmong(path, inputs))
      throw new InputError(
        `${path} is the project or belongs to one of its levels, and is not replaced. Choose another output.`,
      );
  }
  for (const output of replace ? [] : outputs) {
    if (await holdsWork(output))
      throw new InputError(`${output.path} may hold hand-made work, and is not replaced. ${advice}`);
  }
  for (const { path } of createFolders ? outputs : [])
    await mkdir(dirname(path), { recursive: true }).catch((error) => Promise.reject(writeError(path, error)));
  await writeFilesAtomically(outputs);
}
