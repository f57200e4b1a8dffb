import { NO_HIT } from '../../collision/havok.js';
import { boundsAround, boundsOfPoints, expand } from '../../math/bounds.js';
import { advance, distance, type Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import { storeysAt } from '../indoors.js';
import { axesBetween, SAME_LINE } from './grid.js';
import { DIRECTIONS, DOWNWARD, signOf, SWEEP_AXES, Y_AXIS } from './headings.js';
import { FlagPool } from './scratch.js';
import type { StepMap } from './step-map.js';

// Flags of a cell. The first two are shifted left by a sweep.
const KNOWN = 1;
const ALL_KNOWN = 0b1111;
const IN_THE_OPEN = 1 << 4;
const HEIGHT_KNOWN = 1 << 8;
const TOO_LOW = 1 << 9;
const TAKEN = 1 << 10;
const OVER_AN_END = 1 << 11;
const OUTDOORS = 1 << 12;

/** What a metre costs extra below the headroom: enough to climb over a doorway, and to go a long way round. */
export const HEADROOM_TOLL = 6;
/** What a metre costs extra outside the building, for a pipe whose ends are both inside. */
const OUTDOOR_TOLL = 20;
/** What a metre costs extra beside an earlier alternative. */
const TAKEN_TOLL = 1.5;

const pool = new FlagPool();

/** Whether the level and its walls leave the headroom free all along a level straight. */
function keepsHeadroom(context: RouteContext, from: Vec3, to: Vec3): boolean {
  const half = Math.max(...context.halves[0]);
  const depth = context.pipe.headroom + context.section.height / 2;
  const below = context.obstacles.world.probes.box([2 * half, depth, 2 * half], context.boxes[0].rotation);
  const [first, last] = [from, to].map((point) => advance(point, DIRECTIONS[DOWNWARD], depth / 2));
  context.visit(boundsAround(first, last), below.reach);
  return [context.level, context.walls].every(
    (layer) => layer.sweep(below, context.toWorld(first), context.toWorld(last)) === NO_HIT,
  );
}

/** The most that a straight along an axis can pay for open air and headroom, between the ends given. It needs no grid. */
export function mostTollOn(context: RouteContext, from: Vec3, to: Vec3, ends: Vec3[]): number {
  const { hugWeight, headroom } = context.pipe;
  const isRiser = axesBetween(from, to).includes(Y_AXIS);
  if (isRiser && ends.some((end) => axesBetween(from, end).every((axis) => axis === Y_AXIS))) return 0;
  const mayBeLow = headroom > 0 && (isRiser || !keepsHeadroom(context, from, to));
  return distance(from, to) * (hugWeight + (mayBeLow ? HEADROOM_TOLL : 0));
}

/** Extra costs a metre that depend on the place: open air, low headroom, and routes already offered. */
export class Tolls {
  private readonly flags: Uint16Array;
  private readonly hugWeight: number;
  private readonly headroom: number;
  /** By column of the grid, once routes must keep indoors: the heights between which it is. */
  private storeys?: Map<number, [floor: number, roof: number]>;

  /** Nothing, if no toll applies. */
  static of(steps: StepMap, ends: Vec3[], taken: Vec3[][]): Tolls | undefined {
    const { hugWeight, headroom } = steps.context.pipe;
    const hasLevel = !steps.context.level.isEmpty || steps.walls !== undefined;
    return (hasLevel && hugWeight + headroom > 0) || taken.length > 0 ? new Tolls(steps, ends, taken) : undefined;
  }

  private constructor(
    private readonly steps: StepMap,
    ends: Vec3[],
    taken: Vec3[][],
  ) {
    const { grid, context } = steps;
    this.flags = pool.take(grid.cells);
    this.hugWeight = context.pipe.hugWeight;
    this.headroom = context.pipe.headroom;
    // A riser straight to an end has to be there, so it pays nothing for being in the open.
    for (const end of ends) {
      const foot = grid.cellAt([end[0], grid.lines[Y_AXIS][0], end[2]]);
      for (let line = 0; line < grid.size[Y_AXIS]; line++) this.flags[foot + line * grid.stride[Y_AXIS]] |= OVER_AN_END;
    }
    for (const points of taken) {
      for (let i = 1; i < points.length; i++) {
        const near = expand(boundsOfPoints([points[i - 1], points[i]]), 1.5 * grid.plan.spacing);
        const [first, end] = [grid.lineFrom(0, near.min[0]), grid.lineFrom(0, near.max[0])];
        grid.forLinesThrough(near, 0, (cell) => {
          for (let line = first; line < end; line++) this.flags[cell + line] |= TAKEN;
        });
      }
    }
  }

  /** Charges for the cells that have no floor or no roof from now on. Returns false if it does so already. */
  keepIndoors(): boolean {
    if (this.storeys) return false;
    this.storeys = new Map();
    for (let cell = 0; cell < this.steps.grid.cells; cell++) this.flags[cell] &= ~ALL_KNOWN;
    return true;
  }

  /** Hands the flags on to the next tolls. These must not be used again. */
  release(): void {
    pool.giveBack(this.flags);
  }

  /** The toll a metre for a step of this sweep at a free cell. */
  rate(cell: number, sweep: number): number {
    if (!((this.flags[cell] >> sweep) & KNOWN)) this.survey(cell, sweep);
    const flags = this.flags[cell];
    const isInTheOpen = ((flags >> sweep) & IN_THE_OPEN) !== 0;
    // A riser has to come down through the headroom, and is out of the way if it does so against a wall.
    const isInTheWay = flags & TOO_LOW && (isInTheOpen || SWEEP_AXES[sweep] !== Y_AXIS);
    return (
      (isInTheOpen ? this.hugWeight : 0) +
      (isInTheWay ? HEADROOM_TOLL : 0) +
      (flags & TAKEN ? TAKEN_TOLL : 0) +
      (flags & OUTDOORS ? OUTDOOR_TOLL : 0)
    );
  }

  private survey(cell: number, sweep: number): void {
    let flags = this.flags[cell] | (KNOWN << sweep);
    if (this.headroom > 0 && !(flags & HEIGHT_KNOWN)) flags |= HEIGHT_KNOWN | (this.isTooLow(cell) ? TOO_LOW : 0);
    if (this.storeys && this.isOutdoors(cell, this.storeys)) flags |= OUTDOORS;
    const matters =
      SWEEP_AXES[sweep] === Y_AXIS
        ? !(flags & OVER_AN_END) && (this.hugWeight > 0 || flags & TOO_LOW)
        : this.hugWeight > 0;
    if (matters && !this.hugs(cell, SWEEP_AXES[sweep])) flags |= IN_THE_OPEN << sweep;
    this.flags[cell] = flags;
  }

  private isOutdoors(cell: number, storeys: Map<number, [number, number]>): boolean {
    const { context, grid } = this.steps;
    const line = grid.lineOf(cell, Y_AXIS);
    const column = cell - line * grid.stride[Y_AXIS];
    if (!storeys.has(column)) storeys.set(column, storeysAt(context, grid.pointOf(column)));
    const [floor, roof] = storeys.get(column)!;
    return grid.lines[Y_AXIS][line] < floor || grid.lines[Y_AXIS][line] > roof;
  }

  private hugs(cell: number, along: number): boolean {
    const { grid } = this.steps;
    for (let direction = 0; direction < 6; direction++) {
      const axis = direction >> 1;
      if (axis === along || direction === DOWNWARD) continue;
      const isAtEdge = grid.lineOf(cell, axis) === (direction & 1 ? 0 : grid.size[axis] - 1);
      if (!isAtEdge && this.meetsSurface(cell, direction)) return true;
    }
    return false;
  }

  /** Whether a surface of the level, or a wall, lies within one step of a cell. */
  private meetsSurface(cell: number, direction: number): boolean {
    const { steps } = this;
    const axis = direction >> 1;
    if (steps.meetsLevel(cell, direction, axis)) {
      const lines = steps.grid.lines[axis];
      const line = steps.grid.lineOf(cell, axis);
      if (this.isSurface(cell, direction, Math.abs(lines[line + signOf(direction)] - lines[line]))) return true;
    }
    return steps.walls?.lies(cell, direction, axis) ?? false;
  }

  /** Whether the level, met within some metres of a cell, is more than a keep-out box. */
  private isSurface(cell: number, direction: number, metres: number): boolean {
    const { context, grid } = this.steps;
    if (!context.surfaces) return true;
    const from = grid.pointOf(cell);
    const to = advance(from, DIRECTIONS[direction], metres);
    return context.surfaces.sweep(context.boxes[direction >> 1], context.toWorld(from), context.toWorld(to)) !== NO_HIT;
  }

  private isOverFloor(cell: number): boolean {
    const { context, grid } = this.steps;
    const from = grid.pointOf(cell);
    const to = advance(from, DIRECTIONS[DOWNWARD], this.headroom + context.section.height / 2);
    return (context.surfaces ?? context.level).ray(context.toWorld(from), context.toWorld(to)) !== undefined;
  }

  private isTooLow(cell: number): boolean {
    const { steps } = this;
    const { context, grid } = steps;
    const heights = grid.lines[Y_AXIS];
    const height = heights[grid.lineOf(cell, Y_AXIS)];
    const drop = this.headroom - (context.halves[Y_AXIS][Y_AXIS] - context.section.height / 2);
    const below = height - steps.casts.stop(cell, DOWNWARD, Y_AXIS, heights[0] - this.headroom);
    // The riser of a wide section may not fit where a level run does, and the wall that it touches is not a floor.
    const isCramped = !context.isCube && below < SAME_LINE;
    if (isCramped ? this.isOverFloor(cell) : below < drop && this.isSurface(cell, DOWNWARD, drop)) return true;
    // The box of a cell inside a wall touches at once, and that wall is not a floor.
    const onSlab = steps.walls ? height - steps.walls.casts.stop(cell, DOWNWARD, Y_AXIS, height - drop) : Infinity;
    return onSlab > 0 && onSlab < drop;
  }
}
