import { itemIdsOf } from '../dress/item-ids.js';
import type { Item, Piece, SweptPiece } from '../dress/piece.js';
import { frame, rotationOf, translationOf, withoutScale, type Matrix } from '../math/matrix.js';
import { clamp } from '../math/scalar.js';
import { rounded, roundedAll } from '../math/scalar.js';
import { cross, distance, dot, normalize, reject, type Vec3 } from '../math/vec3.js';
import { newRing, ringAt } from '../mesh/ring.js';
import { sectionOf } from '../project/section.js';
import type { DressedPipe } from './dressed-pipe.js';

/** One item of the bill of materials, and where it is. Lengths are in metres, in the world's space. */
export interface ItemPlacement {
  /** Such as `gate valve`. */
  part: string;
  pipe: string;
  /** Unique in its pipe, such as `valve-2`. */
  id: string;
  /** Its middle on the centreline. */
  position: Vec3;
  /** A quaternion (x, y, z, w) that turns +Z along the pipe and +Y toward the item's top. */
  rotation: number[];
  /** The same position and rotation as a column-major matrix, as in glTF. */
  matrix: number[];
  /** The outside width and height of the pipe, by which to scale a prefab. */
  section: [number, number];
  /** For things sold by length. */
  length?: number;
}

/** A pipe that an earlier version baked in place does not say which pieces make each item. */
const nearestPiece = (pieces: readonly Piece[], { point }: Item): Piece =>
  pieces.reduce((best, piece) =>
    distance(translationOf(piece.matrix), point) < distance(translationOf(best.matrix), point) ? piece : best,
  );

/** The direction of a run at a distance along it. `run` holds its swept pieces in order. */
function headingAt(run: readonly SweptPiece[], along: number): Vec3 {
  let [low, high] = [0, run.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (run[middle].distance <= along) low = middle;
    else high = middle;
  }
  const ring = [...ringAt(newRing(), run[low], clamp((along - run[low].distance) / run[low].length, 0, 1))];
  return cross(ring.slice(0, 3) as Vec3, ring.slice(3, 6) as Vec3);
}

/** An item's top is that of its first piece, or that piece's own axis where it stands out of the pipe. */
function frameOf({ point, top }: Item, piece: Piece, run: readonly SweptPiece[]): Matrix {
  const own = withoutScale(piece.matrix);
  const [up, axis] = [own.slice(4, 7), own.slice(8, 11)] as Vec3[];
  const forward = 'profile' in piece || run.length === 0 ? axis : headingAt(run, piece.distance);
  const upward = top ?? (Math.abs(dot(up, forward)) < Math.SQRT1_2 ? up : axis);
  return frame(point, forward, normalize(reject(upward, forward)));
}

export function placementsOf({ pipe, dressing: { pieces, items } }: DressedPipe): ItemPlacement[] {
  const firstPieces = new Map(pieces.toReversed().map((piece) => [piece.item, piece]));
  const run = pieces.filter((piece) => 'profile' in piece).sort((a, b) => a.distance - b.distance);
  const { width, height } = sectionOf(pipe);
  const ids = itemIdsOf(items);
  return items.map((item, index) => {
    const matrix = frameOf(item, firstPieces.get(index) ?? nearestPiece(pieces, item), run);
    return {
      part: item.name,
      pipe: pipe.name,
      id: ids[index],
      position: roundedAll(item.point),
      rotation: roundedAll(rotationOf(matrix)),
      matrix: roundedAll(matrix),
      section: roundedAll([width, height]),
      length: item.length && rounded(item.length),
    };
  });
}

/** A JSON file with one item on each line, so that it compares well in version control. */
export function placementsFile(pipes: readonly DressedPipe[], origin?: Vec3): Uint8Array<ArrayBuffer> {
  const head = JSON.stringify({ generator: 'Pipewright', version: 1, origin }).slice(0, -1);
  const items = pipes.flatMap(placementsOf).map((item) => JSON.stringify(item));
  return new TextEncoder().encode(`${head},"items":[\n${items.join(',\n')}\n]}\n`);
}
