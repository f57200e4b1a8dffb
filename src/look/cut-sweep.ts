import { mat4 } from 'gl-matrix';
import { swayAt } from '../dress/cable/sway.js';
import type { SweptPiece } from '../dress/piece.js';
import { endOf } from './stations.js';
import type { TileFit } from './tile-fit.js';

/** The part of a run between two distances, and where it lies. */
export interface Stretch<Fit = TileFit> {
  from: number;
  to: number;
  fit: Fit;
}

/** No cut is made nearer than this to a piece's end, in metres. */
const SHORTEST = 1e-3;

/** The part of a swept piece between two distances from its start. */
export function sliceOf(piece: SweptPiece, from: number, to: number): SweptPiece {
  const { bend, length, sway } = piece;
  const matrix = piece.matrix.slice();
  const slice = { ...piece, matrix, length: to - from, distance: piece.distance + from };
  if (sway) slice.sway = [swayAt(sway, from / length), swayAt(sway, to / length)];
  if (!bend) {
    for (let axis = 0; axis < 3; axis++) matrix[12 + axis] += matrix[8 + axis] * from;
    return slice;
  }
  const [radius, x, y] = [length / bend.angle, Math.cos(bend.toward), Math.sin(bend.toward)];
  const inward = radius * (1 - Math.cos(from / radius));
  mat4.translate(matrix, matrix, [x * inward, y * inward, radius * Math.sin(from / radius)]);
  mat4.rotate(matrix, matrix, from / radius, [-y, x, 0]);
  return { ...slice, bend: { angle: (to - from) / radius, toward: bend.toward } };
}

/** A riser can leave a round pipe's section on its side. Quarter turns put its underside down and move no vertex. */
function withUndersideDown(piece: SweptPiece): SweptPiece {
  const { matrix: m, profile, bend, sides = 0 } = piece;
  if (profile !== 'round' || bend || sides % 4 !== 0 || Math.abs(m[9]) > Math.SQRT1_2) return piece;
  const quarters = Math.round(Math.atan2(-m[1], m[5]) / (Math.PI / 2));
  if (quarters === 0) return piece;
  const matrix = [...m];
  mat4.rotateZ(matrix, m, (quarters * Math.PI) / 2);
  return { ...piece, matrix };
}

/** Cuts a swept piece, or any slice of it, where it passes from one of its stretches to the next. */
export function cutSweep<Fit>(whole: SweptPiece, stretches: readonly Stretch<Fit>[]): [SweptPiece, Fit][] {
  const piece = withUndersideDown(whole);
  const cuts: [SweptPiece, Fit][] = [];
  let from = 0;
  for (const stretch of stretches) {
    const to = stretch.to - piece.distance;
    if (stretch.to > endOf(piece) - SHORTEST || stretch === stretches.at(-1)) {
      cuts.push([from === 0 ? piece : sliceOf(piece, from, piece.length), stretch.fit]);
      break;
    }
    if (to < from + SHORTEST) continue;
    cuts.push([sliceOf(piece, from, to), stretch.fit]);
    from = to;
  }
  return cuts;
}
