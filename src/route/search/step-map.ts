import type { Solid } from '../../collision/solid.js';
import type { Bounds } from '../../math/bounds.js';
import type { RouteContext } from '../context.js';
import { GridCasts, type CastMemory } from './cast-memory.js';
import type { Grid } from './grid.js';
import { signOf, SWEEP_AXES } from './headings.js';
import { FlagPool } from './scratch.js';
import { SweptShape } from './swept-shape.js';
import { WallMap } from './wall-map.js';

// A step is flagged at its lower cell. Each flag is shifted left by the step's sweep.
export const FREE = 1;
const BLOCKED = 1 << 4;
const FORBIDDEN = 1 << 8;
const CLOSED = 1 << 12;
const SHUT = BLOCKED | FORBIDDEN | CLOSED;
/** By axis: the flags of every sweep along it. */
const SWEEPS_ON = [0b0001, 0b1010, 0b0100];
/** Casts from different starts may disagree about a cell this near to a hit, in metres, so it is tested by itself. */
const TOO_CLOSE_TO_CALL = 0.0005;

const pool = new FlagPool();

/** Which steps of a grid are free. The level is asked only when the search wants to know, a whole line at a time. */
export class StepMap {
  walls?: WallMap;
  private readonly flags: Uint16Array;
  readonly casts: GridCasts;
  private closed: number[] = [];

  constructor(
    readonly context: RouteContext,
    readonly grid: Grid,
    private readonly memory: CastMemory,
  ) {
    this.flags = pool.take(grid.cells);
    this.casts = new GridCasts(context, grid, memory, 'level');
    context.level.prepare(context.visit(grid.bounds, context.boxes[0].reach + context.pipe.headroom));
    this.walls = WallMap.of(context, grid, memory);
  }

  /** From now on, a PipeWall lets only the steps that meet it square on. */
  forbidSkewCrossings(): void {
    this.walls = new WallMap(this.context, this.grid, this.memory, false);
  }

  /** Whether the step from a cell is free. The step lies inside the grid. */
  isFree(cell: number, direction: number, sweep: number): boolean {
    const lower = this.grid.lowerOf(cell, direction);
    const flags = this.flags[lower] >> sweep;
    if (flags & SHUT) return false;
    if (!(flags & FREE) && !this.survey(cell, direction, sweep, lower)) return false;
    return this.walls === undefined || this.walls.lets(cell, direction, sweep);
  }

  /** What is known of a step with no cast: 0 if nothing, FREE, or more if it is shut. Walls are not considered. */
  knownOf(cell: number, direction: number, sweep: number): number {
    return (this.flags[this.grid.lowerOf(cell, direction)] >> sweep) & (SHUT | FREE);
  }

  /** Whether the level leaves free every step from one cell to another on its line. */
  isClearOfLevel(from: number, to: number, direction: number, sweep: number): boolean {
    for (let cell = from; cell !== to; cell += signOf(direction) * this.grid.stride[direction >> 1]) {
      if (this.meetsLevel(cell, direction, sweep)) return false;
    }
    return true;
  }

  /** Whether the level lies within one step of a cell. */
  meetsLevel(cell: number, direction: number, sweep: number): boolean {
    const lower = this.grid.lowerOf(cell, direction);
    const flags = this.flags[lower] >> sweep;
    return (flags & BLOCKED) !== 0 || (!(flags & FREE) && !this.survey(cell, direction, sweep, lower));
  }

  /** Forbids the steps whose box would touch a solid, which is in world space. */
  forbidSolid(solid: Solid): void {
    const { context, grid, flags } = this;
    const shape = new SweptShape(context, solid);
    for (let sweep = 0; sweep < (context.headings.length > 6 ? 4 : 3); sweep++) {
      const flag = FORBIDDEN << sweep;
      shape.forBlockedSteps(grid, SWEEP_AXES[sweep], context.halves[sweep], (cell) => (flags[cell] |= flag));
    }
  }

  /** Forbids, for good, the steps on an axis that enter the bounds. */
  forbid(bounds: Bounds, axis: number): void {
    this.forSteps(bounds, axis, (cell) => (this.flags[cell] |= SWEEPS_ON[axis] * FORBIDDEN));
  }

  /** Closes the steps that enter any of these bounds, and reopens those closed before. */
  closeOnly(regions: Bounds[]): void {
    for (const cell of this.closed) this.flags[cell] &= CLOSED - 1;
    this.closed = [];
    for (const bounds of regions) {
      for (let axis = 0; axis < 3; axis++) {
        this.forSteps(bounds, axis, (cell) => {
          this.flags[cell] |= SWEEPS_ON[axis] * CLOSED;
          this.closed.push(cell);
        });
      }
    }
  }

  /** Hands the flags on to the next map. This one must not be used again. */
  release(): void {
    pool.giveBack(this.flags);
  }

  private fits(cell: number, sweep: number): boolean {
    return this.context.fits(this.context.level, sweep, this.grid.pointOf(cell));
  }

  private forSteps(bounds: Bounds, axis: number, visit: (cell: number) => void): void {
    const { grid } = this;
    grid.forLinesThrough(bounds, axis, (first) =>
      grid.forStepsOver(first, axis, bounds.min[axis], bounds.max[axis], visit),
    );
  }

  /** Flags every step from a cell up to the first that the level blocks, and says whether the first is free. */
  private survey(cell: number, direction: number, sweep: number, lower: number): boolean {
    const { grid, flags } = this;
    const axis = direction >> 1;
    const sign = signOf(direction);
    const lines = grid.lines[axis];
    const stride = grid.stride[axis] * sign;
    const end = sign > 0 ? lines.length : -1;
    const stop = this.casts.stop(cell, direction, sweep, lines[end - sign] + sign * 2 * TOO_CLOSE_TO_CALL);
    for (let line = grid.lineOf(cell, axis) + sign, step = 0; line !== end; line += sign, step += stride) {
      const room = (stop - lines[line]) * sign;
      const isFree = Math.abs(room) < TOO_CLOSE_TO_CALL ? this.fits(cell + step + stride, sweep) : room > 0;
      flags[lower + step] |= (isFree ? FREE : BLOCKED) << sweep;
      if (!isFree) break;
    }
    return ((flags[lower] >> sweep) & FREE) !== 0;
  }
}
