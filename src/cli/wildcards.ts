import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../project/input-error.js';

const WILDCARD = /[*?]/;

/** The files that a path with `*` or `?` matches, in order. Any other path is left as it is. */
async function expand(path: string): Promise<string[]> {
  if (!WILDCARD.test(path) || existsSync(path)) return [path];
  const { escapePath, glob } = await import('tinyglobby');
  const [, folder = '', rest] = /^([^*?]*\/)?(.*)$/s.exec(path.replaceAll('\\', '/'))!;
  // Brackets and parentheses are common in file names, so they stand for themselves.
  const pattern = rest.replace(/[^*?]+/g, (literal) => escapePath(literal));
  const matches = await glob(pattern, {
    cwd: folder || '.',
    expandDirectories: false,
    caseSensitiveMatch: process.platform !== 'win32',
  });
  if (matches.length === 0) throw new InputError(`${path}: no file matches this`);
  return matches.sort().map((match) => join(folder, match));
}

async function expandArgument(value: string | string[] | undefined, command: Command): Promise<typeof value> {
  if (value === undefined) return value;
  if (Array.isArray(value)) return (await Promise.all(value.map(expand))).flat();
  const paths = await expand(value);
  if (paths.length > 1) throw new InputError(`${value}: ${paths.length} files match, and ${command.name()} takes one`);
  return paths[0];
}

/** Expands wildcards in a command's arguments, which are all paths. The shells of Windows leave that to the program. */
export async function expandWildcards(command: Command): Promise<void> {
  const values = command.processedArgs as (string | string[] | undefined)[];
  command.processedArgs = await Promise.all(values.map((value) => expandArgument(value, command)));
}
