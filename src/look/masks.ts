import { finish, type Steps } from '../math/steps.js';
import { chartMask, CHARTS, evenMask, type Chart } from './charts.js';
import { copyOfMask, type Mask } from './mask.js';
import { weathered, withJointStain } from './run-masks.js';
import { SEAMS, type DrawnSeam, type RunSeam } from './seams.js';

export type MaskName = 'even' | Chart | `run ${RunSeam}` | `joint ${RunSeam}`;

function* withSeam(plain: Mask, seam: DrawnSeam): Steps<Mask> {
  const mask = copyOfMask(plain, SEAMS[seam].height);
  yield* SEAMS[seam].draw(mask);
  return mask;
}

const MAKERS = new Map<MaskName, () => Steps<Mask>>([
  ['even', evenMask],
  ['run none', weathered],
  ['joint none', () => withJointStain(copyOfMask(maskNamed('run none')))],
]);
for (const seam of Object.keys(SEAMS) as DrawnSeam[]) {
  for (const kind of SEAMS[seam].joints ? (['run', 'joint'] as const) : (['run'] as const))
    MAKERS.set(`${kind} ${seam}`, () => withSeam(maskNamed(`${kind} none`), seam));
}
for (const chart of Object.keys(CHARTS) as Chart[]) MAKERS.set(chart, () => chartMask(chart));

export const MASK_NAMES = [...MAKERS.keys()];

const made = new Map<MaskName, Mask>();

/** Makes a mask, unless it has been made. */
export function* prepareMask(name: MaskName): Steps<Mask> {
  if (!made.has(name)) made.set(name, yield* MAKERS.get(name)!());
  return made.get(name)!;
}

/** A mask is made on first use and then shared, so do not change it. */
export const maskNamed = (name: MaskName): Mask => made.get(name) ?? finish(prepareMask(name));

const COMMON_RUNS: MaskName[] = ['joint none', 'joint lap', 'joint panels', 'run slots', 'run lay'];

/** The masks that many bakes need, and that take longer to make than to read from a file. */
export const commonMasks = (): [MaskName, Mask][] =>
  [...COMMON_RUNS, ...(Object.keys(CHARTS) as Chart[])].map((name) => [name, maskNamed(name)]);

/** Takes a copy of `commonMasks`, so that they need not be made. */
export function adoptMasks(masks: [MaskName, Mask][]): void {
  for (const [name, mask] of masks) made.set(name, mask);
}
