import { mat4 } from 'gl-matrix';
import type { Piece, SweptPiece } from '../../dress/piece.js';
import { LevelPicker } from '../../level/level-picker.js';
import type { LevelMesh } from '../../level/level.js';
import { sliceOf } from '../../look/cut-sweep.js';
import { emptyBounds, include, type Bounds } from '../../math/bounds.js';
import type { Matrix } from '../../math/matrix.js';
import { clipToBounds, type Ray } from '../../math/ray.js';
import { lerp, subtract, type Vec3 } from '../../math/vec3.js';
import type { AssetLibrary } from '../../parts/asset-library.js';
import { isRoundProfile } from '../../parts/profiles.js';
import { boundsOfPiece } from '../../view/piece-bounds.js';
import { isWheel } from './items.js';

export interface PieceHit {
  piece: Piece;
  point: Vec3;
  normal: Vec3;
  distance: number;
}

const SIDES = 16;
/** Radians of a bend that one straight stands for. */
const CHORD_ANGLE = Math.PI / 16;

type Shape = Pick<LevelMesh, 'geometry' | 'matrix'>;

/** A part of unit size, fitted to a box in the space of a matrix. */
function fitted(part: string, matrix: Matrix, { min, max }: Bounds, assets: AssetLibrary): Shape {
  const placed = mat4.translate([] as Matrix, matrix, lerp(min, max, 0.5));
  return { geometry: assets.part(part).mesh(SIDES), matrix: mat4.scale(placed, placed, subtract(max, min)) as Matrix };
}

function shapesOfSweep(piece: SweptPiece, assets: AssetLibrary): Shape[] {
  const { width, height, length, bend, profile } = piece;
  const count = Math.ceil((bend?.angle ?? 0) / CHORD_ANGLE) || 1;
  // On the outside of a bend, the chords must overlap to leave no gap.
  const half = length / count / 2 + (Math.max(width, height) * (bend?.angle ?? 0)) / count / 4;
  const box: Bounds = { min: [-width / 2, -height / 2, -half], max: [width / 2, height / 2, half] };
  return Array.from({ length: count }, (_, i) => {
    const { matrix } = sliceOf(piece, (length * (i + 0.5)) / count, length);
    return fitted(isRoundProfile(profile) ? 'cylinder' : 'box', matrix, box, assets);
  });
}

function shapesOf(piece: Piece, assets: AssetLibrary): Shape[] {
  if ('profile' in piece) return shapesOfSweep(piece, assets);
  const part = assets.part(piece.part);
  // A player who aims between the spokes of a wheel means the wheel.
  if (isWheel(piece, assets.kits)) return [fitted('cylinder', piece.matrix, part.extent, assets)];
  return [{ geometry: part.mesh(SIDES), matrix: piece.matrix }];
}

/** Finds the piece of one pipe that a ray meets first. Only the pieces whose bounds it passes are looked at closely. */
export class PiecePicker {
  private readonly bounds = emptyBounds();
  private readonly boxes: Bounds[];

  constructor(
    private readonly pieces: readonly Piece[],
    private readonly assets: AssetLibrary,
  ) {
    this.boxes = pieces.map((piece) => boundsOfPiece(piece, assets));
    for (const box of this.boxes) include(this.bounds, box);
  }

  /** The ray's direction is a unit vector. */
  pick(ray: Ray, reach: number): PieceHit | undefined {
    const meets = (bounds: Bounds): boolean => {
      const [enter, leave] = clipToBounds(ray, bounds, [0, reach]);
      return enter <= leave;
    };
    if (!meets(this.bounds)) return undefined;
    const owners = new Map<LevelMesh, Piece>();
    for (const piece of this.pieces.filter((_, i) => meets(this.boxes[i])))
      for (const shape of shapesOf(piece, this.assets)) owners.set({ level: 0, name: '', type: '', ...shape }, piece);
    const hit = owners.size > 0 ? new LevelPicker([...owners.keys()]).pick(ray, undefined, reach) : undefined;
    return hit && { piece: owners.get(hit.mesh)!, point: hit.point, normal: hit.normal, distance: hit.distance };
  }
}
