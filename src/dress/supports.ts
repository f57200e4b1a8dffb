import { advance, UP, type Vec3 } from '../math/vec3.js';
import { stationAt } from '../route/spans.js';
import { Assembly } from './assembly.js';
import { addLeg, lookFor } from './footing.js';
import type { Layout } from './layout.js';
import { isLevel, isRiser, neighbour, type Place, type RunSpan } from './run.js';
import { bracket, DOWN, hanger, stand, supportHalf, wallDirections } from './support-kinds.js';

/** A straight shorter than this share of the spacing gets a support only to close a gap. */
const SHORT_STRAIGHT = 0.3;
/** A trunnion's diameter, in pipe diameters. */
const TRUNNION = 0.62;

/** The supports that the setting allows at one place, in the order they are preferred. */
function* supportsAt(layout: Layout, place: Place): Iterable<Assembly | undefined> {
  const { pipe, size } = layout.run;
  const { span, along } = place;
  const allows = (kind: string): boolean => pipe.supports === 'auto' || pipe.supports === kind;
  const riser = isRiser(span);
  if (allows('floor') && !riser) yield stand(layout, place, DOWN);
  if (allows('ceiling') && !riser) yield hanger(layout, place);
  if (!allows('wall')) return;
  const point = advance(span.point, span.forward, along);
  const walls = wallDirections(place, riser)
    .map((direction) => ({ direction, room: layout.roomToward(point, direction, size + pipe.supportReach) }))
    .filter(({ room }) => room < Infinity)
    .sort((a, b) => a.room - b.room);
  for (const { direction } of walls) yield (isLevel(span) ? bracket : stand)(layout, place, direction);
}

/** Returns how far along the run the support went. */
function fitSupport(layout: Layout, place: Place, range: number): number | undefined {
  const { span } = place;
  const leeway = { half: supportHalf(layout.run) + layout.run.size / 4, range };
  const assembly = layout.fitNear(place, leeway, (along) => supportsAt(layout, { span, along }));
  return assembly && span.distance + assembly.along;
}

/** Adds a support to a gap that sliding or short straights left wider than the spacing, and again to its halves. */
function closeGap(layout: Layout, spans: RunSpan[], from: number, to: number): void {
  const { supportSpacing } = layout.run.pipe;
  if (to - from <= supportSpacing * 1.0001) return;
  const middle = (from + to) / 2;
  const places = spans
    .filter((span) => span.distance < to && span.distance + span.length > from)
    .map((span) => ({ span, along: Math.min(span.length, Math.max(0, middle - span.distance)) }));
  const offset = ({ span, along }: Place): number => Math.abs(span.distance + along - middle);
  for (const place of places.sort((a, b) => offset(a) - offset(b)).slice(0, 3)) {
    const range = (to - from) / 2 - supportSpacing / 8 - offset(place);
    const at = range > 0 ? fitSupport(layout, place, range) : undefined;
    if (at === undefined) continue;
    const within = places.map(({ span }) => span);
    closeGap(layout, within, from, at);
    closeGap(layout, within, at, to);
    return;
  }
}

export function fitSupports(layout: Layout): void {
  const { run } = layout;
  const { supports, supportSpacing } = run.pipe;
  if (supports === 'none') return;
  let [last, passed, missed] = [0, [] as RunSpan[], false];
  const reach = (at: number): void => {
    // Where a support has already failed for want of a surface, another would too.
    if (!missed) closeGap(layout, passed, last, at);
    [last, passed, missed] = [at, passed.slice(-1), false];
  };
  for (const span of run.straights) {
    passed.push(span);
    if (span.length < SHORT_STRAIGHT * supportSpacing && run.straights.length > 1) continue;
    const [before, after] = [neighbour(run, span, -1), neighbour(run, span, 1)].map((bend) => (bend?.length ?? 0) / 2);
    const length = before + span.length + after;
    const count = Math.ceil(length / supportSpacing - 1e-6);
    for (let i = 0; i < count; i++) {
      const at = fitSupport(layout, { span, along: ((i + 0.5) * length) / count - before }, (0.45 * length) / count);
      if (at === undefined) missed = true;
      else reach(at);
    }
  }
  reach(run.length);
}

/** The top of a bend that turns between level and a riser above it. */
function riserFoot(span: RunSpan): Vec3 | undefined {
  const end = stationAt(span, span.length);
  if (span.forward[1] < -0.99 && isLevel(end)) return span.point;
  return end.forward[1] > 0.99 && isLevel(span) ? end.point : undefined;
}

/** Stands a leg in line with each riser, under its elbow. */
export function fitTrunnions(layout: Layout): void {
  const { run } = layout;
  if (!run.pipe.trunnions || !run.section.round) return;
  const width = TRUNNION * run.pipe.diameter;
  const radius = run.size / 2;
  for (const span of run.spans) {
    const top = span.bend && riserFoot(span);
    if (!span.bend || !top) continue;
    // The leg starts inside the elbow, a little above where its outer edge comes through.
    const depth = 0.8 * Math.sqrt((span.bend.radius + radius) ** 2 - (span.bend.radius + width / 2) ** 2);
    const from = advance(top, UP, -depth);
    const least = span.bend.radius + radius - depth;
    const assembly = new Assembly('trunnion', span, span.length / 2, 0);
    const stock = { part: 'rod', finish: run.palette.support, width, height: width } as const;
    const leg = { stock, from, direction: DOWN, up: assembly.station.forward, least };
    if (addLeg(layout, assembly, leg, lookFor(layout, from, DOWN, least))) layout.fit(assembly);
  }
}
