import type { Bounds } from '../../math/bounds.js';
import type { Steps } from '../../math/steps.js';
import type { Vec3 } from '../../math/vec3.js';
import { CostBound, levelRate, type Prices } from './cost-bound.js';
import { SAME_COST, type Frontier } from './frontier.js';
import { NO_LINE, type Grid } from './grid.js';
import { Y_AXIS, type Heading } from './headings.js';
import { Labels } from './labels.js';
import type { Recorder } from './recorder.js';
import type { StepMap } from './step-map.js';
import type { Tolls } from './tolls.js';

/** A cell that a side starts from, heading away from its end, and what it cost to get there. */
export interface Seed {
  cell: number;
  heading: number;
  cost: number;
}

/** One end of a search. */
export interface Side<SeedKind extends Seed = Seed> {
  seeds: SeedKind[];
  /** Where the seeds come from, and what it costs to arrive there in each direction. */
  source: Bounds;
  arrivals: number[];
}

export interface SearchRules {
  steps: StepMap;
  prices: Prices;
  tolls?: Tolls;
  /** Whether an elbow fits at a cell between two headings, where the two steps' boxes do not settle it. */
  canTurn?: (cell: number, from: number, to: number) => boolean;
  /** Whether one offset may shift the run along two axes at once. */
  rollingOffsets: boolean;
  /** Counts the steps taken, over all the searches for one route. */
  budget: { used: number; limit: number };
  recorder?: Recorder;
}

export type SearchOutcome =
  /** `points` run from the first side's seed to the second's; `seeds` are their indices. */
  | { kind: 'found'; cost: number; points: Vec3[]; seeds: [number, number] }
  /** One side has nowhere left to go, or nowhere that could beat the cost given. */
  | { kind: 'exhausted'; side: number; metEdge: boolean }
  | { kind: 'step-limit' };

const STEPS_BETWEEN_PAUSES = 2048;
const BUCKETS_TO_A_CELL = 16;
const MOST_BUCKETS_TO_A_STEP = 2048;
const NO_JOIN = -1;
const MOST_TURNS = 4;
const AT_ONCE = -1;

/**
 * A* over cell and heading from both ends at once. Each side is drawn by half the bound to its target, less half the
 * bound to its source, so the route is the cheapest once the two least keys add up to its cost.
 */
export class Search {
  private readonly grid: Grid;
  private readonly steps: StepMap;
  private readonly headings: Heading[];
  private readonly labels: Labels;
  private readonly turnsOwed: Float64Array[];
  private readonly frontiers: Frontier[];
  private readonly metEdge = [false, false];
  private readonly levelRates: Float64Array;
  private readonly turn: number;
  /** By heading and the other side's heading: the turns that join them in one cell. */
  private readonly joins: Int8Array;
  /** Where any turn can be made in any cell, a label that another beats by a turn is of no use. */
  private readonly prunes: boolean;
  private readonly meeting = new Int32Array([NO_JOIN, NO_JOIN]);
  private readonly best = new Float64Array(1);

  constructor(
    private readonly rules: SearchRules,
    private readonly sides: [Side, Side],
    costToBeat: number,
  ) {
    const { steps, prices } = rules;
    const { grid } = steps;
    const { headings } = steps.site;
    const boundTo = ({ source, arrivals }: Side): CostBound => new CostBound(grid, source, arrivals, prices);
    const bounds = [boundTo(sides[1]), boundTo(sides[0])];
    this.grid = grid;
    this.steps = steps;
    this.headings = headings;
    this.labels = Labels.open(grid, headings.length, bounds);
    this.frontiers = this.labels.frontiers;
    this.turnsOwed = [bounds[0].turns, bounds[1].turns];
    this.levelRates = grid.lines[Y_AXIS].map((height) => levelRate(prices, height));
    this.turn = prices.turn;
    this.joins = new Int8Array(headings.length ** 2).fill(NO_JOIN);
    headings.forEach(({ turns, reverse }, heading) => {
      this.joins[heading * headings.length + reverse] = 0;
      for (const onward of turns) this.joins[heading * headings.length + headings[onward].reverse] = 1;
    });
    this.prunes = grid.isEven && headings.length === 6 && !steps.walls && !rules.canTurn;
    this.best[0] = costToBeat;
  }

  *run(): Steps<SearchOutcome> {
    const { budget } = this.rules;
    this.openFrontiers();
    const seeded = this.sides.map(({ seeds }, side) =>
      seeds.map(({ cell, heading, cost }, index) => this.reach(side, cell, heading, cost, -1 - index, Infinity)),
    );
    // A long move from one side can jump a seed of the other, so every seed is expanded whatever its key.
    for (const labels of seeded) for (const label of labels) if (label >= 0) this.expand(label);
    let isSettled = false;
    while (!isSettled && budget.used < budget.limit) {
      isSettled = this.advance(Math.min(STEPS_BETWEEN_PAUSES, budget.limit - budget.used));
      if (!isSettled) yield;
    }
    const outcome = isSettled || this.advance(0) ? this.outcome() : { kind: 'step-limit' as const };
    this.labels.close();
    return outcome;
  }

  private openFrontiers(): void {
    const { labels, levelRates } = this;
    const { spacing } = this.grid.plan;
    const dearestStep = this.turn + spacing * Math.max(levelRates[0], levelRates[levelRates.length - 1]);
    const bucketWidth = Math.max(spacing / BUCKETS_TO_A_CELL, dearestStep / MOST_BUCKETS_TO_A_STEP);
    for (const [side, { seeds }] of this.sides.entries()) {
      let leastKey = Infinity;
      for (const { cell, heading, cost } of seeds) {
        const place = (labels.slotOf[cell] || labels.add(cell)) * 2 + side;
        leastKey = Math.min(leastKey, cost + this.potential(place, this.headings[heading].direction));
      }
      this.frontiers[side].reset(leastKey, bucketWidth);
    }
  }

  /** Takes up to `count` steps, and says whether the search is over. */
  private advance(count: number): boolean {
    const forward = this.frontiers[0];
    const backward = this.frontiers[1];
    let taken = 0;
    let isSettled: boolean;
    while (!(isSettled = forward.floor + backward.floor >= this.best[0] - SAME_COST) && taken < count) {
      const entry = (forward.size <= backward.size ? forward : backward).pop();
      if (entry < 0) this.turnLate(-1 - entry);
      else if (!this.labels.isExpanded[entry] && this.expand(entry)) taken++;
    }
    this.rules.budget.used += taken;
    return isSettled;
  }

  private expand(label: number): boolean {
    const { labels, headings, turn } = this;
    const place = (label / headings.length) | 0;
    const heading = label - place * headings.length;
    const cost = labels.cost[label];
    labels.isExpanded[label] = 1;
    if (this.prunes && cost >= labels.least[place] + turn - SAME_COST) return false;
    const turned = labels.turned[place];
    if (turned === Infinity) this.rules.recorder?.tried(this.grid, labels.cell[place >> 1]);
    if (cost < turned - SAME_COST || !this.prunes) {
      labels.turned[place] = cost;
      const { turns } = headings[heading];
      for (let i = 0; i < turns.length; i++) this.move(label, place, heading, turns[i], cost + turn, i);
    }
    if (!this.grid.isEven && this.isBesideLine(place >> 1)) this.offset(label, place, heading, cost);
    this.move(label, place, heading, heading, cost, AT_ONCE);
    return true;
  }

  /** Makes a turn that was put off. */
  private turnLate(putOff: number): void {
    const label = (putOff / MOST_TURNS) | 0;
    const heading = label % this.headings.length;
    const to = this.headings[heading].turns[putOff % MOST_TURNS];
    this.move(label, (label / this.headings.length) | 0, heading, to, this.labels.cost[label] + this.turn, AT_ONCE);
  }

  /**
   * One step straight on, or a turn and then enough steps for the next elbow.
   * A turn that needs a cast is put off until its key comes up, which for most it never does.
   */
  private move(label: number, place: number, from: number, to: number, cost: number, turnIndex: number): void {
    const { labels, grid } = this;
    const { direction, sweep } = this.headings[to];
    const axis = direction >> 1;
    const slot = place >> 1;
    const side = place & 1;
    const cell = labels.cell[slot];
    const line = labels.lines[slot * 3 + axis];
    const next = direction & 1 ? line - 1 : line + 1;
    const landing = from === to || grid.isEven ? next : grid.landings[direction][line];
    if (landing < 0 || landing === grid.size[axis]) {
      this.metEdge[side] = true;
      return;
    }
    const lines = grid.lines[axis];
    const rate = axis === Y_AXIS ? 1 : this.levelRates[labels.lines[slot * 3 + Y_AXIS]];
    const target = cell + (landing - line) * grid.stride[axis];
    let total = cost + Math.abs(lines[landing] - lines[line]) * rate;
    const known = labels.slotOf[target];
    if (known !== 0 && !this.improves(known * 2 + side, to, total)) return;
    if (turnIndex !== AT_ONCE && this.steps.isUnknown(cell, direction, sweep)) {
      this.frontiers[side].push(-1 - (label * MOST_TURNS + turnIndex), cost + this.potential(place, direction));
      return;
    }
    total += this.travel(cell, direction, sweep, line, landing);
    if (total === Infinity || (from !== to && !this.canTurn(cell, from, to))) return;
    this.reach(side, target, to, total, label, landing === next ? Infinity : this.keyOf(label, place, from));
  }

  private isBesideLine(slot: number): boolean {
    const { offsets } = this.grid;
    const { lines } = this.labels;
    return (
      (offsets[0][lines[slot * 3]] ?? offsets[1][lines[slot * 3 + 1]] ?? offsets[2][lines[slot * 3 + 2]]) !== undefined
    );
  }

  /** Shifts the run to lines too near for two square elbows, and goes on the same way. */
  private offset(label: number, place: number, heading: number, cost: number): void {
    const { labels, grid, headings } = this;
    const first = (place >> 1) * 3;
    const sideways = (to: number, cell: number, spent: number, mayRoll: boolean): void => {
      const { direction, sweep } = headings[to];
      const axis = direction >> 1;
      const line = labels.lines[first + axis];
      for (const near of grid.offsets[axis][line] ?? []) {
        if (near < line !== ((direction & 1) === 1)) continue;
        const rate = axis === Y_AXIS ? 1 : this.levelRates[grid.lineOf(cell, Y_AXIS)];
        const length = Math.abs(grid.lines[axis][near] - grid.lines[axis][line]);
        const total = spent + this.turn + length * rate + this.travel(cell, direction, sweep, line, near);
        if (total === Infinity) continue;
        const shifted = cell + (near - line) * grid.stride[axis];
        this.land(label, place, heading, shifted, total + this.turn);
        if (!mayRoll) continue;
        for (const other of headings[heading].turns) {
          if (headings[other].direction >> 1 !== axis) sideways(other, shifted, total, false);
        }
      }
    };
    for (const to of headings[heading].turns) {
      const axis = headings[to].direction >> 1;
      if (!grid.offsets[axis][labels.lines[first + axis]]) continue;
      sideways(to, labels.cell[place >> 1], cost, this.rules.rollingOffsets);
    }
  }

  /** The straight after an offset. */
  private land(label: number, place: number, heading: number, cell: number, cost: number): void {
    const { grid } = this;
    const { direction, sweep } = this.headings[heading];
    const axis = direction >> 1;
    const line = grid.lineOf(cell, axis);
    const landing = grid.landings[direction][line];
    if (landing === NO_LINE) return;
    const rate = axis === Y_AXIS ? 1 : this.levelRates[grid.lineOf(cell, Y_AXIS)];
    const length = Math.abs(grid.lines[axis][landing] - grid.lines[axis][line]);
    const total = cost + length * rate + this.travel(cell, direction, sweep, line, landing);
    if (total === Infinity || this.steps.walls?.letsTurn(cell, direction, direction) === false) return;
    const target = cell + (landing - line) * grid.stride[axis];
    this.reach(place & 1, target, heading, total, label, this.keyOf(label, place, heading));
  }

  /** The tolls on the steps between two lines, or Infinity if one is not free. */
  private travel(cell: number, direction: number, sweep: number, line: number, landing: number): number {
    const { grid } = this;
    const { tolls } = this.rules;
    const axis = direction >> 1;
    const sign = direction & 1 ? -1 : 1;
    const stride = sign * grid.stride[axis];
    let paid = 0;
    for (; line !== landing; line += sign, cell += stride) {
      if (!this.steps.isFree(cell, direction, sweep)) {
        this.rules.recorder?.blocked(grid, cell, cell + stride);
        return Infinity;
      }
      if (!tolls) continue;
      const length = Math.abs(grid.lines[axis][line + sign] - grid.lines[axis][line]);
      paid += (length * (tolls.rate(cell, sweep) + tolls.rate(cell + stride, sweep))) / 2;
    }
    return paid;
  }

  private canTurn(cell: number, from: number, to: number): boolean {
    const { walls } = this.steps;
    if (walls && !walls.letsTurn(cell, this.headings[from].direction, this.headings[to].direction)) return false;
    return this.rules.canTurn === undefined || this.rules.canTurn(cell, from, to);
  }

  private improves(place: number, heading: number, cost: number): boolean {
    const { labels } = this;
    if (cost >= labels.cost[place * this.headings.length + heading] - SAME_COST) return false;
    return !this.prunes || cost < labels.least[place] + this.turn - SAME_COST;
  }

  /** What a key adds to a cost. */
  private potential(place: number, direction: number): number {
    const { labels, turnsOwed } = this;
    const ahead = turnsOwed[place & 1][labels.bearing[place] + direction];
    const behind = turnsOwed[~place & 1][labels.bearing[place ^ 1] + (direction ^ 1)];
    return labels.pull[place] + (ahead - behind) / 2;
  }

  private keyOf(label: number, place: number, heading: number): number {
    return this.labels.cost[label] + this.potential(place, this.headings[heading].direction);
  }

  /**
   * Records a cheaper way to a heading in a cell, and returns its label, or -1 if it is no better.
   * A move of several steps is queued no later than `latestKey`, or the two sides could pass each other unseen.
   */
  private reach(side: number, cell: number, heading: number, cost: number, parent: number, latestKey: number): number {
    const { labels } = this;
    const place = (labels.slotOf[cell] || labels.add(cell)) * 2 + side;
    if (!this.improves(place, heading, cost)) return -1;
    const label = place * this.headings.length + heading;
    labels.cost[label] = cost;
    labels.parent[label] = parent;
    labels.isExpanded[label] = 0;
    if (cost < labels.least[place]) labels.least[place] = cost;
    if (cost + labels.least[place ^ 1] < this.best[0]) this.meet(label, place, heading);
    this.frontiers[side].push(label, Math.min(this.keyOf(label, place, heading), latestKey));
    return label;
  }

  private meet(label: number, place: number, heading: number): void {
    const { labels, headings } = this;
    for (let other = 0; other < headings.length; other++) {
      const turns = this.joins[heading * headings.length + other];
      const opposite = (place ^ 1) * headings.length + other;
      const cost = labels.cost[label] + labels.cost[opposite] + turns * this.turn;
      if (turns === NO_JOIN || cost >= this.best[0] - SAME_COST) continue;
      if (turns > 0 && !this.canTurn(labels.cell[place >> 1], heading, headings[other].reverse)) continue;
      this.best[0] = cost;
      this.meeting[place & 1] = label;
      this.meeting[~place & 1] = opposite;
    }
  }

  private outcome(): SearchOutcome {
    if (this.meeting[0] === NO_JOIN) {
      const side = this.frontiers[0].size === 0 ? 0 : 1;
      return { kind: 'exhausted', side, metEdge: this.metEdge[side] };
    }
    const [forward, backward] = [this.traceBack(this.meeting[0]), this.traceBack(this.meeting[1])];
    const points = [...forward.points.reverse(), ...backward.points];
    return { kind: 'found', cost: this.best[0], points, seeds: [forward.seed, backward.seed] };
  }

  /** The points from a label back to its seed. */
  private traceBack(label: number): { points: Vec3[]; seed: number } {
    const { labels, headings, grid } = this;
    const pointOf = (at: number): Vec3 => grid.pointOf(labels.cell[(at / headings.length) >> 1]);
    const points = [pointOf(label)];
    for (let parent = labels.parent[label]; parent >= 0; label = parent, parent = labels.parent[label]) {
      if (grid.isEven && parent % headings.length === label % headings.length && labels.parent[parent] >= 0) continue;
      const axis = headings[label % headings.length].direction >> 1;
      const before = pointOf(parent);
      // After an offset these two differ: the run shifted sideways first.
      if (!grid.isEven) points.push(pointOf(label).with(axis, before[axis]) as Vec3);
      points.push(before);
    }
    return { points, seed: -1 - labels.parent[label] };
  }
}
