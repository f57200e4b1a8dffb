import type { Piece } from '../dress/piece.js';
import { axisLength } from '../look/tile-fit.js';

const SAME_SIZE = 1e-6;

const isMoved = (from: Piece, to: Piece): boolean =>
  'part' in from &&
  'part' in to &&
  from.part === to.part &&
  from.finish === to.finish &&
  from.decal === to.decal &&
  [0, 1, 2].every((axis) => Math.abs(axisLength(from, axis) - axisLength(to, axis)) < SAME_SIZE);

/** Each old piece with the one that takes its place, if the only change is that rigid pieces have moved or turned. */
export function movedPieces(from: readonly Piece[], to: readonly Piece[]): Map<Piece, Piece> | undefined {
  if (from.length !== to.length || !from.every((piece, i) => piece === to[i] || isMoved(piece, to[i])))
    return undefined;
  return new Map(from.flatMap((piece, i) => (piece === to[i] ? [] : [[piece, to[i]] as const])));
}
