import { boundsOfPoints, expand } from '../../math/bounds.js';
import { nearestOnPolyline, polylineLength } from '../../math/segments.js';
import { distance, lerp, type Vec3 } from '../../math/vec3.js';
import { MAX_CABLE_LENGTH } from '../../project/cable-settings.js';
import { controlPointsOf } from '../../project/pipe-points.js';
import type { Pipe } from '../../project/pipe.js';
import type { Centreline } from '../centreline.js';
import type { RouteContext } from '../context.js';
import { metres, noRoute, type NoRoute } from '../no-route.js';
import type { FailureCause } from '../route.js';
import { anchorsAt, CLIP_REACH, endAnchor, holdsOf, SAME_POINT, type Anchor } from './anchors.js';
import { cableLine, thinned } from './cable-line.js';
import { CableSpace } from './cable-space.js';
import { MAX_DETOUR, planDistance } from './guide.js';
import { hangSpan } from './hang-span.js';

/** The metres of cable that a pipe's settings ask for. */
export const wantedLengthOf = ({ start, via, end, length, slack }: Pipe): number =>
  length || (1 + slack) * polylineLength([start, ...via, end]);

function spaceFor(context: RouteContext, points: Vec3[]): CableSpace {
  const region = expand(boundsOfPoints(points), MAX_DETOUR + CLIP_REACH + 12 * context.size);
  region.min[1] -= wantedLengthOf(context.pipe) / 2;
  return new CableSpace(context, region);
}

/** The length of each span. Slack gathers where it can sag, and a clipped cable has none on its way up a wall. */
function shareLength(pipe: Pipe, spans: [Anchor, Anchor][], bendRadius: number): number[] {
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  // An end's plug, and its turn toward the other end, come before any sag.
  const leadOf = (anchor: Anchor): number => stubOf(anchor) && stubOf(anchor) + 0.6 * bendRadius;
  const chords = spans.map(([from, to]) => leadOf(from) + distance(from.base, to.base) + leadOf(to));
  const widths = spans.map(([from, to], i) => planDistance(from.point, to.point) + 0.01 * chords[i] + 1e-9);
  const isClipped = pipe.length === 0 && pipe.clipEvery > 0 && spans.length > 1;
  const perMetre = isClipped ? pipe.slack : (wantedLengthOf(pipe) - sum(chords)) / sum(widths);
  return chords.map((chord, i) => chord + perMetre * widths[i]);
}

const stubOf = ({ point, base }: Anchor): number => distance(point, base);

/** Hangs a cable from its ends, hooks and clips, and rests it on whatever is under it. */
export function hangCable(context: RouteContext): { centreline: Centreline } | NoRoute {
  const { pipe, size } = context;
  const fail = (cause: FailureCause, place: Vec3, describe: (at: string) => string): NoRoute =>
    noRoute(context, cause, context.toLocal(place), describe);
  const stops = controlPointsOf(pipe).map((point) => context.toWorld(point));
  const wanted = Math.max(wantedLengthOf(pipe), polylineLength(stops));
  if (wanted < SAME_POINT) return fail('bad-points', stops[0], (at) => `Both ends are at ${at}. Give it a length.`);
  if (wanted > MAX_CABLE_LENGTH)
    return fail(
      'over-limit',
      stops[0],
      () => `It is ${metres(wanted)} long; the limit is ${metres(MAX_CABLE_LENGTH)}.`,
    );

  const space = spaceFor(context, stops);
  const [start, end] = [endAnchor(context, space, 'start'), endAnchor(context, space, 'end')];
  if (!start || !end)
    return fail('inside-solid', stops.at(start ? -1 : 0)!, (at) => `There is no room for its end at ${at}.`);
  const holds = holdsOf(context, space);
  const places = [start.base, ...holds.map(({ point }) => point), end.base];
  const anchors = [start, ...holds.flatMap((hold, i) => anchorsAt(hold, places[i], places[i + 2])), end];
  const spans = places.slice(1).map((_, i): [Anchor, Anchor] => [anchors[2 * i], anchors[2 * i + 1]]);
  const lengths = shareLength(pipe, spans, space.bendRadius);

  const points = [start.point];
  // Plugs that face each other across a short gap leave nothing to hang.
  const isShort = spans.length === 1 && wanted < stubOf(start) + stubOf(end) && distance(start.base, end.base) < wanted;
  for (const [i, [from, to]] of isShort && !isOnOneSurface(start, end) ? [] : spans.entries()) {
    const span = hangSpan(space, from, to, lengths[i] - stubOf(from) - stubOf(to));
    if (!span) {
      const place = lerp(from.base, to.base, space.hit(from.base, to.base) ?? 0.5);
      return fail('no-room', place, (at) => `It cannot pass what stands at ${at}. Lead it round with a via.`);
    }
    points.push(...thinned(span));
  }
  const centreline = cableLine([...points, end.point], size);
  return { centreline: { ...centreline, holds, startSurface: start.surface, endSurface: end.surface } };
}

const isOnOneSurface = ({ surface: a }: Anchor, { surface: b }: Anchor): boolean => !!a && !!b && distance(a, b) < 1;

/** The line of a locked or baked cable, with those of its hooks and clips that are still on it. */
export function savedCable(context: RouteContext, saved: Vec3[]): { centreline: Centreline } | NoRoute {
  const { points, ...line } = cableLine(
    saved.map((point) => context.toWorld(point)),
    context.size,
  );
  if (points.length < 2)
    return noRoute(context, 'bad-points', saved[0], (at) => `It has only one distinct point, ${at}.`);
  const space = spaceFor(context, points);
  const isHung = wantedLengthOf(context.pipe) <= MAX_CABLE_LENGTH;
  const holds = (isHung ? holdsOf(context, space) : []).filter(
    ({ point }) => nearestOnPolyline(points, point).gap < space.reach,
  );
  const [startSurface, endSurface] = [points[0], points.at(-1)!].map((end) => space.faceNear(end, space.reach)?.normal);
  return { centreline: { points, ...line, holds, startSurface, endSurface } };
}
