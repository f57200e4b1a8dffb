import type { Piece, SweptPiece } from '../dress/piece.js';
import { sliceOf } from '../look/cut-sweep.js';
import type { Placement } from '../look/trim-sheet.js';
import { translationOf } from '../math/matrix.js';
import { advance, type Vec3 } from '../math/vec3.js';
import type { Segment } from './patches.js';
import { newRing, ringAt } from './ring.js';

/** Metres. A cut that would leave less than this is not made. */
const MIN_SLICE = 0.01;
/** Metres. It keeps a pipe that lies exactly on a border from changing sides through rounding. */
const BORDER_BIAS = 1e-6;

/** The whole coordinates of the cell that holds a point. */
export const cellAt = (point: Vec3, size: number): Vec3 =>
  point.map((value) => Math.floor((value + BORDER_BIAS) / size)) as Vec3;

/** The distances at which a straight crosses the borders of cells, with 0 before them and its length after. */
export function borderCrossings(from: Vec3, forward: Vec3, length: number, size: number): number[] {
  const [first, last] = [cellAt(from, size), cellAt(advance(from, forward, length), size)];
  const crossings = first.flatMap((cell, axis) =>
    Array.from({ length: Math.abs(last[axis] - cell) }, (_, i) => {
      const border = (Math.min(cell, last[axis]) + 1 + i) * size;
      return (border - from[axis]) / forward[axis];
    }),
  );
  const cuts = [0];
  for (const at of crossings.sort((a, b) => a - b)) {
    if (at > cuts.at(-1)! + MIN_SLICE && at < length - MIN_SLICE) cuts.push(at);
  }
  return [...cuts, length];
}

const middleOf = (piece: SweptPiece): Vec3 => ringAt(newRing(), piece, 0.5).slice(6) as Vec3;

function slicesOf(piece: SweptPiece, size: number): SweptPiece[] {
  if (piece.bend) return [piece];
  const cuts = borderCrossings(translationOf(piece.matrix), piece.matrix.slice(8, 11) as Vec3, piece.length, size);
  return cuts.slice(1).map((to, i) => sliceOf(piece, cuts[i], to));
}

/**
 * Divides a pipe among cubic cells of `size` metres. A straight is cut at each border, where both halves get the same
 * ring. A bend, a valve or a support goes whole into the cell of its middle, so it may reach a little beyond that cell.
 */
export function cutIntoChunks({ pieces, placements }: Segment, size: number): (Segment & { cell: Vec3 })[] {
  const chunks = new Map<string, { cell: Vec3; pieces: Piece[]; placements: Placement[]; whole: readonly Piece[] }>();
  const add = (piece: Piece, placement: Placement, point: Vec3): void => {
    const cell = cellAt(point, size);
    const key = cell.join();
    const chunk = chunks.get(key) ?? chunks.set(key, { cell, pieces: [], placements: [], whole: pieces }).get(key)!;
    chunk.pieces.push(piece);
    chunk.placements.push(placement);
  };
  // The rungs of a tray belong to the item of its whole straight, so each goes by its own position.
  const sweptItems = new Set(pieces.flatMap((piece) => ('profile' in piece ? [piece.item] : [])));
  const itemPoints = new Map<number, Vec3>();
  pieces.forEach((piece, index) => {
    if ('profile' in piece) {
      for (const slice of slicesOf(piece, size)) add(slice, placements[index], middleOf(slice));
    } else if (piece.item === undefined || sweptItems.has(piece.item))
      add(piece, placements[index], translationOf(piece.matrix));
    else {
      if (!itemPoints.has(piece.item)) itemPoints.set(piece.item, translationOf(piece.matrix));
      add(piece, placements[index], itemPoints.get(piece.item)!);
    }
  });
  return [...chunks.values()];
}
