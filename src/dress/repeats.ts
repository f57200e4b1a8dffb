import { ALL_EQUIPMENT } from '../project/equipment.js';
import { InputError } from '../project/input-error.js';
import { isLadder } from '../project/styles.js';
import { beadSpacing } from './duct-beads.js';
import { bandSpacing } from './jacket.js';
import type { Run } from './run.js';
import { rungSpacing } from './tray.js';

/** The most joints, supports, valves, labels, bands and rungs that one pipe may ask for: 140 km at the defaults. */
const MAX_REPEATS = 100_000;
/** An elbow and its two joints. */
const PARTS_OF_A_CORNER = 3;
const SPACED_EQUIPMENT = ALL_EQUIPMENT.flatMap(([, { every }]) => every?.setting ?? []);

/** The metres between the parts that repeat along a run, by the setting that asks for them. */
function spacingsOf(run: Run): [setting: string, spacing: number][] {
  const { flangeEvery, weldEvery, supportSpacing, supports } = run.pipe;
  return Object.entries({
    flangeEvery,
    weldEvery,
    ...Object.fromEntries(SPACED_EQUIPMENT.map((setting) => [setting, Number(run.pipe[setting])])),
    supportSpacing: supports === 'none' ? 0 : supportSpacing,
    insulated: run.jacketed ? bandSpacing(run) : 0,
    style: isLadder(run.pipe) ? rungSpacing(run) : beadSpacing(run),
  }).filter(([, spacing]) => spacing > 0);
}

const countRepeats = (run: Run): number =>
  Math.round(spacingsOf(run).reduce((total, [, spacing]) => total + run.length / spacing, 0));

/** About how many parts a run will have; none if `checkRepeats` refuses it. */
export function estimateParts(run: Run): number {
  const repeats = countRepeats(run);
  return repeats > MAX_REPEATS ? 0 : repeats + PARTS_OF_A_CORNER * (run.spans.length - run.straights.length);
}

export function checkRepeats(run: Run): void {
  const repeats = countRepeats(run);
  if (repeats <= MAX_REPEATS) return;
  const [closest] = spacingsOf(run).sort((a, b) => a[1] - b[1])[0];
  throw new InputError(
    `Pipe "${run.pipe.name}" is ${Math.round(run.length)} m long and would have ${repeats} repeating parts; ` +
      `the limit is ${MAX_REPEATS}. Most come from "${closest}". Change that, or split the pipe.`,
  );
}
