import { expose } from 'comlink';
import { meshesInUse } from '../../level/mesh-labels.js';
import type { FileSource, LevelModel } from '../../level/model.js';
import { readProjectArchive, writeProjectArchive } from '../../level/project-archive.js';
import { readLevelFile } from '../../level/read-level-file.js';
import { summarize, type LevelSummary } from '../../level/summarize.js';
import type { importPaths as ImportPaths } from '../../paths/import-paths.js';
import { packFiles } from '../../project/archive.js';

async function readLevel(name: string, source: FileSource): Promise<{ model: LevelModel; summary: LevelSummary }> {
  const model = await readLevelFile(name, (path) => source(path), { materials: true });
  return { model, summary: summarize(meshesInUse({ file: name }, model)) };
}

// Loaded on demand, so that reading a level does not wait for it.
const importPaths: typeof ImportPaths = async (files, source, ...rest) =>
  (await import('../../paths/import-paths.js')).importPaths(files, (path) => source(path), ...rest);

const api = { readLevel, importPaths, readProjectArchive, writeProjectArchive, packFiles };

export type FilesWorkerApi = typeof api;

expose(api);
