import { expose } from 'comlink';
import { fillPipes } from '../../fill/fill.js';
import { finish } from '../../math/steps.js';
import type { FillOptions } from '../../project/fill-settings.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import { loadHavok } from './browser-havok.js';
import { unpackOrder, type OrderPatch } from './messages.js';

async function fill(
  order: OrderPatch,
  levels: Project['levels'],
  options: FillOptions,
  onProgress: (fraction: number) => void,
): Promise<PipeSpec[]> {
  const { project, meshes } = unpackOrder(undefined, order);
  let told = -1;
  const tellEachPercent = (fraction: number): void => {
    const percent = Math.floor(100 * fraction);
    if (percent > told) onProgress((told = percent) / 100);
  };
  return finish(fillPipes(await loadHavok(), { project: { ...project, levels }, meshes, options }, tellEachPercent));
}

export type FillWorkerApi = typeof fill;

expose(fill);
