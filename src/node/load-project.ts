import { dirname, resolve } from 'node:path';
import type { Kits } from '../kit/kit.js';
import { kitsAmong, readAssetFile, type AssetModel } from '../kit/read-asset.js';
import type { LevelMesh } from '../level/level.js';
import type { FileSource, ReadOptions } from '../level/model.js';
import { LevelPlacer } from '../level/place-levels.js';
import type { Problem } from '../problems/problem.js';
import { kitProblems } from '../problems/validators/missing-kits.js';
import { unmatchedNodes } from '../problems/validators/unmatched-nodes.js';
import { InputError } from '../project/input-error.js';
import { PROJECT_LIMITS } from '../project/limits.js';
import { parseProject } from '../project/parse-project.js';
import { isArchivePath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { readFileIfThere, readInputFile } from './files.js';

/** The Draco decoder that runs in Node. */
export const draco: ReadOptions['draco'] = async () => ({
  jsModule: (await import('draco3dgltf')).default.createDecoderModule,
});

/** Reads a level or a kit, with the Draco decoder that runs in Node. */
export const readLevel = (name: string, source: FileSource, options?: ReadOptions): Promise<AssetModel> =>
  readAssetFile(name, source, { draco, ...options });

/** Backslashes count as slashes, as a project saved on Windows means them. */
export const pathOnDisk = (folder: string, path: string): string => resolve(folder, path.replaceAll('\\', '/'));

/** The files on disk, by their paths from a folder. */
export const folderSource =
  (folder: string, maxBytes?: number): FileSource =>
  (path) =>
    readFileIfThere(pathOnDisk(folder, path), maxBytes);

/** The bytes of a .json or .pipewright file. */
export const readProjectFile = (path: string): Promise<Uint8Array> =>
  readInputFile(path, isArchivePath(path) ? undefined : PROJECT_LIMITS.bytes);

/** Reads a project file, without its levels, and says where those come from. */
export async function openProject(path: string): Promise<{ project: Project; source: FileSource }> {
  const bytes = await readProjectFile(path);
  if (isArchivePath(path)) {
    const { memorySource, readProjectArchive } = await import('../level/project-archive.js');
    const { project, files } = readProjectArchive(bytes, path);
    return { project, source: memorySource(files) };
  }
  return { project: parseProject(bytes, path), source: folderSource(dirname(path)) };
}

/** Reads each level file and kit of a project once. With `kitFaults`, an unusable kit is noted there by name instead of thrown. */
export async function readModels(
  project: Project,
  source: FileSource,
  options?: ReadOptions,
  kitFaults?: Map<string, string>,
): Promise<Map<string, AssetModel>> {
  const models = new Map<string, AssetModel>();
  for (const { file } of project.levels) {
    if (file !== undefined && !models.has(file)) models.set(file, await readLevel(file, source, options));
  }
  for (const [name, file] of Object.entries(project.kits ?? {})) {
    try {
      if (!models.has(file)) models.set(file, await readLevel(file, source, options));
    } catch (error) {
      if (!kitFaults || !(error instanceof InputError)) throw error;
      kitFaults.set(name, error.message);
    }
  }
  return models;
}

export interface LoadedProject {
  project: Project;
  meshes: LevelMesh[];
  /** Those of its kits that could be read. */
  kits: Kits;
  /** What is wrong with its levels and kits. */
  problems: Problem[];
  /** The paths of the project, and of the levels and side files that were read for it. */
  inputs: string[];
}

/** Reads a project (.json or .pipewright) and places its levels. */
export async function loadProject(path: string, options?: ReadOptions): Promise<LoadedProject> {
  const { project, source } = await openProject(path);
  const kitFaults = new Map<string, string>();
  const models = await readModels(project, source, options, kitFaults);
  const kits = kitsAmong(project, models);
  const levelFiles = [...models].flatMap(([file, { sideFiles }]) => [file, ...sideFiles]);
  const placer = new LevelPlacer();
  return {
    project,
    meshes: placer.place(project.levels, models),
    kits,
    problems: [...kitProblems(project, kits, kitFaults), ...unmatchedNodes(project.levels, placer.models)],
    inputs: [path, ...levelFiles.map((file) => pathOnDisk(dirname(path), file))],
  };
}
