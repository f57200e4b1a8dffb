import { clamp } from '../../math/scalar.js';
import { advance, UP, type Vec3 } from '../../math/vec3.js';
import type { Assembly } from '../assembly.js';
import type { Connections } from '../connections.js';
import type { Layout } from '../layout.js';
import { firstWhere } from '../reservations.js';
import { DOWN, isRiser, neighbour, type Place, type Run, type RunSpan } from '../run.js';
import { Rack, wallsBehind, type Row } from './bundle-frames.js';
import { findFooting } from './footing.js';
import { bracket, hanger, stand, supportHalf, wallDirections } from './single-supports.js';

/** People walk under a run higher than this, so a post there is the last resort. */
const HEADROOM = 2.1;
const SLACK = 1e-6;
/** A straight shorter than this share of the spacing has no supports of its own. */
const SHORT_STRAIGHT = 0.3;

const allows = ({ supports }: Run['pipe'], kind: string): boolean => supports === 'auto' || supports === kind;

/** The least distance between frames, as a share of the spacing. Closer ones look like a mistake. */
const CLOSEST_FRAMES = 0.3;

const hasNear = (sorted: number[], at: number, reach: number): boolean =>
  sorted[firstWhere(sorted, (other) => other > at - reach)] < at + reach;

/** The state that is shared while one pipe's supports are placed. */
interface SupportContext {
  layout: Layout;
  spacing: number;
  /** Only the first pipe of a bundle has this. */
  rack?: Rack;
  /** Metres along the run to each of its frames so far, in order. */
  frames: number[];
}

/** Whether a hanger would be so long that a bracket is better. */
const isCeilingFar = (layout: Layout, point: Vec3): boolean =>
  layout.roomToward(point, UP, layout.run.size / 2 + layout.run.pipe.supportReach) === Infinity;

/** The frames that could carry a row of a bundle, in the same order as single supports. */
function* framesAt(layout: Layout, rack: Rack, row: Row): Iterable<Assembly | undefined> {
  const { pipe, size } = layout.run;
  const { span, along } = row.place;
  const point = advance(span.point, span.forward, along);
  const byRoom = (ways: Vec3[]): Vec3[] => {
    const rooms = ways.map((way) => layout.roomToward(point, way, pipe.supportReach));
    return rooms[1] < rooms[0] ? ways.toReversed() : ways;
  };
  if (isRiser(span)) {
    for (const way of allows(pipe, 'wall') ? byRoom(wallsBehind(row)) : []) yield rack.onLegs(row, way);
    return;
  }
  const floor = allows(pipe, 'floor') ? findFooting(layout, point, DOWN, size / 2) : undefined;
  if (floor && floor.distance <= HEADROOM) yield rack.onLegs(row, DOWN);
  const hangsLast = allows(pipe, 'ceiling') && isCeilingFar(layout, point);
  if (allows(pipe, 'ceiling') && !hangsLast) yield rack.onLegs(row, UP);
  for (const way of allows(pipe, 'wall') ? byRoom(wallDirections(row.place, false)) : []) yield rack.onArm(row, way);
  if (hangsLast) yield rack.onLegs(row, UP);
  if (floor && floor.distance > HEADROOM) yield rack.onLegs(row, DOWN);
}

/** The supports that the setting allows at one place, in the order they are preferred. */
function* supportsAt(layout: Layout, place: Place): Iterable<Assembly | undefined> {
  const { pipe, size } = layout.run;
  const { span, along } = place;
  const riser = isRiser(span);
  const point = advance(span.point, span.forward, along);
  const floor = allows(pipe, 'floor') && !riser ? findFooting(layout, point, DOWN, size / 2) : undefined;
  if (floor && floor.distance <= HEADROOM) yield stand(layout, place, DOWN, floor);
  const mayHang = allows(pipe, 'ceiling') && !riser;
  const hangsLast = mayHang && isCeilingFar(layout, point);
  if (mayHang && !hangsLast) yield hanger(layout, place);
  const walls = (allows(pipe, 'wall') ? wallDirections(place, riser) : []).flatMap((direction) => {
    const hit = findFooting(layout, point, direction, size / 2);
    return hit ? [{ direction, hit }] : [];
  });
  for (const { direction, hit } of walls.sort((a, b) => a.hit.distance - b.hit.distance)) {
    yield riser ? stand(layout, place, direction, hit) : bracket(layout, place, direction);
  }
  if (hangsLast) yield hanger(layout, place);
  if (floor && floor.distance > HEADROOM) yield stand(layout, place, DOWN, floor);
}

const roomForSupport = (run: Run, hasLongShoe = run.jacketed): number => supportHalf(run, hasLongShoe) + run.size / 4;

/** Fits a support within `range` of a distance along the run, and returns where it went. */
function fitSupport(
  { layout, rack, frames, spacing }: SupportContext,
  distance: number,
  range: number,
): number | undefined {
  const { straights } = layout.run;
  const next = firstWhere(straights, (span) => span.distance > distance);
  const places = straights.slice(Math.max(0, next - 2), next + 2).map((span) => {
    const along = clamp(distance - span.distance, 0, span.length);
    return { span, along, offset: Math.abs(span.distance + along - distance) };
  });
  const near = places.filter(({ offset }) => offset <= range).sort((a, b) => a.offset - b.offset);
  for (const { span, along, offset } of rack ? near : []) {
    const limits = { half: roomForSupport(layout.run, false), range: range - offset };
    const frame = layout.fitNear({ span, along }, limits, (slid) => {
      const isCrowded = hasNear(frames, span.distance + slid, CLOSEST_FRAMES * spacing);
      const row = isCrowded ? undefined : rack!.rowAt({ span, along: slid });
      return row ? framesAt(layout, rack!, row) : [];
    });
    if (!frame) continue;
    const at = span.distance + frame.along;
    frames.splice(
      firstWhere(frames, (other) => other > at),
      0,
      at,
    );
    return at;
  }
  if (hasNear(frames, distance, spacing / 2)) return undefined;
  for (const { span, along, offset } of near) {
    // A hanger may still fit where there is no room for a jacket's shoe.
    for (const hasLongShoe of layout.run.jacketed ? [true, false] : [false]) {
      const limits = { half: roomForSupport(layout.run, hasLongShoe), range: range - offset };
      const assembly = layout.fitNear({ span, along }, limits, (slid) => supportsAt(layout, { span, along: slid }));
      if (assembly) return span.distance + assembly.along;
    }
  }
  return undefined;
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
  const shortest = SHORT_STRAIGHT * spacing;
  const bays: Bay[] = [];
  let from = 0;
  for (const straight of run.straights.filter(({ length }) => length >= shortest)) {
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
  const spread = (count: number): number[] =>
    Array.from({ length: count }, (_, i) => from + ((i + 0.5) * (to - from)) / count);
  const fewest = Math.max(1, Math.ceil((to - from - SLACK) / spacing));
  if (!straight) return spread(fewest);
  const slid = (at: number): number =>
    straight.distance +
    (layout.nearestFree(straight, at - straight.distance, roomForSupport(layout.run), spacing) ?? Infinity);
  const isCloseEnough = (places: number[]): boolean =>
    places.every((at, i) => i === 0 || slid(at) - slid(places[i - 1]) <= spacing + SLACK);
  return [spread(fewest), spread(Math.ceil(1.1 * fewest))].find(isCloseEnough) ?? spread(fewest);
}

/** `held` is where the frames of its bundle carry the run already, in order. */
export function fitSupports(layout: Layout, { siblings, takes }: Connections, held: number[]): void {
  const { run } = layout;
  // A short branch, such as a sprinkler's drop, hangs from its tee.
  const isStub = run.length < SHORT_STRAIGHT * run.pipe.supportSpacing && takes.some(({ arm }) => arm.isEnd);
  if (run.pipe.supports === 'none' || isStub) return;
  const spacing = Math.min(run.pipe.supportSpacing, ...siblings.map(({ pipe }) => pipe.supportSpacing));
  const context: SupportContext = {
    layout,
    spacing,
    frames: [],
    rack: siblings.length > 0 ? new Rack(layout, siblings) : undefined,
  };
  const planned = baysOf(run, spacing).flatMap((bay) => {
    const places = planBay(context, bay);
    const range = (0.45 * (bay.to - bay.from)) / places.length;
    return places
      .filter((at) => !hasNear(held, at, spacing))
      .map((at) => ({ at, fitted: fitSupport(context, at, range) }));
  });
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
