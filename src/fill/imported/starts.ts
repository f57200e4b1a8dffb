// Finds where a main could begin, and with which lines.
import { advance, cross, distance, dot, negate, UP, type Vec3 } from '../../math/vec3.js';
import type { Line } from '../lines.js';
import { HEADROOM, withAxis } from '../points.js';
import { isServed, type Place } from './floors.js';
import { HELD_BY, laneOf, leadRoom, reversedLane, type HeldBy, type Lane } from './lane.js';
import { freeLength, uprightPose, type FillContext } from './context.js';
import { lookAlong, LONGEST_STRAIGHT } from './straight.js';
import { compass, facingOf, type Sight } from './surfaces.js';

/** A way to begin a main. */
export interface Start {
  point: Vec3;
  forward: Vec3;
  lines: Line[];
  lane: Lane;
  /** Metres of straight through the point, less what is held against it. */
  score: number;
}

/** Metres from the ceiling to the middle of a row, from a wall to its edge, and the highest ceiling that it hangs from. */
const ROW = { drops: [0.56, 1.1, 1.7, 2.4], offWall: [0.35, 0.9, 1.8, 3], highest: 11, wallSight: 7 };
/** Metres from the floor to the underside of a stack, and that its brackets are longer than the least. */
const STACK = { heights: [2.5, 3.1, 3.9, 4.9, 6.4], extra: [0, 0.2, 0.5], wallSight: 3.5 };
/** The longest hanger and bracket go this many metres beyond the usual one. */
const SPARE_REACH = { ceiling: 1.3, wall: 0.55 };
/** Metres. */
const ZONE = { radius: 40, height: 2.5 };

/** The nearest wall to a point. Large faces give the truest direction. */
function wallNear({ surfaces, random }: FillContext, point: Vec3, reach: number, lean: number): Sight | undefined {
  const walls = compass(random.next()).flatMap((way) => {
    const wall = surfaces.building(point, way, reach);
    return wall && Math.abs(wall.normal[1]) < lean ? { wall, gap: -wall.distance * dot(wall.normal, way) } : [];
  });
  return walls.sort((a, b) => a.gap - b.gap).at(0)?.wall;
}

/** Some lines of one group, of which at least two are round. */
function someOf({ random, density }: FillContext, groups: Line[][]): Line[] {
  const all = random.pick(groups);
  const order = random.shuffled([...all.keys()]);
  const first = order.filter((i) => all[i].section.round).slice(0, 2);
  const count = Math.max(2, random.round(all.length * (0.55 + 0.6 * density)));
  const chosen = [...new Set([...first, ...order])].slice(0, count);
  return all.filter((_, i) => chosen.includes(i));
}

const laneFor = ({ fitter }: FillContext, lines: Line[], heldBy: HeldBy): Lane =>
  laneOf(
    lines.map(({ look }) => fitter.sectionOf(look)),
    heldBy,
  );

/** A start, and then the same without its tray or duct, which can end only square on a surface. */
export function* withFallback(context: FillContext, start: Start): Iterable<Start> {
  yield start;
  const lines = start.lines.filter(({ section }) => section.round);
  if (lines.length < 2 || lines.length === start.lines.length) return;
  const { heldBy, offWall, reach } = start.lane;
  yield { ...start, lines, lane: { ...laneFor(context, lines, heldBy), offWall, reach } };
}

/** A part of the level whose mains all carry the same lines, so that they read as one system. */
export interface Zone {
  centre: Vec3;
  row: Line[];
  stacked: Line[];
  hasMain?: boolean;
}

export function zoneAt(context: FillContext, zones: Zone[], centre: Vec3): Zone {
  const { mood, random } = context;
  const isNear = (zone: Zone): boolean =>
    distance(zone.centre, centre) < ZONE.radius && Math.abs(zone.centre[1] - centre[1]) < ZONE.height;
  const row = (): Line[] => someOf(context, mood.rows)[random.next() < 0.5 ? 'slice' : 'toReversed']();
  return zones.find(isNear) ?? zones[zones.push({ centre, row: row(), stacked: someOf(context, mood.stacks) }) - 1];
}

function* startsAt(
  context: FillContext,
  { floor, height }: Place,
  { row, stacked }: Zone,
): Iterable<Omit<Start, 'score'> & { toll: number }> {
  const { fitter } = context;
  const eye = advance(floor, UP, Math.min(height - 0.3, 2.6));
  const wall = wallNear(context, eye, height < ROW.highest ? ROW.wallSight : STACK.wallSight, 0.5);
  if (!wall) return;
  const facing = facingOf(wall);
  const forward = cross(facing, UP);
  const gap = dot(eye, facing) - dot(wall.point, facing);
  const beside = (offWall: number, y: number): Vec3 => withAxis(advance(eye, facing, offWall - gap), 1, y);
  // Under a low ceiling there may be room only for the shallowest lines.
  const lines = height > 2.85 ? row : row.filter(({ look }) => fitter.sectionOf(look).height < 0.15);
  const hung = laneFor(context, lines, 'ceiling');
  for (const edge of lines.length > 1 ? ROW.offWall : []) {
    const offWall = edge + hung.width / 2;
    const ceiling = context.surfaces.building(beside(offWall, eye[1]), UP, ROW.highest - 2.6);
    const lowest = floor[1] + HEADROOM + hung.height / 2 + 0.05;
    for (const drop of ceiling ? ROW.drops : []) {
      const y = Math.max(ceiling!.point[1] - drop, lowest);
      const point = beside(offWall, y);
      // In a vault, the wall is nearer up here.
      const near = context.surfaces.look(point, negate(facing), offWall)?.distance ?? offWall;
      const lane = { ...hung, offWall: near, reach: drop + SPARE_REACH.ceiling };
      yield { point, forward, lines, lane, toll: 2 * drop + edge + Math.max(0, y - floor[1] - 5) };
      if (y === lowest) break;
    }
  }
  if (Math.abs(wall.normal[1]) > 0.05 || gap > STACK.wallSight) return;
  const stack = laneFor(context, stacked, 'wall');
  for (const above of STACK.heights.filter((metres) => metres + stack.height + 0.25 < height)) {
    for (const extra of STACK.extra) {
      const offWall = Math.max(...stack.members.map(({ section }) => leadRoom(section))) + 0.01 + extra;
      const lane = {
        ...stack,
        offWall,
        reach: offWall + SPARE_REACH.wall,
        wallSide: -Math.sign(dot(cross(UP, forward), facing)),
      };
      yield {
        point: beside(offWall, floor[1] + above + stack.height / 2),
        forward,
        lines: stacked,
        lane,
        toll: above + 8 * extra - 1,
      };
    }
  }
}

/** The best way to begin at a place. Sweeps rank them all, and only the first few are looked along. */
export function bestStartAt(context: FillContext, place: Place, zone: Zone): Start | undefined {
  const ranked = [...startsAt(context, place, zone)].map((start) => {
    const free = (way: Vec3): number =>
      freeLength(context, start.point, uprightPose(way), start.lane, LONGEST_STRAIGHT / 2);
    return { start, guess: free(start.forward) + free(negate(start.forward)) - start.toll };
  });
  const starts = HELD_BY.filter((heldBy) => !isServed(place, heldBy))
    .flatMap((heldBy) =>
      ranked
        .filter(({ start }) => start.lane.heldBy === heldBy)
        .sort((a, b) => b.guess - a.guess)
        .slice(0, 2),
    )
    .map(({ start }) => {
      const { point, forward, lane, toll } = start;
      const halves = [
        lookAlong(context, point, forward, lane),
        lookAlong(context, point, negate(forward), reversedLane(lane)),
      ];
      const worth = halves.reduce((sum, half) => sum + Math.max(0, ...half.worth), 0);
      return { ...start, score: halves.every(({ held }) => held > 0) && worth > 1 ? worth - toll : -Infinity };
    });
  return starts
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.score - a.score)
    .at(0);
}
