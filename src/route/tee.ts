import { boundsOfPoints, contains, expand } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import { transformPoint } from '../math/matrix.js';
import { nearestBetween, nearestOnSegment } from '../math/segments.js';
import { cross, distance, dot, heading, length, reject, subtract, type Vec3 } from '../math/vec3.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { sectionOf } from '../project/section.js';
import { isLadder } from '../project/styles.js';
import type { Centreline } from './centreline.js';
import type { NoRoute } from './no-route.js';
import { axesBetween, SAME_LINE, type Grid } from './search/grid.js';
import { DIRECTIONS, upOf } from './search/headings.js';
import type { RouteContext } from './context.js';
import { ON_THE_LINE } from './meeting.js';
import { spansOf, stationAt } from './spans.js';
import { explainNoTee, TeeRoom, type TeeStretch } from './tee-room.js';
import type { Exit, Terminal } from './terminal.js';

/** A routed pipe that a branch may join. */
export interface Host {
  pipe: Pipe;
  centreline: Centreline;
}

/** Where each end that joins another pipe may do so. */
export interface Tees {
  start?: TeeStretch[];
  end?: TeeStretch[];
}

type BranchEnd = [end: Vec3, next: Vec3];

/** How many of the nearest stretches the search chooses among. Each adds lines to the grid. */
const MAX_STRETCHES = 5;
/** The distance from a tee's centre to each of its three ends, in sizes of the larger pipe. */
const TEE_REACH = 1;
/** The length that is kept free for a host's end fitting, in sizes of the host. */
const END_ROOM = 1.5;
/** Metres of cost for a tee on a branch, unless it points straight at the outlet. It keeps rows of outlets on the main. */
const SUB_BRANCH_TOLL = 6;
/** Metres outside a host that still count as its wall. */
const SKIN_PLAY = 0.005;

/** A branch leaves within this sine of square to its host, which lets a sloped host take one. */
const NEARLY_SQUARE = 0.26;

const sizeOf = (pipe: Pipe): number => Math.max(sectionOf(pipe).width, sectionOf(pipe).height);

/** What is left of `from`..`to` outside the taken ranges. */
function freeRanges(from: number, to: number, taken: { from: number; to: number }[]): [number, number][] {
  const ranges: [number, number][] = [];
  for (const range of taken.toSorted((a, b) => a.from - b.from)) {
    ranges.push([from, Math.min(range.from, to)]);
    from = Math.max(from, range.to);
  }
  return [...ranges, [from, to] as [number, number]].filter(([low, high]) => low <= high);
}

/** The end of each branch that may lie on a host, with the corner after it. */
function branchEndsNear({ pipe, centreline }: Host, branches: Host[]): BranchEnd[] {
  const bounds = expand(boundsOfPoints(centreline.points), ON_THE_LINE);
  const isNear = (point: Vec3): boolean => contains(bounds, { min: point, max: point });
  const ends: BranchEnd[] = [];
  for (const branch of branches) {
    if (branch.pipe === pipe) continue;
    const { points } = branch.centreline;
    if (isNear(points[0])) ends.push([points[0], points[1]]);
    if (isNear(points.at(-1)!)) ends.push([points.at(-1)!, points.at(-2)!]);
  }
  return ends;
}

function findStretches(
  { pipe, centreline }: Host,
  isOnBranch: boolean,
  branchSize: number,
  ends: BranchEnd[],
): TeeStretch[] {
  const { width, height } = sectionOf(pipe);
  const size = Math.max(width, height);
  const reach = Math.max(TEE_REACH * Math.max(size, branchSize), pipe.kitRoom?.teeReach ?? 0);
  const spans = spansOf(centreline);
  return spans.flatMap((span, index) => {
    const isLastDrop =
      Math.abs(span.forward[1]) > NEARLY_SQUARE && index === (pipe.startOn === undefined ? 0 : spans.length - 1);
    // A fitter would not take a further branch from the last drop to an outlet.
    if (span.bend || (isOnBranch && isLastDrop)) return [];
    const { forward, up } = span;
    const last = stationAt(span, span.length).point;
    const isOn = (point: Vec3): boolean => distance(point, nearestOnSegment(span.point, last, point)) < ON_THE_LINE;
    const along = (point: Vec3): number => dot(subtract(point, span.point), forward);
    const tees = ends.filter(([end]) => isOn(end));
    const taken = [
      ...tees.map(([end]) => ({ from: along(end) - 2.2 * reach, to: along(end) + 2.2 * reach })),
      ...centreline.crossings
        .filter(({ entry }) => isOn(entry))
        .map(({ entry, exit }) => ({ from: along(entry) - reach - size, to: along(exit) + reach + size })),
    ];
    const [head, tail] = [0, spans.length - 1].map((end) => reach + (index === end ? END_ROOM * size : 0));
    const base = {
      host: pipe.name,
      kitReach: pipe.kitRoom && pipe.kitRoom.teeReach + (branchSize < 0.95 * size ? pipe.diameter / 2 : 0),
      isOnBranch,
      forward,
      up,
      width,
      height,
      sidesOnly: isLadder(pipe),
    };
    const free = freeRanges(head, span.length - tail, taken).map(([from, to]) => ({
      from: stationAt(span, from).point,
      to: stationAt(span, to).point,
      ...base,
    }));
    const inOrder = tees.map(([end]) => end).sort((a, b) => along(a) - along(b));
    const crossed = new Set(
      inOrder.flatMap((end, i) => (i > 0 && distance(end, inOrder[i - 1]) < ON_THE_LINE ? [end, inOrder[i - 1]] : [])),
    );
    const lone = tees.filter(([end]) => along(end) >= head && along(end) <= span.length - tail && !crossed.has(end));
    return [...free, ...lone.map(([end, next]) => ({ from: end, to: end, onlyToward: heading(next, end), ...base }))];
  });
}

/** By a host's centreline: the stretches last found on it. Each later branch of a tree asks again. */
const lastStretches = new WeakMap<Centreline, { asked: unknown[]; stretches: TeeStretch[] }>();

function stretchesOf(host: Host, isOnBranch: boolean, branchSize: number, branches: Host[]): TeeStretch[] {
  const ends = branchEndsNear(host, branches);
  const asked = [isOnBranch, branchSize, ends];
  const last = lastStretches.get(host.centreline);
  if (last && isEqual(last.asked, asked)) return last.stretches;
  const stretches = findStretches(host, isOnBranch, branchSize, ends);
  lastStretches.set(host.centreline, { asked, stretches });
  return stretches;
}

/**
 * The places where a branch's ends may join their hosts: the nearest few, or the one nearest to where the user
 * pinned the tee. Each list of hosts begins with the one that was named, and `branches` are the pipes that have joined those hosts already.
 */
export function teesOf(pipe: Pipe, hosts: { start?: Host[]; end?: Host[] }, branches: Host[]): Tees {
  const toWorld = (point: Vec3): Vec3 => transformPoint(pipeToWorld(pipe), point);
  const [start, end] = (['start', 'end'] as const).map((side) => {
    const all = hosts[side]?.flatMap((host, i) => stretchesOf(host, i > 0, sizeOf(pipe), branches));
    if (!all || pipe.adaptive[side]) return all;
    const pin = toWorld(pipe[side]);
    const spots = all.map((stretch) => ({ ...stretch, from: nearestOnSegment(stretch.from, stretch.to, pin) }));
    const nearest = spots.sort((a, b) => distance(a.from, pin) - distance(b.from, pin)).slice(0, 1);
    return nearest.map((stretch) => ({ ...stretch, to: stretch.from }));
  });
  const pointLike = (point: Vec3): Pick<TeeStretch, 'from' | 'to'>[] => [{ from: toWorld(point), to: toWorld(point) }];
  const nearestTo = (stretches: TeeStretch[], targets: Pick<TeeStretch, 'from' | 'to'>[]): TeeStretch[] => {
    const gapOf = ({ from, to }: TeeStretch): number =>
      Math.min(...targets.map((target) => nearestBetween(from, to, target.from, target.to).gap));
    const ranked = stretches.map((stretch) => ({ stretch, gap: gapOf(stretch) })).sort((a, b) => a.gap - b.gap);
    const onHost = ranked.find(({ stretch }) => !stretch.isOnBranch);
    return ranked.filter((one, rank) => rank < MAX_STRETCHES || one === onHost).map(({ stretch }) => stretch);
  };
  const { via } = pipe;
  const starts = start && nearestTo(start, via.length > 0 ? pointLike(via[0]) : (end ?? pointLike(pipe.end)));
  const ends = end && nearestTo(end, via.length > 0 ? pointLike(via.at(-1)!) : (starts ?? pointLike(pipe.start)));
  return { start: starts, end: ends };
}

/** The ways out of a host at one point of the branch's space. */
function exitsAt(context: RouteContext, stretch: TeeStretch, room: TeeRoom, point: Vec3, toward: Vec3): Exit[] {
  const { size, clearance, elbowReach } = context;
  const [forward, up] = [context.directionToLocal(stretch.forward), context.directionToLocal(stretch.up)];
  const hostSize = Math.max(stretch.width, stretch.height);
  return context.headings.flatMap(({ direction, sweep }, heading) => {
    const outward = DIRECTIONS[direction];
    const [tilt, rise] = [Math.abs(dot(outward, forward)), Math.abs(dot(outward, up))];
    const isTaken = stretch.onlyToward && dot(context.directionToWorld(outward), stretch.onlyToward) < 0.95;
    if (tilt > NEARLY_SQUARE || isTaken || (stretch.sidesOnly && rise > NEARLY_SQUARE)) return [];
    const isInLine = length(reject(subtract(toward, point), outward)) < SAME_LINE;
    const skin = (rise * stretch.height + Math.abs(dot(outward, cross(up, forward))) * stretch.width) / 2;
    const buried = skin + (tilt + context.pipe.slope) * (size + hostSize) + SKIN_PLAY;
    const least =
      Math.max(TEE_REACH * Math.max(size, hostSize), buried + size / 2 + clearance, stretch.kitReach ?? 0) + elbowReach;
    const [way, top] = [outward, upOf(context.headings[heading])].map((local) => context.directionToWorld(local));
    const takeoff = {
      point: context.toWorld(point),
      heading,
      outward: way,
      up: top,
      skin,
      buried,
      straight: least - elbowReach,
    };
    const toll = room.tollOf(takeoff) + (stretch.isOnBranch && !isInLine ? SUB_BRANCH_TOLL : 0);
    if (toll === Infinity) return [];
    // A large branch leaves a host that is close to a wall as it would leave the wall itself, with a lead-out.
    const lead =
      size > Math.min(stretch.width, stretch.height) && !context.fits(context.level, sweep, point)
        ? buried + size / 2 + clearance
        : 0;
    return [{ point, heading, buried, lead, clearAfter: lead, least, turns: 0, toll }];
  });
}

/** A stretch in the branch's space. One along a grid line has an `axis`, and cells on it besides its pin. */
interface LocalStretch {
  stretch: TeeStretch;
  room: TeeRoom;
  from: Vec3;
  to: Vec3;
  axis?: number;
  /** Its nearest point to where the route goes. */
  pin: Vec3;
}

/** The cost of length, turns and tee from the best place on a stretch to a point, if nothing is in the way. */
function leastCostFrom({ stretch, from, to, axis, pin }: LocalStretch, stop: Vec3, turnCost: number): number {
  const tee = axis === undefined ? pin : nearestOnSegment(from, to, stop);
  const turns = Math.max(axesBetween(tee, stop).length - 1, 0);
  const metres = tee.reduce((sum, value, i) => sum + Math.abs(stop[i] - value), 0);
  return metres + turns * turnCost + (stretch.isOnBranch && turns > 0 ? SUB_BRANCH_TOLL : 0);
}

/** An end that may join its host anywhere on some stretches. `toward` is where the route goes from it. */
export function teeTerminal(context: RouteContext, name: string, stretches: TeeStretch[], toward: Vec3): Terminal {
  const local = stretches.map((stretch): LocalStretch => {
    const [from, to] = [context.toLocal(stretch.from), context.toLocal(stretch.to)];
    const axes = axesBetween(from, to);
    const axis = axes.length === 1 ? axes[0] : undefined;
    return { stretch, room: new TeeRoom(context, stretch), from, to, axis, pin: nearestOnSegment(from, to, toward) };
  });
  const promise = local.map((one) => leastCostFrom(one, toward, context.pipe.bendCost * context.pipe.gridSize));
  const best = local[promise.indexOf(Math.min(...promise))];
  const isOnePlace = local.length === 1 && best.axis === undefined;
  const exitsOf = ({ stretch, room, from, to, axis, pin }: LocalStretch, grid?: Grid): Exit[] => {
    if (!grid || axis === undefined) return exitsAt(context, stretch, room, pin, toward);
    const [low, high] = [Math.min(from[axis], to[axis]) - SAME_LINE, Math.max(from[axis], to[axis]) + SAME_LINE];
    const lines = [...grid.lines[axis].subarray(grid.lineFrom(axis, low), grid.lineFrom(axis, high))];
    return lines.flatMap((line) => exitsAt(context, stretch, room, pin.with(axis, line) as Vec3, toward));
  };
  // Each retry on a grid asks again.
  const known = new Map<Grid | undefined, Exit[]>();
  const exitsOn = (given?: Grid): Exit[] => {
    const grid = isOnePlace ? undefined : given;
    if (!known.has(grid)) known.set(grid, grid ? local.flatMap((one) => exitsOf(one, grid)) : exitsOf(best));
    return known.get(grid)!;
  };
  const leastElsewhere = (stop: Vec3, turnCost: number): number => {
    const { axis, pin } = best;
    // From a place beside the one that is square to the stop, a route needs one more turn.
    const beside = axis === undefined ? Infinity : axesBetween(pin, stop).includes(axis) ? 0 : turnCost;
    return Math.min(...local.map((one) => leastCostFrom(one, stop, turnCost) + (one === best ? beside : 0)));
  };
  const rooms = local.map(({ room }) => room);
  const explainFailure = (): NoRoute | undefined =>
    explainNoTee(context, stretches[0].host, rooms, context.toWorld(toward));
  return {
    name,
    place: local[0].pin,
    pins: local.map(({ pin }) => pin),
    exitsOn,
    leastElsewhere: isOnePlace ? undefined : leastElsewhere,
    explainFailure,
  };
}
