import { NO_HIT } from '../collision/havok.js';
import type { Solid } from '../collision/solid.js';
import { boundsOfPoints } from '../math/bounds.js';
import { formatPoint, lerp, type Vec3 } from '../math/vec3.js';
import type { Centreline } from './centreline.js';
import { metres, noRoute, type NoRoute } from './no-route.js';
import { worldCentreline } from './inspect.js';
import { straightSolid } from './run-solids.js';
import type { RouteContext } from './context.js';
import { pointAt, spansOf, type Span } from './spans.js';
import { markSurfaces } from './terminal.js';
import { crossWalls } from './wall-crossing.js';

/** Of the pipe's size: a bend any tighter would fold the inside of the tube through itself. */
export const TIGHTEST_BEND = 0.501;
/** Metres within which an end lies on a PipeWall. */
const ON_A_WALL = 0.035;

/** Records the walls that a fixed centreline passes, and returns the first world point where it cuts the level. */
function survey(context: RouteContext, centreline: Centreline): Vec3 | undefined {
  const { section, level, walls, size } = context;
  const spans = spansOf(centreline);
  /** A straight's section, without some metres at the run's start and end. */
  const solidOf = (span: Span, [atStart, atEnd]: number[]): Solid | undefined => {
    const [head, tail] = [span === spans[0] ? atStart : 0, span.length - (span === spans.at(-1) ? atEnd : 0)];
    if (span.bend || head >= tail) return undefined;
    return straightSolid(pointAt(span, head), pointAt(span, tail), span.up, section, 0);
  };
  // A run that ends on a PipeWall does not cross it. One that ends just beyond it does.
  const ends = [centreline.points[0], centreline.points.at(-1)!];
  const inWall = ends.map((end) => (walls.near(end, ON_A_WALL).length > 0 ? size : 0));
  let cut: Vec3 | undefined;
  for (const span of spans) {
    const inner = solidOf(span, [size, size]);
    const fraction = inner ? level.hit(inner) : NO_HIT;
    if (fraction !== NO_HIT) cut ??= lerp(inner!.from, inner!.to, fraction);
    const solid = walls.isEmpty ? undefined : solidOf(span, inWall);
    if (!solid) continue;
    const { probe, from, to } = context.obstacles.world.probes.sweepOf(solid);
    const half: Vec3 = [section.width / 2, section.height / 2, size / 100];
    centreline.crossings.push(
      ...crossWalls(context, { probe, up: span.up, half, allowsSkew: true }, from, to).crossings,
    );
  }
  return cut;
}

/** Rounds the corners of given points. The user chose them, so cutting the level earns a remark, not a failure. */
export function fixedRoute(
  context: RouteContext,
  points: Vec3[],
): { centreline: Centreline; remark?: string } | NoRoute {
  const leastRadius = TIGHTEST_BEND * context.size;
  const centreline = worldCentreline(context, points, context.pipe.closed, leastRadius);
  if (centreline.points.length < 2) {
    return noRoute(context, 'bad-points', points[0], (at) => `The path has only one distinct point, ${at}.`);
  }
  const pinched = centreline.points.find((_, i) => centreline.radii[i] > 0 && centreline.radii[i] < leastRadius);
  if (pinched) {
    return noRoute(
      context,
      'bad-points',
      context.toLocal(pinched),
      (at) => `The path turns too sharply at ${at} for a ${metres(context.size)} pipe.`,
    );
  }
  context.visit(boundsOfPoints(points), 2 * context.size);
  if (context.level.isEmpty && context.walls.isEmpty) return { centreline };
  if (!centreline.closed) markSurfaces(context, centreline);
  const cut = survey(context, centreline);
  return { centreline, remark: cut && `It cuts the level at ${formatPoint(cut)}.` };
}
