import { memoize } from '../../math/memoize.js';
import type { Vec3 } from '../../math/vec3.js';
import { AXIS_DIRECTIONS, type Direction } from '../../project/setting.js';

/** Directions are numbered +x, -x, +y, -y, +z, -z: `direction >> 1` is the axis and `direction ^ 1` the reverse. */
export const DIRECTIONS: readonly Vec3[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** A direction that the user gave, as a vector in the pipe's space. */
export const vectorOf = (direction: Exclude<Direction, 'any'>): Vec3 =>
  typeof direction === 'string' ? DIRECTIONS[AXIS_DIRECTIONS.indexOf(direction)] : direction;

// These are separate constants because a bundler inlines only plain ones, and the search reads them at every step.
export const Y_AXIS = 1;
const UPWARD = 2;
export const DOWNWARD = 3;
const LEVEL_DIRECTIONS = [0, 1, 4, 5];

/** A step sweeps one of four boxes: along x, y and z, or along y with the section's width along x. */
export const SWEEP_AXES = [0, 1, 2, 1] as const;
const CROSSWISE_RISER = 3;

export const signOf = (direction: number): number => (direction & 1 ? -1 : 1);

/** Quarter turns from one direction to another. */
export const turnsBetween = (from: number, to: number): number => (from === to ? 0 : from === (to ^ 1) ? 2 : 1);

/** Which rolls leave a section looking the same: any quarter turn, only a half turn, or none. */
export type Symmetry = 'quarter' | 'half' | 'none';

/** A direction, and on a riser the level direction that it must turn back into for the section to stay upright. */
export interface Heading {
  direction: number;
  sweep: number;
  /** Indices of the headings that one elbow leads to. */
  turns: number[];
  /** The headings that an offset may shift along. An offset keeps the section's roll, so a riser may shift any way. */
  shifts: number[];
  /** The index of the same run walked backward. */
  reverse: number;
}

/** A unit vector along the height of the section. */
export const upOf = ({ sweep }: Heading): Vec3 => DIRECTIONS[[UPWARD, 0, UPWARD, 4][sweep]];

function makeHeadings(symmetry: Symmetry): Heading[] {
  const rollOf = (level: number): number => (symmetry === 'quarter' ? 0 : symmetry === 'half' ? level & ~1 : level);
  const rolls = [...new Set(LEVEL_DIRECTIONS.map(rollOf))];
  const states = DIRECTIONS.flatMap((_, direction) =>
    (direction >> 1 === Y_AXIS ? rolls : [rollOf(direction)]).map((roll) => ({ direction, roll })),
  );
  return states.map(({ direction, roll }) => {
    const isRiser = direction >> 1 === Y_AXIS;
    const turns = states.flatMap((to, index) => {
      const staysLevel = !isRiser && to.direction >> 1 !== Y_AXIS;
      return turnsBetween(direction, to.direction) === 1 && (staysLevel || to.roll === roll) ? [index] : [];
    });
    return {
      direction,
      sweep: isRiser && roll >> 1 === 2 ? CROSSWISE_RISER : direction >> 1,
      turns,
      shifts: isRiser ? states.flatMap((to, index) => (to.direction >> 1 === Y_AXIS ? [] : index)) : turns,
      reverse: states.findIndex((to) => to.direction === (direction ^ 1) && to.roll === rollOf(roll ^ 1)),
    };
  });
}

const known = new Map<Symmetry, Heading[]>();

export function headingsFor(symmetry: Symmetry): Heading[] {
  if (!known.has(symmetry)) known.set(symmetry, makeHeadings(symmetry));
  return known.get(symmetry)!;
}

/** A heading has up to four turns, and then the move straight on. */
export const MOVES = 5;
export const STRAIGHT_ON = 4;
export const NO_MOVE = -1;

/** Headings as flat arrays, for the search's inner loop. */
export class HeadingTables {
  readonly count: number;
  readonly direction: Int8Array;
  readonly sweep: Int8Array;
  readonly reverse: Int8Array;
  /** By `heading × MOVES + move`: the heading after it, or NO_MOVE. */
  readonly successor: Int8Array;

  constructor(headings: Heading[]) {
    this.count = headings.length;
    this.direction = Int8Array.from(headings, ({ direction }) => direction);
    this.sweep = Int8Array.from(headings, ({ sweep }) => sweep);
    this.reverse = Int8Array.from(headings, ({ reverse }) => reverse);
    this.successor = new Int8Array(headings.length * MOVES).fill(NO_MOVE);
    for (const [heading, { turns }] of headings.entries()) {
      this.successor.set(turns, heading * MOVES);
      this.successor[heading * MOVES + STRAIGHT_ON] = heading;
    }
  }
}

export const tablesOf = memoize((headings: Heading[]) => new HeadingTables(headings));
