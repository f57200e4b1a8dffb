import { clamp } from '../../math/scalar.js';
import type { Steps } from '../../math/steps.js';
import type { Assembly } from '../assembly.js';
import type { Connections } from '../connections.js';
import { directionOfTurn, tidyTurn } from '../hand/turns.js';
import type { Layout } from '../layout.js';
import type { Mark } from '../marks.js';
import { firstWhere } from '../reservations.js';
import { isGentleBend, isRiser, neighbour, type Place, type Run, type RunSpan } from '../run.js';
import {
  framesAt,
  groundFarBelow,
  singleSupportsAt,
  tallPostsAt,
  walkwayPostsAt,
  type Candidates,
  type SupportPlace,
} from './choose-support.js';
import { supportHalf } from './single-supports.js';

const SLACK = 1e-6;
const SUPPORTS_A_STEP = 16;
/** A straight shorter than this share of the spacing has no supports of its own. */
const SHORT_STRAIGHT = 0.3;

/** The least distance between frames, as a share of the spacing. Closer ones look like a mistake. */
const CLOSEST_FRAMES = 0.3;

const hasNear = (sorted: number[], at: number, reach: number): boolean =>
  sorted[firstWhere(sorted, (other) => other > at - reach)] < at + reach;

/** The state that is shared while one pipe's supports are placed. */
interface SupportContext {
  layout: Layout;
  spacing: number;
  /** The other pipes that its frames may carry. Only the first pipe of a bundle has any. */
  others: Run[];
  /** Metres along the run to each of its frames so far, in order. */
  frames: number[];
}

const roomForSupport = (run: Run, hasLongShoe = run.jacketed): number => supportHalf(run, hasLongShoe) + run.size / 4;

/** A place to try, and how far a support may slide from it. */
type Option = Place & { range: number };

/** Fits the first candidate that has room, and returns the metres along the run to it. */
function fitFirst(
  layout: Layout,
  options: Option[],
  half: number,
  at: (place: Place) => Candidates,
): number | undefined {
  for (const { span, along, range } of options) {
    const support = layout.fitNear({ span, along }, { half, range }, (slid) => at({ span, along: slid }));
    if (support) return span.distance + support.along;
  }
  return undefined;
}

function fitFrame(context: SupportContext, options: Option[], candidatesAt: typeof framesAt): number | undefined {
  const { layout, others, frames, spacing } = context;
  if (others.length === 0) return undefined;
  const at = fitFirst(layout, options, roomForSupport(layout.run, false), (place) =>
    hasNear(frames, place.span.distance + place.along, CLOSEST_FRAMES * spacing)
      ? []
      : candidatesAt(layout, place, others),
  );
  if (at !== undefined) frames.splice(firstWhere(frames, (other) => other > at), 0, at); // prettier-ignore
  return at;
}

/** Fits a support within `range` of a distance along the run, and returns where it went. */
function fitSupport(context: SupportContext, distance: number, range: number): number | undefined {
  const { layout, frames, spacing } = context;
  const { run } = layout;
  const next = firstWhere(run.straights, (span) => span.distance > distance);
  const places = run.straights.slice(Math.max(0, next - 2), next + 2).map((span) => {
    const along = clamp(distance - span.distance, 0, span.length);
    return { span, along, range: range - Math.abs(span.distance + along - distance) };
  });
  const options = places.filter((place) => place.range >= 0).sort((a, b) => b.range - a.range);
  const single = (candidatesAt: typeof singleSupportsAt, hasLongShoe = run.jacketed): number | undefined =>
    hasNear(frames, distance, spacing / 2)
      ? undefined
      : fitFirst(layout, options, roomForSupport(run, hasLongShoe), (place) => candidatesAt(layout, place));
  // A support slides as far as it may before it stands in a walkway.
  const usual =
    fitFrame(context, options, framesAt) ??
    fitFrame(context, options, walkwayPostsAt) ??
    single(singleSupportsAt) ??
    // A hanger may still fit where there is no room for a jacket's shoe.
    (run.jacketed ? single(singleSupportsAt, false) : undefined) ??
    single(walkwayPostsAt);
  if (
    usual !== undefined ||
    run.length <= spacing ||
    !options.some((place) => groundFarBelow(layout, place, context.others))
  )
    return usual;
  return fitFrame(context, options, tallPostsAt) ?? single(tallPostsAt);
}

/** Splits a gap that sliding or a short straight left wider than the spacing. */
function closeGap(context: SupportContext, from: number, to: number): void {
  const { spacing } = context;
  if (to - from <= spacing + SLACK) return;
  const at = fitSupport(context, (from + to) / 2, (to - from) / 2 - spacing / 8);
  if (at === undefined) return;
  closeGap(context, from, at);
  closeGap(context, at, to);
}

/** A stretch of the run over which supports are spread evenly: one long straight, or short ones in a row. */
interface Bay {
  from: number;
  to: number;
  straight?: RunSpan;
}

function baysOf(run: Run, spacing: number): Bay[] {
  const isOnCurve = (straight: RunSpan): boolean =>
    [neighbour(run, straight, -1), neighbour(run, straight, 1)].some((bend) => bend && isGentleBend(bend));
  const hasOwnBay = (straight: RunSpan): boolean =>
    straight.length >= (isOnCurve(straight) ? 1 : SHORT_STRAIGHT) * spacing;
  const bays: Bay[] = [];
  let from = 0;
  for (const straight of run.straights.filter(hasOwnBay)) {
    const [before, after] = [neighbour(run, straight, -1), neighbour(run, straight, 1)].map(
      (bend) => bend?.length ?? 0,
    );
    const start = straight.distance - before / 2;
    if (start - from > spacing / 2) bays.push({ from, to: start });
    from = straight.distance + straight.length + after / 2;
    bays.push({ from: start, to: from, straight });
  }
  if (bays.length === 0 || run.length - from > spacing / 2) bays.push({ from, to: run.length });
  return bays;
}

/** Spreads supports evenly over a bay. If sliding clear of equipment would leave too wide a gap, it plans a few more. */
function planBay({ layout, spacing }: SupportContext, { from, to, straight }: Bay): number[] {
  const spread = (count: number): number[] => {
    const places: number[] = [];
    for (let i = 0; i < count; i++) places.push(from + ((i + 0.5) * (to - from)) / count);
    return places;
  };
  const fewest = Math.max(1, Math.ceil((to - from - SLACK) / spacing));
  if (!straight || fewest === 1) return spread(fewest);
  const slid = (at: number): number =>
    straight.distance +
    (layout.nearestFree(straight, at - straight.distance, roomForSupport(layout.run), spacing) ?? Infinity);
  const isCloseEnough = (places: number[]): boolean =>
    places.every((at, i) => i === 0 || slid(at) - slid(places[i - 1]) <= spacing + SLACK);
  const usual = spread(fewest);
  if (isCloseEnough(usual)) return usual;
  const denser = spread(Math.ceil(1.1 * fewest));
  return isCloseEnough(denser) ? denser : usual;
}

/** `held` is where the frames of its bundle carry the run already, in order. */
export function* fitSupports(layout: Layout, { takes }: Connections, others: Run[], held: number[]): Steps<void> {
  const { run } = layout;
  // A short branch, such as a sprinkler's drop, hangs from its tee.
  const isStub = run.length < SHORT_STRAIGHT * run.pipe.supportSpacing && takes.some(({ arm }) => arm.isEnd);
  if (run.pipe.supports === 'none' || isStub) return;
  const spacing = Math.min(run.pipe.supportSpacing, ...others.map(({ pipe }) => pipe.supportSpacing));
  const context: SupportContext = { layout, spacing, others, frames: [] };
  const planned: { at: number; fitted?: number }[] = [];
  for (const bay of baysOf(run, spacing)) {
    const places = planBay(context, bay);
    const range = (0.45 * (bay.to - bay.from)) / places.length;
    for (const at of places) {
      if (hasNear(held, at, spacing)) continue;
      if (planned.push({ at, fitted: fitSupport(context, at, range) }) % SUPPORTS_A_STEP === 0) yield;
    }
  }
  const all = [...planned, ...held.map((at) => ({ at, fitted: at }))].sort((a, b) => a.at - b.at);
  // Gaps next to a support that failed are not tried again. Nor are gaps between two frames, which are a little wider
  // for the outer pipes of a bend.
  const frames = new Set(held);
  [0, ...all.map(({ fitted }) => fitted)].forEach((from, i) => {
    const to = i < all.length ? all[i].fitted : run.length;
    if (from === undefined || to === undefined) return;
    if (!frames.has(from) || !frames.has(to) || to - from > 2 * spacing) closeGap(context, from, to);
  });
}

type Mount = Omit<SupportPlace, keyof Place>;

/** The surface that a support asks for. A turn points at it. */
function mountAt({ pipe }: Run, { span, look: { type, turn } = {} }: Mark): Mount {
  if (turn === undefined) return { mount: isRiser(span) ? 'wall' : (type ?? pipe.supports) };
  const fromTop = Math.abs(tidyTurn(turn));
  const mount = isRiser(span) ? 'wall' : (type ?? (fromTop < 45 ? 'ceiling' : fromTop > 135 ? 'floor' : 'wall'));
  return { mount, toward: directionOfTurn(pipe, span.forward, turn) };
}

/** Fits one support, or a frame if `others` run alongside. One placed by hand takes any surface rather than none. */
export function fitSupportAt(layout: Layout, mark: Mark, range: number, others: Run[]): Assembly | undefined {
  const fitOn = (mounts: Mount[]): Assembly | undefined =>
    layout.fitNear(mark, { half: roomForSupport(layout.run, false), range }, function* (along) {
      for (const mount of mounts) {
        const place = { ...mount, span: mark.span, along };
        yield* framesAt(layout, place, others);
        yield* walkwayPostsAt(layout, place, others);
        yield* singleSupportsAt(layout, place);
        yield* walkwayPostsAt(layout, place);
        yield* tallPostsAt(layout, place, others);
        yield* tallPostsAt(layout, place);
      }
    });
  const [asked, any] = [mountAt(layout.run, mark), { mount: 'auto' }];
  if (!mark.byHand) return fitOn([asked]);
  // A surface that was chosen is worth a slide. Otherwise the place matters more.
  return (mark.look?.type ?? mark.look?.turn) === undefined ? fitOn([asked, any]) : (fitOn([asked]) ?? fitOn([any]));
}
