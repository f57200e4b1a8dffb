import { memoize } from '../../math/memoize.js';
import { nearestOnSegment } from '../../math/segments.js';
import { angleBetween, distance, heading, normalize, tidy, type Vec3 } from '../../math/vec3.js';
import { directionVector } from '../../project/setting.js';
import type { RouteContext } from '../context.js';
import type { LeadOut } from '../inspect.js';
import { isNoRoute } from '../no-route.js';
import { Grid } from '../search/grid.js';
import { DIRECTIONS } from '../search/headings.js';
import type { TeeStretch } from '../tee-room.js';
import { teeTerminal } from '../tee-terminal.js';
import type { Tees } from '../tee.js';
import { terminalAt, type Exit } from '../terminal.js';
import { SAME_STOP } from './saved-legs.js';

/** Metres. An end must be met exactly, so only rounding may lie between it and a saved leg. */
const SAME_END = 1e-5;
/** Radians by which a first straight may differ from its end's direction, with no slope and with one. */
const DIRECTION_TOLERANCE = { level: 0.06, sloped: 0.45 };

/** Whether a straight is a level run of a pipe with this slope, and not a riser or a ramp. */
export const isLevelRun = (direction: Vec3, slope: number): boolean => Math.abs(direction[1]) < 2 * slope + 0.02;

/** The direction from one point to another, with the fall of a sloped pipe's level run taken out. */
export function nominalHeading(from: Vec3, to: Vec3, slope: number): Vec3 {
  const direction = heading(from, to);
  return slope > 0 && isLevelRun(direction, slope) ? normalize([direction[0], 0, direction[2]]) : direction;
}

/** The ways to leave a tee toward `next`. There are none if the tee has no room there. */
function teeExitsOf(context: RouteContext, tee: TeeStretch, point: Vec3, next: Vec3): Exit[] {
  const grid = new Grid({
    origin: point,
    spacing: 1,
    pins: [point],
    region: { min: point, max: point },
    minStraight: 0,
  });
  const leadsOn = (exit: Exit): boolean =>
    angleBetween(DIRECTIONS[context.headings[exit.heading].direction], heading(point, next)) <
    DIRECTION_TOLERANCE.sloped;
  return teeTerminal(context, '', [tee], next).exitsOn(grid).filter(leadsOn);
}

function endExitsOf(context: RouteContext, side: 'start' | 'end', forward: Vec3): Exit[] {
  const wanted = context.pipe[`${side}Dir`];
  const terminal = terminalAt(context, side, context.pipe[side], wanted === 'any' ? forward : wanted);
  return isNoRoute(terminal) ? [] : terminal.exits;
}

/** Each end is asked about twice: whether its leg can be kept, and then as the whole route is inspected. */
const exitsFound = memoize<RouteContext, Map<string, Exit[]>>(() => new Map());

/**
 * The lead-out of a run that leaves `point` toward `next`.
 * Returns undefined if the pipe's end is no longer at that point or no longer faces that way.
 */
export function leadOutOf(
  context: RouteContext,
  side: 'start' | 'end',
  [point, next]: Vec3[],
  tees: Tees | undefined,
): LeadOut | undefined {
  const { pipe } = context;
  const forward = nominalHeading(point, next, pipe.slope);
  const [stretches, wanted, at] = [tees?.[side], pipe[`${side}Dir`], context.toWorld(point)];
  const stretch = stretches?.find(({ from, to }) => distance(nearestOnSegment(from, to, at), at) < SAME_STOP);
  const tolerance = DIRECTION_TOLERANCE[pipe.slope > 0 ? 'sloped' : 'level'];
  const isTurned = wanted !== 'any' && angleBetween(directionVector(wanted), forward) > tolerance;
  if (stretches ? !stretch : isTurned || distance(point, pipe[side]) > SAME_END) return undefined;

  const [known, key] = [exitsFound(context), `${side} ${tidy(point).join()} ${tidy(forward).join()}`];
  const exits =
    known.get(key) ??
    (stretch ? teeExitsOf(context, { ...stretch, from: at, to: at }, point, next) : endExitsOf(context, side, forward));
  known.set(key, exits);
  if (stretch && exits.length === 0) return undefined;
  return {
    buried: Math.max(0, ...exits.map(({ buried }) => buried)),
    lead: Math.max(0, ...exits.map(({ lead }) => lead)),
  };
}
