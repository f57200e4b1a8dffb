import { formatJson } from '../project/format-project.js';
import { InputError } from '../project/input-error.js';
import { parseKitFile, pathFromKit, withKitPaths } from '../project/kit-file.js';
import { baseName, normalizePath, pathInside, staysInFolder } from '../project/paths.js';
import type { Project } from '../project/project.js';
import type { FileSource } from './model.js';

/**
 * Adds a project's kits to the files of an archive, and returns their paths there. A kit that reaches outside the
 * project's folder gets a folder inside, and its kit file is rewritten to match.
 */
export async function gatherKits(
  kits: NonNullable<Project['kits']>,
  models: ReadonlyMap<string, { sideFiles: readonly string[] }>,
  source: FileSource,
  files: Map<string, Uint8Array>,
): Promise<Project['kits']> {
  async function read(path: string): Promise<Uint8Array> {
    const bytes = await source(path);
    if (!bytes) throw new InputError(`${path}: there is no such file, so the project cannot be saved with it`);
    return bytes;
  }
  const moved = new Map<string, string>();
  for (const file of new Set(Object.values(kits))) {
    const sideFiles = models.get(file)?.sideFiles ?? [];
    const bytes = await read(file);
    if ([file, ...sideFiles].every(staysInFolder)) {
      for (const path of [file, ...sideFiles]) files.set(normalizePath(path), await read(path));
      continue;
    }
    const taken = [...files.keys(), ...Object.values(kits)];
    let number = 1;
    while (taken.some((path) => path.startsWith(`kit-${number}/`))) number++;
    const folder = `kit-${number}/`;
    for (const path of sideFiles) files.set(folder + pathInside(path), await read(path));
    const rewritten = withKitPaths(parseKitFile(bytes, file), (path) => pathInside(pathFromKit(file, path)));
    files.set(folder + baseName(file), new TextEncoder().encode(formatJson(rewritten)));
    moved.set(file, folder + baseName(file));
  }
  return Object.fromEntries(Object.entries(kits).map(([name, file]) => [name, moved.get(file) ?? file]));
}
