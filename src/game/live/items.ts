import { mat4 } from 'gl-matrix';
import { itemIdsOf } from '../../dress/item-ids.js';
import type { Decal, Finish, Piece, RigidPiece } from '../../dress/piece.js';
import { DIAL } from '../../look/decals.js';
import { frame, transformDirection, type Matrix } from '../../math/matrix.js';
import { length, normalize, reject, type Vec3 } from '../../math/vec3.js';
import type { Kits } from '../../kit/kit.js';
import { kitPartOf } from '../../parts/kit-parts.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { lineOf } from './run-line.js';

/** A `run` is a length of the pipe itself. A `valve` can be closed, so a check valve is a `fitting`. */
export type ItemKind = 'run' | 'valve' | 'gauge' | 'fitting';

/** What a game is told of an item, in the pipes' space. */
export interface ItemFacts {
  id: string;
  name: string;
  kind: ItemKind;
  along: number;
  /** At its middle on the centreline, with +Z along the run and +Y up its stem if it has one. */
  matrix: Matrix;
}

/** The turns that take a handwheel from open to closed. */
const WHEEL_TURNS = 3;
/** The needle's measures, in widths of the dial. */
const NEEDLE = { tail: 0.12, tip: 0.39, width: 0.02, thickness: 0.012 };
const BARE_DIAL: Decal = { kind: 'dial', isBare: true };
const NEEDLE_FINISH: Finish = { surface: 'rubber', color: '#141414', wear: 0, flowSpeed: 0 };

export const isWheel = (piece: Piece, kits: Kits): boolean =>
  'part' in piece && (piece.part === 'handwheel' || kitPartOf(piece.part, kits)?.part.role === 'handwheel');
const isLever = (piece: Piece | undefined): boolean => !!piece && 'part' in piece && piece.part === 'lever';
const isDial = (piece: Piece): piece is RigidPiece => 'part' in piece && piece.decal?.kind === 'dial';

/** The direction of the stem that a piece turns on, or that a kit's valve has. */
function stemOf(piece: Piece, kits: Kits): Vec3 | undefined {
  if (!('part' in piece)) return undefined;
  const ofKit = kitPartOf(piece.part, kits)?.part;
  const own = isWheel(piece, kits)
    ? [0, 0, 1]
    : isLever(piece)
      ? [0, 1, 0]
      : ofKit?.role === 'valve' && (ofKit.stem ?? [0, 1, 0]);
  return own ? normalize(transformDirection(piece.matrix, own as Vec3)) : undefined;
}

export function factsOf(built: BuiltPipe, kits: Kits): ItemFacts[] {
  const { items, pieces } = built.dressing;
  const [line, ids] = [lineOf(built), itemIdsOf(items)];
  const piecesByItem = items.map((): Piece[] => []);
  for (const piece of pieces) if (piece.item !== undefined) piecesByItem[piece.item].push(piece);
  return items.map((item, index) => {
    const own = piecesByItem[index];
    const along = line.alongTo(item.point);
    const { forward, up } = line.at(along);
    const stem = own.map((piece) => stemOf(piece, kits)).find(Boolean);
    // The cock of a drain or a vent has a lever too, but it is not in the line.
    const isValve = stem && !['drain', 'vent'].includes(item.name);
    const kind = item.length !== undefined ? 'run' : own.some(isDial) ? 'gauge' : isValve ? 'valve' : 'fitting';
    const across = kind === 'valve' ? reject(stem!, forward) : up;
    const matrix = frame(item.point, forward, length(across) > 0.1 ? normalize(across) : up);
    return { id: ids[index], name: item.name, kind, along, matrix };
  });
}

/** A piece turned about the line through a pivot's origin. */
function turned(piece: Piece, pivot: Piece, axis: Vec3, radians: number): Piece {
  const [x, y, z] = pivot.matrix.slice(12);
  const turn = mat4.fromTranslation([] as Matrix, [x, y, z]);
  mat4.translate(turn, mat4.rotate(turn, turn, radians, axis), [-x, -y, -z]);
  return { ...piece, matrix: mat4.multiply([] as Matrix, turn, piece.matrix) as Matrix };
}

/** The needle that is printed on a dial cannot move, so a bare dial and a needle of its own take its place. */
function withNeedle(dial: RigidPiece, reading: number, clockwise: number): RigidPiece[] {
  const { tail, tip, width, thickness } = NEEDLE;
  const matrix = mat4.rotateZ([] as Matrix, dial.matrix, clockwise * (reading - 0.5) * DIAL.sweep) as Matrix;
  mat4.translate(matrix, matrix, [0, (tip - tail) / 2, thickness]);
  mat4.scale(matrix, matrix, [width, tip + tail, thickness]);
  const needle = { part: 'box', matrix, finish: NEEDLE_FINISH, distance: dial.distance, item: dial.item };
  return [{ ...dial, decal: BARE_DIAL }, needle];
}

/** Turns handles and needles. `valueOf` gives the opening of a valve or the reading of a gauge, if it has been set. */
export function withMovedParts(
  pieces: readonly Piece[],
  valueOf: (item: number) => { kind: ItemKind; value: number } | undefined,
  kits: Kits,
  isMirrored: boolean,
): Piece[] {
  // Seen from the tip of its axis, a positive turn is anticlockwise, unless the scene mirrors the pieces.
  const clockwise = isMirrored ? 1 : -1;
  return pieces.flatMap((piece, i) => {
    const { kind, value = 1 } = (piece.item !== undefined && valueOf(piece.item)) || {};
    if (kind === 'gauge' && isDial(piece)) return withNeedle(piece, value, clockwise);
    if (kind !== 'valve') return piece;
    // A lever's grip is the piece after it.
    const pivot = isLever(pieces[i - 1]) ? pieces[i - 1] : piece;
    const turns = isWheel(pivot, kits) ? WHEEL_TURNS : isLever(pivot) ? 0.25 : 0;
    return turns === 0
      ? piece
      : turned(piece, pivot, stemOf(pivot, kits)!, clockwise * (1 - value) * turns * 2 * Math.PI);
  });
}
