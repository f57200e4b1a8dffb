import { NO_HIT } from '../../collision/havok.js';
import type { Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import { crossWall, passageOf, THICKEST_WALL, type Passage } from '../wall-crossing.js';
import { GridCasts, type CastMemory } from './cast-memory.js';
import type { Grid } from './grid.js';
import { DIRECTIONS, signOf, Y_AXIS } from './headings.js';

// Flags of a step, at its lower cell, shifted left by its sweep.
const CLEAR = 1;
const MEETS = 1 << 4;
const PASSES = 1 << 8;
const BLOCKED = 1 << 12;
/** A flag of a cell, shifted left by a direction. It says that an elbow with a leg that way would reach into a wall. */
const NO_ELBOW = 1 << 16;

/** Which steps of a grid pass through a PipeWall square on, and where a pipe cannot turn because of one. */
export class WallMap {
  /** Whether any wall has been passed at an angle. */
  hasSkewCrossing = false;
  readonly casts: GridCasts;
  private readonly flags: Uint32Array;
  private readonly passages: Passage[] = [];

  /** Nothing, if no PipeWall comes near the grid. The search is then quicker, as any elbow fits anywhere. */
  static of(context: RouteContext, grid: Grid, memory: CastMemory): WallMap | undefined {
    const { walls, boxes, elbowRoom, pipe } = context;
    const region = context.visit(grid.bounds, boxes[0].reach + elbowRoom + THICKEST_WALL + pipe.headroom);
    return walls.reaches(region) ? new WallMap(context, grid, memory, pipe.followLevel) : undefined;
  }

  constructor(
    private readonly context: RouteContext,
    private readonly grid: Grid,
    memory: CastMemory,
    private readonly allowsSkew: boolean,
  ) {
    this.casts = new GridCasts(context, grid, memory, 'walls');
    this.flags = new Uint32Array(grid.cells);
  }

  /** Whether a step touches no wall, or passes through one square on. */
  lets(cell: number, direction: number, sweep: number): boolean {
    if (!this.lies(cell, direction, sweep)) return true;
    const lower = this.grid.lowerOf(cell, direction);
    if (!((this.flags[lower] >> sweep) & (PASSES | BLOCKED))) this.cross(cell, direction, sweep);
    return !((this.flags[lower] >> sweep) & BLOCKED);
  }

  /** Whether a step touches a wall. */
  lies(cell: number, direction: number, sweep: number): boolean {
    const lower = this.grid.lowerOf(cell, direction);
    if (!((this.flags[lower] >> sweep) & (CLEAR | MEETS))) this.survey(cell, direction, sweep);
    return ((this.flags[lower] >> sweep) & MEETS) !== 0;
  }

  /** Whether an elbow fits between two directions. Ask once the steps on both sides have been. */
  letsTurn(cell: number, from: number, to: number): boolean {
    return (this.flags[cell] & ((NO_ELBOW << (from ^ 1)) | (NO_ELBOW << to))) === 0;
  }

  private nextWall(cell: number, direction: number, sweep: number): number {
    const lines = this.grid.lines[direction >> 1];
    const limit = direction & 1 ? lines[0] - this.context.elbowRoom : lines[lines.length - 1] + this.context.elbowRoom;
    return this.casts.stop(cell, direction, sweep, limit);
  }

  /** Visits each step from a cell onward, with the coordinates of its two ends, until the visit returns false. */
  private walk(cell: number, direction: number, visit: (from: number, here: number, next: number) => boolean): void {
    const axis = direction >> 1;
    const sign = signOf(direction);
    const lines = this.grid.lines[axis];
    for (let line = this.grid.lineOf(cell, axis); line + sign >= 0 && line + sign < lines.length; line += sign) {
      if (!visit(cell, lines[line] * sign, lines[line + sign] * sign)) return;
      cell += sign * this.grid.stride[axis];
    }
  }

  private survey(cell: number, direction: number, sweep: number): void {
    const touch = this.nextWall(cell, direction, sweep) * signOf(direction);
    const face = touch + this.context.halves[sweep][direction >> 1];
    this.walk(cell, direction, (from, here, next) => {
      if (face - here < this.context.elbowRoom) this.flags[from] |= NO_ELBOW << direction;
      this.flags[this.grid.lowerOf(from, direction)] |= (next < touch ? CLEAR : MEETS) << sweep;
      return next < touch;
    });
  }

  private cross(cell: number, direction: number, sweep: number): void {
    const { context, grid, flags } = this;
    const [axis, sign] = [direction >> 1, signOf(direction)];
    const passage = (this.passages[direction * 4 + sweep] ??= {
      allowsSkew: this.allowsSkew && axis !== Y_AXIS,
      ...passageOf(context, sweep, DIRECTIONS[direction]),
    });
    const along = (worldPoint: Vec3): number => context.toLocal(worldPoint)[axis] * sign;
    const walls: { entry: number; exit: number }[] = [];
    const steps: number[] = [];
    const probe = grid.pointOf(cell);
    let verdict = BLOCKED;
    // The walk goes on until a cell is clear of walls, because the next wall may begin before the next cell.
    this.walk(cell, direction, (from, _, next) => {
      steps.push(from);
      while (probe[axis] * sign < next) {
        const [start, end] = [context.toWorld(probe), context.toWorld(probe.with(axis, next * sign) as Vec3)];
        const fraction = context.walls.sweep(passage.probe, start, end);
        if (fraction === NO_HIT) {
          verdict = PASSES;
          return false;
        }
        probe[axis] += (next * sign - probe[axis]) * fraction;
        const crossed = crossWall(context, passage, context.toWorld([...probe]));
        if (!crossed) return false;
        this.hasSkewCrossing ||= crossed.skew > 0;
        walls.push({ entry: along(crossed.entry), exit: along(crossed.exit) });
        probe[axis] = along(crossed.clear) * sign;
      }
      return true;
    });
    for (const from of verdict === PASSES ? steps : [cell])
      flags[this.grid.lowerOf(from, direction)] |= (MEETS | verdict) << sweep;
    if (verdict === BLOCKED || walls.length === 0) return;
    const [entry, exit] = [walls[0].entry, walls.at(-1)!.exit];
    this.walk(cell, direction, (from, here, next) => {
      if (entry - here < this.context.elbowRoom && here < exit) flags[from] |= NO_ELBOW << direction;
      if (next - exit >= this.context.elbowRoom) return false;
      flags[from + sign * grid.stride[axis]] |= NO_ELBOW << (direction ^ 1);
      return true;
    });
  }
}
