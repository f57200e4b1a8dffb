import { proxy, wrap } from 'comlink';
import type { BakeControls, BakeJob, BakeResult } from '../../bake/bake-job.js';
import type { BakeWorkerApi } from './bake.worker.js';
import { inOwnWorker } from './in-own-worker.js';

export const bakeInWorker = (job: BakeJob, controls: BakeControls): Promise<BakeResult> =>
  inOwnWorker(
    'The bake',
    () => new Worker(new URL('./bake.worker.ts', import.meta.url)),
    controls,
    (worker, tell) => wrap<BakeWorkerApi>(worker)(job, proxy(tell)),
  );
