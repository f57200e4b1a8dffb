import { mat4, quat } from 'gl-matrix';
import type { Solid } from '../collision/solid.js';
import type { Dressing, Piece } from '../dress/piece.js';
import {
  IDENTITY,
  invert,
  multiply,
  rotationOf,
  transformDirection,
  transformPoint,
  translationOf,
  type Matrix,
} from '../math/matrix.js';
import { rounded, roundedAll } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import { AssetLibrary } from '../parts/asset-library.js';
import { isKitName } from '../parts/kit-parts.js';
import { PROFILE_NAMES } from '../parts/profiles.js';
import { MIN_BAKED_SIZE, type BakedPipe } from '../project/baked-pipe.js';
import { InputError } from '../project/input-error.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { requireRoutes, type DressedPipe } from './dressed-pipe.js';

type Kind = BakedPipe['kinds'][number];
type SavedPiece = BakedPipe['pieces'][number];

/** Lengths are saved to a micrometre. Angles need more digits, because a straight may be kilometres long. */
const ANGLE_DIGITS = 9;

const roundedSize = (metres: number): number => Math.max(rounded(metres), MIN_BAKED_SIZE);

function kindOf(piece: Piece): Kind {
  const { finish } = piece;
  if ('part' in piece) {
    const scale = (mat4.getScaling([1, 1, 1], piece.matrix) as Vec3).map(roundedSize) as Vec3;
    const { part, decal, trim } = piece;
    return { part, scale, ...(decal && { decal }), ...(trim && { trim }), finish };
  }
  const { profile, width, height, sides } = piece;
  return { profile, width: roundedSize(width), height: roundedSize(height), ...(sides && { sides }), finish };
}

function savePiece(piece: Piece, kind: number, toPipe: Matrix): SavedPiece {
  const matrix = multiply(toPipe, piece.matrix);
  const [at, turn] = [translationOf(matrix), rotationOf(matrix)];
  const saved = {
    kind,
    at: roundedAll(at),
    turn: roundedAll(turn, ANGLE_DIGITS),
    distance: rounded(piece.distance),
    ...(piece.item !== undefined && { item: piece.item }),
    ...(piece.sway && { sway: piece.sway }),
  };
  if ('part' in piece) return saved;
  const length = roundedSize(piece.length);
  if (!piece.bend) return { ...saved, length };
  return { ...saved, length, bend: roundedAll<[number, number]>([piece.bend.angle, piece.bend.toward], ANGLE_DIGITS) };
}

function moveSolid(solid: Solid, matrix: Matrix): Solid {
  const [from, to] = [solid.from, solid.to].map((point) => roundedAll(transformPoint(matrix, point)));
  if (solid.kind !== 'box') return { kind: solid.kind, from, to, radius: roundedSize(solid.radius) };
  const up = roundedAll(transformDirection(matrix, solid.up), ANGLE_DIGITS);
  return { kind: 'box', from, to, up, width: roundedSize(solid.width), height: roundedSize(solid.height) };
}

/** What to save as a pipe's `baked`, so that it stops routing and keeps its pieces. Unbake deletes that key. */
export function bakeInPlace(built: DressedPipe): BakedPipe {
  requireRoutes([built]);
  const { pipe, route, dressing } = built;
  if (dressing.pieces.length === 0) throw new InputError(`"${pipe.name}" is too short to bake.`);
  const toPipe = invert(pipeToWorld(pipe));
  const save = (point: Vec3): Vec3 => roundedAll(transformPoint(toPipe, point));
  const kinds: Kind[] = [];
  const kindIndices = new Map<string, number>();
  const pieces = dressing.pieces.map((piece) => {
    const kind = kindOf(piece);
    const key = JSON.stringify(kind);
    if (!kindIndices.has(key)) kindIndices.set(key, kinds.push(kind) - 1);
    return savePiece(piece, kindIndices.get(key)!, toPipe);
  });
  return {
    points: route.centreline.points.map(save),
    kinds,
    pieces,
    items: dressing.items.map(({ id, name, point, top, length, size }) => ({
      ...(id && { id }),
      name,
      at: save(point),
      ...(top && { top: roundedAll(transformDirection(toPipe, top), ANGLE_DIGITS) }),
      ...(length !== undefined && { length: rounded(length) }),
      ...(size && { size }),
    })),
    solids: dressing.solids.map((solid) => moveSolid(solid, toPipe)),
  };
}

function loadPiece({ at, turn, distance, length, bend, item, sway }: SavedPiece, kind: Kind, toWorld: Matrix): Piece {
  const rotation = quat.normalize([0, 0, 0, 1], turn);
  const { scale = [1, 1, 1], ...shared } = kind as Kind & { scale?: Vec3 };
  const matrix = multiply(toWorld, mat4.fromRotationTranslationScale([...IDENTITY], rotation, at, scale) as Matrix);
  if ('part' in kind) return { ...shared, matrix, distance, item, ...(sway && { sway }) } as Piece;
  return {
    ...shared,
    matrix,
    distance,
    item,
    length,
    ...(sway && { sway }),
    ...(bend && { bend: { angle: bend[0], toward: bend[1] } }),
  } as Piece;
}

function checkKind(pipe: Pipe, kind: Kind, assets: AssetLibrary): void {
  const refuse = (what: string): never => {
    throw new InputError(`"${pipe.name}" is baked with the ${what}, which this version does not have. Unbake it.`);
  };
  if ('part' in kind && !assets.hasPart(kind.part)) refuse(`part "${kind.part}"`);
  if ('profile' in kind && !PROFILE_NAMES.some((name) => name === kind.profile)) refuse(`profile "${kind.profile}"`);
  if (!assets.hasSurface(kind.finish.surface)) refuse(`surface "${kind.finish.surface}"`);
}

/** Whether a pipe was baked in place with something that no loaded kit has. */
export const lacksKitParts = ({ baked }: Pick<Pipe, 'baked'>, assets: AssetLibrary): boolean =>
  (baked?.kinds ?? []).some(
    (kind) =>
      ('part' in kind && isKitName(kind.part) && !assets.hasPart(kind.part)) ||
      (isKitName(kind.finish.surface) && !assets.hasSurface(kind.finish.surface)),
  );

/** The pieces that Bake in place saved, in world space. The pipe must have `baked`. */
export function bakedDressing(pipe: Pipe, assets = new AssetLibrary()): Dressing {
  const { kinds, pieces, items, solids } = pipe.baked!;
  for (const kind of kinds) checkKind(pipe, kind, assets);
  const toWorld = pipeToWorld(pipe);
  return {
    pieces: pieces.map((piece) => loadPiece(piece, kinds[piece.kind], toWorld)),
    items: items.map(({ at, top, ...item }) => ({
      ...item,
      point: transformPoint(toWorld, at),
      ...(top && { top: transformDirection(toWorld, top) }),
    })),
    solids: solids.map((solid) => moveSolid(solid, toWorld)),
  };
}
