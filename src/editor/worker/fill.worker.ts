import { expose } from 'comlink';
import { fillPipes } from '../../fill/fill.js';
import { finish } from '../../math/steps.js';
import type { FillOptions } from '../../project/fill-settings.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import { loadHavok } from './browser-havok.js';
import { unpackRequest, type RequestPatch } from '../../plant/build-request.js';

async function fill(
  request: RequestPatch,
  levels: Project['levels'],
  options: FillOptions,
  onProgress: (fraction: number) => void,
): Promise<PipeSpec[]> {
  const { project, meshes, kits } = unpackRequest(undefined, request);
  let lastPercent = -1;
  const reportEachPercent = (fraction: number): void => {
    const percent = Math.floor(100 * fraction);
    if (percent > lastPercent) onProgress((lastPercent = percent) / 100);
  };
  return finish(
    fillPipes(await loadHavok(), { project: { ...project, levels }, meshes, kits, options }, reportEachPercent),
  );
}

export type FillWorkerApi = typeof fill;

expose(fill);
