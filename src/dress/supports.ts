import { advance } from '../math/vec3.js';
import type { Assembly } from './assembly.js';
import { lookFor } from './footing.js';
import type { Layout } from './layout.js';
import { firstWhere } from './reservations.js';
import { clamp, DOWN, isRiser, neighbour, type Place, type Run, type RunSpan } from './run.js';
import { bracket, hanger, stand, supportHalf, wallDirections } from './support-kinds.js';

/** People walk under a run higher than this, so a post there is the last resort. */
const HEADROOM = 2.1;
const SLACK = 1e-6;
/** A straight shorter than this share of the spacing has no supports of its own. */
const SHORT_STRAIGHT = 0.3;

/** The supports that the setting allows at one place, in the order they are preferred. */
function* supportsAt(layout: Layout, place: Place): Iterable<Assembly | undefined> {
  const { pipe, size } = layout.run;
  const { span, along } = place;
  const allows = (kind: string): boolean => pipe.supports === 'auto' || pipe.supports === kind;
  const riser = isRiser(span);
  const point = advance(span.point, span.forward, along);
  const floor = allows('floor') && !riser ? lookFor(layout, point, DOWN, size / 2) : undefined;
  if (floor && floor.distance <= HEADROOM) yield stand(layout, place, DOWN, floor);
  if (allows('ceiling') && !riser) yield hanger(layout, place);
  const walls = (allows('wall') ? wallDirections(place, riser) : []).flatMap((direction) => {
    const hit = lookFor(layout, point, direction, size / 2);
    return hit ? [{ direction, hit }] : [];
  });
  for (const { direction, hit } of walls.sort((a, b) => a.hit.distance - b.hit.distance)) {
    yield riser ? stand(layout, place, direction, hit) : bracket(layout, place, direction);
  }
  if (floor && floor.distance > HEADROOM) yield stand(layout, place, DOWN, floor);
}

const roomForSupport = (run: Run, hasLongShoe = run.jacketed): number => supportHalf(run, hasLongShoe) + run.size / 4;

/** Fits a support within `range` of a distance along the run, and returns where it went. */
function fitSupport(layout: Layout, distance: number, range: number): number | undefined {
  const { straights } = layout.run;
  const next = firstWhere(straights, (span) => span.distance > distance);
  const places = straights.slice(Math.max(0, next - 2), next + 2).map((span) => {
    const along = clamp(distance - span.distance, 0, span.length);
    return { span, along, offset: Math.abs(span.distance + along - distance) };
  });
  for (const { span, along, offset } of places.sort((a, b) => a.offset - b.offset)) {
    if (offset > range) break;
    // A hanger may still fit where there is no room for a jacket's shoe.
    for (const hasLongShoe of layout.run.jacketed ? [true, false] : [false]) {
      const leeway = { half: roomForSupport(layout.run, hasLongShoe), range: range - offset };
      const assembly = layout.fitNear({ span, along }, leeway, (slid) => supportsAt(layout, { span, along: slid }));
      if (assembly) return span.distance + assembly.along;
    }
  }
  return undefined;
}

/** Splits a gap that sliding or a short straight left wider than the spacing. */
function closeGap(layout: Layout, from: number, to: number): void {
  const { supportSpacing } = layout.run.pipe;
  if (to - from <= supportSpacing + SLACK) return;
  const at = fitSupport(layout, (from + to) / 2, (to - from) / 2 - supportSpacing / 8);
  if (at === undefined) return;
  closeGap(layout, from, at);
  closeGap(layout, at, to);
}

/** A stretch of the run over which supports are spread evenly: one long straight, or short ones in a row. */
interface Bay {
  from: number;
  to: number;
  straight?: RunSpan;
}

function baysOf(run: Run): Bay[] {
  const shortest = SHORT_STRAIGHT * run.pipe.supportSpacing;
  const bays: Bay[] = [];
  let from = 0;
  for (const straight of run.straights.filter(({ length }) => length >= shortest)) {
    const [before, after] = [neighbour(run, straight, -1), neighbour(run, straight, 1)].map(
      (bend) => bend?.length ?? 0,
    );
    const start = straight.distance - before / 2;
    if (start - from > run.pipe.supportSpacing / 2) bays.push({ from, to: start });
    from = straight.distance + straight.length + after / 2;
    bays.push({ from: start, to: from, straight });
  }
  if (bays.length === 0 || run.length - from > run.pipe.supportSpacing / 2) bays.push({ from, to: run.length });
  return bays;
}

/** Even places in a bay. Where making way for equipment would open a gap, one more support looks better than a pair. */
function planBay(layout: Layout, { from, to, straight }: Bay): number[] {
  const { supportSpacing } = layout.run.pipe;
  const spread = (count: number): number[] =>
    Array.from({ length: count }, (_, i) => from + ((i + 0.5) * (to - from)) / count);
  const fewest = Math.max(1, Math.ceil((to - from - SLACK) / supportSpacing));
  if (!straight) return spread(fewest);
  const slid = (at: number): number =>
    straight.distance +
    (layout.nearestFree(straight, at - straight.distance, roomForSupport(layout.run), supportSpacing) ?? Infinity);
  const isCloseEnough = (places: number[]): boolean =>
    places.every((at, i) => i === 0 || slid(at) - slid(places[i - 1]) <= supportSpacing + SLACK);
  return [spread(fewest), spread(Math.ceil(1.1 * fewest))].find(isCloseEnough) ?? spread(fewest);
}

export function fitSupports(layout: Layout): void {
  const { run } = layout;
  if (run.pipe.supports === 'none') return;
  const fitted = baysOf(run).flatMap((bay) => {
    const places = planBay(layout, bay);
    return places.map((at) => fitSupport(layout, at, (0.45 * (bay.to - bay.from)) / places.length));
  });
  // Where a support has already failed, another would too.
  [0, ...fitted].forEach((from, i) => {
    const to = i < fitted.length ? fitted[i] : run.length;
    if (from !== undefined && to !== undefined) closeGap(layout, from, to);
  });
}
