import { proxy, wrap } from 'comlink';
import type { BakeControls, BakeForecast, BakeJob, BakeResult } from '../../bake/bake-job.js';
import type { EditorState } from '../state.js';
import type { BakeWorkerApi } from './bake.worker.js';
import { runInWorker } from './run-in-worker.js';

const startWorker = (): Worker => new Worker(new URL('./bake.worker.ts', import.meta.url));

/** The job that bakes the editor's project. Its pipes must be up to date. */
export function bakeJobOf(state: EditorState, job: Pick<BakeJob, 'name' | 'options'>): BakeJob {
  const { project, built, levelMeshes, pipeProblems } = state;
  const pipes = project.peek().pipes.map(({ name }) => built.peek().get(name)!);
  // A generated mesh's look is a function, which cannot be posted.
  const level = job.options?.includeLevel
    ? levelMeshes.peek().map((mesh) => ({ ...mesh, generated: undefined }))
    : undefined;
  return {
    ...job,
    pipes,
    level,
    kits: state.kits.peek(),
    problems: pipeProblems.peek(),
    origin: project.peek().origin,
  };
}

export const bakeInWorker = (job: BakeJob, controls: BakeControls): Promise<BakeResult> =>
  runInWorker('The bake', startWorker, controls, (worker, report) =>
    wrap<BakeWorkerApi>(worker).bake(job, proxy(report)),
  );

export const forecastInWorker = (job: BakeJob, signal: AbortSignal): Promise<BakeForecast> =>
  runInWorker('The count', startWorker, { signal }, (worker) => wrap<BakeWorkerApi>(worker).forecast(job));
