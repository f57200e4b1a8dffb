import type { FileSource, LevelModel, ReadOptions } from '../level/model.js';
import { isLevelFile, readLevelFile } from '../level/read-level-file.js';
import { isKitPath } from '../project/kit-file.js';
import type { Project } from '../project/project.js';
import type { Kit, Kits } from './kit.js';

/** What a level file or a kit file holds. A kit has no meshes to place, but it is stored, packed and watched as a level is. */
export interface AssetModel extends LevelModel {
  kit?: Kit;
}

export const isAssetFile = (path: string): boolean => isLevelFile(path) || isKitPath(path);

/** The level files and kit files that a project names. */
export const assetFilesOf = ({ levels, kits = {} }: Pick<Project, 'levels' | 'kits'>): string[] => [
  ...new Set([...levels.flatMap(({ file }) => file ?? []), ...Object.values(kits)]),
];

export async function readAssetFile(path: string, source: FileSource, options?: ReadOptions): Promise<AssetModel> {
  if (!isKitPath(path)) return readLevelFile(path, source, options);
  const kit = await (await import('./load-kit.js')).loadKit(path, source, options);
  return { nodes: [], meshes: [], sideFiles: kit.sideFiles, warnings: kit.warnings, kit };
}

/** Those of a project's kits that have been read. */
export const kitsAmong = ({ kits = {} }: Pick<Project, 'kits'>, models: ReadonlyMap<string, AssetModel>): Kits =>
  new Map(
    Object.entries(kits).flatMap(([name, file]) => (models.get(file)?.kit ? [[name, models.get(file)!.kit!]] : [])),
  );
