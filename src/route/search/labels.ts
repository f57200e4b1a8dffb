import { TURN_TABLE_SIZE, type CostBound } from './cost-bound.js';
import type { Grid } from './grid.js';
import { OpenSet } from './open-set.js';
import { grown, MAX_KEPT_CELLS, spareCellsFor, Scratch } from './scratch.js';

const FIRST_CAPACITY = 1 << 16;
const MAX_KEPT_PLACES = 1 << 19;

/** Places that one search may reach, whatever its settings: about a gigabyte of labels. */
export const MAX_PLACES = 8_000_000;

/** The place that stands for all unreached cells. All its costs are Infinity. */
export const NOWHERE = 0;

// A place's record in `reals`.
/** The cost of its cheapest label, and of the cheapest label whose turns have been expanded. */
export const LEAST = 0;
export const TURNED = 1;
/** The travel part of the averaged potential: half the bound to the target minus half the bound to the source. */
const PULL = 2;
/** The travel part of the bound to the target. */
const TO_GO = 3;
/** By heading. */
export const COSTS = 4;

// A place's record in `words`.
/** `cell × 2 + side`. */
export const CELL_AND_SIDE = 0;
/** By axis. */
export const LINES = 1;
/** The offsets in `turnsOwed` of the turn bounds to its side's target and to its source. */
const BEARINGS = 4;
/** A bit for each heading. */
export const EXPANDED = 6;
/** By heading: the label before, or `-1 - index` of a seed. */
export const PARENTS = 7;

const scratch = new Scratch<Labels>();

/**
 * The search's state. A place is a cell that one side has reached, and a label is one heading in that place. Only
 * reached cells take memory. A place's numbers lie side by side, because cache misses are the search's main cost.
 */
export class Labels {
  /** The place of each `cell × 2 + side`. */
  placeAt = new Int32Array(0);
  places = 1;
  reals = new Float64Array(0);
  words = new Int32Array(0);
  realsAPlace = 0;
  wordsAPlace = 0;

  readonly open = new OpenSet();

  private capacity = 0;
  /** The turn tables of both bounds, one after the other. */
  private readonly turnsOwed = new Float64Array(2 * TURN_TABLE_SIZE);

  // These are set for each search. V8 would compile a constructor's values in, and compile again for the next search.
  private grid!: Grid;
  private toEnd!: CostBound;
  private toStart!: CostBound;

  static for(grid: Grid, headings: number, toEnd: CostBound, toStart: CostBound): Labels {
    const labels = scratch.take() ?? new Labels();
    if (labels.placeAt.length < 2 * grid.cells) labels.placeAt = new Int32Array(2 * spareCellsFor(grid.cells));
    labels.grid = grid;
    labels.realsAPlace = COSTS + headings;
    labels.wordsAPlace = PARENTS + headings;
    labels.toEnd = toEnd;
    labels.toStart = toStart;
    labels.turnsOwed.set(toEnd.turns);
    labels.turnsOwed.set(toStart.turns, TURN_TABLE_SIZE);
    labels.reserve(Math.max(labels.capacity, FIRST_CAPACITY));
    labels.reals.fill(Infinity, NOWHERE, labels.realsAPlace);
    return labels;
  }

  /** Hands the arrays on to the next search. */
  close(): void {
    const { placeAt, words, wordsAPlace, places } = this;
    if (placeAt.length > 2 * MAX_KEPT_CELLS || this.capacity > MAX_KEPT_PLACES) return;
    for (let place = 1; place < places; place++) placeAt[words[place * wordsAPlace + CELL_AND_SIDE]] = NOWHERE;
    this.places = 1;
    scratch.keep(this);
  }

  placeOf(cellAndSide: number): number {
    return this.placeAt[cellAndSide] || this.add(cellAndSide);
  }

  word(place: number, field: number): number {
    return this.words[place * this.wordsAPlace + field];
  }

  real(place: number, field: number): number {
    return this.reals[place * this.realsAPlace + field];
  }

  /** The heuristic part of the key for a direction at a place. */
  potential(place: number, direction: number): number {
    const { turnsOwed, words } = this;
    const bearings = place * this.wordsAPlace + BEARINGS;
    const turns = turnsOwed[words[bearings] + direction] - turnsOwed[words[bearings + 1] + (direction ^ 1)];
    return this.reals[place * this.realsAPlace + PULL] + (turns * this.toEnd.turn) / 2;
  }

  /** The least that is left to pay from a place, heading in a direction. */
  toGo(place: number, direction: number): number {
    const turns = this.turnsOwed[this.words[place * this.wordsAPlace + BEARINGS] + direction];
    return this.reals[place * this.realsAPlace + TO_GO] + turns * this.toEnd.turn;
  }

  /** Queues an entry that has cost `spent` to reach a place in a direction. */
  queue(entry: number, place: number, direction: number, spent: number): void {
    const side = this.word(place, CELL_AND_SIDE) & 1;
    this.open.push(side, entry, spent + this.potential(place, direction), spent + this.toGo(place, direction));
  }

  /** Allocates the place for a cell on one side. The arrays may be replaced by larger ones. */
  private add(cellAndSide: number): number {
    if (this.places === this.capacity) this.reserve(this.capacity * 2);
    const place = this.places++;
    const { reals, words, realsAPlace, toEnd, toStart } = this;
    const { size, stride } = this.grid;
    const cell = cellAndSide >> 1;
    const side = cellAndSide & 1;
    const z = (cell / stride[2]) | 0;
    const y = ((cell - z * stride[2]) / size[0]) | 0;
    const x = cell - z * stride[2] - y * size[0];
    const word = place * this.wordsAPlace;
    this.placeAt[cellAndSide] = place;
    words[word + CELL_AND_SIDE] = cellAndSide;
    words[word + LINES] = x;
    words[word + LINES + 1] = y;
    words[word + LINES + 2] = z;
    words[word + BEARINGS + side] = toEnd.bearing(x, y, z) * 6;
    words[word + BEARINGS + 1 - side] = toStart.bearing(x, y, z) * 6 + TURN_TABLE_SIZE;
    const real = place * realsAPlace;
    for (let field = 0; field < realsAPlace; field++) reals[real + field] = Infinity;
    const onward = toEnd.travel(x, y, z);
    const back = toStart.travel(x, y, z);
    reals[real + PULL] = (onward - back) * (0.5 - side);
    reals[real + TO_GO] = side === 0 ? onward : back;
    return place;
  }

  private reserve(capacity: number): void {
    this.capacity = capacity;
    this.reals = grown(this.reals, capacity * this.realsAPlace);
    this.words = grown(this.words, capacity * this.wordsAPlace);
  }
}
