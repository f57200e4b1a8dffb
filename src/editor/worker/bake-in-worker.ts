import { proxy, wrap } from 'comlink';
import type { BakeControls, BakeJob, BakeProgress, BakeResult } from '../../bake/bake-job.js';
import { InputError } from '../../project/input-error.js';
import type { BakeWorkerApi } from './bake.worker.js';

/** Each bake gets a worker of its own, so that routing goes on meanwhile, and ending it frees all its memory. */
export async function bakeInWorker(job: BakeJob, { onProgress, signal }: BakeControls): Promise<BakeResult> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./bake.worker.ts', import.meta.url));
  let isOver = false;
  const tell = (progress: BakeProgress): void => {
    if (!isOver) onProgress?.(progress);
  };
  try {
    return await new Promise<BakeResult>((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error));
      worker.onerror = (event) => reject(new Error(`The bake stopped: ${event.message ?? 'its code did not load'}.`));
      wrap<BakeWorkerApi>(worker)(job, proxy(tell)).then(resolve, (error: Error) =>
        // An error loses its class between threads.
        reject(error.name === 'InputError' ? new InputError(error.message) : error),
      );
    });
  } finally {
    isOver = true;
    worker.terminate();
  }
}
