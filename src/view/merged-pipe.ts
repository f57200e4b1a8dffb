import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Rendering/outlineRenderer.js';
import { SELECTION_COLOR } from '../../shaders/pipe-material.js';
import type { SheetMaterial } from '../look/trim-sheet.js';
import { mergePieces } from '../mesh/merge.js';
import type { Piece } from '../dress/piece.js';
import { glows } from '../look/shading-inputs.js';
import type { Bounds } from '../math/bounds.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { Tier } from '../project/bake-settings.js';
import { boundsOfPieces } from './piece-bounds.js';
import { createPipeMesh } from './pipe-mesh.js';
import type { SharedMaterial, SheetMaterials } from './sheet-materials.js';
import { forMirror, type PipeState, type ShownPipe } from './shown-pipe.js';

const SELECTION_OPACITY = 0.3;

const mirrorDecal = (piece: Piece): Piece =>
  'part' in piece && piece.decal ? { ...piece, decal: forMirror(piece.decal) } : piece;

/** A pipe that is baked in place: the triangles and textures that an export would have. */
export class MergedPipe implements ShownPipe {
  readonly bounds: Bounds;
  private materials: SharedMaterial[] = [];
  private meshes: Mesh[] = [];

  constructor(
    private readonly name: string,
    private readonly pieces: readonly Piece[],
    private readonly sheets: SheetMaterials,
    private readonly assets: AssetLibrary,
    private readonly mirrored: boolean,
    private tier: Tier | undefined,
  ) {
    this.bounds = boundsOfPieces(pieces, assets);
    this.merge(tier);
  }

  show({ hidden, selected, tier }: PipeState): void {
    if (tier !== this.tier) this.merge(tier);
    for (const mesh of this.meshes) {
      mesh.setEnabled(!hidden);
      mesh.renderOverlay = selected;
    }
  }

  move(): boolean {
    return false;
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.dispose();
    for (const material of this.materials) this.sheets.release(material);
  }

  private merge(tier: Tier | undefined): void {
    const { pieces, sheets, mirrored } = this;
    const { primitives, materials } = mergePieces([mirrored ? pieces.map(mirrorDecal) : pieces], this.assets, { tier });
    const flowSpeed = pieces.find(glows)?.finish.flowSpeed ?? 0;
    const shared = materials.map((sheet) => sheets.acquire(sheet as SheetMaterial, flowSpeed, mirrored));
    this.dispose();
    [this.tier, this.materials] = [tier, shared];
    this.meshes = primitives.map((primitive) => {
      const mesh = createPipeMesh(this.name, primitive, sheets.root);
      mesh.material = shared[primitive.material].material;
      mesh.overlayColor = Color3.FromHexString(SELECTION_COLOR);
      mesh.overlayAlpha = SELECTION_OPACITY;
      return mesh;
    });
  }
}
