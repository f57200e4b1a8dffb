import { add, distance, type Vec3 } from '../math/vec3.js';
import { counted } from '../project/counted.js';
import type { Pipe } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { isFlexible, shapeOf } from '../project/styles.js';
import type { Centreline } from './centreline.js';
import type { RouteContext } from './context.js';
import { worldCentreline } from './inspect.js';
import { isNoRoute, type NoRoute } from './no-route.js';
import type { Route, SearchWork } from './route.js';
import { SAME_LINE } from './search/grid.js';
import { spansOfRoute } from './spans.js';

/** What is drawn when there is no route: one move along each axis in turn, from each point to the next. */
function straightMoves(context: RouteContext, place: Vec3): Centreline {
  const { pipe } = context;
  const [start, end] = (['start', 'end'] as const).map((side) =>
    pipe.adaptive[side] ? context.toLocal(place) : pipe[side],
  );
  const stops = fixedPointsOf(pipe) ?? [start, ...pipe.via, end];
  const points = stops.flatMap((to, i): Vec3[] => {
    const from = stops[Math.max(i - 1, 0)];
    return isFlexible(pipe) ? [to] : [[to[0], from[1], from[2]], [to[0], from[1], to[2]], to];
  });
  // With no length there would be nothing to see.
  if (points.every((point) => distance(point, points[0]) < SAME_LINE))
    points.push(add(points[0], [0, context.size, 0]));
  return worldCentreline(context, points);
}

function describe(pipe: Pipe, centreline: Centreline): string {
  const spans = spansOfRoute(centreline);
  const length = spans.reduce((total, span) => total + span.length, 0);
  if (isFlexible(pipe)) return `${length.toFixed(2)} m of ${shapeOf(pipe).billName}.`;
  const walls = centreline.crossings.length > 0 ? `, through ${counted(centreline.crossings.length, 'wall')}` : '';
  return `${length.toFixed(2)} m with ${counted(spans.filter(({ bend }) => bend).length, 'bend')}${walls}.`;
}

/** The route that the user is shown for an outcome. The solver fills in the count of casts. */
export function routeOf(
  context: RouteContext,
  outcome: { centreline: Centreline; remark?: string } | NoRoute,
  work: SearchWork = { steps: 0, gridSize: 0 },
): Route {
  const counts = { steps: work.steps, casts: 0, gridSize: work.gridSize };
  if (isNoRoute(outcome)) {
    const { message, ...failure } = outcome;
    return { centreline: straightMoves(context, failure.place), failure, message, counts };
  }
  const { centreline, remark } = outcome;
  return { centreline, message: describe(context.pipe, centreline) + (remark ? ` ${remark}` : ''), counts };
}
