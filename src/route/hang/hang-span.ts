import { polylineLength } from '../../math/segments.js';
import { distance, type Vec3 } from '../../math/vec3.js';
import type { Anchor } from './anchors.js';
import type { CableSpace } from './cable-space.js';
import { detour } from './detour.js';
import { Draper } from './draper.js';
import { loopsBetween } from './guide.js';
import { eased } from './kinks.js';
import { tipOf, withLead } from './leads.js';
import { withSpareLength } from './spare-length.js';

/** The curves at the ends change the length a little, so it is corrected until it is within this share. */
const [MAX_CORRECTIONS, LENGTH_ERROR] = [4, 0.001];
/** In bend radii: the tightest curve in which a cable comes down on a floor. More length than that is laid on it. */
const LANDING = 1.5;
/** The same where there is no room for spare length. The cable is then left short, rather than kinked. */
const TIGHTEST = 0.6;

/** The ways to hang a span, best first. The last is pulled tight. */
function* drapersFor(space: CableSpace, from: Vec3, to: Vec3, length: number): Generator<Pick<Draper, 'drape'>> {
  const straight = [from, to];
  for (const loop of loopsBetween(from, to, length, space.bendRadius))
    if (space.isClear(loop)) yield new Draper(space, loop, length);
  const way = space.isClear(straight) ? { guide: straight, isOver: true } : detour(space, from, to);
  // What blocks the straight line from above, such as a lintel, may leave room to hang beneath it.
  if (!way?.isOver) yield new Draper(space, straight);
  if (!way) return;
  yield new Draper(space, way.guide, length + polylineLength(way.guide));
  yield { drape: () => ({ points: way.guide, isShort: false }) };
}

/** A cable of some length from one anchor's base to the next. It is longer if it must be, and undefined if it is blocked. */
export function hangSpan(space: CableSpace, from: Anchor, to: Anchor, length: number): Vec3[] | undefined {
  const [first, last] = [tipOf(space, from, to.base, length), tipOf(space, to, from.base, length)];
  const free = length - distance(from.base, first) - distance(to.base, last);
  const joined = (points: Vec3[]): Vec3[] =>
    eased(space, withLead(space, to, withLead(space, from, points).toReversed()).toReversed());
  for (const draper of drapersFor(space, first, last, Math.max(free, distance(first, last)))) {
    let [wanted, landing] = [free, LANDING];
    let points: Vec3[] | undefined;
    for (let round = 0, before = Infinity; round < MAX_CORRECTIONS; round++) {
      const draped = draper.drape(wanted, landing * space.bendRadius);
      if (!draped) break;
      points = joined(draped.points);
      const missing = length - polylineLength(points);
      if (Math.abs(missing) < LENGTH_ERROR * length || Math.abs(missing) > 0.9 * before) break;
      if (draped.isShort && missing > 0 && landing === LANDING) {
        const laid = withSpareLength(space, points, missing);
        if (laid) return laid;
        landing = TIGHTEST;
      } else [wanted, before] = [wanted + missing, Math.abs(missing)];
    }
    if (points) return points;
  }
  return undefined;
}
