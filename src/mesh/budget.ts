import type { RigidPiece } from '../dress/piece.js';
import type { Steps } from '../math/steps.js';
import type { Tier } from '../project/bake-settings.js';
import { detailOf, sizeOf, type Detail } from './detail.js';
import type { Patch, PatchPlanner, Segment } from './patches.js';

/** The errors, in millimetres, through which a budget takes each tier before it moves on to the next. */
const ERROR_RANGES: [Tier, number, number][] = [
  ['high', 0.05, 2],
  ['medium', 1.5, 10],
  ['low', 8, 50],
];
const ERROR_STEP = 1.2;
/** An error so large that every ring has its fewest sides. */
const ANY_ERROR = 1e6;
/** The widths in metres between which a distant LOD leaves parts out, the narrowest first. */
const WIDTH_RANGE = [0.015, 20] as const;
const WIDTH_STEP = 1.4;
/** Once this much of a budget is spent, the rest is not worth the search. */
const NEARLY_ALL = 0.99;

function geometricSeries(from: number, to: number, ratio: number): number[] {
  return Array.from({ length: Math.floor(Math.log(to / from) / Math.log(ratio)) + 1 }, (_, i) => from * ratio ** i);
}

/** `finest`, followed by ever coarser details. The last still has every valve and support. */
export function coarserDetails(finest: Detail): Detail[] {
  const ranges = ERROR_RANGES.slice(ERROR_RANGES.findIndex(([tier]) => tier === finest.tier));
  const steps = ranges
    .flatMap(([tier, from, to]) => geometricSeries(from, to, ERROR_STEP).map((error) => detailOf(tier, error)))
    .filter(({ error }) => error > finest.error);
  return [finest, ...[...steps, detailOf('low', ANY_ERROR)].map((step) => ({ ...step, keepsSides: false }))];
}

/**
 * The details that a LOD may take, which go on to leave parts out. With `tubeError`, pipes keep that error for as long
 * as parts can give way, so that they still meet those of the next chunk.
 */
export function lodDetails(finest: Detail, tubeError?: number): Detail[] {
  const details = coarserDetails(finest);
  const coarsest = details.at(-1)!;
  const held = tubeError ? [...details.map((step) => ({ ...step, tubeError, keepsSides: false })), coarsest] : details;
  return [...held, ...geometricSeries(...WIDTH_RANGE, WIDTH_STEP).map((minWidth) => ({ ...coarsest, minWidth }))];
}

export const countTriangles = (patches: readonly Patch[]): number =>
  patches.reduce((total, { indices }) => total + indices, 0) / 3;

/** Some segments planned at one detail. */
export interface Fit {
  /** By group, and then by segment. */
  patches: Patch[][][];
  triangles: number;
  /** The coarsest detail that any of them has. */
  detail: Detail;
}

const trianglesOf = (group: Patch[][]): number => group.reduce((total, own) => total + countTriangles(own), 0);

const widthOf = (group: Patch[][]): number =>
  group.flat().reduce((most, { piece }) => ('profile' in piece ? Math.max(most, piece.width) : most), 0);

/** Spends what is left of a budget on finer parts, the largest first. Tubes stay as they are. */
function refineParts(
  fit: Fit,
  groups: Segment[][],
  finer: (group: number) => Detail,
  budget: number,
  planner: PatchPlanner,
): void {
  const offers = groups.flatMap((segments, group) =>
    segments.flatMap((segment, index) => {
      const own = fit.patches[group][index];
      const places = new Map(own.map(({ piece }, at) => [piece, at]));
      const parts = planner.patchesOf(segment, finer(group)).filter(({ piece }) => 'part' in piece);
      return parts.map((patch) => ({
        own,
        patch,
        at: places.get(patch.piece),
        size: sizeOf(patch.piece as RigidPiece),
      }));
    }),
  );
  for (const { own, patch, at } of offers.sort((a, b) => b.size - a.size)) {
    const cost = (patch.indices - (at === undefined ? 0 : own[at].indices)) / 3;
    if (cost <= 0 || fit.triangles + cost > budget) continue;
    own[at ?? own.length] = patch;
    fit.triangles += cost;
  }
}

/**
 * Plans segments with as many triangles as a budget allows. It finds the finest of `details` that fits by bisection,
 * then gives the next finer one to the widest pipes and the largest parts. The segments of a group take one detail, so
 * that their tubes meet. If even the last detail is over the budget, that is what it returns.
 */
export function* fitToBudget(
  groups: Segment[][],
  details: Detail[],
  budget: number,
  planner: PatchPlanner,
): Steps<Fit> {
  function* planAt(step: number): Steps<Fit> {
    const fit: Fit = { patches: [], triangles: 0, detail: details[step] };
    for (const segments of groups) {
      fit.patches.push(segments.map((segment) => planner.patchesOf(segment, fit.detail)));
      fit.triangles += trianglesOf(fit.patches.at(-1)!);
      yield;
    }
    return fit;
  }

  let [overStep, over] = [0, yield* planAt(0)];
  if (over.triangles <= budget) return over;
  let [fitStep, fit] = [details.length - 1, yield* planAt(details.length - 1)];
  if (fit.triangles > budget) return fit;
  while (fitStep - overStep > 1) {
    const step = (overStep + fitStep) >> 1;
    const tried = yield* planAt(step);
    if (tried.triangles <= budget) [fitStep, fit] = [step, tried];
    else [overStep, over] = [step, tried];
  }

  const tubeDetails = groups.map(() => fit.detail);
  const widths = fit.patches.map(widthOf);
  for (const group of [...groups.keys()].sort((a, b) => widths[b] - widths[a])) {
    const cost = trianglesOf(over.patches[group]) - trianglesOf(fit.patches[group]);
    if (fit.triangles + cost > budget) continue;
    fit.patches[group] = over.patches[group];
    tubeDetails[group] = over.detail;
    fit.triangles += cost;
  }
  for (const finer of [over.detail, details[0]]) {
    if (fit.triangles > NEARLY_ALL * budget) break;
    const detailOfGroup = (group: number): Detail => {
      const { tubeError, keepsSides } = tubeDetails[group];
      return { ...finer, tubeError, keepsSides };
    };
    refineParts(fit, groups, detailOfGroup, budget, planner);
  }
  return fit;
}
