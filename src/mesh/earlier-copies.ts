import type { UvMap } from '../look/tile-fit.js';
import type { Matrix } from '../math/matrix.js';
import type { PartMesh } from '../parts/part-mesh.js';

/** Axes that agree to this many metres give normals that agree in single precision. */
const SAME_AXIS = 1e-11;

interface Copy {
  matrix: Matrix;
  uvs: Float32Array;
  map: UvMap;
  firstVertex: number;
}

function isTurnedAlike(a: Matrix, b: Matrix): boolean {
  for (let i = 0; i < 11; i++) if (Math.abs(a[i] - b[i]) > SAME_AXIS) return false;
  return true;
}

/** Which way a tangent runs among a part's own U and V. No map mixes the two, so their signs say it all. */
const wayOf = ({ uu, uv, vu, vv }: UvMap): number => (uu * vv < uv * vu ? 9 : 0) + 3 * Math.sign(vv) + Math.sign(vu);

/** The factors only mix the axes. */
const hashOf = (m: Matrix): number =>
  (m[0] * 7385.1 + m[1] * 1934.7 + m[2] * 8349.3 + m[4] * 3113.9 + m[5] * 5471.3 + m[6] * 977.7 +
    m[8] * 6133.1 + m[9] * 2719.9 + m[10] * 4327.3 + 0.37) | 0; // prettier-ignore

/** Most parts lie along a few axes in a few sizes, so their normals and tangents have been written before. */
export class EarlierCopies {
  private readonly byPart = new Map<PartMesh, Map<number, Copy>>();

  /** The first vertex of a copy with the same normals and tangents: an earlier one, or else this one. */
  firstVertexLike(part: PartMesh, copy: Copy): number {
    const copies = this.byPart.get(part) ?? this.byPart.set(part, new Map()).get(part)!;
    const hash = hashOf(copy.matrix) ^ wayOf(copy.map);
    const earlier = copies.get(hash);
    if (
      earlier?.uvs === copy.uvs &&
      wayOf(earlier.map) === wayOf(copy.map) &&
      isTurnedAlike(earlier.matrix, copy.matrix)
    )
      return earlier.firstVertex;
    copies.set(hash, copy);
    return copy.firstVertex;
  }
}
