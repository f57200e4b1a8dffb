import type { Bounds } from '../math/bounds.js';
import { add, distance, type Vec3 } from '../math/vec3.js';
import type { Centreline } from './centreline.js';
import { isRefusal, type Refusal } from './failure.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { worldCentreline } from './inspect.js';
import type { Route, SearchCounts } from './route.js';
import { SAME_LINE } from './search/grid.js';
import type { Site } from './site.js';
import { spansOf } from './spans.js';

/** A route, and the part of the world whose level meshes it depends on. */
export interface Routing {
  route: Route;
  footprint: Bounds;
}

/** What is drawn when there is no route: one move along each axis in turn, from each point to the next. */
function straightMoves(site: Site, place: Vec3): Centreline {
  const { pipe } = site;
  const [start, end] = (['start', 'end'] as const).map((side) =>
    pipe.adaptive[side] ? site.toLocal(place) : pipe[side],
  );
  const stops = fixedPointsOf(pipe) ?? [start, ...pipe.via, end];
  const points = stops.flatMap((to, i): Vec3[] => {
    const from = stops[Math.max(i - 1, 0)];
    return [[to[0], from[1], from[2]], [to[0], from[1], to[2]], to];
  });
  // With no length there would be nothing to see.
  if (points.every((point) => distance(point, points[0]) < SAME_LINE)) points.push(add(points[0], [0, site.size, 0]));
  return worldCentreline(site, points);
}

function describe(centreline: Centreline): string {
  const spans = spansOf(centreline);
  const length = spans.reduce((total, span) => total + span.length, 0);
  const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;
  const walls = centreline.crossings.length > 0 ? `, through ${count(centreline.crossings.length, 'wall')}` : '';
  return `${length.toFixed(2)} m with ${count(spans.filter(({ bend }) => bend).length, 'bend')}${walls}.`;
}

/** Words an outcome for the user. */
export function routingOf(
  site: Site,
  outcome: { centreline: Centreline; remark?: string } | Refusal,
  counts: SearchCounts,
): Routing {
  const { footprint } = site;
  if (isRefusal(outcome)) {
    const { message, ...failure } = outcome;
    return { route: { centreline: straightMoves(site, failure.place), failure, message, counts }, footprint };
  }
  const { centreline, remark } = outcome;
  return { route: { centreline, message: describe(centreline) + (remark ? ` ${remark}` : ''), counts }, footprint };
}
