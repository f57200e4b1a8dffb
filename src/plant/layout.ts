import { PassList } from '../math/pass-list.js';
import { young } from '../math/young.js';
import { isBranch } from '../project/pipe-points.js';
import type { Pipe } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { sectionOf } from '../project/section.js';
import { isFlexible } from '../project/styles.js';
import type { Route } from '../route/route.js';
import { runSolids } from '../route/run-solids.js';
import { groupSolids, SolidIndex, type SolidGroup } from '../route/solid-index.js';
import type { RouteTask, Solution } from '../route/solve.js';
import type { Host } from '../route/tee-host.js';
import type { RoutedPipe } from './built-pipe.js';
import { Network } from './network.js';
import { isToBeRouted, type Unit } from './routing-order.js';

/** A routed pipe and the room that its run takes; none if it is not solid or was not found. */
export interface PlacedPipe {
  routed: RoutedPipe;
  groups: SolidGroup[];
  /** Where branches may join it, once one has asked. */
  host: Host | undefined;
}

/** A unit with its solution. */
export interface SolvedUnit {
  unit: Unit;
  task: RouteTask;
  /** Differs for any two tasks that could have different routes, unless only their tees differ. */
  key: string;
  solution: Solution;
  placed: PlacedPipe[];
  /** The last of the scheduler's passes that used it. */
  usedIn: number;
}

/** The room that is kept at the ends of each pipe until its turn, in routing order. */
export type Reserved = readonly { name: string; groups: SolidGroup[] }[];

/** The pipes that have been routed so far in one order, as the next pipe meets them. */
export class PipeLayout {
  readonly units: SolvedUnit[] = [];
  private readonly network = new Network();
  private readonly rooms: PassList<Reserved[number]>;
  private nextRoom = 0;

  constructor(
    readonly reserved: Reserved,
    readonly solids = new SolidIndex(),
  ) {
    for (const { groups } of reserved) solids.add(groups);
    this.rooms = new PassList(reserved);
  }

  /** Frees the room that was kept for a unit, whose turn has come. It must be done once, before the unit is added. */
  release(unit: Unit): void {
    if (!isToBeRouted(unit)) return;
    for (const { name } of unit.pipes) this.solids.remove(this.rooms.find(name, this.nextRoom++)?.groups ?? []);
  }

  /** What the solver needs to route a unit next. For most, that is the unit itself. */
  taskFor(unit: Unit): RouteTask {
    if (!isToBeRouted(unit)) return unit;
    const { pipes } = unit;
    const tees = isBranch(pipes[0]) ? this.network.teesFor(pipes[0]) : undefined;
    const teesToMeet = this.network.teesToMeet(pipes);
    if (typeof tees === 'string') return { pipes, fault: { cause: 'bad-joint', message: tees }, teesToMeet };
    return tees || teesToMeet ? { pipes, tees, teesToMeet } : unit;
  }

  add(solved: SolvedUnit): void {
    this.units.push(solved);
    for (const placed of solved.placed) {
      this.solids.add(placed.groups);
      this.network.add(placed);
    }
  }

  routeOf(name: string): RoutedPipe | undefined {
    return this.units.flatMap(({ placed }) => placed).find(({ routed }) => routed.pipe.name === name)?.routed;
  }

  /** The layout as the unit at a position met it. */
  before(position: number): PipeLayout {
    const layout = new PipeLayout(this.reserved);
    for (const { unit } of this.units.slice(0, position + 1)) layout.release(unit);
    for (const solved of this.units.slice(0, position)) layout.add(solved);
    return layout;
  }
}

export function solvedUnitOf(unit: Unit, task: RouteTask, key: string, solution: Solution): SolvedUnit {
  const placed = solution.routes.map((route, i) => placedPipeOf(unit.pipes[i], route));
  return young({ unit, task, key, solution, placed, usedIn: 0 });
}

/** The fittings of pipes keep clear of every cable, but routes go round only one that is solid and cannot move. */
function placedCableOf(pipe: Pipe, route: Route): PlacedPipe {
  const groups = route.failure ? [] : groupSolids(pipe.name, runSolids(route.centreline, sectionOf(pipe)));
  const cable = pipe.collision && fixedPointsOf(pipe) ? 'fixed' : 'hanging';
  for (const { solids } of groups) for (const solid of solids) solid.cable = cable;
  return { routed: { pipe, route, ms: 0 }, groups, host: undefined };
}

function placedPipeOf(pipe: Pipe, route: Route): PlacedPipe {
  if (isFlexible(pipe)) return placedCableOf(pipe, route);
  const { points, closed } = route.centreline;
  const solids = pipe.collision && !route.failure ? runSolids(route.centreline, sectionOf(pipe)) : [];
  return young({
    routed: young({ pipe, route, ms: 0 }),
    groups: groupSolids(pipe.name, solids, closed || isBranch(pipe) ? undefined : [points[0], points.at(-1)!]),
    host: undefined,
  });
}
