import { polylineLength } from '../../math/segments.js';
import { advance, angleBetween, distance, heading, lerp, normalize, reject, scale, UP } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Anchor } from './anchors.js';
import type { CableSpace } from './cable-space.js';
import { drapeOfLength, slopeAt } from './catenary.js';
import { planDistance, planHeading } from './guide.js';

const CURVE_STEPS = 10;
/** Radians. The fall is only an estimate, so there is always some room to turn. */
const LEAST_TURN = 0.5;
const SHARES = [1, 0.5, 0.25];

/** The direction in which a cable of some length would leave one point for another, were it free to swivel. */
function fallOf(from: Vec3, to: Vec3, length: number): Vec3 {
  const ends = [
    { x: 0, y: from[1] },
    { x: Math.max(planDistance(from, to), 0.01), y: to[1] },
  ];
  const slope = slopeAt(ends[0], ends[1], drapeOfLength(ends, length).parameter);
  return normalize(advance(planHeading(from, to), UP, slope));
}

/** Where a span begins to hang freely: at the end of the arc that turns it from its anchor's direction. */
export function tipOf(space: CableSpace, { base, direction }: Anchor, other: Vec3, length: number): Vec3 {
  if (!direction) return base;
  const fall = fallOf(base, other, length);
  const angle = Math.max(angleBetween(direction, fall), LEAST_TURN);
  const inward = reject(fall, direction);
  const across = scale(inward, (1 - Math.cos(angle)) / (Math.hypot(...inward) || 1));
  const arc = advance(across, direction, Math.sin(angle));
  const radius = Math.min(space.bendRadius, Math.max(length, distance(base, other)) / 5 / angle);
  const tips = SHARES.map((share) => advance(base, arc, radius * share));
  return tips.find((tip) => space.hit(base, tip) === undefined) ?? base;
}

/** The cubic that is nearest to an arc between two points with these directions. */
function curveBetween(from: Vec3, leaving: Vec3, to: Vec3, arriving: Vec3): Vec3[] {
  const handle = distance(from, to) / (3 * Math.cos(angleBetween(leaving, arriving) / 4) ** 2);
  const [a, b] = [advance(from, leaving, handle), advance(to, arriving, -handle)];
  return Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const t = step / CURVE_STEPS;
    const middle = lerp(a, b, t);
    return lerp(lerp(lerp(from, a, t), middle, t), lerp(middle, lerp(b, to, t), t), t);
  });
}

/** Joins an anchor to the points that begin at its tip, by as wide a curve as is clear. */
export function withLead(space: CableSpace, { base, direction }: Anchor, points: Vec3[]): Vec3[] {
  const arm = Math.min(0.6 * distance(base, points[0]), polylineLength(points) / 3);
  for (const share of direction && arm > 0 ? SHARES : []) {
    let [next, left] = [1, arm * share];
    for (; left >= distance(points[next - 1], points[next]); next++) left -= distance(points[next - 1], points[next]);
    const arriving = heading(points[next - 1], points[next]);
    const curve = curveBetween(base, direction!, advance(points[next - 1], arriving, left), arriving);
    if (!space.cutOf(curve)) return [...curve, ...points.slice(next)];
  }
  return [base, ...points];
}
