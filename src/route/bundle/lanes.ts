// How the pipes of a bundle stand across its trunk.
import type { Pipe } from '../../project/pipe.js';
import { sectionOf, type Section } from '../../project/section.js';

/** Metres across (up × forward) and above a trunk's centreline. */
export type Offset = [across: number, above: number];

/** One offset for each pipe of a bundle. */
export type Arrangement = Offset[];

/** Of the largest round pipe's size: the gap that lets neighbouring flanges pass. */
const FLANGE_ROOM = 0.7;
const MIN_GAP = 0.05;
/** Metres between neighbours beyond which they are too far apart to share a frame. */
const WIDEST_GAP = 0.7;

/** The even gap between a bundle's pipes. */
export function gapOf(pipes: Pipe[]): number {
  const rooms = pipes.map((pipe) =>
    Math.max(pipe.clearance + 0.01, sectionOf(pipe).round ? FLANGE_ROOM * pipe.diameter : 0),
  );
  return Math.max(MIN_GAP, ...rooms);
}

export const STILL: Offset = [0, 0];

export const plus = (a: Offset, b: Offset, times = 1): Offset => [a[0] + times * b[0], a[1] + times * b[1]];
export const minus = (a: Offset, b: Offset): Offset => plus(a, b, -1);
export const along = (a: Offset, unit: Offset): number => a[0] * unit[0] + a[1] * unit[1];
export const sizeOf = (a: Offset): number => Math.hypot(a[0], a[1]);

const halfOf = ({ width, height }: Section, axis: number): number => (axis === 0 ? width : height) / 2;

/** The rectangle that holds some pipes. */
export function outlineOf(sections: Section[], offsets: Arrangement): { centre: Offset; size: Offset } {
  const high: Offset = [-Infinity, -Infinity];
  const low: Offset = [-Infinity, -Infinity];
  for (let i = 0; i < offsets.length; i++) {
    for (let axis = 0; axis < 2; axis++) {
      high[axis] = Math.max(high[axis], halfOf(sections[i], axis) + offsets[i][axis]);
      low[axis] = Math.max(low[axis], halfOf(sections[i], axis) - offsets[i][axis]);
    }
  }
  return { centre: [(high[0] - low[0]) / 2, (high[1] - low[1]) / 2], size: plus(high, low) };
}

export function centred(sections: Section[], offsets: Arrangement): Arrangement {
  const { centre } = outlineOf(sections, offsets);
  return offsets.map((at) => minus(at, centre));
}

/** The air between two pipes of an arrangement. */
function gapBetween(sections: Section[], offsets: Arrangement, i: number, j: number): number {
  const apart = minus(offsets[i], offsets[j]);
  const touching = (axis: number): number => halfOf(sections[i], axis) + halfOf(sections[j], axis);
  if (sections[i].round && sections[j].round) return sizeOf(apart) - touching(0);
  return Math.max(Math.abs(apart[0]) - touching(0), Math.abs(apart[1]) - touching(1));
}

export function narrowestGap(sections: Section[], offsets: Arrangement): number {
  let least = Infinity;
  for (let i = 1; i < offsets.length; i++)
    for (let j = 0; j < i; j++) least = Math.min(least, gapBetween(sections, offsets, i, j));
  return least;
}

/** Whether every pipe is linked to the rest by neighbours that are near enough to share a frame. */
export function isOneGroup(sections: Section[], offsets: Arrangement): boolean {
  const group = new Set([0]);
  for (const member of group) {
    for (const other of offsets.keys()) if (gapBetween(sections, offsets, member, other) < WIDEST_GAP) group.add(other);
  }
  return group.size === offsets.length;
}

/** The same places across, with the undersides on one bar. */
export const onOneBar = (sections: Section[], offsets: Arrangement): Arrangement =>
  offsets.map(([across], i) => [across, sections[i].height / 2]);

/** Metres within which two pipes stand one above the other, or side by side. */
const ABREAST = 0.02;

/** Which way round each pair of pipes stands. Two arrangements with the same order differ only in their spacing. */
export function orderOf(sections: Section[], offsets: Arrangement): number[] {
  const signOf = (i: number, j: number, axis: number): number => {
    const apart = offsets[i][axis] - offsets[j][axis];
    return Math.abs(apart) > Math.max(halfOf(sections[i], axis), halfOf(sections[j], axis), ABREAST)
      ? Math.sign(apart)
      : 0;
  };
  const signs: number[] = [];
  for (let i = 1; i < offsets.length; i++) for (let j = 0; j < i; j++) signs.push(signOf(i, j, 0), signOf(i, j, 1));
  return signs;
}

/** Pipes in tiers of `columns`, from the bottom and from one side in the given order, with even gaps and level undersides. */
export function packed(sections: Section[], gap: number, order: number[], columns: number): Arrangement {
  const offsets: Arrangement = [];
  let bar = 0;
  for (let first = 0; first < order.length; first += columns) {
    const tier = order.slice(first, first + columns);
    let edge = -tier.reduce((total, i) => total + sections[i].width + gap, -gap) / 2;
    for (const i of tier) {
      offsets[i] = [edge + sections[i].width / 2, bar + sections[i].height / 2];
      edge += sections[i].width + gap;
    }
    bar += Math.max(...tier.map((i) => sections[i].height)) + gap;
  }
  return centred(sections, offsets);
}

/** The order for `packed` that moves pipes least from where they stand at the start, or failing that at the end. */
export function packingOrder(ends: Arrangement[], columns: number): number[] {
  const by =
    (axis: number) =>
    (a: number, b: number): number =>
      [...ends.map((at) => at[a][axis] - at[b][axis]), ...ends.map((at) => at[a][1 - axis] - at[b][1 - axis])].find(
        (apart) => Math.abs(apart) > ABREAST,
      ) ?? 0;
  const upward = [...ends[0].keys()].sort(by(1));
  return upward.flatMap((_, first) => (first % columns === 0 ? upward.slice(first, first + columns).sort(by(0)) : []));
}
