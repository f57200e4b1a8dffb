import { NO_HIT } from '../collision/havok.js';
import { boundsOfPoints, type Bounds } from '../math/bounds.js';
import { advance, distance, type Vec3 } from '../math/vec3.js';
import { rateAlong, type Prices } from './search/cost-bound.js';
import { FIT_TOLERANCE, NO_LINE } from './search/grid.js';
import { DIRECTIONS, Y_AXIS } from './search/headings.js';
import type { SearchRules, Seed, Side } from './search/rules.js';
import type { StepMap } from './search/step-map.js';
import type { RouteContext } from './context.js';
import type { Exit } from './terminal.js';
import { crossWalls, passageOf, THICKEST_WALL } from './wall-crossing.js';

export interface ExitSeed extends Seed {
  exit: Exit;
}

export const exitCost = ({ turns, toll }: Exit, { turn }: Prices): number => turns * turn + toll;

/** The point that all exits leave from; a tee that the search picks has none. */
export const onlyPointOf = (exits: Exit[]): Vec3 | undefined =>
  exits.every(({ point }) => point === exits[0].point) ? exits[0]?.point : undefined;

/** The cells that a search may start from by way of an exit: the first with room for an elbow, and a few past it. */
export function cellsBeyond(steps: StepMap, exit: Exit): number[] {
  const { context, grid } = steps;
  const { direction, sweep } = context.headings[exit.heading];
  const axis = direction >> 1;
  const origin = grid.cellAt(exit.point);
  const first = grid.lineOf(origin, axis);
  const from = context.toWorld(advance(exit.point, DIRECTIONS[direction], exit.clearAfter));
  // On an uneven grid a turn takes several steps, so the other side may arrive at any cell within that distance of the
  // first.
  const farthest = grid.isEven ? 0 : exit.least + grid.plan.minStraight;
  const cells: number[] = [];
  let line = grid.lineBeyond(direction, first, exit.least - FIT_TOLERANCE);
  for (; line !== NO_LINE; line = grid.lineBeyond(direction, line, 0)) {
    const cell = origin + (line - first) * grid.stride[axis];
    const point = grid.pointOf(cell);
    const [to, length] = [context.toWorld(point), distance(exit.point, point)];
    const isFree =
      exit.clearAfter > 0
        ? context.level.sweep(context.boxes[sweep], from, to) === NO_HIT
        : steps.isClearOfLevel(origin, cell, direction, sweep);
    if (!isFree) break;
    const isPastWalls =
      context.walls.isEmpty ||
      (context.fits(context.walls, sweep, point) &&
        !crossWalls(context, passageOf(context, sweep, DIRECTIONS[direction]), from, to).blocked);
    if (isPastWalls) cells.push(cell);
    if (isPastWalls ? length >= farthest : length > exit.least + THICKEST_WALL) break;
  }
  return cells;
}

/** What it costs, by direction, to arrive at an end through its exits. */
export function arrivalsOf(context: RouteContext, exits: Exit[], prices: Prices): number[] {
  const arrivals = new Array<number>(6).fill(Infinity);
  for (const exit of exits) {
    const inward = context.headings[exit.heading].direction ^ 1;
    arrivals[inward] = Math.min(arrivals[inward], exitCost(exit, prices));
  }
  return arrivals;
}

/** One side of a search, from the exits of an end. It has no seeds only if none of them is open. */
export class ExitSide implements Side<ExitSeed> {
  readonly seeds: ExitSeed[] = [];
  readonly waiting: ExitSeed[] = [];
  readonly source: Bounds;
  readonly arrivals: number[];
  private readonly admitted = new Set<number>();

  constructor(
    private readonly rules: SearchRules,
    exits: Exit[],
    private readonly isOpen: (exit: Exit, to: Vec3) => boolean,
  ) {
    const { steps, prices } = rules;
    this.source = boundsOfPoints(exits.map(({ point }) => point));
    this.arrivals = arrivalsOf(steps.context, exits, prices);
    // A tee has scores of exits along its hosts, and only a few of them could give the cheapest route.
    const mayWait = !onlyPointOf(exits);
    for (const exit of exits) {
      if (!mayWait || this.seeds.length === 0) this.addSeedsOf(exit);
      else
        this.waiting.push({
          exit,
          cell: steps.grid.cellAt(exit.point),
          heading: exit.heading,
          cost: exitCost(exit, prices),
        });
    }
  }

  admit(index: number): void {
    if (!this.admitted.has(index)) this.addSeedsOf(this.waiting[index].exit);
    this.admitted.add(index);
  }

  private addSeedsOf(exit: Exit): void {
    const { steps, prices, tolls } = this.rules;
    const { point, heading } = exit;
    const { direction, sweep } = steps.context.headings[heading];
    for (const cell of cellsBeyond(steps, exit)) {
      const to = steps.grid.pointOf(cell);
      if (!this.isOpen(exit, to)) continue;
      const rate = rateAlong(prices, DIRECTIONS[direction][Y_AXIS], point[Y_AXIS]) + (tolls?.rate(cell, sweep) ?? 0);
      this.seeds.push({ exit, cell, heading, cost: exitCost(exit, prices) + rate * distance(point, to) });
    }
  }
}
