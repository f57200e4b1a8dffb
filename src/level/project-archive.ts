import { packFiles, unpackFiles } from '../project/archive.js';
import { InputError } from '../project/input-error.js';
import { PROJECT_LIMITS } from '../project/limits.js';
import { formatProject, parseProject } from '../project/parse-project.js';
import { baseName, folderOf, normalizePath, staysInFolder } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { gatherKits } from './gather-kits.js';
import type { FileSource } from './model.js';

const PROJECT_PATH = 'project.json';

/** A project and the files that its levels need, by their paths in it. */
export interface ProjectArchive {
  project: Project;
  files: Map<string, Uint8Array>;
}

/** Reads a .pipewright file: a zip of project.json and its levels. */
export function readProjectArchive(bytes: Uint8Array, fileName: string): ProjectArchive {
  const files = unpackFiles(bytes, fileName, new Map([[PROJECT_PATH, PROJECT_LIMITS.bytes]]));
  const projectBytes = files.get(PROJECT_PATH);
  if (!projectBytes) throw new InputError(`${fileName}: there is no ${PROJECT_PATH} in this archive`);
  files.delete(PROJECT_PATH);
  return { project: parseProject(projectBytes, `${fileName}/${PROJECT_PATH}`), files };
}

/** Files in memory, as a source for `readLevelFile`. */
export const memorySource =
  (files: ReadonlyMap<string, Uint8Array>): FileSource =>
  (path) =>
    files.get(normalizePath(path));

export const writeProjectArchive = ({ project, files }: ProjectArchive): Uint8Array =>
  packFiles(new Map(files).set(PROJECT_PATH, new TextEncoder().encode(formatProject(project))));

/**
 * Gathers a project's levels and their side files, which `models` lists by each entry's `file`.
 * A level from outside the project's folder gets a folder inside, and its entry follows it.
 */
export async function gatherProject(
  project: Project,
  models: ReadonlyMap<string, { sideFiles: readonly string[] }>,
  source: FileSource,
): Promise<ProjectArchive> {
  const levelFiles = [...new Set(project.levels.flatMap(({ file }) => file ?? []))];
  const needs = (file: string): string[] => [file, ...(models.get(file)?.sideFiles ?? [])];
  const topNames = new Set(levelFiles.flatMap(needs).map((path) => normalizePath(path).split('/')[0]));
  const files = new Map<string, Uint8Array>();
  const newPaths = new Map<string, string>();
  let outsiders = 0;
  for (const file of levelFiles) {
    const oldFolder = folderOf(normalizePath(file));
    let folder = oldFolder;
    if (!staysInFolder(file)) {
      do outsiders++;
      while (topNames.has(`level-${outsiders}`));
      folder = `level-${outsiders}/`;
    }
    for (const path of needs(file)) {
      const bytes = await source(path);
      if (!bytes) throw new InputError(`${path}: there is no such file, so the project cannot be saved with it`);
      files.set(folder + normalizePath(path).slice(oldFolder.length), bytes);
    }
    newPaths.set(file, folder + baseName(file));
  }
  const levels = project.levels.map((entry) =>
    entry.file === undefined ? entry : { ...entry, file: newPaths.get(entry.file) },
  );
  const kits = project.kits && (await gatherKits(project.kits, models, source, files));
  return { project: { ...project, levels, ...(kits && { kits }) }, files };
}
