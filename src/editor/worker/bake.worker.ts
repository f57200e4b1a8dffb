import { expose, transfer } from 'comlink';
import type { BakeJob, BakeProgress, BakeResult } from '../../bake/bake-job.js';
import { bake, forecastBake } from '../../bake/bake.js';

async function bakeAndHandOver(job: BakeJob, onProgress: (progress: BakeProgress) => void): Promise<BakeResult> {
  const result = await bake(job, { onProgress });
  return transfer(result, [...new Set(result.files.map(({ bytes }) => bytes.buffer))]);
}

const api = { bake: bakeAndHandOver, forecast: forecastBake };
export type BakeWorkerApi = typeof api;

expose(api);
