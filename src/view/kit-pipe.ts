import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Piece, RigidPiece } from '../dress/piece.js';
import type { KitMaterial } from '../kit/kit-mesh.js';
import { hasKitMaterial } from '../look/kit-materials.js';
import { distanceTo, emptyBounds, include } from '../math/bounds.js';
import { length, type Vec3 } from '../math/vec3.js';
import { mergePieces } from '../mesh/merge.js';
import { isKitName } from '../parts/kit-parts.js';
import type { Tier } from '../project/bake-settings.js';
import type { Slot } from './instance-pool.js';
import { RECORD_FLOATS } from './instance-record.js';
import type { KitPools } from './kit-pools.js';
import { boundsOfPiece } from './piece-bounds.js';
import { createPipeMesh } from './pipe-mesh.js';
import type { PipeState, ShownPipe, Viewpoint } from './shown-pipe.js';

/** The distances at which the medium and low tiers start, in diameters. */
const [MEDIUM_FROM, LOW_FROM] = [60, 240];

/** A pipe with a kit. The kit's parts are thin instances, and whatever has its tiling textures is one merged mesh. */
export class KitPipe implements ShownPipe {
  private readonly parts: RigidPiece[];
  private readonly merged: { mesh: Mesh; material: KitMaterial }[];
  private readonly builtIn: ShownPipe;
  private readonly bounds = emptyBounds();
  private slots: Slot[] = [];
  private shownAs = '';

  /** `showBuiltIn` draws the pieces that have the built-in surfaces. */
  constructor(
    readonly pieces: readonly Piece[],
    private readonly pools: KitPools,
    showBuiltIn: (pieces: Piece[]) => ShownPipe,
  ) {
    const { assets, root } = pools;
    this.builtIn = showBuiltIn(pieces.filter((piece) => !hasKitMaterial(piece)));
    // When a kit has just changed, the pieces may still be those of the old one.
    this.parts = pieces.filter(
      (piece): piece is RigidPiece => 'part' in piece && isKitName(piece.part) && assets.hasPart(piece.part),
    );
    for (const piece of this.parts) include(this.bounds, boundsOfPiece(piece, assets));
    const tiled = pieces.filter(({ finish: { surface } }) => isKitName(surface) && assets.hasSurface(surface));
    const { primitives, materials } = mergePieces([tiled], assets);
    this.merged = primitives.map((primitive) => ({
      mesh: createPipeMesh('pipes: tiled', primitive, root),
      material: materials[primitive.material] as KitMaterial,
    }));
  }

  show(state: PipeState, viewpoint: Viewpoint): void {
    const { hidden, selected, tier = this.tierFrom(viewpoint) } = state;
    this.builtIn.show(state, viewpoint);
    const wanted = [hidden, selected, tier].join();
    if (wanted === this.shownAs) return;
    this.shownAs = wanted;
    for (const { mesh, material } of this.merged) {
      mesh.setEnabled(!hidden);
      mesh.material = this.pools.materialFor(material, selected);
    }
    for (const slot of this.slots) slot.pool.remove(slot);
    this.slots = (hidden ? [] : this.parts).flatMap((piece) => {
      const record = new Float32Array(RECORD_FLOATS);
      record.set(piece.matrix);
      return this.pools.poolFor(piece, tier, selected)?.add(record, this.bounds, false) ?? [];
    });
  }

  dispose(): void {
    this.builtIn.dispose();
    for (const slot of this.slots.splice(0)) slot.pool.remove(slot);
    for (const { mesh } of this.merged) mesh.dispose();
  }

  private tierFrom({ position, fixedDistance }: Viewpoint): Tier {
    if (this.parts.length === 0) return 'high';
    const away =
      (fixedDistance ?? distanceTo(this.bounds, position)) / length(this.parts[0].matrix.slice(0, 3) as Vec3);
    return away > LOW_FROM ? 'low' : away > MEDIUM_FROM ? 'medium' : 'high';
  }
}
