import type { RigidPiece } from '../dress/piece.js';
import type { PartMesh } from '../parts/part-mesh.js';
import type { Rgb } from './color.js';
import type { Stretch } from './cut-sweep.js';
import type { UvMap } from './tile-fit.js';

/**
 * Gives a piece its material, and maps its own UVs to that material's, with (0, 0) at the top left. A swept piece's
 * own are (metres along the whole run, `around`). Swept pieces with equal placements can share their rings.
 */
export interface Placement extends UvMap {
  /** An index into the materials that come with it. */
  material: number;
  /** Where a swept piece lies if it is cut at its joints and supports, which costs a few rings. */
  stretches?: Stretch<Placement>[];
  /** The UVs that a part takes in place of its mesh's own, before they are mapped. */
  unwrap?: (mesh: PartMesh, piece: RigidPiece) => Float32Array;
  /** The linear colour of its vertices. */
  color?: Rgb;
}
