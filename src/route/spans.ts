import { memoizeRecent } from '../math/memoize.js';
import {
  advance,
  angleBetween,
  cross,
  distance,
  heading,
  normalize,
  reject,
  rotateAbout,
  steady,
} from '../math/vec3.js';
import type { Vec3 } from '../math/vec3.js';
import type { Centreline } from './centreline.js';

/** A place on a centreline, with unit vectors along the run and to the top of the section. */
export interface Station {
  point: Vec3;
  forward: Vec3;
  up: Vec3;
}

/** A straight or a bend. Its station is where it begins. */
export interface Span extends Station {
  /** Metres along the run to where it begins. */
  distance: number;
  length: number;
  /** The index of the point that a straight leaves or a bend rounds. */
  corner: number;
  bend?: {
    /** Radians. */
    angle: number;
    radius: number;
    /** The unit vector from the span's first point toward the centre of its arc. */
    inward: Vec3;
  };
}

const NO_LENGTH = 1e-6;
const RECENT_ROUTES = 64;

/** The point `along` metres into a span. */
export function pointAt({ point, forward, bend }: Span, along: number): Vec3 {
  if (!bend) return advance(point, forward, along);
  const angle = along / bend.radius;
  const ahead = advance(point, forward, bend.radius * Math.sin(angle));
  return advance(ahead, bend.inward, bend.radius * (1 - Math.cos(angle)));
}

/** The station `along` metres into a span. */
export function stationAt(span: Span, along: number): Station {
  const { forward, up, bend } = span;
  const point = pointAt(span, along);
  if (!bend) return { point, forward, up };
  const angle = along / bend.radius;
  const axis = cross(forward, bend.inward);
  return { point, forward: rotateAbout(forward, axis, angle), up: rotateAbout(up, axis, angle) };
}

/** A centreline as straights and bends, end to end. Two bends that meet have no straight between them. */
export function spansOf(line: Pick<Centreline, 'points' | 'radii' | 'closed' | 'up'>): Span[] {
  const { points, radii, closed } = line;
  const count = points.length;
  // Rounded, so that a straight that only grows leaves the bends and items before it as they are.
  const headings = points
    .slice(0, closed ? count : -1)
    .map((point, i) => steady(heading(point, points[(i + 1) % count])));
  const angles = points.map((_, i) => (radii[i] > 0 ? angleBetween(headings.at(i - 1)!, headings[i]) : 0));
  const reaches = angles.map((angle, i) => radii[i] * Math.tan(angle / 2));
  const spans: Span[] = [];
  let { up } = line;
  let travelled = 0;
  const append = (span: Span): void => {
    if (span.length > NO_LENGTH) spans.push(span);
    travelled += span.length;
  };
  headings.forEach((forward, i) => {
    const next = (i + 1) % count;
    const length = Math.max(0, distance(points[i], points[next]) - reaches[i] - reaches[next]);
    append({
      point: advance(points[i], forward, reaches[i]),
      forward,
      up,
      distance: travelled,
      length,
      corner: i,
      bend: undefined,
    });
    if (angles[next] === 0) return;
    const bend = { angle: angles[next], radius: radii[next], inward: normalize(reject(headings[next], forward)) };
    const point = advance(points[next], forward, -reaches[next]);
    append({ point, forward, up, distance: travelled, length: bend.angle * bend.radius, corner: next, bend });
    up = rotateAbout(up, cross(forward, bend.inward), bend.angle);
  });
  return spans;
}

/** The same for a centreline that no longer changes. Routing, joining and dressing each ask for those of a new route. */
export const spansOfRoute: (line: Centreline) => readonly Span[] = memoizeRecent(RECENT_ROUTES, spansOf);
