import type { CollisionWorld } from '../collision/collision-world.js';
import { NO_HIT } from '../collision/havok.js';
import { boundsOfSolid } from '../collision/solid.js';
import { boundsOfPoints, expand, intersects, type Bounds } from '../math/bounds.js';
import { nearestBetween, nearestOnSegment } from '../math/segments.js';
import { advance, distance, dot, lerp, subtract, type Vec3 } from '../math/vec3.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import { sectionOf, type Section } from '../project/section.js';
import { pointAt, spansOf, type Span } from '../route/spans.js';
import { innerSolids } from './inner-solids.js';

/** A straight or a bend of a pipe. */
export interface PipeSpan {
  built: BuiltPipe;
  section: Section;
  span: Span;
  /** Where the span ends. It begins at `span.point`. */
  to: Vec3;
  /** Metres from its chord within which all of it lies. */
  reach: number;
  bounds: Bounds;
}

/** The cosine above which two straights are parallel: about 2.5°. */
const PARALLEL = 0.999;

export function pipeSpansOf(built: BuiltPipe): PipeSpan[] {
  const section = sectionOf(built.pipe);
  const radius = (section.round ? section.width : Math.hypot(section.width, section.height)) / 2;
  return spansOf(built.route.centreline).map((span) => {
    const to = pointAt(span, span.length);
    const reach = radius + (span.bend ? span.bend.radius * (1 - Math.cos(span.bend.angle / 2)) : 0);
    return { built, section, span, to, reach, bounds: expand(boundsOfPoints([span.point, to]), reach) };
  });
}

const gapTo = ({ span, to }: PipeSpan, point: Vec3): number => distance(nearestOnSegment(span.point, to, point), point);

/** The middle of the stretch where one straight runs along inside another, if that is longer than they are wide. */
export function sharedStretch(a: PipeSpan, b: PipeSpan): Vec3 | undefined {
  const { point, forward, length, bend } = a.span;
  if (bend || b.span.bend || Math.abs(dot(forward, b.span.forward)) < PARALLEL) return undefined;
  const ends = [b.span.point, b.to].map((end) => dot(subtract(end, point), forward));
  const [from, to] = [Math.max(Math.min(...ends), 0), Math.min(Math.max(...ends), length)];
  const middle = advance(point, forward, (from + to) / 2);
  const radius = Math.max(...[a, b].map(({ section }) => Math.min(section.width, section.height) / 2));
  return to - from > 2 * radius && gapTo(b, middle) < radius ? middle : undefined;
}

function openEnds({ built }: PipeSpan): Vec3[] {
  const { points, closed } = built.route.centreline;
  return closed ? [] : [points[0], points.at(-1)!];
}

/** Pipes overlap round a junction, and its fitting hides that. Straights that fork at a sharp angle overlap far from it. */
function isAtJunction(a: PipeSpan, b: PipeSpan, place: Vec3): boolean {
  const fittingReach = 2 * (a.reach + b.reach);
  const joins = (one: PipeSpan, other: PipeSpan): boolean =>
    openEnds(one).some((end) =>
      gapTo(other, end) < other.reach
        ? gapTo(one, end) < one.reach || distance(end, place) < fittingReach
        : distance(end, place) < fittingReach && openEnds(other).some((mate) => distance(mate, end) < other.reach),
    );
  return joins(a, b) || joins(b, a);
}

/** Where two spans cut each other, other than at a junction of their pipes. */
export function crossing(a: PipeSpan, b: PipeSpan, world: CollisionWorld): Vec3 | undefined {
  const { point, gap } = nearestBetween(a.span.point, a.to, b.span.point, b.to);
  if (gap > a.reach + b.reach || isAtJunction(a, b, point)) return undefined;
  const solids = innerSolids(a.span, a.section);
  for (const target of innerSolids(b.span, b.section)) {
    const bounds = boundsOfSolid(target);
    for (const solid of solids.filter((one) => intersects(boundsOfSolid(one), bounds))) {
      const fraction = world.solids.hit(target, solid);
      if (fraction !== NO_HIT) return lerp(solid.from, solid.to, fraction);
    }
  }
  return undefined;
}
