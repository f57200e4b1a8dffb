import { ALL_EQUIPMENT } from '../project/equipment.js';
import { isLadder } from '../project/styles.js';
import { bandSpacing } from './jacket.js';
import type { Run } from './run.js';
import { rungSpacing } from './tray.js';

/** An elbow and its two joints. */
const PARTS_OF_A_CORNER = 3;
const SPACED_EQUIPMENT = ALL_EQUIPMENT.flatMap(([, { every }]) => every?.setting ?? []);

/** The metres between the parts that repeat along a run, by the setting that asks for them. */
function spacingsOf(run: Run): [setting: string, spacing: number][] {
  const { flangeEvery, weldEvery, supportSpacing, supports } = run.pipe;
  const spacings: [string, number][] = [
    ['flangeEvery', flangeEvery],
    ['weldEvery', weldEvery],
    ...SPACED_EQUIPMENT.map((setting): [string, number] => [setting, Number(run.pipe[setting])]),
    ['supportSpacing', supports === 'none' ? 0 : supportSpacing],
    ['insulated', run.jacketed ? bandSpacing(run) : 0],
    ['style', isLadder(run.pipe) ? rungSpacing(run) : 0],
  ];
  return spacings.filter((entry) => entry[1] > 0);
}

/** About how many parts a run will have, how many of them repeat, and the setting that asks for most of those. */
export interface PartEstimate {
  parts: number;
  repeats: number;
  densest?: string;
}

export function estimateParts(run: Run): PartEstimate {
  const spacings = spacingsOf(run).sort((a, b) => a[1] - b[1]);
  const repeats = Math.round(spacings.reduce((total, [, spacing]) => total + run.length / spacing, 0));
  const parts = repeats + PARTS_OF_A_CORNER * (run.spans.length - run.straights.length);
  return { parts, repeats, densest: spacings[0]?.[0] };
}
