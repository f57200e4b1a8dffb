import { TURN_TABLE_SIZE, type CostBound } from './cost-bound.js';
import { Frontier } from './frontier.js';
import type { Grid } from './grid.js';
import { grown, MOST_KEPT_CELLS, Scratch } from './scratch.js';

const FIRST_CAPACITY = 1 << 17;
const MOST_KEPT_SLOTS = 1 << 18;

/** Cells that one search may reach, whatever its settings: about a gigabyte of labels. */
export const MOST_SLOTS = 4_000_000;

const scratch = new Scratch<Labels>();

/**
 * The search's state, packed by slot: a cell gets one when it is first reached, so memory follows the work done.
 * A place is a slot seen from one side, `slot × 2 + side`, and a label is a heading there, `place × headings + heading`.
 */
export class Labels {
  /** By cell: its slot, or 0. */
  slotOf = new Int32Array(0);
  slots = 1;
  // By slot.
  cell = new Int32Array(0);
  /** Three a slot. */
  lines = new Int32Array(0);
  // By place.
  /** Half of what is still owed for travel to this side's target, less that to its source. */
  pull = new Float64Array(0);
  /** Where the turns owed to this side's target are in `turnsOwed`. */
  bearing = new Int32Array(0);
  /** The cost of the cheapest label, and of the cheapest that has been turned from. */
  least = new Float64Array(0);
  turned = new Float64Array(0);
  // By label.
  cost = new Float64Array(0);
  /** The label before, or `-1 - index` of a seed. */
  parent = new Int32Array(0);
  isExpanded = new Uint8Array(0);

  readonly frontiers = [new Frontier(), new Frontier()];

  private capacity = 0;
  private headings = 0;
  /** The turn tables of both bounds, one after the other. */
  private readonly turnsOwed = new Float64Array(2 * TURN_TABLE_SIZE);

  private constructor(
    private grid: Grid,
    private toEnd: CostBound,
    private toStart: CostBound,
  ) {}

  static open(grid: Grid, headings: number, toEnd: CostBound, toStart: CostBound): Labels {
    const labels = scratch.take() ?? new Labels(grid, toEnd, toStart);
    if (labels.slotOf.length < grid.cells) labels.slotOf = new Int32Array(grid.cells);
    labels.grid = grid;
    labels.headings = headings;
    labels.toEnd = toEnd;
    labels.toStart = toStart;
    labels.turnsOwed.set(toEnd.turns);
    labels.turnsOwed.set(toStart.turns, TURN_TABLE_SIZE);
    labels.reserve(Math.max(labels.capacity, FIRST_CAPACITY));
    return labels;
  }

  /** Hands the arrays on to the next search. */
  close(): void {
    if (this.slotOf.length > MOST_KEPT_CELLS || this.capacity > MOST_KEPT_SLOTS) return;
    for (let slot = 1; slot < this.slots; slot++) this.slotOf[this.cell[slot]] = 0;
    this.slots = 1;
    scratch.keep(this);
  }

  placeOf(cell: number, side: number): number {
    return (this.slotOf[cell] || this.add(cell)) * 2 + side;
  }

  /** What a key adds to the cost of heading in a direction at a place. */
  potential(place: number, direction: number): number {
    const { turnsOwed, bearing } = this;
    return (
      this.pull[place] + (turnsOwed[bearing[place] + direction] - turnsOwed[bearing[place ^ 1] + (direction ^ 1)]) / 2
    );
  }

  /** Gives a cell its slot. The arrays may be replaced by larger ones. */
  add(cell: number): number {
    if (this.slots === this.capacity) this.reserve(this.capacity * 2);
    const slot = this.slots++;
    const { size, stride } = this.grid;
    const z = (cell / stride[2]) | 0;
    const y = ((cell - z * stride[2]) / size[0]) | 0;
    const x = cell - z * stride[2] - y * size[0];
    this.slotOf[cell] = slot;
    this.cell[slot] = cell;
    this.lines[slot * 3] = x;
    this.lines[slot * 3 + 1] = y;
    this.lines[slot * 3 + 2] = z;
    const { toEnd, toStart } = this;
    const pull = (toEnd.travel(x, y, z) - toStart.travel(x, y, z)) / 2;
    const first = slot * 2;
    this.pull[first] = pull;
    this.pull[first + 1] = -pull;
    this.bearing[first] = toEnd.bearing(x, y, z) * 6;
    this.bearing[first + 1] = toStart.bearing(x, y, z) * 6 + TURN_TABLE_SIZE;
    this.least[first] = this.least[first + 1] = this.turned[first] = this.turned[first + 1] = Infinity;
    const { cost, headings } = this;
    for (let label = first * headings, end = label + 2 * headings; label < end; label++) cost[label] = Infinity;
    return slot;
  }

  private reserve(capacity: number): void {
    const labels = capacity * 2 * this.headings;
    this.capacity = capacity;
    this.cell = grown(this.cell, capacity);
    this.lines = grown(this.lines, capacity * 3);
    this.pull = grown(this.pull, capacity * 2);
    this.bearing = grown(this.bearing, capacity * 2);
    this.least = grown(this.least, capacity * 2);
    this.turned = grown(this.turned, capacity * 2);
    this.cost = grown(this.cost, labels);
    this.parent = grown(this.parent, labels);
    this.isExpanded = grown(this.isExpanded, labels);
  }
}
