import { distanceTo } from '../../math/bounds.js';
import type { Steps } from '../../math/steps.js';
import type { Vec3 } from '../../math/vec3.js';
import { CostBound } from './cost-bound.js';
import type { Grid } from './grid.js';
import { MOVES, NO_MOVE, STRAIGHT_ON, tablesOf, Y_AXIS, type HeadingTables } from './headings.js';
import {
  COSTS,
  EXPANDED,
  Labels,
  LEAST,
  LINES,
  MAX_PLACES,
  NOWHERE,
  PARENTS,
  CELL_AND_SIDE,
  TURNED,
} from './labels.js';
import { Moves } from './moves.js';
import { SAME_COST, SETTLED, type OpenSet } from './open-set.js';
import type { Recorder } from './recorder.js';
import type { SearchOutcome, SearchRules, Seed, Side } from './rules.js';
import { FREE, type StepMap } from './step-map.js';

const STEPS_BETWEEN_PAUSES = 2048;
const BUCKETS_TO_A_CELL = 16;
const MAX_BUCKETS_TO_A_STEP = 2048;
const NONE = -1;
/**
 * What an offset costs for each metre that it lies from the end. This only settles ties, so that an offset does not jump
 * about during a drag, and the run and its branches stay on the start's line.
 */
const EARLY_OFFSET_RATE = 100 * SAME_COST;

// A label is a place and a heading in one integer. A queue entry is a label and the move to make, its OFFSETS or ALL_MOVES.
// In a WAITING entry, the label's place is taken by `index × 2 + side` of a way out that has no seeds yet.
const HEADING_BITS = 4;
const HEADING_MASK = 15;
const MOVE_BITS = 3;
const WAITING = 5;
const OFFSETS = 6;
const ALL_MOVES = 7;

/**
 * Bidirectional A* over cell and heading, with averaged potentials: each side's heuristic is half the bound to its
 * target minus half the bound to its source. The open set says when the best route is proved cheapest.
 */
export class Search {
  private readonly grid: Grid;
  private readonly steps: StepMap;
  private readonly recorder?: Recorder;
  private readonly moves: Moves;
  private readonly budget: SearchRules['budget'];
  private readonly tables: HeadingTables;
  private readonly labels: Labels;
  private readonly open: OpenSet;
  /**
   * Dominance pruning: where any turn fits in any cell, a label that costs a whole turn more than another in its cell
   * is dropped.
   */
  private readonly prunes: boolean;
  private readonly turn: number;
  private readonly metEdge = new Uint8Array(2);
  /** The two labels at which the best route so far is joined, and its cost. */
  private readonly meeting = Int32Array.of(NONE, NONE);
  private readonly best = new Float64Array(1);

  constructor(
    rules: SearchRules,
    private readonly sides: [Side, Side],
    costToBeat: number,
  ) {
    const { steps, prices } = rules;
    const { grid } = steps;
    const boundTo = ({ source, arrivals }: Side): CostBound => new CostBound(grid, source, arrivals, prices);
    [this.grid, this.steps, this.recorder, this.budget] = [grid, steps, rules.recorder, rules.budget];
    this.moves = new Moves(rules);
    this.tables = tablesOf(steps.context.headings);
    this.labels = Labels.for(grid, this.tables.count, boundTo(sides[1]), boundTo(sides[0]));
    this.open = this.labels.open;
    this.prunes = grid.isEven && this.tables.count === 6 && !steps.walls && !rules.canTurn;
    this.turn = prices.turn;
    this.best[0] = costToBeat;
  }

  *run(): Steps<SearchOutcome> {
    const { budget, open } = this;
    this.seed();
    while (!open.isSettled && budget.used < budget.limit && this.labels.places < MAX_PLACES) {
      budget.used += this.advance(Math.min(STEPS_BETWEEN_PAUSES, budget.limit - budget.used));
      if (!open.isSettled) yield;
    }
    const outcome = open.isSettled ? this.outcome() : { kind: 'step-limit' as const };
    this.labels.close();
    return outcome;
  }

  private seed(): void {
    const { labels, sides, tables } = this;
    const { spacing } = this.grid.plan;
    const bucketWidth = Math.max(spacing / BUCKETS_TO_A_CELL, this.moves.dearestStep / MAX_BUCKETS_TO_A_STEP);
    const keyOf = ({ cell, heading, cost }: Seed, side: number): number =>
      cost + labels.potential(labels.placeOf(cell * 2 + side), tables.direction[heading]);
    const leastKeys = sides.map(({ seeds, waiting }, side) =>
      seeds.concat(waiting).reduce((least, seed) => Math.min(least, keyOf(seed, side)), Infinity),
    );
    this.open.reset(leastKeys, bucketWidth);
    this.open.beat(this.best[0]);
    for (let side = 0; side < 2; side++) {
      this.reachSeeds(side, 0);
      sides[side].waiting.forEach(({ cell, heading, cost }, index) => {
        const bound = cost + labels.toGo(labels.placeOf(cell * 2 + side), tables.direction[heading]);
        this.open.pushFirst(side, ((index * 2 + side) << MOVE_BITS) | WAITING, bound);
      });
    }
  }

  /** Starts from the seeds of a side, from an index on. */
  private reachSeeds(side: number, first: number): void {
    const { seeds } = this.sides[side];
    // A long move from one side can jump a seed of the other, so where there are such moves no seed waits for its key.
    const isLong = !this.grid.isEven;
    for (let index = first; index < seeds.length; index++) {
      const { cell, heading, cost } = seeds[index];
      this.reach(this.labels.placeOf(cell * 2 + side), heading, cost, -1 - index, isLong);
    }
  }

  private admit(indexAndSide: number): void {
    const side = indexAndSide & 1;
    const first = this.sides[side].seeds.length;
    this.sides[side].admit(indexAndSide >> 1);
    this.reachSeeds(side, first);
  }

  /** Takes up to `count` steps, and says how many it took. */
  private advance(count: number): number {
    let taken = 0;
    for (let entry; taken < count && (entry = this.open.next()) !== SETTLED;) {
      const move = entry & ALL_MOVES;
      if (move === OFFSETS) this.makeOffsets(entry >>> MOVE_BITS);
      else if (move === WAITING) this.admit(entry >>> MOVE_BITS);
      else taken += this.expand(entry >>> MOVE_BITS, move);
    }
    return taken;
  }

  /**
   * Expands a label, or makes its one deferred move. A move is a step straight on, or a turn followed by enough steps
   * for the next elbow. Returns how many search steps that counts as. This is the hot loop.
   */
  private expand(label: number, only: number): number {
    const { labels, grid, prunes, turn, moves, steps, recorder } = this;
    const { placeAt, realsAPlace, words } = labels;
    const { isEven } = grid;
    let { reals } = labels;
    const place = label >> HEADING_BITS;
    const heading = label & HEADING_MASK;
    const real = place * realsAPlace;
    const word = place * labels.wordsAPlace;
    const cost = reals[real + COSTS + heading];
    const cellAndSide = words[word + CELL_AND_SIDE];
    const side = cellAndSide & 1;
    const cell = cellAndSide >> 1;
    let move = only;
    let lastMove = only;
    if (only === ALL_MOVES) {
      if (words[word + EXPANDED] & (1 << heading)) return 0;
      if (prunes && cost >= reals[real + LEAST] + turn - SAME_COST) return 0;
      words[word + EXPANDED] |= 1 << heading;
      const turned = reals[real + TURNED];
      if (recorder !== undefined && turned === Infinity) recorder.tried(grid, cell);
      move = prunes && cost >= turned - SAME_COST ? STRAIGHT_ON : 0;
      lastMove = STRAIGHT_ON;
      if (cost < turned) reals[real + TURNED] = cost;
      if (!isEven && grid.hasOffsetsAt(words, word + LINES)) this.deferOffsets(label);
    }

    const { direction: directions, sweep: sweeps, successor } = this.tables;
    const levelRate = moves.levelRates[words[word + LINES + Y_AXIS]];
    let metEdge = 0;
    for (; move <= lastMove; move++) {
      const to = successor[heading * MOVES + move];
      if (to === NO_MOVE) continue;
      const isTurn = move !== STRAIGHT_ON;
      const direction = directions[to];
      const axis = direction >> 1;
      const lines = grid.lines[axis];
      const line = words[word + LINES + axis];
      const next = direction & 1 ? line - 1 : line + 1;
      const landing = isTurn && !isEven ? grid.landings[direction][line] : next;
      if (landing < 0 || landing === lines.length) {
        metEdge = 1;
        continue;
      }
      const target = cellAndSide + 2 * (landing - line) * grid.stride[axis];
      const turnedCost = isTurn ? cost + turn : cost;
      let total = turnedCost + Math.abs(lines[landing] - lines[line]) * (axis === Y_AXIS ? 1 : levelRate);
      const sweep = sweeps[to];
      const step = steps.knownOf(cell, direction, sweep);
      if (step > FREE && recorder === undefined) continue;
      const known = placeAt[target] * realsAPlace;
      ({ reals } = labels);
      if (prunes && total >= reals[known + LEAST] + turn - SAME_COST) continue;
      if (total >= reals[known + COSTS + to] - SAME_COST) continue;
      if (step !== FREE || landing !== next || !moves.isPlain) {
        // Lazy edge evaluation: a turn that may need a cast is queued first, and most are never taken from the queue.
        if (isTurn && only === ALL_MOVES && step <= FREE) {
          // It waits with the key of the cell beyond, unless the other side has reached that cell and must be met.
          const waitsLonger = isEven && placeAt[target ^ 1] === NOWHERE;
          const at = waitsLonger ? labels.placeOf(target) : place;
          labels.queue((label << MOVE_BITS) | move, at, direction, waitsLonger ? total : turnedCost);
          continue;
        }
        total += moves.tollsOver(cell, direction, sweep, line, landing);
        if (total === Infinity || (isTurn && !moves.canTurn(cell, heading, to))) continue;
      }
      this.reach(labels.placeOf(target), to, total, label, landing !== next);
    }
    this.metEdge[side] |= metEdge;
    return only === ALL_MOVES ? 1 : 0;
  }

  /** The least key just after the first elbow of an offset, which shifts the run to a line too near for two square ones. */
  private offsetKey(label: number): number {
    const { labels, grid } = this;
    const place = label >> HEADING_BITS;
    const heading = label & HEADING_MASK;
    const { shifts } = this.steps.context.headings[heading];
    let least = Infinity;
    for (let i = 0; i < shifts.length; i++) {
      const direction = this.tables.direction[shifts[i]];
      const hasNearLine = grid.offsets[direction >> 1][labels.word(place, LINES + (direction >> 1))] !== undefined;
      if (hasNearLine) least = Math.min(least, labels.potential(place, direction));
    }
    return labels.real(place, COSTS + heading) + this.turn + least;
  }

  private deferOffsets(label: number): void {
    const { labels } = this;
    const place = label >> HEADING_BITS;
    const heading = label & HEADING_MASK;
    const key = this.offsetKey(label);
    const bound = labels.real(place, COSTS + heading) + labels.toGo(place, this.tables.direction[heading]);
    if (key === Infinity) return;
    const side = labels.word(place, CELL_AND_SIDE) & 1;
    const entry = (label << MOVE_BITS) | OFFSETS;
    // The other side cannot make an offset that begins at a seed, as it would land beyond it. So that waits for no key.
    if (labels.word(place, PARENTS + heading) < 0) this.open.pushFirst(side, entry, bound);
    else this.open.push(side, entry, key, bound);
  }

  private makeOffsets(label: number): void {
    const { labels } = this;
    const place = label >> HEADING_BITS;
    const heading = label & HEADING_MASK;
    const cellAndSide = labels.word(place, CELL_AND_SIDE);
    const toEnd = distanceTo(this.sides[1].source, this.grid.pointOf(cellAndSide >> 1));
    const cost = labels.real(place, COSTS + heading) + toEnd * EARLY_OFFSET_RATE;
    this.moves.offsets(cellAndSide >> 1, heading, cost, (cell, total) =>
      this.reach(labels.placeOf(cell * 2 + (cellAndSide & 1)), heading, total, label, true),
    );
  }

  /**
   * Records a way to a heading in a place, if it is cheaper than any before.
   * A long move, of several steps, does not wait for its key, or the two sides could pass each other unseen.
   */
  private reach(place: number, heading: number, cost: number, parent: number, isLong: boolean): void {
    const { labels } = this;
    const { reals, words } = labels;
    const real = place * labels.realsAPlace;
    if (cost >= reals[real + COSTS + heading] - SAME_COST) return;
    const word = place * labels.wordsAPlace;
    const cellAndSide = words[word + CELL_AND_SIDE];
    const label = (place << HEADING_BITS) | heading;
    reals[real + COSTS + heading] = cost;
    words[word + PARENTS + heading] = parent;
    words[word + EXPANDED] &= ~(1 << heading);
    if (cost < reals[real + LEAST]) reals[real + LEAST] = cost;
    const facing = labels.placeAt[cellAndSide ^ 1];
    // Seeds always try, or V8 would compile the search with no such call, and again when the sides first meet.
    if (cost + reals[facing * labels.realsAPlace + LEAST] < this.best[0] || parent < 0) this.meet(label, facing);
    const direction = this.tables.direction[heading];
    const entry = (label << MOVE_BITS) | ALL_MOVES;
    if (isLong) this.open.pushFirst(cellAndSide & 1, entry, cost + labels.toGo(place, direction));
    else labels.queue(entry, place, direction, cost);
  }

  /** Joins a label to those of the other side's place in the same cell. */
  private meet(label: number, facing: number): void {
    const { labels } = this;
    const { successor, reverse } = this.tables;
    const place = label >> HEADING_BITS;
    const heading = label & HEADING_MASK;
    const cellAndSide = labels.word(place, CELL_AND_SIDE);
    for (let move = STRAIGHT_ON; move >= 0; move--) {
      const onward = successor[heading * MOVES + move];
      if (onward === NO_MOVE) continue;
      const isTurn = move !== STRAIGHT_ON;
      const back = reverse[onward];
      const cost = labels.real(place, COSTS + heading) + labels.real(facing, COSTS + back) + (isTurn ? this.turn : 0);
      if (cost >= this.best[0] - SAME_COST) continue;
      if (isTurn && !this.moves.canTurn(cellAndSide >> 1, heading, onward)) continue;
      this.best[0] = cost;
      this.open.beat(cost);
      this.meeting[cellAndSide & 1] = label;
      this.meeting[~cellAndSide & 1] = (facing << HEADING_BITS) | back;
    }
  }

  private outcome(): SearchOutcome {
    if (this.meeting[0] === NONE) {
      const side = this.open.exhaustedSide;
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
    const cellOf = (at: number): number => labels.word(at >> HEADING_BITS, CELL_AND_SIDE) >> 1;
    const parentOf = (at: number): number => labels.word(at >> HEADING_BITS, PARENTS + (at & HEADING_MASK));
    const points = [grid.pointOf(cellOf(label))];
    for (let parent = parentOf(label); parent >= 0; label = parent, parent = parentOf(label)) {
      const axis = this.tables.direction[label & HEADING_MASK] >> 1;
      const shifted =
        cellOf(label) + (grid.lineOf(cellOf(parent), axis) - grid.lineOf(cellOf(label), axis)) * grid.stride[axis];
      const isOffset = shifted !== cellOf(parent);
      if (isOffset) points.push(grid.pointOf(shifted));
      if (isOffset || (parent ^ label) & HEADING_MASK) points.push(grid.pointOf(cellOf(parent)));
    }
    return { points, seed: -1 - parentOf(label) };
  }
}
