import type { FileSource } from '../../level/model.js';
import { baseName } from '../../project/paths.js';
import { FilesWorker } from '../storage/files-worker.js';
import { pathBeside, type LoadedLevel } from '../storage/level-library.js';
import type { Editor } from './editor.js';
import { reportError, runTask } from './tasks.js';

/** Gives a level's own file and its side files by their paths from its folder, or nothing if the level is not there. */
export type LevelFinder = (file: string) => Promise<FileSource | undefined> | FileSource | undefined;

/** Finds levels in a source that takes paths from the project's folder. */
export const finderIn =
  (source: FileSource): LevelFinder =>
  async (file) => {
    const bytes = await source(file);
    return bytes && ((path) => (path === baseName(file) ? bytes : source(pathBeside(file, path))));
  };

/** Reads levels off the main thread. One that is absent is left out, and so is a bad one, of which the user is told. */
export function loadLevels(
  { state, panels }: Editor,
  files: readonly string[],
  find: LevelFinder,
): Promise<Map<string, LoadedLevel>> {
  return runTask(panels, 'Reading levels', async ({ signal, report }) => {
    const worker = new FilesWorker(signal);
    const levels = new Map<string, LoadedLevel>();
    for (const [index, file] of files.entries()) {
      report(`Reading ${baseName(file)}`, files.length > 1 ? index / files.length : undefined);
      try {
        const source = await find(file);
        if (source) levels.set(file, await worker.readLevel(baseName(file), source));
      } catch (error) {
        signal.throwIfAborted();
        reportError(state, error);
      }
    }
    return levels;
  });
}
