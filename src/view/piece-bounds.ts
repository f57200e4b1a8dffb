import type { Piece, SweptPiece } from '../dress/piece.js';
import { transformBounds, type Bounds } from '../math/bounds.js';
import type { AssetLibrary } from '../parts/asset-library.js';

function boundsOfSweep({ width, height, length, bend }: SweptPiece): Bounds {
  if (!bend) return { min: [-width / 2, -height / 2, 0], max: [width / 2, height / 2, length] };
  const section = Math.hypot(width, height) / 2;
  const side = (length / bend.angle) * (1 - Math.cos(Math.min(bend.angle, Math.PI))) + section;
  const behind = bend.angle > Math.PI ? side : section;
  return { min: [-side, -side, -behind], max: [side, side, length + section] };
}

/** A box that holds a piece, in the pipes' space. */
export const boundsOfPiece = (piece: Piece, assets: AssetLibrary): Bounds =>
  transformBounds(piece.matrix, 'part' in piece ? assets.part(piece.part).extent : boundsOfSweep(piece));
