import { NO_HIT } from '../collision/havok.js';
import { boundsOfPoints, include } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { advance, distance, dot, heading, lerp, type Vec3 } from '../math/vec3.js';
import { quote } from '../project/describe-issue.js';
import { KEEP_OUT } from '../project/level-entry.js';
import { RouteContext } from './context.js';
import { EVERYWHERE } from './grid-plans.js';
import { GridSearch, type SearchFailure, type SearchJob } from './grid-search.js';
import type { Clash } from './inspect.js';
import { metres, noRoute, type NoRoute } from './no-route.js';
import type { FailureCause } from './route.js';
import type { GridPlan } from './search/grid.js';
import { DIRECTIONS } from './search/headings.js';
import { CastMemory } from './search/cast-memory.js';
import { ON_SURFACE, SOLID_LOOKOUT, terminalAt } from './terminal.js';

/** The diameter in metres of a very thin pipe, which is routed to find the gap that is too narrow for the real one. */
const THREAD = 0.005;
const MAX_THREAD_STEPS = 500_000;
/**
 * A point is inside a solid if this many of six rays meet the back of a face. One may escape through a missing
 * underside.
 */
const RAYS_INSIDE = 5;

/** Lifts a world point off the surface that it lies on. A ray along a floor would slip under the walls that stand on it. */
function offSurface({ level, walls }: RouteContext, point: Vec3): Vec3 {
  const touch = [level, walls].flatMap((layer) => layer.near(point, ON_SURFACE)).at(0);
  return touch ? advance(touch.point, touch.front, ON_SURFACE) : point;
}

/** Whether the faces round a point are seen from behind, which means that it is inside a solid. */
export function isInsideSolid(context: RouteContext, point: Vec3): boolean {
  include(context.obstacles.footprint, EVERYWHERE);
  const from = offSurface(context, context.toWorld(point));
  const backs = DIRECTIONS.filter((direction) => {
    const outward = context.directionToWorld(direction);
    const hits = [context.level, context.walls].flatMap(
      (layer) => layer.ray(from, advance(from, outward, SOLID_LOOKOUT)) ?? [],
    );
    const [nearest] = hits.sort((a, b) => a.distance - b.distance);
    return nearest !== undefined && dot(nearest.front, outward) > 0;
  });
  return backs.length >= RAYS_INSIDE;
}

export const insideSolid = (context: RouteContext, name: string, point: Vec3): NoRoute =>
  noRoute(context, 'inside-solid', point, (at) => `The ${name} at ${at} is inside a solid.`);

/** Where a thread between two points first passes through a gap that the pipe does not fit. */
function* narrowGap(job: SearchJob, plan: GridPlan, points: Vec3[]): Steps<Vec3 | undefined> {
  const { context } = job;
  const pipe = {
    ...context.pipe,
    style: 'steel' as const,
    clearance: 0,
    slope: 0,
    diagonals: false,
    expansionLoopEvery: 0,
    hugWeight: 0,
    followLevel: false,

    headroom: 0,
    heightWeight: 0,
  };
  const obstacles = { world: context.obstacles.world, footprint: context.obstacles.footprint, solidsNear: () => [] };
  const thin = new RouteContext(pipe, obstacles, { round: true, width: THREAD, height: THREAD, bendRadius: THREAD });
  const [start, end] = points.map((point) => terminalAt(thin, '', point, 'any'));
  if ('cause' in start || 'cause' in end) return undefined;
  const budget = { used: 0, limit: MAX_THREAD_STEPS };
  const threadPlan = { ...plan, pins: [...start.pins, ...end.pins], minStraight: 2 * THREAD, seeksGaps: false };
  const found = yield* new GridSearch(
    {
      context: thin,
      start,
      end,
      vias: [],
      memory: new CastMemory(),
      budget,
      taken: [],
      forbidden: new Set(),
      blockers: new Map(),
    },
    threadPlan,
    true,
  ).run();
  if (!('legs' in found)) return undefined;
  const path = [...found.legs[0].points];
  // Both ends may lie on a surface, where the pipe's box is not meant to fit.
  path[0] = advance(path[0], heading(path[0], path[1]), context.boxes[0].reach);
  for (let i = 1; i < path.length; i++) {
    const fraction = context.level.sweep(context.boxes[0], context.toWorld(path[i - 1]), context.toWorld(path[i]));
    if (fraction !== NO_HIT) return lerp(path[i - 1], path[i], fraction);
  }
  return undefined;
}

/** Says why a search found nothing, and where. */
export function* diagnose(job: SearchJob, stuck: SearchFailure, plan: GridPlan): Steps<NoRoute> {
  const { context, start, vias, end } = job;
  const { pipe } = context;
  const stops = [start, ...vias.map((place, i) => ({ name: `via ${i + 1}`, place, pins: [place] })), end];
  const ends = stops.slice(stuck.leg, stuck.leg + 2);
  if (stuck.kind === 'step-limit') {
    const advice = 'Raise maxSearchSteps, use a larger gridSize, or add a via.';
    return noRoute(
      context,
      'step-limit',
      ends[1].place,
      (at) =>
        `The search stopped at ${pipe.maxSearchSteps} steps without reaching the ${ends[1].name} at ${at}. ${advice}`,
    );
  }

  const { name, place } = ends[stuck.side];
  const { lastClash } = stuck;
  const nearness = ([, { point }]: [string, Clash]): number => distance(point, place);
  const clashes = [...job.blockers].sort((a, b) => nearness(a) - nearness(b));
  const blockers = clashes.map(([owner]) => owner);
  if (blockers.length > 0) {
    const describe = (at: string): string => `"${blockers[0]}" leaves no room to pass near ${at}.`;
    return { ...noRoute(context, 'too-narrow', clashes[0][1].point, describe), blockers };
  }
  if (lastClash)
    return noRoute(context, 'no-room', lastClash.point, (at) => `There is no room for the pipe's bends near ${at}.`);
  const buried = ends.find((stop) => isInsideSolid(context, stop.place));
  if (buried) return insideSolid(context, buried.name, buried.place);

  const gap = yield* narrowGap(job, plan, [place, ends[1 - stuck.side].place]);
  if (gap) {
    const need = `a ${metres(context.size)} pipe with ${metres(pipe.clearance)} of clearance on a ${metres(plan.spacing)} grid`;
    return noRoute(
      context,
      'too-narrow',
      gap,
      (at) => `The way out from the ${name} is too narrow at ${at} for ${need}.`,
    );
  }
  if (!stuck.metEdge) return noRoute(context, 'sealed-in', place, (at) => `The ${name} at ${at} is sealed in.`);
  const advice = pipe.adaptive.searchMargin
    ? 'Add a via where the pipe should pass.'
    : 'Raise searchMargin, or add a via.';
  return noRoute(
    context,
    'out-of-margin',
    place,
    (at) => `No route leaves the ${name} at ${at} within the search margin. ${advice}`,
  );
}

const CAUSED_BY_LEVEL: FailureCause[] = ['inside-solid', 'sealed-in', 'too-narrow', 'no-room', 'out-of-margin'];

/** Adds to a failure's message which mesh of the level is in the way. */
export function namingObstacle(context: RouteContext, failed: NoRoute): NoRoute {
  if (failed.blockers?.length || !CAUSED_BY_LEVEL.includes(failed.cause)) return failed;
  const { level, pipe } = context;
  const [far] = [pipe.start, pipe.end]
    .map((end) => context.toWorld(end))
    .sort((a, b) => distance(b, failed.place) - distance(a, failed.place));
  const reach = context.boxes[0].reach + context.elbowReach;
  context.visit(boundsOfPoints([failed.place, far].map((point) => context.toLocal(point))), reach);
  const isLocal = failed.cause === 'no-room' || failed.cause === 'too-narrow';
  const near = isLocal ? level.near(failed.place, reach) : [];
  // The surface that an end lies on is not what is in its way.
  const beside = near.find((hit) => hit.mesh.type === KEEP_OUT) ?? near.find((hit) => hit.distance > ON_SURFACE);
  const [from, to] = [failed.place, far].map((point) => offSurface(context, point));
  const mesh = (isLocal ? beside : level.ray(advance(from, heading(from, to), 2 * ON_SURFACE), to))?.mesh;
  if (!mesh) return failed;
  const name = `${mesh.type === KEEP_OUT ? 'The keep-out box' : 'The mesh'} ${quote(mesh.title ?? mesh.name)}`;
  return { ...failed, message: `${failed.message} ${name} is in the way.` };
}
