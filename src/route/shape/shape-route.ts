import { nearestBetween, polylineLength } from '../../math/segments.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Centreline } from '../centreline.js';
import type { RouteContext } from '../context.js';
import { inspect, NO_LEAD_OUT, selfClashOf, type Clash, type LeadOut } from '../inspect.js';
import type { Leg } from '../leg.js';
import { isNoRoute, metres, noRoute, type NoRoute } from '../no-route.js';
import { leadOutAtGrid } from '../terminal.js';
import { cutCorners } from './diagonals.js';
import { addLoops } from './loops.js';
import { easeOffsets, type Run } from './offsets.js';
import { slopings } from './slope.js';

/** A leg as a run, with the straight that its lead-outs and the elbows at its vias need. */
export function runOf({ points, exits }: Pick<Leg, 'points' | 'exits'>, radius: number): Run {
  const [head, tail] = exits.map(({ least }) => Math.max(least - radius, 0));
  return { points, room: [head, tail] };
}

function slopeRun(context: RouteContext, run: Run, leadOuts: LeadOut[]): Run | NoRoute {
  const { slope } = context.pipe;
  let first: Run | undefined;
  for (const sloped of slopings(run, slope, context.section.bendRadius)) {
    if (!inspect(context, sloped.points, leadOuts).clash) return sloped;
    first ??= sloped;
  }
  if (first) return first;
  const [from, to] = [run.points[0], run.points.at(-1)!];
  const missing = slope * polylineLength(run.points.map(([x, , z]): Vec3 => [x, 0, z])) - (from[1] - to[1]);
  return noRoute(context, 'missing-drop', to, (at) =>
    missing > 0
      ? `The run to ${at} lacks ${metres(missing)} of drop for its slope, and has no room for a riser.`
      : `The run to ${at} has no room for a riser to take up its spare ${metres(-missing)} of drop.`,
  );
}

/** Whether new points would come within the pipe's size of a part of the route that they do not replace. */
function meetsRoute(context: RouteContext, fresh: Vec3[], route: Vec3[][]): boolean {
  const inner = fresh.slice(1, -1);
  const isReplaced = (from: Vec3, to: Vec3): boolean =>
    [fresh[0], fresh.at(-1)!].some((end) => nearestBetween(from, to, end, end).gap < 1e-6);
  return route.some((points) =>
    points.slice(1).some((to, i) => {
      if (isReplaced(points[i], to)) return false;
      return inner
        .slice(1)
        .some((end, j) => nearestBetween(inner[j], end, points[i], to).gap < context.size + context.clearance);
    }),
  );
}

/** Gives a square route its offsets, diagonals, loops and slope. Each addition is checked before it is kept. */
export function shapeRoute(context: RouteContext, legs: Leg[]): Vec3[] | NoRoute {
  const { pipe, section, elbowReach: radius } = context;
  const isClear = (points: Vec3[]): boolean => !inspect(context, points, [NO_LEAD_OUT, NO_LEAD_OUT]).clash;
  let runs = legs.map((leg) => runOf(leg, radius));
  if (pipe.diagonals) {
    const cut = runs.map((run) => cutCorners(run, radius, pipe.diagonalCut, isClear));
    if (
      !selfClashOf(
        cut.flatMap(({ points }) => points),
        context.size,
      )
    )
      runs = cut;
  }
  if (pipe.expansionLoopEvery > 0) {
    const route = runs.map(({ points }) => points);
    const takeIfClear = (loop: Vec3[]): boolean => {
      if (meetsRoute(context, loop, route) || !isClear(loop)) return false;
      route.push(loop.slice(1, -1));
      return true;
    };
    runs = addLoops(runs, {
      every: pipe.expansionLoopEvery,
      size: pipe.expansionLoopSize,
      radius,
      isClear: takeIfClear,
    });
  }

  const points: Vec3[] = [];
  for (const [i, run] of runs.entries()) {
    const leadOuts = legs[i].exits.map(leadOutAtGrid);
    const shaped = pipe.slope > 0 ? slopeRun(context, run, leadOuts) : easeOffsets(run, section.bendRadius);
    if (!('points' in shaped)) return shaped;
    points.push(...shaped.points);
  }
  const [head, tail] = [legs[0].exits[0].stub, legs.at(-1)!.exits[1].stub];
  return [...(head ? [head] : []), ...points, ...(tail ? [tail] : [])];
}

/** Shapes and inspects legs that were changed after the search. Gives the route if it is sound, or else any clash. */
export function soundRoute(
  context: RouteContext,
  legs: Leg[],
): { found?: { centreline: Centreline; legs: Leg[] }; clash?: Clash } {
  const points = shapeRoute(context, legs);
  if (isNoRoute(points)) return {};
  const { centreline, clash } = inspect(context, points, [legs[0].exits[0], legs.at(-1)!.exits[1]]);
  return clash ? { clash } : { found: { centreline, legs } };
}
