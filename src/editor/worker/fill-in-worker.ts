import { proxy, wrap } from 'comlink';
import type { FillJob } from '../../fill/fill.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { FillWorkerApi } from './fill.worker.js';
import { inOwnWorker } from './in-own-worker.js';
import { packOrder } from './messages.js';

export function fillInWorker(
  { project, meshes, options = {} }: FillJob,
  controls: { onProgress: (fraction: number) => void; signal: AbortSignal },
): Promise<PipeSpec[]> {
  const order = packOrder(undefined, { version: 0, project, meshes });
  return inOwnWorker(
    'Filling',
    () => new Worker(new URL('./fill.worker.ts', import.meta.url)),
    controls,
    (worker, tell) => wrap<FillWorkerApi>(worker)(order, project.levels, options, proxy(tell)),
  );
}
