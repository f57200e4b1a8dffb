// Models that the low tier takes in place of a part's own, where a piece's shape or pose hides the difference.
import { axisLengthOf, type Matrix } from '../math/matrix.js';
import { clampEars, roundSheet, sheet } from './low-shapes.js';
import type { PartModel, StandIn } from './part.js';
import { toPartMesh } from './shapes.js';

/** A sheet is thinner than this many errors and this share of its width. The odd digits keep round sizes off the limit. */
const THIN = { errors: 1.501, share: 0.601 };

const SHEETS = [0, 1, 2].map(
  (axis): PartModel =>
    () =>
      toPartMesh(sheet(axis)),
);
const ROUND_SHEET: PartModel = (sides) => toPartMesh(roundSheet(sides));
const EARS: PartModel = () => toPartMesh(clampEars());

function isThinAlong(axis: number, matrix: Matrix, error: number): boolean {
  const width = Math.min(axisLengthOf(matrix, (axis + 1) % 3), axisLengthOf(matrix, (axis + 2) % 3));
  return axisLengthOf(matrix, axis) < Math.min(THIN.errors * error, THIN.share * width);
}

export const thinBox: StandIn = (matrix, error) => SHEETS.find((_, axis) => isThinAlong(axis, matrix, error));

export const thinDisc: StandIn = (matrix, error) => (isThinAlong(2, matrix, error) ? ROUND_SHEET : undefined);

/** A clamp with its ears upright hangs overhead, where its strap is seldom seen close. */
export const hungClamp: StandIn = (matrix) => (Math.abs(matrix[1]) > 0.9 * axisLengthOf(matrix, 0) ? EARS : undefined);
