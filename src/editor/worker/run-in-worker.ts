import { InputError } from '../../project/input-error.js';

/** Runs a job in a new worker, so that routing goes on meanwhile. Terminating the worker frees the job's memory. */
export async function runInWorker<Progress, Result>(
  title: string,
  startWorker: () => Worker,
  { onProgress, signal }: { onProgress?: (progress: Progress) => void; signal?: AbortSignal },
  call: (worker: Worker, report: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const worker = startWorker();
  let isOver = false;
  const report = (progress: Progress): void => {
    if (!isOver) onProgress?.(progress);
  };
  try {
    return await new Promise<Result>((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error));
      worker.onerror = (event) => reject(new Error(`${title} stopped: ${event.message ?? 'its code did not load'}.`));
      call(worker, report).then(resolve, (error: Error) =>
        // An error that crosses threads keeps its name but loses its class.
        reject(error.name === 'InputError' ? new InputError(error.message) : error),
      );
    });
  } finally {
    isOver = true;
    worker.terminate();
  }
}
