import { mat4 } from 'gl-matrix';
import { INSTANCE_ATTRIBUTES, INSTANCE_FIELDS, type InstanceField } from '../../shaders/instance-fields.js';
import type { Piece } from '../dress/piece.js';
import { chartHeight } from '../look/charts.js';
import { cutSweep } from '../look/cut-sweep.js';
import { DECAL_BORDER } from '../look/decals.js';
import { reliefScaleOf } from '../look/field.js';
import { rectangleOfMask } from '../look/mask-atlas.js';
import { PATTERN } from '../look/patterns.js';
import { phaseOf, stretchesOf } from '../look/stretches.js';
import { axisLength, partFit, repeatingFit, stripOf, type TileFit } from '../look/tile-fit.js';
import { mapInSteps, type Steps } from '../math/steps.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { PrintedDecal } from './decal-pages.js';

export const MATRIX_FLOATS = 16;
/** A thin instance as floats: its matrix, then its fields. */
export const RECORD_FLOATS = MATRIX_FLOATS + 4 * INSTANCE_ATTRIBUTES.length;

export const FIELD_AT = Object.fromEntries(INSTANCE_FIELDS.map((field, i) => [field, MATRIX_FLOATS + i])) as Record<
  InstanceField,
  number
>;

/** A piece, or a stretch of a run, and where it lies on its tile. */
export type FittedPiece = [piece: Piece, fit: TileFit];

/** Cuts and lays a pipe's pieces as a bake does. For each piece, it gives the instances that draw it. */
export function* fitPieces(pieces: readonly Piece[], assets: AssetLibrary): Steps<FittedPiece[][]> {
  const [phase, stretches] = [phaseOf(pieces), stretchesOf(pieces, assets)];
  yield;
  return yield* mapInSteps(pieces, (piece, i): FittedPiece[] => {
    if ('part' in piece) return [[piece, partFit(piece, pieces[i + 1], assets)]];
    const own = stretches.get(piece);
    return own ? cutSweep(piece, own) : [[piece, repeatingFit(piece, stripOf(piece, false, assets), phase)]];
  });
}

/** The girth of a tile that does not wrap: so large that no point comes near its seam. */
const NO_GIRTH = 64 * PATTERN.height;

function writeFields(record: Float32Array, fields: Partial<Record<InstanceField, number>>): void {
  for (const field in fields) record[FIELD_AT[field as InstanceField]] = fields[field as InstanceField]!;
}

function writeFit(record: Float32Array, [piece, { form, uu, uv, u0, vu, vv, v0 }]: FittedPiece): void {
  const isSwept = 'profile' in piece;
  const mask = rectangleOfMask(form.mask);
  const height = form.chart && chartHeight(form.chart);
  writeFields(record, {
    crosswise: Number(uv !== 0),
    onRim: Number(height === chartHeight('band')),
    onFaces: Number(height === chartHeight('disc')),
    xScale: isSwept ? uu * piece.length : uu + uv,
    // Far along a run, a whole offset would leave a float too few digits for its texels.
    xOffset: (isSwept ? uu * piece.distance + u0 : u0) % PATTERN.width,
    yScale: vu + vv,
    yOffset: v0,
    uPerX: mask.width / form.width,
    pictureLeft: mask.left,
    vPerY: mask.height / form.height,
    pictureTop: mask.top,
    girth: form.wraps ? form.height : NO_GIRTH,
    reliefScale: reliefScaleOf(form),
  });
}

/** Fills a record that starts as zeros, but for `bendToward`, which depends on its pool too. */
export function writePiece(record: Float32Array, fitted: FittedPiece): void {
  const [piece] = fitted;
  if ('part' in piece) {
    record.set(piece.matrix);
    writeFields(record, { scaleX: axisLength(piece, 0), scaleY: axisLength(piece, 1), scaleZ: axisLength(piece, 2) });
  } else {
    const { width, height, length, bend } = piece;
    mat4.scale(record, piece.matrix, [width, height, length]);
    writeFields(record, { scaleX: width, scaleY: height, scaleZ: length });
    if (bend) writeFields(record, { bendAngle: bend.angle });
  }
  writeFit(record, fitted);
}

/** Makes a record's picture a decal on its page, in place of a mask. */
export function writeDecal(record: Float32Array, { uu, vv }: TileFit, printed: PrintedDecal, mirrored: boolean): void {
  const { left, top, width, height } = printed;
  const [uPerX, vPerY] = [(mirrored ? -width : width) / uu, height / vv];
  const pictureLeft = (mirrored ? left + width : left) - DECAL_BORDER * uPerX;
  writeFields(record, { uPerX, pictureLeft, vPerY, pictureTop: top - DECAL_BORDER * vPerY });
}
