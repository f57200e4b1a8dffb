import { include } from '../../math/bounds.js';
import { advance, length, lerp, rotateAbout, subtract, UP, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import type { Direction } from '../../project/setting.js';
import { RouteContext, type Obstacles } from '../context.js';
import { EVERYWHERE } from '../grid-plans.js';
import { vectorOf } from '../search/headings.js';
import { turnShapedRoute } from '../steering/saved-legs.js';
import { hostDirectionOf } from '../tee-choice.js';
import type { Tees } from '../tee.js';
import { areaOf, inPlan, surfaceAlong } from './surfaces.js';
import { wallDirectionsOf, wrapYaw, yawOf } from './wall-directions.js';

/** Rays that look for walls round each end, and how many metres they reach: first near, then across a hall. */
const RAYS = 12;
const REACHES = [8, 40];
/** Metres by which the rays start off the surface that an end may lie on. */
const STAND_OFF = 0.2;
/** The sine of the steepest lean of a wall, and the square metres of the smallest triangle that counts. */
const WALL = { lean: 0.1, area: 0.02 };
/** Degrees within which two walls run the same way. */
const SAME_YAW = 0.75;
/** With this many rays on walls that are square to the pipe's axes, the building is square. */
const SQUARE_VOTES = 3;
/** A building is turned if this many rays, and this share of those that meet a wall, agree on the angle. */
const TURNED = { votes: 5, share: 0.4 };
/** The share of its walls that gives a whole level a direction. */
const LARGE_SHARE = 0.25;
/** Degrees within which the straight from start to end is taken for the building's direction. */
const ALIGNED = 0.25;
/** Metres by which a via may move onto the line of another point. Saved points are rounded to about this. */
const ROUNDING = 0.001;

/** In an order that spreads them, so that a square room is recognised after a few. */
const COMPASS = Array.from({ length: RAYS }, (_, i): Vec3 => {
  const angle = (2 * Math.PI * (((i * 5) % RAYS) + 0.1)) / RAYS;
  return [Math.sin(angle), 0, Math.cos(angle)];
});

function levelYaw({ world, footprint }: Obstacles): number | undefined {
  include(footprint, EVERYWHERE);
  const { yaw, share } = wallDirectionsOf(world.level);
  return share > LARGE_SHARE && Math.abs(yaw) > SAME_YAW ? yaw : undefined;
}

/** The angle of the walls round a pipe's ends, if they agree on one and it is not that of its own axes. */
function wallYaw(context: RouteContext, ends: Vec3[]): number | undefined {
  const middle = lerp(ends[0], ends.at(-1)!, 0.5);
  const eyes = ends.map((end) => {
    const toward = inPlan(subtract(middle, end));
    const eye = advance(end, toward, STAND_OFF / Math.max(length(toward), STAND_OFF));
    const isUnderCeiling = surfaceAlong(context, advance(eye, UP, -0.01), UP, 2 * STAND_OFF)?.hit.front[1] ?? 0;
    return advance(eye, UP, isUnderCeiling < 0 ? -STAND_OFF : STAND_OFF);
  });
  for (const reach of REACHES) {
    const votes: { yaw: number; area: number }[] = [];
    let square = 0;
    for (const direction of COMPASS) {
      for (const eye of eyes) {
        const wall = surfaceAlong(context, eye, direction, reach);
        if (!wall || Math.abs(wall.normal[1]) > WALL.lean || areaOf(wall.hit) < WALL.area) continue;
        const yaw = yawOf(wall.normal);
        if (Math.abs(yaw) < SAME_YAW && ++square === SQUARE_VOTES) return undefined;
        votes.push({ yaw, area: areaOf(wall.hit) });
      }
    }
    const groups = votes.map(({ yaw }) => votes.filter((other) => Math.abs(wrapYaw(other.yaw - yaw)) < SAME_YAW));
    const [most = []] = groups.sort((a, b) => b.length - a.length);
    if (most.length >= Math.max(TURNED.votes, TURNED.share * votes.length, 4 * square))
      return most.sort((a, b) => b.area - a.area)[0].yaw;
    // Rough walls, as in a cave, have no direction of their own. Runs there lie as they do in the rest of the level.
    if (votes.length >= 2 * TURNED.votes && context.pipe.hugWeight > 0) return levelYaw(context.obstacles);
    if (!eyes.some((eye) => surfaceAlong(context, eye, UP, REACHES[1]))) break;
  }
  return undefined;
}

function buildingYaw(pipe: Pipe, tees: Tees | undefined, obstacles: Obstacles): number | undefined {
  const host = hostDirectionOf(tees);
  if (host) return Math.abs(yawOf(host)) < SAME_YAW ? undefined : yawOf(host);
  const context = new RouteContext(pipe, obstacles);
  const ends = (['start', 'end'] as const).flatMap((side) => (pipe.adaptive[side] ? [] : [pipe[side]]));
  const yaw = ends.length > 0 && !(context.level.isEmpty && context.walls.isEmpty) ? wallYaw(context, ends) : undefined;
  if (yaw === undefined) return undefined;
  // Ends that are all but in line get one straight, and no offset of a few millimetres.
  const chord = subtract(pipe.end, pipe.start);
  const isAligned = ends.length === 2 && length(inPlan(chord)) > 1 && Math.abs(wrapYaw(yawOf(chord) - yaw)) < ALIGNED;
  return isAligned ? yawOf(chord) : Math.round(yaw * 1000) / 1000;
}

/**
 * In a level that is largely square, a pipe that neither hugs nor keeps headroom is promised the cheapest route on its
 * own grid. Another grid could be dearer, so there it follows a turned part of the level only by being redrawn.
 */
function owesOwnGrid({ hugWeight, headroom }: Pipe, { world, footprint }: Obstacles): boolean {
  if (hugWeight + headroom > 0) return false;
  include(footprint, EVERYWHERE);
  return wallDirectionsOf(world.level).squareShare > LARGE_SHARE;
}

/** The same pipe in the world, with its own space turned about Y. */
function turnedPipe(pipe: Pipe, yaw: number): Pipe {
  const turn = (vector: Vec3): Vec3 => {
    const [x, , z] = rotateAbout(vector, UP, (-yaw * Math.PI) / 180);
    return [x, vector[1], z];
  };
  const turnDirection = (direction: Direction): Direction =>
    direction === 'any' ? direction : turn(vectorOf(direction));
  const points = [turn(pipe.start), turn(pipe.end)];
  for (const via of pipe.via.map(turn)) {
    const snap = (value: number, axis: number): number =>
      points.find((point) => Math.abs(point[axis] - value) < ROUNDING)?.[axis] ?? value;
    points.push(via.map(snap) as Vec3);
  }
  const [start, end, ...via] = points;
  const [startDir, endDir] = [turnDirection(pipe.startDir), turnDirection(pipe.endDir)];
  return {
    ...pipe,
    start,
    end,
    via,
    startDir,
    endDir,
    shaped: pipe.shaped && turnShapedRoute(pipe.shaped, turn),
    rotation: [0, yaw, 0],
  };
}

/**
 * Turns the space of a pipe, or of the pipes of a bundle, to lie along the building that they are in. A pipe that the
 * user has turned keeps its own space.
 */
export function inBuildingFrame(pipes: Pipe[], tees: Tees | undefined, obstacles: Obstacles): Pipe[] {
  if (!pipes[0].followLevel || pipes.some(({ rotation }) => rotation.some((degrees) => degrees !== 0))) return pipes;
  const yaw = buildingYaw(pipes[0], tees, obstacles);
  return yaw === undefined || (pipes.length === 1 && !tees && owesOwnGrid(pipes[0], obstacles))
    ? pipes
    : pipes.map((pipe) => turnedPipe(pipe, yaw));
}
