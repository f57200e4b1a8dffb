import { chartMask, CHARTS, evenMask, type Chart } from './charts.js';
import { copyOfMask, type Mask } from './mask.js';
import { weathered, withJointStain } from './run-masks.js';
import { SEAMS, type DrawnSeam, type RunSeam } from './seams.js';

export type MaskName = 'even' | Chart | `run ${RunSeam}` | `joint ${RunSeam}`;

const MAKERS = new Map<MaskName, () => Mask>([
  ['even', evenMask],
  ['run none', weathered],
  ['joint none', () => withJointStain(copyOfMask(maskNamed('run none')))],
]);
for (const seam of Object.keys(SEAMS) as DrawnSeam[]) {
  const { draw, height, joints } = SEAMS[seam];
  for (const kind of joints ? (['run', 'joint'] as const) : (['run'] as const)) {
    MAKERS.set(`${kind} ${seam}`, () => {
      const mask = copyOfMask(maskNamed(`${kind} none`), height);
      draw(mask);
      return mask;
    });
  }
}
for (const chart of Object.keys(CHARTS) as Chart[]) MAKERS.set(chart, () => chartMask(chart));

export const MASK_NAMES = [...MAKERS.keys()];

const made = new Map<MaskName, Mask>();

/** A mask is made on first use and then shared, so do not change it. */
export const maskNamed = (name: MaskName): Mask => made.get(name) ?? made.set(name, MAKERS.get(name)!()).get(name)!;

/** The masks that many bakes need, and that take longer to make than to read from a file. */
export const commonMasks = (): [MaskName, Mask][] =>
  ['joint none' as const, ...(Object.keys(CHARTS) as Chart[])].map((name) => [name, maskNamed(name)]);

/** Takes a copy of `commonMasks`, so that they need not be made. */
export function adoptMasks(masks: [MaskName, Mask][]): void {
  for (const [name, mask] of masks) made.set(name, mask);
}
