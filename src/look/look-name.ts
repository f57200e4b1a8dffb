import type { Piece, SweptPiece } from '../dress/piece.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { Rgb } from './color.js';
import { shadingInputsOf, finishKey } from './shading-inputs.js';

/** The piece that gives a pipe its look: its widest swept one. */
function mainPiece(pieces: readonly Piece[]): Piece {
  let widest: SweptPiece | undefined;
  for (const piece of pieces) {
    if ('profile' in piece && piece.width + piece.height > (widest ? widest.width + widest.height : 0)) widest = piece;
  }
  return widest ?? pieces[0];
}

/** The colour that a pipe has from afar, in linear light. */
export function lookColor(pieces: readonly Piece[], assets: AssetLibrary): Rgb {
  const { red, green, blue } = shadingInputsOf(mainPiece(pieces), assets);
  return [red, green, blue];
}

/** The same for pipes of one look. */
export const lookKey = (pieces: readonly Piece[], assets: AssetLibrary): string => finishKey(mainPiece(pieces), assets);
