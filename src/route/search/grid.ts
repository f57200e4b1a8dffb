import type { Bounds } from '../../math/bounds.js';
import type { Vec3 } from '../../math/vec3.js';
import { signOf } from './headings.js';

export interface GridPlan {
  /** Regular lines are a whole number of spacings from here. */
  origin: Vec3;
  spacing: number;
  /** Points that lines pass through. */
  pins: Vec3[];
  region: Bounds;
  /** The least length of a straight between two square elbows. */
  minStraight: number;
  /** Whether a search that fails on this grid looks for openings that its lines missed. */
  seeksGaps?: boolean;
}

/** Metres by which a straight may fall short of its elbows. */
export const FIT_TOLERANCE = 0.001;
/** Metres within which two lines are one. */
export const SAME_LINE = 0.0002;
export const NO_LINE = -1;

const AXES_BY_BITS = [[], [0], [1], [0, 1], [2], [0, 2], [1, 2], [0, 1, 2]];

/** The axes on which two points lie on different lines. */
export function axesBetween(a: Vec3, b: Vec3): readonly number[] {
  let bits = 0;
  for (let axis = 0; axis < 3; axis++) if (Math.abs(b[axis] - a[axis]) > SAME_LINE) bits |= 1 << axis;
  return AXES_BY_BITS[bits];
}

/** The lines on an axis in order, and those of them that pass through a pin. */
function linesOn(axis: number, { origin, spacing, pins, region, minStraight }: GridPlan): [number[], number[]] {
  const pinned: number[] = [];
  for (const pin of pins) if (pinned.every((line) => Math.abs(line - pin[axis]) > SAME_LINE)) pinned.push(pin[axis]);
  pinned.sort((a, b) => a - b);
  const room = (spacing < minStraight - FIT_TOLERANCE ? spacing / 2 : minStraight) - FIT_TOLERANCE;
  const first = Math.ceil((region.min[axis] - origin[axis]) / spacing - 1e-6);
  const last = Math.floor((region.max[axis] - origin[axis]) / spacing + 1e-6);
  const lines: number[] = [];
  let pin = 0;
  for (let i = first; i <= last; i++) {
    const line = origin[axis] + i * spacing;
    while (pin < pinned.length && pinned[pin] < line + room) lines.push(pinned[pin++]);
    if (pin === 0 || line - pinned[pin - 1] >= room) lines.push(line);
  }
  while (pin < pinned.length) lines.push(pinned[pin++]);
  return [lines, pinned];
}

/** By line: the first line at least `least` on in a direction, or NO_LINE. */
function landingsOn(lines: number[], sign: number, least: number): number[] {
  const landings: number[] = [];
  for (let line = 0; line < lines.length; line++) landings.push(lineBeyond(lines, sign, line, least));
  return landings;
}

function lineBeyond(lines: number[], sign: number, line: number, metres: number): number {
  for (let next = line + sign; next >= 0 && next < lines.length; next += sign) {
    if ((lines[next] - lines[line]) * sign >= metres) return next;
  }
  return NO_LINE;
}

/** For each line, the other lines within `least` of it. Offsets are only made to or from a line through a pin. */
function offsetsOn(lines: number[], pinned: number[], least: number): (number[] | undefined)[] {
  const offsets = new Array<number[] | undefined>(lines.length).fill(undefined);
  for (let a = 0; a < lines.length; a++) {
    for (let b = a + 1; b < lines.length && lines[b] - lines[a] < least; b++) {
      if (!pinned.includes(lines[a]) && !pinned.includes(lines[b])) continue;
      (offsets[a] ??= []).push(b);
      (offsets[b] ??= []).push(a);
    }
  }
  return offsets;
}

/** At least the number of cells that a plan's grid would have, without making it. */
export function countCells({ origin, spacing, pins, region }: GridPlan): number {
  let cells = 1;
  for (let axis = 0; axis < 3; axis++) {
    const extra: number[] = [];
    for (const pin of pins) {
      const spacings = (pin[axis] - origin[axis]) / spacing;
      const isRegular = Math.abs(spacings - Math.round(spacings)) * spacing < SAME_LINE;
      if (!isRegular && !extra.includes(pin[axis])) extra.push(pin[axis]);
    }
    cells *= Math.floor((region.max[axis] - region.min[axis]) / spacing + 1e-6) + 1 + extra.length;
  }
  return cells;
}

/** Lines on the three axes of the pipe's space. A cell is a point where three cross. */
export class Grid {
  readonly lines: number[][];
  readonly size: Int32Array;
  readonly stride: Int32Array;
  readonly cells: number;
  /** By direction and line: the first line that is far enough on for another elbow, or NO_LINE. None if even. */
  readonly landings: number[][];
  /** By axis and line: the lines too near for two square elbows, which an offset reaches instead. */
  readonly offsets: (number[] | undefined)[][];
  /** Whether every step is long enough for two elbows. */
  readonly isEven: boolean;

  constructor(readonly plan: GridPlan) {
    const [x, y, z] = [linesOn(0, plan), linesOn(1, plan), linesOn(2, plan)];
    const least = plan.minStraight - FIT_TOLERANCE - 1e-9;
    this.lines = [x[0], y[0], z[0]];
    this.size = Int32Array.of(x[0].length, y[0].length, z[0].length);
    this.stride = Int32Array.of(1, this.size[0], this.size[0] * this.size[1]);
    this.cells = this.stride[2] * this.size[2];
    this.offsets = [offsetsOn(...x, least), offsetsOn(...y, least), offsetsOn(...z, least)];
    this.isEven = plan.spacing >= least && !this.offsets.some((offsets) => offsets.some(Boolean));
    this.landings = [];
    for (let direction = 0; direction < 6 && !this.isEven; direction++) {
      this.landings.push(landingsOn(this.lines[direction >> 1], signOf(direction), least));
    }
  }

  get bounds(): Bounds {
    return { min: this.pointOf(0), max: this.pointOf(this.cells - 1) };
  }

  /** The first line at least `metres` on from another, or NO_LINE. */
  lineBeyond(direction: number, line: number, metres: number): number {
    return lineBeyond(this.lines[direction >> 1], signOf(direction), line, metres);
  }

  /** The first line at or above a coordinate; the number of lines if there is none. */
  lineFrom(axis: number, value: number): number {
    const lines = this.lines[axis];
    let low = 0;
    let high = lines.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (lines[middle] < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  lineOf(cell: number, axis: number): number {
    return ((cell / this.stride[axis]) | 0) % this.size[axis];
  }

  /** The lower of the two cells of a step, at which the step is flagged. */
  lowerOf(cell: number, direction: number): number {
    return direction & 1 ? cell - this.stride[direction >> 1] : cell;
  }

  /** Whether an offset leaves the cell whose three lines are listed from an index. */
  hasOffsetsAt(lines: Int32Array, first: number): boolean {
    const { offsets } = this;
    return (offsets[0][lines[first]] ?? offsets[1][lines[first + 1]] ?? offsets[2][lines[first + 2]]) !== undefined;
  }

  /** The cell at a point that lies on the grid. */
  cellAt(point: Vec3): number {
    let cell = 0;
    for (let axis = 0; axis < 3; axis++) cell += this.lineFrom(axis, point[axis] - SAME_LINE) * this.stride[axis];
    return cell;
  }

  pointOf(cell: number): Vec3 {
    const { lines } = this;
    return [lines[0][this.lineOf(cell, 0)], lines[1][this.lineOf(cell, 1)], lines[2][this.lineOf(cell, 2)]];
  }

  /** Visits the first cell of every line along an axis that passes through the bounds. */
  forLinesThrough({ min, max }: Bounds, axis: number, visit: (cell: number) => void): void {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const [firstV, endV] = [this.lineFrom(v, min[v]), this.lineFrom(v, max[v])];
    for (let i = this.lineFrom(u, min[u]), endU = this.lineFrom(u, max[u]); i < endU; i++) {
      for (let j = firstV; j < endV; j++) visit(i * this.stride[u] + j * this.stride[v]);
    }
  }

  /** Visits the lower cell of each step that overlaps `from`..`to`, on the line whose first cell is given. */
  forStepsOver(firstCell: number, axis: number, from: number, to: number, visit: (cell: number) => void): void {
    const end = Math.min(this.lineFrom(axis, to), this.size[axis] - 1);
    for (let i = Math.max(this.lineFrom(axis, from) - 1, 0); i < end; i++) visit(firstCell + i * this.stride[axis]);
  }
}
