import { expose } from 'comlink';
import { makeKit } from '../../kit/make-kit.js';
import { partShapes } from '../../kit/part-shapes.js';
import { readAssetFile, type AssetModel } from '../../kit/read-asset.js';
import { meshesInUse } from '../../level/mesh-labels.js';
import type { FileSource } from '../../level/model.js';
import { readProjectArchive, writeProjectArchive } from '../../level/project-archive.js';
import { summarize, type LevelSummary } from '../../level/summarize.js';
import type { importPaths as ImportPaths } from '../../paths/import-paths.js';
import { packFiles } from '../../project/archive.js';

async function readLevel(name: string, source: FileSource): Promise<{ model: AssetModel; summary: LevelSummary }> {
  const model = await readAssetFile(name, (path) => source(path), { materials: true });
  return { model, summary: summarize(meshesInUse({ file: name }, model)) };
}

// Loaded on demand, so that reading a level does not wait for it.
const importPaths: typeof ImportPaths = async (files, source, ...rest) =>
  (await import('../../paths/import-paths.js')).importPaths(files, (path) => source(path), ...rest);

const api = { readLevel, makeKit, partShapes, importPaths, readProjectArchive, writeProjectArchive, packFiles };

export type FilesWorkerApi = typeof api;

expose(api);
