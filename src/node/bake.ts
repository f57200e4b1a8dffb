import type { BakeControls, BakeJob, BakeResult } from '../bake/bake-job.js';
import { bake as bakeAnywhere } from '../bake/bake.js';
import { NODE_PAINTER } from './band-painter.js';

/** The core's `bake`, with Node's faster PNG encoder. */
export const bake = (job: BakeJob, controls: BakeControls = {}): Promise<BakeResult> =>
  bakeAnywhere(job, { ...controls, painter: controls.painter ?? NODE_PAINTER });
