import { mat4 } from 'gl-matrix';
import { INSTANCE_ATTRIBUTES, INSTANCE_FIELDS, type InstanceField } from '../../shaders/instance-fields.js';
import type { Finish, Piece, RigidPiece, SweptPiece } from '../dress/piece.js';
import { periodOf, repeatsRound, RIGID_PATTERN_SIZE, seedOf, uvScaleOf } from '../look/pattern-map.js';
import { PATTERN_ASPECT } from '../look/patterns.js';
import { GLOW_PERIOD } from '../look/shade.js';
import { SHADING_FIELDS, shadingInputsOf, glows } from '../look/shading-inputs.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { PrintedDecal } from './decal-pages.js';

export const MATRIX_FLOATS = 16;
/** A thin instance as floats: its matrix, then its fields. */
export const RECORD_FLOATS = MATRIX_FLOATS + 4 * INSTANCE_ATTRIBUTES.length;

export const FIELD_AT = Object.fromEntries(INSTANCE_FIELDS.map((field, i) => [field, MATRIX_FLOATS + i])) as Record<
  InstanceField,
  number
>;

type Fields = Partial<Record<InstanceField, number>>;

/** How far from a joint wear gathers, in widths of the pipe. */
const JOINT_REACH = 1.6;

function sweptFields(piece: SweptPiece, phase: number): Fields {
  const { width, height, length, bend } = piece;
  const period = periodOf(piece);
  return {
    scaleX: width,
    scaleY: height,
    scaleZ: length,
    bendAngle: bend?.angle ?? 0,
    bendToward: bend?.toward ?? 0,
    uScale: length / period,
    uOffset: piece.distance / period + (glows(piece) ? 0 : phase),
    vScale: repeatsRound(piece),
    jointReach: (JOINT_REACH * Math.min(width, height)) / length,
  };
}

function rigidFields(piece: RigidPiece, assets: AssetLibrary): Fields {
  const [scaleX, scaleY, scaleZ] = mat4.getScaling([1, 1, 1], piece.matrix);
  if (glows(piece)) return { scaleX, scaleY, scaleZ, uOffset: piece.distance / GLOW_PERIOD };
  const { metres, long } = uvScaleOf(piece, assets.part(piece.part).uvLayout);
  return {
    scaleX,
    scaleY,
    scaleZ,
    uScale: metres[long] / (RIGID_PATTERN_SIZE * PATTERN_ASPECT),
    uOffset: seedOf(piece),
    vScale: metres[1 - long] / RIGID_PATTERN_SIZE,
    vOffset: seedOf(piece, 1),
    crosswise: long,
  };
}

function writeFields(record: Float32Array, fields: Fields): void {
  for (const field in fields) record[FIELD_AT[field as InstanceField]] = fields[field as InstanceField]!;
}

/** The shading fields of each finish on a run, a fitting and a decal. Many pieces share each finish. */
export type ShadingCache = WeakMap<Finish, Float32Array[]>;

function shadingFloats(piece: Piece, assets: AssetLibrary, cache: ShadingCache): Float32Array {
  const byRole = cache.get(piece.finish) ?? cache.set(piece.finish, []).get(piece.finish)!;
  const role = 'profile' in piece ? 0 : piece.decal ? 2 : 1;
  if (!byRole[role]) {
    const inputs = shadingInputsOf(piece, assets);
    byRole[role] = Float32Array.from(SHADING_FIELDS, (field) => inputs[field]);
  }
  return byRole[role];
}

/** Fills a record that starts as zeros. `phase` is the pipe's place in the pattern. */
export function writePiece(
  record: Float32Array,
  piece: Piece,
  phase: number,
  assets: AssetLibrary,
  cache: ShadingCache,
): void {
  if ('part' in piece) record.set(piece.matrix);
  else mat4.scale(record, piece.matrix, [piece.width, piece.height, piece.length]);
  writeFields(record, 'part' in piece ? rigidFields(piece, assets) : sweptFields(piece, phase));
  record.set(shadingFloats(piece, assets, cache), FIELD_AT[SHADING_FIELDS[0]]);
  record[FIELD_AT.pulsesPerSecond] = piece.finish.flowSpeed / GLOW_PERIOD;
}

export function writeDecal(record: Float32Array, { left, top, width, height }: PrintedDecal, mirrored: boolean): void {
  const across = mirrored ? { decalLeft: left + width, decalWidth: -width } : { decalLeft: left, decalWidth: width };
  writeFields(record, { ...across, decalTop: top, decalHeight: height });
}
