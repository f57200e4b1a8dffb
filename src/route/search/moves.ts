import { levelRate } from './cost-bound.js';
import { NO_LINE, type Grid } from './grid.js';
import { signOf, Y_AXIS, type Heading } from './headings.js';
import type { Recorder } from './recorder.js';
import type { SearchRules } from './rules.js';
import type { StepMap } from './step-map.js';
import type { Tolls } from './tolls.js';

/** What moves on a grid cost, and whether they can be made. */
export class Moves {
  /** By height line: what a metre of level run costs. */
  readonly levelRates: number[] = [];
  /** Whether a single step costs nothing more, and allows any turn, once it is known to be free of the level. */
  readonly isPlain: boolean;
  // The rules that each step reads are copied, since V8 compiles again what reads a literal once a second is made.
  private readonly steps: StepMap;
  private readonly tolls?: Tolls;
  private readonly recorder?: Recorder;
  private readonly grid: Grid;
  private readonly headings: Heading[];

  constructor(private readonly rules: SearchRules) {
    const { steps, prices, tolls, canTurn } = rules;
    [this.steps, this.tolls, this.recorder, this.grid] = [steps, tolls, rules.recorder, steps.grid];
    this.headings = steps.context.headings;
    for (const height of this.grid.lines[Y_AXIS]) this.levelRates.push(levelRate(prices, height));
    this.isPlain = !tolls && !canTurn && !steps.walls;
  }

  /** About the most that a turn and a step can cost. */
  get dearestStep(): number {
    return this.rules.prices.turn + this.grid.plan.spacing * Math.max(this.levelRates[0], this.levelRates.at(-1)!);
  }

  /** The tolls on the steps between two lines, or Infinity if one is not free. */
  tollsOver(cell: number, direction: number, sweep: number, line: number, landing: number): number {
    const { grid, steps, tolls, recorder } = this;
    const axis = direction >> 1;
    const sign = direction & 1 ? -1 : 1;
    const stride = sign * grid.stride[axis];
    let paid = 0;
    for (; line !== landing; line += sign, cell += stride) {
      if (!steps.isFree(cell, direction, sweep)) {
        recorder?.blocked(grid, cell, cell + stride);
        return Infinity;
      }
      if (!tolls) continue;
      const length = Math.abs(grid.lines[axis][line + sign] - grid.lines[axis][line]);
      paid += (length * (tolls.rate(cell, sweep) + tolls.rate(cell + stride, sweep))) / 2;
    }
    return paid;
  }

  canTurn(cell: number, from: number, to: number): boolean {
    const { steps } = this;
    const { canTurn } = this.rules;
    if (steps.walls && !steps.walls.letsTurn(cell, this.headings[from].direction, this.headings[to].direction))
      return false;
    return canTurn === undefined || canTurn(cell, from, to);
  }

  /** Visits the end of each offset from a cell: a shift to a near line, or to two, and then on the same way. */
  offsets(
    cell: number,
    heading: number,
    cost: number,
    visit: (cell: number, cost: number) => void,
    shiftedAxis?: number,
  ): void {
    const { grid, headings } = this;
    const { prices, rollingOffsets, riserOffset, steps } = this.rules;
    const onward = headings[heading].direction;
    const landing = grid.landings[onward][grid.lineOf(cell, onward >> 1)];
    if (landing === NO_LINE) return;
    for (const sideways of headings[heading].shifts) {
      const { direction } = headings[sideways];
      const axis = direction >> 1;
      const line = grid.lineOf(cell, axis);
      const nearLines = axis === shiftedAxis ? undefined : grid.offsets[axis][line];
      if (!nearLines) continue;
      for (const near of nearLines) {
        const shift = (grid.lines[axis][near] - grid.lines[axis][line]) * signOf(direction);
        if (shift < 0 || (onward >> 1 === Y_AXIS && shift > riserOffset)) continue;
        const shiftedCost = cost + prices.turn + this.costTo(cell, sideways, near);
        if (shiftedCost === Infinity) continue;
        const shifted = this.cellOn(cell, axis, near);
        const total = shiftedCost + prices.turn + this.costTo(shifted, heading, landing);
        const isBesideWall = steps.walls?.letsTurn(shifted, onward, onward) === false;
        if (total < Infinity && !isBesideWall) visit(this.cellOn(shifted, onward >> 1, landing), total);
        if (rollingOffsets && shiftedAxis === undefined) this.offsets(shifted, heading, shiftedCost, visit, axis);
      }
    }
  }

  private cellOn(cell: number, axis: number, line: number): number {
    return cell + (line - this.grid.lineOf(cell, axis)) * this.grid.stride[axis];
  }

  /** The whole cost of a straight from a cell to a line. */
  private costTo(cell: number, heading: number, landing: number): number {
    const { grid } = this;
    const { direction, sweep } = this.headings[heading];
    const axis = direction >> 1;
    const line = grid.lineOf(cell, axis);
    const rate = axis === Y_AXIS ? 1 : this.levelRates[grid.lineOf(cell, Y_AXIS)];
    return (
      Math.abs(grid.lines[axis][landing] - grid.lines[axis][line]) * rate +
      this.tollsOver(cell, direction, sweep, line, landing)
    );
  }
}
