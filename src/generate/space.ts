import type { Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import type { Plot } from './recursive-division.js';
import type { RoomKind } from './plan.js';
import type { Prop } from './props/prop-builder.js';
import type { Decor } from './theme.js';

export const WALL_THICKNESS = 0.3;
export const SLAB_THICKNESS = 0.3;

/** The world axis that a side is square to, and the one that it runs along. */
export const axisOf = (side: number): number => (side < 2 ? 0 : 2);
export const alongOf = (side: number): number => (side < 2 ? 2 : 0);
/** The sign of a side's outward normal. */
export const signOf = (side: number): number => (side & 1) * 2 - 1;
export const edgeOf = ({ min, max }: Bounds, side: number): number => (side & 1 ? max : min)[axisOf(side)];

/** What is already taken in a room, or along one wall of a hallway. */
export interface Claims {
  solid: Bounds[];
  /** Kept free of pieces: in front of doors, windows, furniture and nozzles. These may overlap each other. */
  clear: Bounds[];
}

/** One face of a wall. */
export interface Face {
  /** Which side it is of the space that it looks into. */
  side: number;
  /** `at` is the coordinate of its plane. `from` and `to` are its ends along the wall. */
  at: number;
  from: number;
  to: number;
  /** Whether it turns an outside corner at each end. */
  corners: [boolean, boolean];
  /** Where its doors are. */
  doors: number[];
  /** The stretches that have no skirting. */
  breaks: [from: number, to: number][];
  claims: Claims;
}

/** A piece of furniture, or a fitting, in its place. */
export interface PlacedProp {
  prop: Prop;
  position: Vec3;
  /** Quarter turns about Y. With none its front faces +Z. */
  turns: number;
}

/** A box of trim, with the sides that can be seen. */
export interface Trim extends Bounds {
  seen: number[];
}

/** A room or a hallway while it is being built. */
export interface Space {
  /** Such as `Room 7` or `Hallway 2`. */
  name: string;
  /** Counts from 1, among rooms or among hallways. */
  number: number;
  kind: RoomKind | 'hallway';
  function: string;
  /** Seeds its furniture. */
  roll: number;
  decor: Decor;
  plot: Plot;
  /** The world axis of a hallway, or of a room's longer sides. */
  lengthAxis: number;
  /** With its walls, from the floor to their top. */
  outer: Bounds;
  /** Between its walls, from the floor to the ceiling. */
  inner: Bounds;
  /** Whether it has a wall of its own on each side. */
  walled: boolean[];
  /** The doors and windows through each of those. */
  holes: Bounds[][];
  /** The faces that look into it. A hallway's are mostly those of the rooms beside it. */
  faces: Face[];
  claims: Claims;
  pilasters: Trim[];
  pieces: PlacedProp[];
}

export const isOpen = ({ kind }: Space): boolean => kind === 'hallway' || kind === 'hall';

export const sizeOf = ({ min, max }: Bounds, axis: number): number => max[axis] - min[axis];

/** A point by its place along a face, its height, and its distance from the face into the space. */
export function pointAt({ side, at }: Pick<Face, 'side' | 'at'>, along: number, y: number, out: number): Vec3 {
  const depth = at - signOf(side) * out;
  return side < 2 ? [depth, y, along] : [along, y, depth];
}

type Range = readonly [number, number];

/** A box by its ranges along a face, up, and out from the face. */
export function boxAt(face: Pick<Face, 'side' | 'at'>, along: Range, up: Range, out: Range): Bounds {
  const near = face.side & 1;
  return { min: pointAt(face, along[0], up[0], out[near]), max: pointAt(face, along[1], up[1], out[1 - near]) };
}

/** The quarter turns that put a piece's back to a side. */
export const turnsFrom = (side: number): number => [1, 3, 0, 2][side];

export function turned([x, y, z]: Vec3, turns: number): Vec3 {
  if (turns === 0) return [x, y, z];
  if (turns === 1) return [z, y, 0 - x];
  return turns === 2 ? [0 - x, y, 0 - z] : [0 - z, y, x];
}

export function placeBounds({ min, max }: Bounds, position: Vec3, turns: number): Bounds {
  const ownX = turns & 1 ? 2 : 0;
  const ownZ = 2 - ownX;
  const isXFlipped = turns > 1;
  const isZFlipped = turns === 1 || turns === 2;
  return {
    min: [
      position[0] + (isXFlipped ? -max[ownX] : min[ownX]),
      position[1] + min[1],
      position[2] + (isZFlipped ? -max[ownZ] : min[ownZ]),
    ],
    max: [
      position[0] + (isXFlipped ? -min[ownX] : max[ownX]),
      position[1] + max[1],
      position[2] + (isZFlipped ? -min[ownZ] : max[ownZ]),
    ],
  };
}

/** Boxes that only touch do not overlap. */
const TOUCH = 1e-4;

export function overlapsAny(boxes: readonly Bounds[], { min, max }: Bounds): boolean {
  for (const other of boxes) {
    if (other.min[0] + TOUCH > max[0] || other.max[0] - TOUCH < min[0]) continue;
    if (other.min[2] + TOUCH > max[2] || other.max[2] - TOUCH < min[2]) continue;
    if (other.min[1] + TOUCH < max[1] && other.max[1] - TOUCH > min[1]) return true;
  }
  return false;
}

/** Divides a range into equal parts about `spacing` long, and returns their midpoints. */
export function middles(from: number, to: number, spacing: number): number[] {
  const count = Math.max(1, Math.round((to - from) / spacing));
  return Array.from({ length: count }, (_, index) => from + ((index + 0.5) * (to - from)) / count);
}
