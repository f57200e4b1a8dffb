import type { Piece, SweptPiece } from '../dress/piece.js';
import { emptyBounds, expand, include, transformBounds, type Bounds } from '../math/bounds.js';
import type { AssetLibrary } from '../parts/asset-library.js';

function boundsOfSweep({ width, height, length, bend }: SweptPiece): Bounds {
  if (!bend) return { min: [-width / 2, -height / 2, 0], max: [width / 2, height / 2, length] };
  const [radius, section] = [length / bend.angle, Math.hypot(width, height) / 2];
  const side = radius * (1 - Math.cos(Math.min(bend.angle, Math.PI)));
  const [x, y] = [side * Math.cos(bend.toward), side * Math.sin(bend.toward)];
  const [behind, ahead] = [bend.angle > Math.PI ? radius : 0, radius * Math.sin(Math.min(bend.angle, Math.PI / 2))];
  return expand(
    { min: [Math.min(x, 0), Math.min(y, 0), -behind], max: [Math.max(x, 0), Math.max(y, 0), ahead] },
    section,
  );
}

/** A box that holds a piece, in the pipes' space. */
export const boundsOfPiece = (piece: Piece, assets: AssetLibrary): Bounds =>
  transformBounds(piece.matrix, 'part' in piece ? assets.part(piece.part).extent : boundsOfSweep(piece));

export const boundsOfPieces = (pieces: readonly Piece[], assets: AssetLibrary): Bounds =>
  pieces.reduce((bounds, piece) => include(bounds, boundsOfPiece(piece, assets)), emptyBounds());
