import type { FileSource, LevelModel, ReadOptions } from '../level/model.js';
import { isLevelFile, readLevelFile } from '../level/read-level-file.js';
import { baseName, extensionOf } from '../project/paths.js';

export const stemOf = (file: string): string => baseName(file).replace(/\.\w+$/, '');

export const readKitModel = (file: string, source: FileSource, options?: ReadOptions): Promise<LevelModel> =>
  readLevelFile(file, source, { ...options, materials: true, art: true });

/** The formats that carry the most come first. */
const FORMATS = ['glb', 'gltf', 'fbx', 'obj', 'stl'];

/** A download often has each model in several formats, of which one is enough. */
export function modelsAmong(files: string[]): string[] {
  const models = [...new Set(files)].filter(isLevelFile);
  const rankOf = (file: string): number => FORMATS.indexOf(extensionOf(file));
  return models.filter(
    (file) => !models.some((other) => rankOf(other) < rankOf(file) && stemOf(other) === stemOf(file)),
  );
}
