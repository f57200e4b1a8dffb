import { advance, angleBetween, distance, heading, normalize, reject, scale, UP, type Vec3 } from '../../math/vec3.js';
import type { Anchor } from './anchors.js';
import type { CableSpace } from './cable-space.js';
import { drapeOfLength, slopeAt } from './catenary.js';
import { planDistance, planHeading } from './guide.js';
import { curveBetween, Polyline } from './polyline.js';

/** Radians. The fall is only an estimate, so there is always some room to turn. */
const MIN_TURN = 0.5;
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

/** The radius of a turn at an anchor. A short span turns more tightly, but a thick one takes all the room there is. */
function turnRadiusOf(space: CableSpace, angle: number, gap: number, length: number): number {
  const least = Math.min(3 * space.radius, 0.45 * gap);
  return Math.min(space.bendRadius, Math.max(Math.max(length, gap) / 5 / angle, least));
}

/** The metres that a span loses in turning from an anchor's direction toward its other end. */
function turnLossOf(space: CableSpace, { base, direction }: Anchor, other: Vec3, length: number): number {
  const gap = distance(base, other);
  const angle = direction && gap > 0 ? angleBetween(direction, heading(base, other)) : 0;
  return (angle - Math.sin(angle)) * turnRadiusOf(space, Math.max(angle, MIN_TURN), gap, length);
}

/** Where a span begins to hang freely: at the end of the arc that turns it from its anchor's direction. */
export function tipOf(space: CableSpace, anchor: Anchor, far: Anchor, length: number): Vec3 {
  const { base, direction } = anchor;
  if (!direction) return base;
  const losses = turnLossOf(space, anchor, far.base, length) + turnLossOf(space, far, base, length);
  const fall = fallOf(base, far.base, length - losses);
  const angle = Math.max(angleBetween(direction, fall), MIN_TURN);
  const inward = reject(fall, direction);
  const across = scale(inward, (1 - Math.cos(angle)) / (Math.hypot(...inward) || 1));
  const arc = advance(across, direction, Math.sin(angle));
  const radius = turnRadiusOf(space, angle, distance(base, far.base), length);
  const tips = SHARES.map((share) => advance(base, arc, radius * share));
  return tips.find((tip) => space.hit(base, tip) === undefined) ?? base;
}

/** Joins an anchor to the points that begin at its tip, by as wide a curve as is clear. */
export function withLead(space: CableSpace, { base, direction }: Anchor, points: Vec3[]): Vec3[] {
  const line = new Polyline(points);
  const arm = Math.min(0.6 * distance(base, points[0]), line.length / 3);
  for (const share of direction && arm > 0 ? SHARES : []) {
    const curve = curveBetween({ point: base, direction: direction! }, line.at(arm * share));
    if (!space.cutOf(curve)) return line.replaced(0, arm * share, curve);
  }
  return [base, ...points];
}
