import { chartMask, CHARTS, evenMask, type Chart } from './charts.js';
import type { Mask } from './mask.js';
import { RUN_SEAMS, runMask, type RunSeam } from './run-masks.js';

export type MaskName = 'even' | Chart | `run ${RunSeam}` | `joint ${RunSeam}`;

const MAKERS = new Map<MaskName, () => Mask>([['even', evenMask]]);
for (const seam of RUN_SEAMS) {
  MAKERS.set(`run ${seam}`, () => runMask(seam, false)).set(`joint ${seam}`, () => runMask(seam, true));
}
for (const chart of Object.keys(CHARTS) as Chart[]) MAKERS.set(chart, () => chartMask(chart));

export const MASK_NAMES = [...MAKERS.keys()];

const made = new Map<MaskName, Mask>();

/** A mask is made on first use and then shared, so do not change it. */
export const maskNamed = (name: MaskName): Mask => made.get(name) ?? made.set(name, MAKERS.get(name)!()).get(name)!;
