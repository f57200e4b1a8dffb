import { proxy, wrap, type Remote } from 'comlink';
import type { FileSource } from '../../level/model.js';
import type { FilesWorkerApi } from './files.worker.js';
import type { LoadedLevel } from './level-library.js';

/** Parses and zips off the main thread. Its worker starts at the first call, and ends when `signal` aborts. */
export class FilesWorker {
  private started?: { api: Remote<FilesWorkerApi>; ended: Promise<never> };

  constructor(private readonly signal: AbortSignal) {}

  call<Result>(work: (api: Remote<FilesWorkerApi>) => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    const { api, ended } = (this.started ??= this.start());
    return Promise.race([work(api), ended]);
  }

  /** Reads the level called `name`. `source` gives it and its side files, by their paths from its folder. */
  async readLevel(name: string, source: FileSource): Promise<LoadedLevel> {
    const read = new Map<string, Uint8Array>();
    const recording: FileSource = async (path) => {
      const bytes = read.get(path) ?? (await source(path));
      if (bytes) read.set(path, bytes);
      return bytes;
    };
    const { model, summary } = await this.call((api) => api.readLevel(name, proxy(recording)));
    const sideFiles = new Map(model.sideFiles.map((path) => [path, read.get(path)!]));
    return { model, summary, content: { bytes: read.get(name)!, sideFiles } };
  }

  private start(): NonNullable<FilesWorker['started']> {
    const worker = new Worker(new URL('./files.worker.ts', import.meta.url), { name: 'files' });
    const ended = new Promise<never>((_, reject) => {
      worker.onerror = ({ message }) => reject(new Error(`Reading stopped: ${message ?? 'its code did not load'}`));
      this.signal.addEventListener('abort', () => {
        worker.terminate();
        reject(this.signal.reason as Error);
      });
    });
    return { api: wrap(worker), ended };
  }
}
