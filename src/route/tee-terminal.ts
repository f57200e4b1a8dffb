import { advance, cross, dot, length, reject, subtract, UP, type Vec3 } from '../math/vec3.js';
import type { RouteContext } from './context.js';
import { surfaceAlong } from './follow/surfaces.js';
import type { NoRoute } from './no-route.js';
import { SAME_LINE, type Grid } from './search/grid.js';
import { DIRECTIONS, DOWNWARD, upOf } from './search/headings.js';
import { SUB_BRANCH_TOLL, TeeChoice, type LocalStretch, type Outlook } from './tee-choice.js';
import { explainNoTee, TeeRoom, type Takeoff, type TeeStretch } from './tee-room.js';
import { NEARLY_SQUARE, TEE_REACH } from './tee-host.js';
import { ON_SURFACE, type Exit, type Terminal } from './terminal.js';

/** Metres outside a host that still count as its wall. */
const SKIN_PLAY = 0.005;

/** The ways out of a host, which are the same all along a stretch. */
function takeoffsFrom(context: RouteContext, stretch: TeeStretch): Takeoff[] {
  const { size, clearance } = context;
  const [forward, up] = [context.directionToLocal(stretch.forward), context.directionToLocal(stretch.up)];
  const side = cross(up, forward);
  const hostSize = Math.max(stretch.width, stretch.height);
  const takeoffs: Takeoff[] = [];
  context.headings.forEach((way, heading) => {
    const local = DIRECTIONS[way.direction];
    const [tilt, rise] = [Math.abs(dot(local, forward)), Math.abs(dot(local, up))];
    if (tilt > NEARLY_SQUARE || (stretch.sidesOnly && rise > NEARLY_SQUARE)) return;
    const outward = context.directionToWorld(local);
    if (stretch.onlyToward && dot(outward, stretch.onlyToward) < 0.95) return;
    const skin = (rise * stretch.height + Math.abs(dot(local, side)) * stretch.width) / 2;
    const buried = skin + (tilt + context.pipe.slope) * (size + hostSize) + SKIN_PLAY;
    const straight = Math.max(
      TEE_REACH * Math.max(size, hostSize),
      buried + size / 2 + clearance,
      stretch.kitReach ?? 0,
    );
    takeoffs.push({ heading, outward, up: context.directionToWorld(upOf(way)), skin, buried, straight });
  });
  return takeoffs;
}

/** The ways out of a stretch at some of its points, which are in the branch's space. */
function exitsAt(context: RouteContext, room: TeeRoom, points: Vec3[], toward: Vec3): Exit[] {
  const { size, clearance, elbowReach } = context;
  const { stretch } = room;
  const takeoffs = takeoffsFrom(context, stretch);
  const exits: Exit[] = [];
  for (const point of points) {
    for (const takeoff of takeoffs) {
      const { heading, buried, straight } = takeoff;
      const { direction, sweep } = context.headings[heading];
      const isAside = stretch.isOnBranch && length(reject(subtract(toward, point), DIRECTIONS[direction])) >= SAME_LINE;
      const toll = room.tollOf(context.toWorld(point), takeoff) + (isAside ? SUB_BRANCH_TOLL : 0);
      if (toll === Infinity) continue;
      // A large branch leaves a host that is close to a wall as it would leave the wall itself, with a lead-out.
      const isCramped = size > Math.min(stretch.width, stretch.height) && !context.fits(context.level, sweep, point);
      const lead = isCramped ? buried + size / 2 + clearance : 0;
      exits.push({
        point,
        stub: undefined,
        heading,
        clearAfter: lead,
        least: straight + elbowReach,
        buried,
        lead,
        turns: 0,
        toll,
      });
    }
  }
  return exits;
}

function outlookOf(context: RouteContext, toward: Vec3): Outlook {
  const { bendCost, gridSize, headroom } = context.pipe;
  const eye = advance(toward, UP, ON_SURFACE);
  const below = headroom > 0 ? surfaceAlong(context, eye, DIRECTIONS[DOWNWARD], headroom) : undefined;
  const floor = below && { height: eye[1] - below.hit.distance, headroom };
  return { toLocal: context.toLocalMatrix, toward, turnCost: bendCost * gridSize, floor };
}

/** An end that may join its host anywhere on some stretches. `toward` is where the route goes from it. */
export function teeTerminal(context: RouteContext, name: string, stretches: TeeStretch[], toward: Vec3): Terminal {
  const choice = new TeeChoice(stretches, outlookOf(context, toward));
  const { best, isOnePlace } = choice;
  const rooms: TeeRoom[] = [];
  const roomOn = (stretch: TeeStretch): TeeRoom => rooms[rooms.push(new TeeRoom(context, stretch)) - 1];
  const exitsAtBest = (): Exit[] => {
    const point = context.toWorld(best.pin);
    return exitsAt(context, roomOn({ ...best.stretch, from: point, to: point }), [best.pin], toward);
  };
  const exitsOf = ({ stretch, from, to, axis, pin }: LocalStretch, grid: Grid): Exit[] => {
    const room = roomOn(stretch);
    if (axis === undefined) return exitsAt(context, room, [pin], toward);
    const [low, high] = [Math.min(from[axis], to[axis]) - SAME_LINE, Math.max(from[axis], to[axis]) + SAME_LINE];
    const lines = grid.lines[axis].slice(grid.lineFrom(axis, low), grid.lineFrom(axis, high));
    const points = lines.map((line): Vec3 => [
      axis === 0 ? line : pin[0],
      axis === 1 ? line : pin[1],
      axis === 2 ? line : pin[2],
    ]);
    return exitsAt(context, room, points, toward);
  };
  // Each retry on a grid asks again.
  const known = new Map<Grid | undefined, Exit[]>();
  const exitsOn = (given?: Grid): Exit[] => {
    const grid = isOnePlace ? undefined : given;
    if (!known.has(grid)) known.set(grid, grid ? choice.stretches.flatMap((one) => exitsOf(one, grid)) : exitsAtBest());
    return known.get(grid)!;
  };
  const explainFailure = (): NoRoute | undefined =>
    explainNoTee(context, stretches[0].host, rooms, context.toWorld(toward));
  const pins = choice.stretches.map(({ pin }) => pin);
  return { name, place: pins[0], pins, exitsOn, choice: isOnePlace ? undefined : choice, explainFailure };
}
