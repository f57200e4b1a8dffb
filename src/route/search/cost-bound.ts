import type { Bounds } from '../../math/bounds.js';
import type { Pipe } from '../../project/pipe.js';
import { SAME_LINE, type Grid } from './grid.js';
import { turnsBetween, Y_AXIS } from './headings.js';
import { clamp } from '../../math/scalar.js';

/** What a route pays, apart from tolls. */
export interface Prices {
  turn: number;
  preferHeight: number;
  heightWeight: number;
}

/** Even free turns cost this much, so that of two equal routes the straighter wins. */
const MIN_TURN_COST = 1e-5;

export function pricesOf({ bendCost, gridSize, preferHeight, heightWeight }: Pipe, spacing: number): Prices {
  return { turn: Math.max(bendCost * Math.max(spacing, gridSize), MIN_TURN_COST), preferHeight, heightWeight };
}

/** What a metre of level run costs at a height. */
export const levelRate = ({ preferHeight, heightWeight }: Prices, height: number): number =>
  1 + heightWeight * Math.abs(height - preferHeight);

/** What a metre costs, without tolls, of a straight at some height that rises by `rise` in that metre. */
export const rateAlong = (prices: Prices, rise: number, height: number): number =>
  Math.abs(rise) < 0.5 ? levelRate(prices, height) : 1;

/** A bearing says, in base 3 with a digit an axis, whether the target is in line (0), ahead (1) or behind (2). */
const BEARINGS = 27;
const DIGITS = [1, 3, 9];
export const TURN_TABLE_SIZE = BEARINGS * 6;

export const bearingDigit = (axis: number, offset: number): number =>
  Math.abs(offset) <= SAME_LINE ? 0 : DIGITS[axis] * (offset > 0 ? 1 : 2);

/** The fewest turns in open space, by bearing, first direction and last direction. */
const MIN_TURNS = new Uint8Array(BEARINGS * 36);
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
    MIN_TURNS[bearing * 36 + pair] = fewest;
  }
}

/** A lower bound on the cost of the turns still to come, given what arriving in each direction costs. */
export function turnsOwed(bearing: number, direction: number, arrivals: readonly number[], turn: number): number {
  let least = Infinity;
  for (let last = 0; last < 6; last++) {
    least = Math.min(least, MIN_TURNS[bearing * 36 + direction * 6 + last] * turn + arrivals[last]);
  }
  return least;
}

const MAX_TURN_TABLES = 256;
const turnTables = new Map<string, Float64Array>();

/** `turnsOwed` by `bearing × 6 + direction`, counted in turns. Few different ones are then ever asked for. */
function turnTable(arrivals: readonly number[], turn: number): Float64Array {
  const inTurns = arrivals.map((cost) => cost / turn);
  const key = inTurns.join();
  let table = turnTables.get(key);
  if (!table) {
    if (turnTables.size === MAX_TURN_TABLES) turnTables.clear();
    turnTables.set(key, (table = new Float64Array(TURN_TABLE_SIZE)));
    for (let i = 0; i < table.length; i++) table[i] = turnsOwed((i / 6) | 0, i % 6, inTurns, 1);
  }
  return table;
}

/** The A* heuristic: the exact cost of length, height and turns to a target if there were no obstacles. */
export class CostBound {
  /** How many turns are owed, and what each costs. */
  readonly turns: Float64Array;
  readonly turn: number;
  /** By line, those of x, then y, then z: how far off the target is, and its digit of the bearing. */
  private readonly gaps: number[];
  private readonly digits: number[];
  private readonly firstY: number;
  private readonly firstZ: number;
  /** By height line: the best level rate on the way to the target, and the climb there and back to a better one. */
  private readonly rateOnTheWay: number[];
  private readonly detour: number[];
  private readonly bestRate: number;

  constructor({ lines, size }: Grid, { min, max }: Bounds, arrivals: readonly number[], prices: Prices) {
    this.turns = turnTable(arrivals, prices.turn);
    this.turn = prices.turn;
    this.firstY = size[0];
    this.firstZ = size[0] + size[1];
    this.gaps = new Array<number>(this.firstZ + size[2]);
    this.digits = new Array<number>(this.gaps.length);
    for (let axis = 0, at = 0; axis < 3; axis++) {
      const values = lines[axis];
      for (let i = 0; i < values.length; i++, at++) {
        const offset = clamp(values[i], min[axis], max[axis]) - values[i];
        this.gaps[at] = Math.abs(offset);
        this.digits[at] = bearingDigit(axis, offset);
      }
    }

    const heights = lines[Y_AXIS];
    const best = clamp(prices.preferHeight, heights[0], heights[heights.length - 1]);
    this.bestRate = levelRate(prices, best);
    this.rateOnTheWay = new Array<number>(heights.length);
    this.detour = new Array<number>(heights.length);
    for (let i = 0; i < heights.length; i++) {
      const onTheWay = clamp(best, Math.min(heights[i], min[Y_AXIS]), Math.max(heights[i], max[Y_AXIS]));
      this.rateOnTheWay[i] = levelRate(prices, onTheWay);
      this.detour[i] = 2 * Math.abs(onTheWay - best);
    }
  }

  /** The cost of length and height from the cell on these three lines. */
  travel(x: number, y: number, z: number): number {
    const { gaps } = this;
    const level = gaps[x] + gaps[this.firstZ + z];
    return gaps[this.firstY + y] + Math.min(level * this.rateOnTheWay[y], level * this.bestRate + this.detour[y]);
  }

  bearing(x: number, y: number, z: number): number {
    const { digits } = this;
    return digits[x] + digits[this.firstY + y] + digits[this.firstZ + z];
  }
}
