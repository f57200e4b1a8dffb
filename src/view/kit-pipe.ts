import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Piece, RigidPiece } from '../dress/piece.js';
import type { KitMaterial } from '../kit/kit-mesh.js';
import { hasKitMaterial } from '../look/kit-materials.js';
import { include, type Bounds } from '../math/bounds.js';
import { memoize } from '../math/memoize.js';
import { length, type Vec3 } from '../math/vec3.js';
import { mergePieces } from '../mesh/merge.js';
import { isKitName } from '../parts/kit-parts.js';
import type { Tier } from '../project/bake-settings.js';
import type { Culler } from './culler.js';
import type { KitPools } from './kit-pools.js';
import { boundsOfPieces } from './piece-bounds.js';
import { PipeInstances, type Instance } from './pipe-instances.js';
import { createPipeMesh } from './pipe-mesh.js';
import type { PipeState, ShownPipe } from './shown-pipe.js';
import { distanceFrom, type Viewpoint } from './viewpoints.js';

/** The distances at which the medium and low tiers start, in diameters. */
const [MEDIUM_FROM, LOW_FROM] = [60, 240];

/** The pieces of a kit pipe that have the built-in surfaces. */
export const builtInPiecesOf = memoize((pieces: readonly Piece[]) => pieces.filter((piece) => !hasKitMaterial(piece)));

/** A pipe with a kit. The kit's parts are thin instances, and whatever has its tiling textures is one merged mesh. */
export class KitPipe implements ShownPipe {
  readonly bounds: Bounds;

  private readonly parts: PipeInstances<Instance & { piece: RigidPiece }>;
  private readonly merged: { mesh: Mesh; material: KitMaterial }[];
  private readonly tiled: Piece[];
  private readonly builtIn: ShownPipe;

  private shownAs = '';

  /** `showBuiltIn` draws the pieces that have the built-in surfaces. */
  constructor(
    pieces: readonly Piece[],
    private readonly pools: KitPools,
    culler: Culler,
    showBuiltIn: (pieces: Piece[]) => ShownPipe,
  ) {
    const { assets, root } = pools;
    this.builtIn = showBuiltIn(builtInPiecesOf(pieces));
    this.parts = new PipeInstances(culler, assets);
    for (const piece of pools.partsAmong(pieces)) this.parts.add({ piece, record: Float32Array.from(piece.matrix) });
    const tiled = pieces.filter(({ finish: { surface } }) => isKitName(surface) && assets.hasSurface(surface));
    this.bounds = include(include(boundsOfPieces(tiled, assets), this.parts.bounds), this.builtIn.bounds);
    this.tiled = tiled;
    const { primitives, materials } = mergePieces([tiled], assets);
    this.merged = primitives.map((primitive) => ({
      mesh: createPipeMesh('pipes: tiled', primitive, root),
      material: materials[primitive.material] as KitMaterial,
    }));
  }

  show(state: PipeState, viewpoints: readonly Viewpoint[]): void {
    const { hidden, selected, tier = this.tierFrom(viewpoints) } = state;
    this.builtIn.show(state, viewpoints);
    const wanted = [hidden, selected, tier].join();
    if (wanted === this.shownAs) return;
    this.shownAs = wanted;
    for (const { mesh, material } of this.merged) {
      mesh.setEnabled(!hidden);
      mesh.material = this.pools.materialFor(material, selected);
    }
    if (hidden) this.parts.clear();
    else this.parts.place(({ piece }) => this.pools.poolFor(piece, tier, selected));
  }

  move(moved: ReadonlyMap<Piece, Piece>): boolean {
    if (this.tiled.some((piece) => moved.has(piece)) || !this.builtIn.move(moved)) return false;
    this.parts.move(moved);
    include(include(this.bounds, this.parts.bounds), this.builtIn.bounds);
    return true;
  }

  dispose(): void {
    this.builtIn.dispose();
    this.parts.clear();
    for (const { mesh } of this.merged) mesh.dispose();
  }

  private tierFrom(viewpoints: readonly Viewpoint[]): Tier {
    const { all, bounds } = this.parts;
    if (all.length === 0) return 'high';
    const away = distanceFrom(viewpoints, bounds) / length(all[0].piece.matrix.slice(0, 3) as Vec3);
    return away > LOW_FROM ? 'low' : away > MEDIUM_FROM ? 'medium' : 'high';
  }
}
