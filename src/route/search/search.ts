import type { Steps } from '../../math/steps.js';
import type { Vec3 } from '../../math/vec3.js';
import { CostBound } from './cost-bound.js';
import { SAME_COST, type Frontier } from './frontier.js';
import type { Grid } from './grid.js';
import { MOVES, NO_MOVE, STRAIGHT_ON, tablesOf, Y_AXIS, type HeadingTables } from './headings.js';
import { Labels, MOST_SLOTS } from './labels.js';
import { Moves } from './moves.js';
import type { SearchOutcome, SearchRules, Side } from './rules.js';

const STEPS_BETWEEN_PAUSES = 2048;
const BUCKETS_TO_A_CELL = 16;
const MOST_BUCKETS_TO_A_STEP = 2048;
const NONE = -1;

// An entry of a frontier packs a place (slot and side), a heading, and the one move to make, or all of them.
const PLACE_SHIFT = 7;
const HEADING_SHIFT = 3;
const HEADING_MASK = 15;
const ALL_MOVES = 7;

/**
 * A* over cell and heading from both ends at once. Each side is drawn by half the bound to its target, less half the
 * bound to its source, so the route is the cheapest once the two least keys add up to its cost.
 */
export class Search {
  private readonly grid: Grid;
  private readonly moves: Moves;
  private readonly tables: HeadingTables;
  private readonly labels: Labels;
  private readonly frontiers: Frontier[];
  /** Where any turn can be made in any cell, a label that another beats by a turn is of no use. */
  private readonly prunes: boolean;
  private readonly turn: number;
  private readonly metEdge = new Uint8Array(2);
  /** The two labels at which the best route so far is joined, and its cost. */
  private readonly meeting = Int32Array.of(NONE, NONE);
  private readonly best = new Float64Array(1);

  constructor(
    private readonly rules: SearchRules,
    private readonly sides: [Side, Side],
    costToBeat: number,
  ) {
    const { steps, prices } = rules;
    const { grid } = steps;
    const boundTo = ({ source, arrivals }: Side): CostBound => new CostBound(grid, source, arrivals, prices);
    this.grid = grid;
    this.moves = new Moves(rules);
    this.tables = tablesOf(steps.site.headings);
    this.labels = Labels.open(grid, this.tables.count, boundTo(sides[1]), boundTo(sides[0]));
    this.frontiers = this.labels.frontiers;
    this.prunes = grid.isEven && this.tables.count === 6 && !steps.walls && !rules.canTurn;
    this.turn = prices.turn;
    this.best[0] = costToBeat;
  }

  *run(): Steps<SearchOutcome> {
    const { budget } = this.rules;
    this.seed();
    let isSettled = this.advance(0);
    while (!isSettled && budget.used < budget.limit && this.labels.slots < MOST_SLOTS) {
      isSettled = this.advance(Math.min(STEPS_BETWEEN_PAUSES, budget.limit - budget.used));
      if (!isSettled) yield;
    }
    const outcome = isSettled ? this.outcome() : { kind: 'step-limit' as const };
    this.labels.close();
    return outcome;
  }

  private seed(): void {
    const { labels, sides, tables } = this;
    const { spacing } = this.grid.plan;
    const bucketWidth = Math.max(spacing / BUCKETS_TO_A_CELL, this.moves.dearestStep / MOST_BUCKETS_TO_A_STEP);
    const seeded: number[] = [];
    for (const [side, { seeds }] of sides.entries()) {
      let leastKey = Infinity;
      for (const { cell, heading, cost } of seeds) {
        leastKey = Math.min(leastKey, cost + labels.potential(labels.placeOf(cell, side), tables.direction[heading]));
      }
      this.frontiers[side].reset(leastKey, bucketWidth);
      for (const [index, { cell, heading, cost }] of seeds.entries()) {
        const place = labels.placeOf(cell, side);
        if (this.reach(place, heading, cost, -1 - index, Infinity)) seeded.push(place, heading);
      }
    }
    // A long move from one side can jump a seed of the other, so then every seed is expanded whatever its key.
    for (let i = 0; i < seeded.length && !this.grid.isEven; i += 2) this.expand(seeded[i], seeded[i + 1], ALL_MOVES);
  }

  /** Takes up to `count` steps, and says whether the search is over. */
  private advance(count: number): boolean {
    const forward = this.frontiers[0];
    const backward = this.frontiers[1];
    let taken = 0;
    let isSettled: boolean;
    while (!(isSettled = forward.floor + backward.floor >= this.best[0] - SAME_COST) && taken < count) {
      const entry = (forward.size <= backward.size ? forward : backward).pop();
      taken += this.expand(entry >>> PLACE_SHIFT, (entry >> HEADING_SHIFT) & HEADING_MASK, entry & ALL_MOVES);
    }
    this.rules.budget.used += taken;
    return isSettled;
  }

  /**
   * Makes a label's moves, or the one that was put off: a step straight on, or a turn and enough steps for the next
   * elbow. Returns how many steps that counts as. This is the hot loop, so it calls out only for moves that look useful.
   */
  private expand(place: number, heading: number, only: number): number {
    const { labels, grid, tables, prunes, turn, moves } = this;
    const { count, direction: directions, sweep: sweeps, successor } = tables;
    const { steps, recorder } = this.rules;
    const slot = place >> 1;
    const side = place & 1;
    const label = place * count + heading;
    const cost = labels.cost[label];
    const cell = labels.cell[slot];
    let move = only;
    let lastMove = only;
    if (only === ALL_MOVES) {
      if (labels.isExpanded[label] === 1 || (prunes && cost >= labels.least[place] + turn - SAME_COST)) return 0;
      labels.isExpanded[label] = 1;
      const turned = labels.turned[place];
      if (recorder !== undefined && turned === Infinity) recorder.tried(grid, cell);
      move = prunes && cost >= turned - SAME_COST ? STRAIGHT_ON : 0;
      lastMove = STRAIGHT_ON;
      if (cost < turned) labels.turned[place] = cost;
      if (!grid.isEven) this.shift(place, heading);
    }

    const levelRate = moves.levelRates[labels.lines[slot * 3 + Y_AXIS]];
    let metEdge = 0;
    for (; move <= lastMove; move++) {
      const to = successor[heading * MOVES + move];
      if (to === NO_MOVE) continue;
      const isTurn = move !== STRAIGHT_ON;
      const direction = directions[to];
      const axis = direction >> 1;
      const lines = grid.lines[axis];
      const line = labels.lines[slot * 3 + axis];
      const next = direction & 1 ? line - 1 : line + 1;
      const landing = isTurn && !grid.isEven ? grid.landings[direction][line] : next;
      if (landing < 0 || landing === lines.length) {
        metEdge = 1;
        continue;
      }
      const target = cell + (landing - line) * grid.stride[axis];
      const turnedCost = isTurn ? cost + turn : cost;
      let total = turnedCost + Math.abs(lines[landing] - lines[line]) * (axis === Y_AXIS ? 1 : levelRate);
      const known = labels.slotOf[target] * 2 + side;
      if (known > 1) {
        if (prunes && total >= labels.least[known] + turn - SAME_COST) continue;
        if (total >= labels.cost[known * count + to] - SAME_COST) continue;
      }
      const sweep = sweeps[to];
      const isPlain = landing === next && moves.isPlain;
      if (!isPlain || !steps.isKnownFree(cell, direction, sweep)) {
        // A turn that needs a cast is put off until its key comes up, which for most it never does.
        if (isTurn && only === ALL_MOVES && steps.isUnknown(cell, direction, sweep)) {
          const entry = (place << PLACE_SHIFT) | (heading << HEADING_SHIFT) | move;
          this.frontiers[side].push(entry, turnedCost + labels.potential(place, direction));
          continue;
        }
        total += moves.tollsOver(cell, direction, sweep, line, landing);
        if (total === Infinity || (isTurn && !moves.canTurn(cell, heading, to))) continue;
      }
      const latestKey = landing === next ? Infinity : cost + labels.potential(place, directions[heading]);
      this.reach(known > 1 ? known : labels.add(target) * 2 + side, to, total, label, latestKey);
    }
    this.metEdge[side] |= metEdge;
    return only === ALL_MOVES ? 1 : 0;
  }

  /** The moves that shift the run to a line too near for two square elbows. */
  private shift(place: number, heading: number): void {
    const { labels, tables } = this;
    if (!this.grid.hasOffsetsAt(labels.lines, (place >> 1) * 3)) return;
    const label = place * tables.count + heading;
    const key = labels.cost[label] + labels.potential(place, tables.direction[heading]);
    this.moves.offsets(labels.cell[place >> 1], heading, labels.cost[label], (cell, cost) =>
      this.reach(labels.placeOf(cell, place & 1), heading, cost, label, key),
    );
  }

  /**
   * Records a way to a heading in a place, if it is cheaper than any before.
   * A move of several steps is queued no later than `latestKey`, or the two sides could pass each other unseen.
   */
  private reach(place: number, heading: number, cost: number, parent: number, latestKey: number): boolean {
    const { labels, tables } = this;
    const label = place * tables.count + heading;
    if (cost >= labels.cost[label] - SAME_COST) return false;
    labels.cost[label] = cost;
    labels.parent[label] = parent;
    labels.isExpanded[label] = 0;
    if (cost < labels.least[place]) labels.least[place] = cost;
    if (cost + labels.least[place ^ 1] < this.best[0]) this.meet(place, heading);
    const key = Math.min(cost + labels.potential(place, tables.direction[heading]), latestKey);
    this.frontiers[place & 1].push((place << PLACE_SHIFT) | (heading << HEADING_SHIFT) | ALL_MOVES, key);
    return true;
  }

  /** Joins a label to those of the other side in the same cell. */
  private meet(place: number, heading: number): void {
    const { labels } = this;
    const { count, successor, reverse } = this.tables;
    const label = place * count + heading;
    for (let move = STRAIGHT_ON; move >= 0; move--) {
      const onward = successor[heading * MOVES + move];
      if (onward === NO_MOVE) continue;
      const isTurn = move !== STRAIGHT_ON;
      const opposite = (place ^ 1) * count + reverse[onward];
      const cost = labels.cost[label] + labels.cost[opposite] + (isTurn ? this.turn : 0);
      if (cost >= this.best[0] - SAME_COST) continue;
      if (isTurn && !this.moves.canTurn(labels.cell[place >> 1], heading, onward)) continue;
      this.best[0] = cost;
      this.meeting[place & 1] = label;
      this.meeting[~place & 1] = opposite;
    }
  }

  private outcome(): SearchOutcome {
    if (this.meeting[0] === NONE) {
      const side = this.frontiers[0].size === 0 ? 0 : 1;
      return { kind: 'exhausted', side, metEdge: this.metEdge[side] === 1 };
    }
    const [forward, backward] = [this.traceBack(this.meeting[0]), this.traceBack(this.meeting[1])];
    return {
      kind: 'found',
      points: [...forward.points.reverse(), ...backward.points],
      seeds: [forward.seed, backward.seed],
    };
  }

  /** The corners from a label back to its seed. */
  private traceBack(label: number): { points: Vec3[]; seed: number } {
    const { labels, grid } = this;
    const { count, direction } = this.tables;
    const cellOf = (at: number): number => labels.cell[(at / count) >> 1];
    const points = [grid.pointOf(cellOf(label))];
    for (let parent = labels.parent[label]; parent >= 0; label = parent, parent = labels.parent[label]) {
      const axis = direction[label % count] >> 1;
      const shifted =
        cellOf(label) + (grid.lineOf(cellOf(parent), axis) - grid.lineOf(cellOf(label), axis)) * grid.stride[axis];
      const isOffset = shifted !== cellOf(parent);
      if (isOffset) points.push(grid.pointOf(shifted));
      if (isOffset || parent % count !== label % count) points.push(grid.pointOf(cellOf(parent)));
    }
    return { points, seed: -1 - labels.parent[label] };
  }
}
