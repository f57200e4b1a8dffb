import { polylineLength } from '../../math/segments.js';
import { distance, lerp, type Vec3 } from '../../math/vec3.js';
import { MAX_CABLE_LENGTH } from '../../project/cable-settings.js';
import { controlPointsOf } from '../../project/pipe-points.js';
import type { Pipe } from '../../project/pipe.js';
import type { RouteContext } from '../context.js';
import { metres, noRoute, type NoRoute } from '../no-route.js';
import type { FailureCause } from '../route.js';
import { anchorsAt, endAnchor, SAME_POINT, type Anchor } from './anchors.js';
import { cableLine } from './cable-line.js';
import type { CableSpace } from './cable-space.js';
import { planDistance } from './guide.js';
import { hangSpan } from './hang-span.js';
import { holdsOf } from './holds.js';
import { hangAmongPipes, type Hung } from './neighbours.js';
import { thinned } from './polyline.js';

type Span = [from: Anchor, to: Anchor];

/** Plugs, their turns and detours can use up a cable's slack. It then gets this share again, so that it still sags. */
const MIN_SLACK = 0.3;
/** In bend radii: the length that the turn at an end adds. */
const TURN_LENGTH = 0.6;

/** The metres of cable that a pipe's settings ask for. */
export const wantedLengthOf = (pipe: Pipe): number =>
  pipe.length || (1 + pipe.slack) * polylineLength(controlPointsOf(pipe));

const minSlackOf = ({ length, slack }: Pipe): number => (length > 0 ? 0 : MIN_SLACK * slack);
const stubOf = ({ point, base }: Anchor): number => distance(point, base);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The length of each span. Slack gathers where it can sag, and a clipped cable has none on its way up a wall. */
function shareLength(pipe: Pipe, spans: Span[], bendRadius: number): number[] {
  const leadOf = (anchor: Anchor): number => stubOf(anchor) && stubOf(anchor) + TURN_LENGTH * bendRadius;
  const chords = spans.map(([from, to]) => leadOf(from) + distance(from.base, to.base) + leadOf(to));
  const widths = spans.map(([from, to], i) => planDistance(from.point, to.point) + 0.01 * chords[i] + 1e-9);
  let perMetre = (wantedLengthOf(pipe) - sum(chords)) / sum(widths);
  if (minSlackOf(pipe) > 0) perMetre = Math.max(perMetre, minSlackOf(pipe));
  if (pipe.length === 0 && pipe.clipEvery > 0 && spans.length > 1) perMetre = pipe.slack;
  return chords.map((chord, i) => chord + perMetre * widths[i]);
}

/** Plugs that face each other across a short gap leave nothing to hang. */
function isAllPlugs([start, end]: Span, wanted: number): boolean {
  const isOnOneSurface = start.surface && end.surface && distance(start.surface, end.surface) < 1;
  return !isOnOneSurface && wanted < stubOf(start) + stubOf(end) && distance(start.base, end.base) < wanted;
}

const fail = (context: RouteContext, cause: FailureCause, place: Vec3, describe: (at: string) => string): NoRoute =>
  noRoute(context, cause, context.toLocal(place), describe);

function hangIn(context: RouteContext, space: CableSpace, stops: Vec3[], wanted: number): Hung {
  const { pipe, size } = context;
  const [start, end] = [endAnchor(context, space, 'start'), endAnchor(context, space, 'end')];
  if (!start || !end)
    return fail(context, 'inside-solid', stops.at(start ? -1 : 0)!, (at) => `There is no room for its end at ${at}.`);
  const holds = holdsOf(space, stops, pipe.clipEvery);
  const places = [start.base, ...holds.map(({ point }) => point), end.base];
  const anchors = [start, ...holds.flatMap((hold, i) => anchorsAt(hold, places[i], places[i + 2])), end];
  const spans = places.slice(1).map((_, i): Span => [anchors[2 * i], anchors[2 * i + 1]]);
  const lengths = shareLength(pipe, spans, space.bendRadius);

  const points = [start.point];
  for (const [i, [from, to]] of holds.length === 0 && isAllPlugs(spans[0], wanted) ? [] : spans.entries()) {
    const span = hangSpan(space, from, to, lengths[i] - stubOf(from) - stubOf(to), minSlackOf(pipe));
    if (!span) {
      const place = lerp(from.base, to.base, space.hit(from.base, to.base) ?? 0.5);
      return fail(context, 'no-room', place, (at) => `It cannot pass what stands at ${at}. Lead it round with a via.`);
    }
    points.push(...thinned(span));
  }
  const line = cableLine([...points, end.point], size);
  return { centreline: { holds, ...line, startSurface: start.surface, endSurface: end.surface } };
}

/** Hangs a cable from its ends, hooks and clips, and rests it on whatever is under it. */
export function hangCable(context: RouteContext): Hung {
  const stops = controlPointsOf(context.pipe).map((point) => context.toWorld(point));
  const wanted = Math.max(wantedLengthOf(context.pipe), polylineLength(stops));
  if (wanted < SAME_POINT)
    return fail(context, 'bad-points', stops[0], (at) => `Both ends are at ${at}. Give it a length.`);
  if (wanted > MAX_CABLE_LENGTH)
    return fail(
      context,
      'over-limit',
      stops[0],
      () => `It is ${metres(wanted)} long; the limit is ${metres(MAX_CABLE_LENGTH)}.`,
    );
  return hangAmongPipes(context, stops, wanted, (space) => hangIn(context, space, stops, wanted));
}
