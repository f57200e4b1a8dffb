import { proxy, wrap } from 'comlink';
import type { FillJob } from '../../fill/fill.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { FillWorkerApi } from './fill.worker.js';
import { runInWorker } from './run-in-worker.js';
import { packRequest } from '../../plant/build-request.js';

export function fillInWorker(
  { project, meshes, kits, options = {} }: FillJob,
  controls: { onProgress: (fraction: number) => void; signal: AbortSignal },
): Promise<PipeSpec[]> {
  const request = packRequest(undefined, { version: 0, project, meshes, kits });
  return runInWorker(
    'Filling',
    () => new Worker(new URL('./fill.worker.ts', import.meta.url)),
    controls,
    (worker, report) => wrap<FillWorkerApi>(worker)(request, project.levels, options, proxy(report)),
  );
}
