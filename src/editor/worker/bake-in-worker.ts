import { proxy, wrap } from 'comlink';
import type { BakeControls, BakeJob, BakeResult } from '../../bake/bake-job.js';
import type { BakeWorkerApi } from './bake.worker.js';
import { runInWorker } from './run-in-worker.js';

export const bakeInWorker = (job: BakeJob, controls: BakeControls): Promise<BakeResult> =>
  runInWorker(
    'The bake',
    () => new Worker(new URL('./bake.worker.ts', import.meta.url)),
    controls,
    (worker, report) => wrap<BakeWorkerApi>(worker)(job, proxy(report)),
  );
