import { polylineLength } from '../../math/segments.js';
import { distance, lerp, type Vec3 } from '../../math/vec3.js';
import type { Anchor } from './anchors.js';
import type { CableSpace } from './cable-space.js';
import { drapeOfLength, drapeWith, pointsOf, type Drape } from './catenary.js';
import { detour } from './detour.js';
import { Ground } from './ground.js';
import { loopsBetween, Sheet } from './guide.js';
import { eased } from './kinks.js';
import { tipOf, withLead } from './leads.js';
import { withSpareLength } from './spare-length.js';

const [MAX_SURVEYS, MAX_DROPS] = [8, 2000];
/** The curves at the ends change the length a little, so it is corrected until it is within this share. */
const [MAX_CORRECTIONS, LENGTH_ERROR] = [4, 0.001];
/** In bend radii: the tightest curve in which a cable comes down on a floor. More length than that snakes along it. */
const LANDING = 1.5;
/** The same where there is no room to snake. It is then left short, rather than kinked. */
const TIGHTEST = 0.6;

/** Gives the points of a cable of some length in one sheet, or undefined if it would cut something there. */
type Draper = (length: number) => Vec3[] | undefined;

/** The points of a cable, and the metres along its sheet to each. */
interface Shape {
  xs: number[];
  points: Vec3[];
}

/** The first segment of a cable that has something between itself and the guide, so that it should lie on that. */
function firstUnder(space: CableSpace, sheet: Sheet, { xs, points }: Shape): number | undefined {
  const spacing = Math.max(1.6 * space.reach, sheet.width / MAX_DROPS);
  for (let segment = 0, x = spacing / 2; x < sheet.width; x += spacing) {
    while (xs[segment + 1] < x) segment++;
    const point = lerp(points[segment], points[segment + 1], (x - xs[segment]) / (xs[segment + 1] - xs[segment]));
    if (space.cutOf([sheet.guideAt(x), point])) return segment;
  }
  return undefined;
}

/** With no `depth` to look for ground in, the cable hangs freely or not at all. */
function draperOf(space: CableSpace, guide: Vec3[], depth = 0): Draper {
  const sheet = new Sheet(guide);
  let surveys = depth > 0 ? MAX_SURVEYS : 0;
  if (sheet.width < 1e-4) return () => (space.cutOf(guide) ? undefined : guide);
  const ground = new Ground(space, sheet, depth);
  let under = sheet.ends;
  const shapeOf = (drape: Drape): Shape => {
    const flat = pointsOf(under, drape, sheet.corners);
    return { xs: flat.map(({ x }) => x), points: flat.map((point) => sheet.toWorld(point)) };
  };
  const cutOf = (shape: Shape): number | undefined =>
    space.cutOf(shape.points)?.segment ?? (depth > 0 ? firstUnder(space, sheet, shape) : undefined);
  return (length) => {
    for (;;) {
      const drape = drapeOfLength(under, length);
      const landing = under.length > 2 && drapeWith(under, LANDING * space.bendRadius);
      if (landing && drape.parameter < landing.parameter) {
        const landed = shapeOf(landing);
        const snaking = cutOf(landed) === undefined && withSpareLength(space, landed.points, length - landing.length);
        if (snaking) return snaking;
      }
      const isKinked = drape.touches.length > 2 && drape.parameter < TIGHTEST * space.bendRadius;
      const eased = isKinked && drapeWith(under, TIGHTEST * space.bendRadius);
      const shape = shapeOf(eased && eased.touches.length > 2 ? eased : drape);
      const cut = cutOf(shape);
      if (cut === undefined) return shape.points;
      if (surveys-- <= 0) return undefined;
      ground.survey(shape.xs[cut], shape.xs[cut + 1]);
      under = ground.points();
    }
  };
}

/** The ways to hang a span, best first. The last is pulled tight. */
function* drapersFor(space: CableSpace, from: Vec3, to: Vec3, length: number): Generator<Draper> {
  const straight = [from, to];
  for (const loop of loopsBetween(from, to, length, space.bendRadius))
    if (space.isClear(loop)) yield draperOf(space, loop, length);
  const way = space.isClear(straight) ? { guide: straight, isOver: true } : detour(space, from, to);
  // What blocks the straight line from above, such as a lintel, may leave room to hang beneath it.
  if (!way?.isOver) yield draperOf(space, straight);
  if (!way) return;
  yield draperOf(space, way.guide, length + polylineLength(way.guide));
  yield () => way.guide;
}

/** A cable of some length from one anchor's base to the next. It is longer if it must be, and undefined if it is blocked. */
export function hangSpan(space: CableSpace, from: Anchor, to: Anchor, length: number): Vec3[] | undefined {
  const [first, last] = [tipOf(space, from, to.base, length), tipOf(space, to, from.base, length)];
  const free = length - distance(from.base, first) - distance(to.base, last);
  for (const drape of drapersFor(space, first, last, Math.max(free, distance(first, last)))) {
    let [wanted, points]: [number, Vec3[] | undefined] = [free, undefined];
    for (let round = 0, before = Infinity; round < MAX_CORRECTIONS; round++) {
      const hanging = drape(wanted);
      if (!hanging) break;
points = eased(space, withLead(space, to, withLead(space, from, hanging).toReversed()).toReversed());
      const missing = length - polylineLength(points);
      if (Math.abs(missing) < LENGTH_ERROR * length) break;
      if (Math.abs(missing) > 0.9 * before) break;
      [wanted, before] = [wanted + missing, Math.abs(missing)];
    }
    if (points) return points;
  }
  return undefined;
}
