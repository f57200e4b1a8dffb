import { InputError } from '../../project/input-error.js';

/** Gives a job a worker of its own, so that routing goes on meanwhile, and ending it frees all its memory. */
export async function inOwnWorker<Progress, Result>(
  title: string,
  startWorker: () => Worker,
  { onProgress, signal }: { onProgress?: (progress: Progress) => void; signal?: AbortSignal },
  call: (worker: Worker, tell: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const worker = startWorker();
  let isOver = false;
  const tell = (progress: Progress): void => {
    if (!isOver) onProgress?.(progress);
  };
  try {
    return await new Promise<Result>((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error));
      worker.onerror = (event) => reject(new Error(`${title} stopped: ${event.message ?? 'its code did not load'}.`));
      call(worker, tell).then(resolve, (error: Error) =>
        // An error loses its class between threads.
        reject(error.name === 'InputError' ? new InputError(error.message) : error),
      );
    });
  } finally {
    isOver = true;
    worker.terminate();
  }
}
