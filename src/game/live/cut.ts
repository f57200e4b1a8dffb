// Shortens the pieces that make a run: swept ones, and the straights of a kit.
import { mat4 } from 'gl-matrix';
import type { Piece } from '../../dress/piece.js';
import type { Interval } from '../../dress/reservations.js';
import type { Kits } from '../../kit/kit.js';
import { sliceOf } from '../../look/cut-sweep.js';
import { axisLength } from '../../look/tile-fit.js';
import type { Matrix } from '../../math/matrix.js';
import { kitPartName, kitPartOf } from '../../parts/kit-parts.js';
import { overlap, without } from './intervals.js';
import type { RunLine } from './run-line.js';

interface Cuttable {
  length: number;
  /** The part between two distances from its start. */
  slice(from: number, to: number): Piece;
}

export function cuttableOf(piece: Piece, kits: Kits): Cuttable | undefined {
  if ('profile' in piece) return { length: piece.length, slice: (from, to) => sliceOf(piece, from, to) };
  const named = kitPartOf(piece.part, kits);
  if (named?.part.role !== 'straight' || !named.part.plain || named.form.length === 3) return undefined;
  const [start = 0, end = named.part.length] = named.form;
  const scale = axisLength(piece, 2);
  return {
    length: (end - start) * scale,
    slice: (from, to) => ({
      ...piece,
      part: kitPartName(named.kit, named.part.name, named.material, [start + from / scale, start + to / scale]),
      matrix: mat4.translate([] as Matrix, piece.matrix, [0, 0, from / scale]) as Matrix,
      distance: piece.distance + from,
    }),
  };
}

/** The metres of the run that a piece draws, if it can be cut. */
export function stretchOf(piece: Piece, line: RunLine, kits: Kits): Interval | undefined {
  const cuttable = cuttableOf(piece, kits);
  const start = cuttable && line.startOf(piece);
  return cuttable && [start!, start! + cuttable.length];
}

/** What is left of a piece outside the holes. One that cannot be cut is left whole. */
export function cutOut(piece: Piece, holes: readonly Interval[], line: RunLine, kits: Kits): Piece[] {
  const whole = stretchOf(piece, line, kits);
  if (!whole || !holes.some((hole) => overlap(hole, whole))) return [piece];
  const cuttable = cuttableOf(piece, kits)!;
  return without([whole], holes).map(([from, to]) => cuttable.slice(from - whole[0], to - whole[0]));
}
