import { expose } from 'comlink';
import { makeFill, type FillJob } from '../../fill/fill.js';
import { finish } from '../../math/steps.js';
import type { FillResult } from '../../project/fills.js';
import type { Project } from '../../project/project.js';
import { loadHavok } from './browser-havok.js';
import { unpackRequest, type RequestPatch } from '../../plant/build-request.js';

async function fill(
  request: RequestPatch,
  levels: Project['levels'],
  job: Pick<FillJob, 'options' | 'redo' | 'room'>,
  onProgress: (fraction: number) => void,
): Promise<FillResult> {
  const { project, meshes, kits } = unpackRequest(undefined, request);
  let lastPercent = -1;
  const reportEachPercent = (fraction: number): void => {
    const percent = Math.floor(100 * fraction);
    if (percent > lastPercent) onProgress((lastPercent = percent) / 100);
  };
  return finish(
    makeFill(await loadHavok(), { project: { ...project, levels }, meshes, kits, ...job }, reportEachPercent),
  );
}

export type FillWorkerApi = typeof fill;

expose(fill);
