import type { Bounds } from '../../math/bounds.js';
import { SAME_LINE, type Grid } from './grid.js';
import { turnsBetween, Y_AXIS } from './headings.js';

/** What a route pays, apart from tolls. */
export interface Prices {
  turn: number;
  preferHeight: number;
  heightWeight: number;
}

/** What a metre of level run costs at a height. */
export const levelRate = ({ preferHeight, heightWeight }: Prices, height: number): number =>
  1 + heightWeight * Math.abs(height - preferHeight);

/** A bearing says, in base 3 with a digit an axis, whether the target is in line (0), ahead (1) or behind (2). */
const BEARINGS = 27;
const DIGITS = [1, 3, 9];

export const bearingDigit = (axis: number, offset: number): number =>
  Math.abs(offset) <= SAME_LINE ? 0 : DIGITS[axis] * (offset > 0 ? 1 : 2);

/** The fewest turns in open space, by bearing, first direction and last direction. */
const FEWEST_TURNS = new Uint8Array(BEARINGS * 36);
for (let bearing = 0; bearing < BEARINGS; bearing++) {
  const needed = DIGITS.flatMap((digit, axis) => {
    const side = Math.floor(bearing / digit) % 3;
    return side === 0 ? [] : [axis * 2 + side - 1];
  });
  for (let pair = 0; pair < 36; pair++) {
    const [from, to] = [Math.floor(pair / 6), pair % 6];
    let fewest = needed.length === 0 ? turnsBetween(from, to) : Infinity;
    for (const first of needed) {
      for (const last of needed) {
        if (first === last && needed.length > 1) continue;
        fewest = Math.min(fewest, turnsBetween(from, first) + needed.length - 1 + turnsBetween(last, to));
      }
    }
    FEWEST_TURNS[bearing * 36 + pair] = fewest;
  }
}

/** The least that turns will cost from a direction, given what arriving in each direction costs. */
export function turnsOwed(bearing: number, direction: number, arrivals: readonly number[], turn: number): number {
  let least = Infinity;
  for (let last = 0; last < 6; last++) {
    least = Math.min(least, FEWEST_TURNS[bearing * 36 + direction * 6 + last] * turn + arrivals[last]);
  }
  return least;
}

/** The exact cost of reaching a target if there were no obstacles: length, height and turns. */
export class CostBound {
  /** By `bearing × 6 + direction`. */
  readonly turns = new Float64Array(BEARINGS * 6);
  private readonly gaps: Float64Array[];
  private readonly digits: Uint8Array[];
  /** By height line: the best level rate on the way to the target, and the climb there and back to a better one. */
  private readonly rateOnTheWay: Float64Array;
  private readonly detour: Float64Array;
  private readonly bestRate: number;

  constructor(grid: Grid, { min, max }: Bounds, arrivals: readonly number[], prices: Prices) {
    const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
    this.gaps = grid.lines.map((lines) => new Float64Array(lines.length));
    this.digits = grid.lines.map((lines) => new Uint8Array(lines.length));
    for (let axis = 0; axis < 3; axis++) {
      const lines = grid.lines[axis];
      for (let i = 0; i < lines.length; i++) {
        const offset = clamp(lines[i], min[axis], max[axis]) - lines[i];
        this.gaps[axis][i] = Math.abs(offset);
        this.digits[axis][i] = bearingDigit(axis, offset);
      }
    }
    for (let i = 0; i < this.turns.length; i++) this.turns[i] = turnsOwed((i / 6) | 0, i % 6, arrivals, prices.turn);

    const heights = grid.lines[Y_AXIS];
    const best = clamp(prices.preferHeight, heights[0], heights[heights.length - 1]);
    const onTheWay = heights.map((y) => clamp(best, Math.min(y, min[Y_AXIS]), Math.max(y, max[Y_AXIS])));
    this.bestRate = levelRate(prices, best);
    this.rateOnTheWay = onTheWay.map((y) => levelRate(prices, y));
    this.detour = onTheWay.map((y) => 2 * Math.abs(y - best));
  }

  /** The cost of length and height from the cell on these three lines. */
  travel(x: number, y: number, z: number): number {
    const { gaps } = this;
    const level = gaps[0][x] + gaps[2][z];
    return gaps[1][y] + Math.min(level * this.rateOnTheWay[y], level * this.bestRate + this.detour[y]);
  }

  bearing(x: number, y: number, z: number): number {
    const { digits } = this;
    return digits[0][x] + digits[1][y] + digits[2][z];
  }
}
