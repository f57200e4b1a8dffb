import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { SheetFiles } from '../../bake/textures.js';

export interface PaintWorker {
  worker: Worker;
  /** Its one answer, or nothing if it failed. */
  painted: Promise<SheetFiles[] | undefined>;
}

/** Starts the paint thread, if there is a core for it. It does not keep the process alive. */
export function startPaintWorker(): PaintWorker | undefined {
  if (availableParallelism() === 1) return undefined;
  const script = new URL('./paint-thread.js', import.meta.url);
  const worker = new Worker(script);
  const painted: PaintWorker['painted'] = new Promise((resolve) => {
    worker.once('message', resolve).on('error', () => resolve(undefined));
    worker.once('exit', () => resolve(undefined));
  });
  // A thread that is left to end by itself can hang, as `runToExit` explains.
  void painted.then(() => worker.terminate());
  worker.unref();
  return { worker, painted };
}

/** Whether a command line looks like a bake of one project with textures, which is the one that paints on a thread. */
export function seemsToPaint([command, ...words]: string[]): boolean {
  const projects = words.filter((word, i) => /\.(json|pipewright)$/i.test(word) && words[i - 1] !== '--placements');
  return command === 'bake' && projects.length === 1 && !words.includes('--no-textures');
}
