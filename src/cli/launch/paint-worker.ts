import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { SheetFiles } from '../../bake/textures.js';

export interface PaintWorker {
  worker: Worker;
  /** Its one answer, or nothing if it failed. */
  painted: Promise<SheetFiles[] | undefined>;
}

/** The launcher and the commands are bundled apart, and share no module. */
const shared = globalThis as { earlyPaintWorker?: PaintWorker };

/** Starts the paint thread, if there is a core for it. It does not keep the process alive. */
function startPaintWorker(): PaintWorker | undefined {
  if (availableParallelism() === 1) return undefined;
  const script = new URL('./paint-thread.js', import.meta.url);
  const worker = new Worker(script);
  const painted: PaintWorker['painted'] = new Promise((resolve) => {
    worker.once('message', resolve).on('error', () => resolve(undefined));
    worker.once('exit', () => resolve(undefined));
  });
  worker.unref();
  return { worker, painted };
}

// The other cores are idle while the commands load, and busy from then on.
export function startPaintWorkerEarly(): void {
  shared.earlyPaintWorker = startPaintWorker();
}

export const dropPaintWorker = (): void => void shared.earlyPaintWorker?.worker.terminate();

export const takePaintWorker = (): PaintWorker | undefined => shared.earlyPaintWorker ?? startPaintWorker();
