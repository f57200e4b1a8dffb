import { discExtent, rectangleExtent, type Solid } from '../collision/solid.js';
import { emptyBounds, intersects, type Bounds } from '../math/bounds.js';
import { advance, cross, dot, heading, length, negate, subtract, uprightTo, type Vec3 } from '../math/vec3.js';
import type { Station } from '../route/spans.js';

/** A disc or rectangle, square to a station's heading. */
export interface CrossSection {
  round: boolean;
  width: number;
  height: number;
}

/** The convex hull of one cross-section at two stations: a straight, a slice of a bend, or a solid. */
export interface Hull {
  ends: [Station, Station];
  section: CrossSection;
  bounds: Bounds;
}

/** Metres of overlap that still count as touching. */
const TOUCH = 1e-5;
const MAX_STEPS = 32;

/** How far a cross-section reaches from its station along a unit axis. */
export const spread = ({ forward, up }: Station, section: CrossSection, axis: Vec3): number =>
  extentOf(section, dot(forward, axis), dot(up, axis));

/** The same, given the axis's forward and upward components. The sideways one follows from its unit length. */
const extentOf = ({ round, width, height }: CrossSection, ahead: number, above: number): number =>
  round ? discExtent(width / 2, ahead) : rectangleExtent(width, height, ahead, above);

export function hullBetween(from: Station, to: Station, section: CrossSection): Hull {
  const bounds = emptyBounds();
  for (let axis = 0; axis < 3; axis++) {
    const first = extentOf(section, from.forward[axis], from.up[axis]);
    const last = extentOf(section, to.forward[axis], to.up[axis]);
    bounds.min[axis] = Math.min(from.point[axis] - first, to.point[axis] - last);
    bounds.max[axis] = Math.max(from.point[axis] + first, to.point[axis] + last);
  }
  return { ends: [from, to], section, bounds };
}

/** A capsule is taken as a cylinder, without its round ends. */
export function hullOfSolid(solid: Solid): Hull {
  const forward = heading(solid.from, solid.to);
  const up = solid.kind === 'box' ? solid.up : uprightTo(forward);
  const section: CrossSection =
    solid.kind === 'box'
      ? { round: false, width: solid.width, height: solid.height }
      : { round: true, width: 2 * solid.radius, height: 2 * solid.radius };
  return hullBetween({ point: solid.from, forward, up }, { point: solid.to, forward, up }, section);
}

function farthestOfEnd({ point, forward, up }: Station, { round, width, height }: CrossSection, toward: Vec3): Vec3 {
  const side = cross(up, forward);
  const x = dot(side, toward);
  const y = dot(up, toward);
  const size = Math.sqrt(x * x + y * y) || 1;
  const across = round ? x / size : Math.sign(x);
  const above = round ? y / size : Math.sign(y);
  return advance(advance(point, side, (across * width) / 2), up, (above * height) / 2);
}

function farthest({ ends, section }: Hull, toward: Vec3): Vec3 {
  const first = farthestOfEnd(ends[0], section, toward);
  const second = farthestOfEnd(ends[1], section, toward);
  return dot(first, toward) > dot(second, toward) ? first : second;
}

/** The corners of a simplex that lie nearest the origin, newest first, and the way from them to the origin. */
interface Simplex {
  corners: Vec3[];
  toOrigin: Vec3;
}

function nearestOfEdge(newest: Vec3, other: Vec3): Simplex {
  const edge = subtract(other, newest);
  const along = -dot(edge, newest) / dot(edge, edge);
  if (along > 0) return { corners: [newest, other], toOrigin: negate(advance(newest, edge, along)) };
  return { corners: [newest], toOrigin: negate(newest) };
}

function nearestOfFace(newest: Vec3, b: Vec3, c: Vec3): Simplex {
  const [toB, toC] = [subtract(b, newest), subtract(c, newest)];
  const normal = cross(toB, toC);
  if (dot(cross(normal, toC), newest) < 0) return nearestOfEdge(newest, dot(toC, newest) < 0 ? c : b);
  if (dot(cross(toB, normal), newest) < 0) return nearestOfEdge(newest, b);
  if (dot(normal, newest) < 0) return { corners: [newest, b, c], toOrigin: normal };
  return { corners: [newest, c, b], toOrigin: negate(normal) };
}

/** Reduces a simplex to its feature nearest the origin. Returns undefined if it holds the origin. */
function nearest(newest: Vec3, older: Vec3[]): Simplex | undefined {
  if (older.length === 0) return { corners: [newest], toOrigin: negate(newest) };
  if (older.length === 1) return nearestOfEdge(newest, older[0]);
  if (older.length === 2) return nearestOfFace(newest, older[0], older[1]);
  for (let i = 0; i < 3; i++) {
    const [b, c] = [older[i], older[(i + 1) % 3]];
    if (dot(cross(subtract(b, newest), subtract(c, newest)), newest) < 0) return nearestOfFace(newest, b, c);
  }
  return undefined;
}

/** How far a hull reaches along a unit axis, in the way of `sign`. */
const reachOf = ({ ends, section }: Hull, axis: Vec3, sign: number): number =>
  Math.max(
    sign * dot(ends[0].point, axis) + spread(ends[0], section, axis),
    sign * dot(ends[1].point, axis) + spread(ends[1], section, axis),
  );

const areApartAlong = (a: Hull, b: Hull, axis: Vec3): boolean =>
  Math.min(reachOf(a, axis, 1) + reachOf(b, axis, -1), reachOf(a, axis, -1) + reachOf(b, axis, 1)) < TOUCH;

/** The Gilbert-Johnson-Keerthi test. Hulls too close to tell apart count as overlapping. */
export function hullsOverlap(a: Hull, b: Hull): boolean {
  if (!intersects(a.bounds, b.bounds)) return false;
  // Neighbours on a run are nearly always one behind the other.
  if (areApartAlong(a, b, a.ends[0].forward) || areApartAlong(a, b, b.ends[0].forward)) return false;
  let simplex: Simplex | undefined = { corners: [], toOrigin: a.ends[0].forward };
  for (let step = 0; simplex && step < MAX_STEPS; step++) {
    const { corners, toOrigin } = simplex;
    const corner = subtract(farthest(a, toOrigin), farthest(b, negate(toOrigin)));
    if (dot(corner, toOrigin) < TOUCH * length(toOrigin)) return false;
    simplex = nearest(corner, corners);
  }
  return true;
}
