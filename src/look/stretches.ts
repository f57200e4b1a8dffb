// A strip has one joint's stain, at its ends. A run is laid on it in stretches: each starts from that stain at a
// station, and turns back before it would meet the stain again, so that stains lie only where they have a cause.
// Directions, turning points and scales are drawn by lot, which keeps a long run from repeating.
import type { Piece, RigidPiece, SweptPiece } from '../dress/piece.js';
import { translationOf } from '../math/matrix.js';
import { distance, type Vec3 } from '../math/vec3.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { isTornPart } from '../parts/torn-shapes.js';
import { sliceOf, type Stretch } from './cut-sweep.js';
import { hash } from './noise.js';
import { PATTERN, UNITS_PER_METRE } from './patterns.js';
import { STAIN_REACH } from './run-masks.js';
import { glows } from './shading-inputs.js';
import { endOf, stationsOn } from './stations.js';
import { axisLength, repeatingFit, seedOf, stripOf, upright, type Form } from './tile-fit.js';

const STRIP_METRES = PATTERN.width / UNITS_PER_METRE;
/** How much a strip may be stretched or squeezed along the run. */
const PLAY = 1.27;
/** A turning point moves this many metres to use a ring that is already there. */
const SNAP = 0.23;
/** Light wear has too few marks to be seen repeating, so it is not worth many rings. */
const HEAVY_WEAR = 0.3;
/** The most metres between stations that are cut into stretches. Beyond that, a strip with no stain repeats. */
const LONGEST_SPAN = { light: 8.1, heavy: 100 };

/** A point of a walk: metres from its start, and the share of the strip's length at which it lies. */
interface Knot {
  metres: number;
  share: number;
}

interface Walk {
  metres: number;
  /** The shares of the strip that its stain takes, where the walk starts and at the other end. */
  near: number;
  far: number;
  /** On a fall, the walk must not come back among the streaks of run-off. */
  falls: boolean;
  /** Makes it turn even where it could go straight through, as equal spans would then look alike. */
  turnsEarly: boolean;
  /** Keeps it from ending in the stain. */
  endsClean: boolean;
}

/** Walks to and fro on the strip, from its start. */
function walk({ metres, near, far, falls, turnsEarly, endsClean }: Walk, draw: () => number): Knot[] {
  const knots: Knot[] = [{ metres: 0, share: 0 }];
  for (let done = 0, share = 0, isForward = true; ; isForward = !isForward) {
    const goal = isForward ? (endsClean ? 1 - far : 1) : falls || endsClean ? near : 0;
    const left = metres - done;
    const toGoal = Math.abs(goal - share) * STRIP_METRES;
    const metresPerShare = STRIP_METRES * PLAY ** (1.8 * draw() - 0.9);
    let turn = isForward ? 1 - far - 0.25 * draw() : near + 0.2 * draw();
    if (done === 0 && turnsEarly) turn = Math.min(turn, ((0.42 + 0.25 * draw()) * metres) / metresPerShare);
    else if (left <= toGoal * PLAY) {
      const reached = share + (isForward ? left : -left) / metresPerShare;
      knots.push({ metres, share: left * PLAY >= toGoal ? goal : reached });
      return knots;
    }
    done += Math.abs(turn - share) * metresPerShare;
    share = turn;
    knots.push({ metres: done, share });
  }
}

interface Span {
  from: number;
  to: number;
  sweeps: SweptPiece[];
}

/** How far a span rises, by its straights. */
const riseOf = ({ from, to, sweeps }: Span): number =>
  sweeps.reduce(
    (sum, sweep) =>
      sweep.bend ? sum : sum + sweep.matrix[9] * (Math.min(to, endOf(sweep)) - Math.max(from, sweep.distance)),
    0,
  );

/** A turning point moves to the start of a sweep that is near it. */
function snapped(along: number, sweeps: readonly SweptPiece[]): number {
  for (let i = 1; i < sweeps.length; i++) if (Math.abs(sweeps[i].distance - along) < SNAP) return sweeps[i].distance;
  return along;
}

/** `torn` is the end of the span, if any, at which the run is broken off. */
function walkSpan(span: Span, form: Form, draw: () => number, torn?: 'start' | 'end'): Stretch[] {
  const { from, to, sweeps } = span;
  const rise = riseOf(span);
  const falls = Math.abs(rise) > (to - from) / 2;
  const startsAtEnd = torn ? torn === 'start' : falls ? rise > 0 : draw() < 0.5;
  const isReversed = !falls && draw() < 0.5;
  const isMirrored = draw() < 0.5;
  const near = isReversed ? STAIN_REACH.behind : STAIN_REACH.ahead;
  const far = isReversed ? STAIN_REACH.ahead : STAIN_REACH.behind;
  const turnsEarly = sweeps[0].finish.wear >= HEAVY_WEAR && to - from > STRIP_METRES / PLAY && draw() < 0.75;
  const walked = walk({ metres: to - from, near, far, falls, turnsEarly, endsClean: !!torn }, draw);
  const knots = walked.map(({ metres, share }, i, all) => {
    const along = startsAtEnd ? to - metres : from + metres;
    const isTurn = i > 0 && i < all.length - 1;
    return { along: isTurn ? snapped(along, sweeps) : along, x: (isReversed ? 1 - share : share) * PATTERN.width };
  });
  if (startsAtEnd) knots.reverse();
  const vv = isMirrored ? -form.height : form.height;
  const stretches: Stretch[] = [];
  for (let i = 1; i < knots.length; i++) {
    const start = knots[i - 1];
    const end = knots[i];
    if (end.along <= start.along) continue;
    const uu = (end.x - start.x) / (end.along - start.along);
    const fit = upright(form, uu, start.x - uu * start.along, vv, isMirrored ? form.height : 0);
    stretches.push({ from: start.along, to: end.along, fit });
  }
  return stretches;
}

/** Whether a swept piece shows stains at its joints. A hose has none, and turning its strip would break its helix. */
export const gathersWear = (piece: SweptPiece): boolean =>
  piece.finish.wear > 0 && !glows(piece) && !piece.sway && (piece.profile === 'round' || piece.profile === 'duct');

/** Sweeps of one finish and size that follow each other, on which wear can gather. */
function chainsOf(sweeps: readonly SweptPiece[]): SweptPiece[][] {
  const chains: SweptPiece[][] = [];
  for (const piece of sweeps.filter(gathersWear)) {
    const last = chains.at(-1)?.at(-1);
    const isAlike = last?.width === piece.width && last.height === piece.height && last.profile === piece.profile;
    const follows =
      isAlike && last.finish.surface === piece.finish.surface && Math.abs(endOf(last) - piece.distance) < 1e-4;
    if (follows) chains.at(-1)!.push(piece);
    else chains.push([piece]);
  }
  return chains;
}

const firstPointOf = (chain: readonly SweptPiece[]): Vec3 => translationOf(chain[0].matrix);

function lastPointOf(chain: readonly SweptPiece[]): Vec3 {
  const last = chain[chain.length - 1];
  return translationOf(sliceOf(last, last.length, last.length).matrix);
}

/** A torn end is the run's own metal. A joint's stain and shadow there would make it look stuck on. */
const isWithin = (point: Vec3, torn: RigidPiece): boolean =>
  distance(point, translationOf(torn.matrix)) < axisLength(torn, 2) / 2;

/** A loop is twisted a little all along so that its ends meet, which needs it in one piece. */
const isClosed = (chain: readonly SweptPiece[]): boolean =>
  chain.some(({ bend }) => bend) && distance(firstPointOf(chain), lastPointOf(chain)) < 1e-4;

/** Where along its strip a pipe starts when it is not cut, so that pipes side by side differ. */
export const phaseOf = (pieces: readonly Piece[]): number => (pieces.length > 0 ? seedOf(pieces[0]) : 0);

/** The stretches that each of a pipe's swept pieces reaches into. A piece that is not listed repeats its strip. */
export function stretchesOf(pieces: readonly Piece[], assets: AssetLibrary): Map<Piece, Stretch[]> {
  const result = new Map<Piece, Stretch[]>();
  const [parts, swept]: [RigidPiece[], SweptPiece[]] = [[], []];
  pieces.forEach((piece) => ('part' in piece ? parts.push(piece) : swept.push(piece)));
  const tornEnds = parts.filter(({ part }) => isTornPart(part));
  for (const chain of chainsOf(swept)) {
    const [first] = chain;
    const isHeavy = first.finish.wear >= HEAVY_WEAR;
    if ((!isHeavy && parts.length === 0) || isClosed(chain)) continue;
    const stations = stationsOn(chain, parts);
    const seed = Math.floor(seedOf(first) * 2 ** 31);
    const form = stripOf(first, true, assets);
    let draws = 0;
    let next = 0;
    const draw = (): number => hash(draws++, 0, seed);
    stations.slice(1).forEach((to, i) => {
      const from = stations[i];
      while (next < chain.length - 1 && endOf(chain[next]) <= from) next++;
      let past = next + 1;
      while (past < chain.length && chain[past].distance < to) past++;
      const sweeps = chain.slice(next, past);
      const startsTorn = i === 0 && tornEnds.some((end) => isWithin(firstPointOf(chain), end));
      const endsTorn = i === stations.length - 2 && tornEnds.some((end) => isWithin(lastPointOf(chain), end));
      const torn = startsTorn ? 'start' : endsTorn ? 'end' : undefined;
      const stretches =
        (startsTorn && endsTorn) || to - from > LONGEST_SPAN[isHeavy ? 'heavy' : 'light']
          ? [{ from, to, fit: repeatingFit(first, stripOf(first, false, assets), draw()) }]
          : walkSpan({ from, to, sweeps }, form, draw, torn);
      for (const sweep of sweeps) {
        const own = stretches.filter((each) => each.to > sweep.distance && each.from < endOf(sweep));
        if (own.length > 0) (result.get(sweep) ?? result.set(sweep, []).get(sweep)!).push(...own);
      }
    });
  }
  return result;
}
