import { proxy, wrap } from 'comlink';
import type { FillJob } from '../../fill/fill.js';
import type { FillResult } from '../../project/fills.js';
import type { FillWorkerApi } from './fill.worker.js';
import { runInWorker } from './run-in-worker.js';
import { packRequest } from '../../plant/build-request.js';

export function fillInWorker(
  { project, meshes, kits, ...job }: FillJob,
  controls: { onProgress: (fraction: number) => void; signal: AbortSignal },
): Promise<FillResult> {
  const request = packRequest(undefined, { version: 0, project, meshes, kits });
  return runInWorker(
    'Filling',
    () => new Worker(new URL('./fill.worker.ts', import.meta.url)),
    controls,
    (worker, report) => wrap<FillWorkerApi>(worker)(request, project.levels, job, proxy(report)),
  );
}
