import { chartMask, CHARTS, evenMask, type Chart } from './charts.js';
import { copyOfMask, type Mask } from './mask.js';
import { SEAM_NAMES, weathered, withJointStain, withSeam, type RunSeam } from './run-masks.js';

export type MaskName = 'even' | Chart | `run ${RunSeam}` | `joint ${RunSeam}`;

const MAKERS = new Map<MaskName, () => Mask>([
  ['even', evenMask],
  ['run none', weathered],
  ['joint none', () => withJointStain(copyOfMask(maskNamed('run none')))],
]);
for (const seam of SEAM_NAMES) {
  for (const kind of ['run', 'joint'] as const)
    MAKERS.set(`${kind} ${seam}`, () => withSeam(copyOfMask(maskNamed(`${kind} none`)), seam));
}
for (const chart of Object.keys(CHARTS) as Chart[]) MAKERS.set(chart, () => chartMask(chart));

export const MASK_NAMES = [...MAKERS.keys()];

const made = new Map<MaskName, Mask>();

/** A mask is made on first use and then shared, so do not change it. */
export const maskNamed = (name: MaskName): Mask => made.get(name) ?? made.set(name, MAKERS.get(name)!()).get(name)!;

/** The masks that nearly every bake needs, and that take longer to make than to read from a file. */
export const commonMasks = (): [MaskName, Mask][] =>
  ['joint none' as const, ...(Object.keys(CHARTS) as Chart[])].map((name) => [name, maskNamed(name)]);

/** Takes a copy of `commonMasks`, so that they need not be made. */
export function adoptMasks(masks: [MaskName, Mask][]): void {
  for (const [name, mask] of masks) made.set(name, mask);
}
