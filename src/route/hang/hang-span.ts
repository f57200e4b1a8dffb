import { clamp } from '../../math/scalar.js';
import { polylineLength } from '../../math/segments.js';
import { distance, type Vec3 } from '../../math/vec3.js';
import type { Anchor } from './anchors.js';
import type { CableSpace } from './cable-space.js';
import { detour } from './detour.js';
import { Draper } from './draper.js';
import { loopsBetween, planDistance } from './guide.js';
import { eased } from './kinks.js';
import { tipOf, withLead } from './leads.js';
import { lyingLengthOf, withSpareLength } from './spare-length.js';

/** The curves at the ends change the length a little, so it is corrected until it is within this share. */
const [MAX_CORRECTIONS, LENGTH_ERROR] = [4, 0.001];
/** In bend radii: the tightest curve in which a cable comes down on a floor. More length than that is laid on it. */
const LANDING = 1.5;
/** The same where there is no room for spare length. The cable is then left short, rather than kinked. */
const TIGHTEST = 0.6;

/** In bend radii: the way round a loop that hangs between ends above each other. */
const LOOP_GIRTH = 6;
/** Metres: the least and the most that go round a loop on the floor, and how far apart its ends may be in plan. */
const [MIN_FLOOR_LOOP, MAX_FLOOR_LOOP, MAX_FLOOR_LOOP_SPAN] = [0.2, 7, 1.5];

type Drapes = Pick<Draper, 'drape'>;

/** A way to hang a span. One that goes round something says how many metres that takes. */
type Way = [draper: Drapes, metresRound?: number];

/** The ways to hang a span, best first. The last is pulled tight. */
function* waysFor(space: CableSpace, from: Vec3, to: Vec3, length: number): Generator<Way> {
  const straight = [from, to];
  // Ends above each other leave no sheet to sag in, so the spare length hangs as a narrow loop.
  const room = Math.sqrt(Math.max(length ** 2 - (to[1] - from[1]) ** 2, 0));
  const girth = Math.min(LOOP_GIRTH * space.bendRadius, 0.6 * room) - planDistance(from, to);
  for (const loop of loopsBetween(from, to, girth)) if (space.isClear(loop)) yield [new Draper(space, loop, length)];
  const way = space.isClear(straight) ? { guide: straight, isOver: true } : detour(space, from, to);
  // What blocks the straight line from above, such as a lintel, may leave room to hang beneath it.
  if (!way?.isOver) yield [new Draper(space, straight)];
  if (!way) return;
  const taut = polylineLength(way.guide);
  yield [new Draper(space, way.guide, length + taut), way.isOver ? undefined : taut];
  yield [{ drape: () => ({ points: way.guide, isShort: false }) }];
}

/** Lets a drape out or takes it in, from `free` metres, until it is `length` long once it is `joined` to its anchors. */
function fitted(
  space: CableSpace,
  draper: Drapes,
  free: number,
  length: number,
  joined: (points: Vec3[]) => Vec3[],
): Vec3[] | undefined {
  let landing = LANDING;
  let points: Vec3[] | undefined;
  for (let round = 0, before = Infinity; round < MAX_CORRECTIONS; round++) {
    const draped = draper.drape(free, landing * space.bendRadius);
    if (!draped) break;
    points = joined(draped.points);
    const missing = length - polylineLength(points);
    if (Math.abs(missing) < LENGTH_ERROR * length || Math.abs(missing) > 0.9 * before) break;
    if (draped.isShort && missing > 0 && landing === LANDING) {
      const laid = withSpareLength(space, points, missing);
      if (laid) return laid;
      landing = TIGHTEST;
    } else [free, before] = [free + missing, Math.abs(missing)];
  }
  return points;
}

/** A cable that drops straight to a floor has nothing lying there to snake, so what is `missing` goes round a loop. */
function loopOnFloor(
  space: CableSpace,
  [from, to]: Vec3[],
  length: number,
  missing: number,
  hangAlong: (loop: Vec3[]) => Vec3[] | undefined,
): Vec3[] | undefined {
  const hungWith = (girth: number, side: number): Vec3[] | undefined => {
    const loop = loopsBetween(from, to, clamp(girth, MIN_FLOOR_LOOP, MAX_FLOOR_LOOP))[side];
    return space.isClear(loop) ? hangAlong(loop) : undefined;
  };
  const girth = missing + space.bendRadius;
  for (const side of [0, 1, 2, 3]) {
    const first = hungWith(girth, side);
    if (!first) continue;
    const left = length - polylineLength(first);
    const points = (Math.abs(left) > LENGTH_ERROR * length && hungWith(girth + left, side)) || first;
    const isNearer = Math.abs(length - polylineLength(points)) < missing / 2;
    if (isNearer && lyingLengthOf(space, points) > Math.min(girth, MAX_FLOOR_LOOP) / 4) return points;
  }
  return undefined;
}

/**
 * A cable of some length from one anchor's base to the next, or undefined if it is blocked. It is longer if it must be,
 * and has at least `minSlack` on its way round something.
 */
export function hangSpan(
  space: CableSpace,
  from: Anchor,
  to: Anchor,
  length: number,
  minSlack: number,
): Vec3[] | undefined {
  const [first, last] = [tipOf(space, from, to, length), tipOf(space, to, from, length)];
  const free = length - distance(from.base, first) - distance(to.base, last);
  const joined = (points: Vec3[]): Vec3[] =>
    eased(space, withLead(space, to, withLead(space, from, points).toReversed()).toReversed());
  let points: Vec3[] | undefined;
  for (const [draper, metresRound] of waysFor(space, first, last, Math.max(free, distance(first, last)))) {
    const more = metresRound && minSlack ? Math.max((1 + minSlack) * metresRound - free, 0) : 0;
    points = fitted(space, draper, free + more, length + more, joined);
    if (points) break;
  }
  const missing = points ? length - polylineLength(points) : 0;
  if (missing < MIN_FLOOR_LOOP || planDistance(first, last) > MAX_FLOOR_LOOP_SPAN) return points;
  const hangAlong = (loop: Vec3[]): Vec3[] | undefined =>
    fitted(space, new Draper(space, loop, length), free, length, joined);
  return loopOnFloor(space, [first, last], length, missing, hangAlong) ?? points;
}
