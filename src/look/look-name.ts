import type { Piece, SweptPiece } from '../dress/piece.js';
import type { Rgb } from './color.js';
import { coatOf, finishKey, finishOf, showsColor } from './surfaces.js';

/** The piece that gives a pipe its look: its widest swept one. */
function mainPiece(pieces: readonly Piece[]): Piece {
  let widest: SweptPiece | undefined;
  for (const piece of pieces) {
    if ('profile' in piece && piece.width + piece.height > (widest ? widest.width + widest.height : 0)) widest = piece;
  }
  return widest ?? pieces[0];
}

/** A name for what a piece is made of, such as `paint-b3231f-wear15`. */
export function finishName(piece: Piece): string {
  const { surface, color, wear } = finishOf(piece);
  const percent = Math.round(wear * 100);
  const words = [surface, showsColor(piece) && color.slice(1).toLowerCase(), percent > 0 && `wear${percent}`];
  return words.filter(Boolean).join('-');
}

/** A name for a pipe's look, for a material slot. The pipe has at least one piece. */
export const lookName = (pieces: readonly Piece[]): string => finishName(mainPiece(pieces));

/** The colour that a pipe has from afar, in linear light. */
export function lookColor(pieces: readonly Piece[]): Rgb {
  const { red, green, blue } = coatOf(mainPiece(pieces));
  return [red, green, blue];
}

/** The same for pipes of one look. */
export const lookKey = (pieces: readonly Piece[]): string => finishKey(mainPiece(pieces));
