import { expose } from 'comlink';
import type { FileSource, LevelModel } from '../../level/model.js';
import { readProjectArchive, writeProjectArchive } from '../../level/project-archive.js';
import { readLevelFile } from '../../level/read-level-file.js';
import { summarize, type LevelSummary } from '../../level/summarize.js';
import { packFiles } from '../../project/archive.js';

async function readLevel(name: string, source: FileSource): Promise<{ model: LevelModel; summary: LevelSummary }> {
  const model = await readLevelFile(name, (path) => source(path), { materials: true });
  return { model, summary: summarize(model.meshes) };
}

const api = { readLevel, readProjectArchive, writeProjectArchive, packFiles };

export type FilesWorkerApi = typeof api;

expose(api);
