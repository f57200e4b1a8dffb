import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Rendering/outlineRenderer.js';
import { SELECTION_COLOR } from '../../shaders/pipe-material.js';
import type { SheetMaterial } from '../look/trim-sheet.js';
import { mergePieces } from '../mesh/merge.js';
import type { Piece } from '../dress/piece.js';
import { glows } from '../look/shading-inputs.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { createPipeMesh } from './pipe-mesh.js';
import type { SharedMaterial, SheetMaterials } from './sheet-materials.js';
import { forMirror, type PipeState, type ShownPipe } from './shown-pipe.js';

const SELECTION_OPACITY = 0.3;

const mirrorDecal = (piece: Piece): Piece =>
  'part' in piece && piece.decal ? { ...piece, decal: forMirror(piece.decal) } : piece;

/** A pipe that is baked in place: the triangles and textures that an export would have. */
export class MergedPipe implements ShownPipe {
  private readonly materials: SharedMaterial[];
  private readonly meshes: Mesh[];

  constructor(
    name: string,
    readonly pieces: readonly Piece[],
    private readonly sheets: SheetMaterials,
    assets: AssetLibrary,
    mirrored: boolean,
  ) {
    const { primitives, materials } = mergePieces([mirrored ? pieces.map(mirrorDecal) : pieces], assets);
    const flowSpeed = pieces.find(glows)?.finish.flowSpeed ?? 0;
    this.materials = materials.map((sheet) => sheets.acquire(sheet as SheetMaterial, flowSpeed, mirrored));
    this.meshes = primitives.map((primitive) => {
      const mesh = createPipeMesh(name, primitive, sheets.root);
      mesh.material = this.materials[primitive.material].material;
      mesh.overlayColor = Color3.FromHexString(SELECTION_COLOR);
      mesh.overlayAlpha = SELECTION_OPACITY;
      return mesh;
    });
  }

  show({ hidden, selected }: PipeState): void {
    for (const mesh of this.meshes) {
      mesh.setEnabled(!hidden);
      mesh.renderOverlay = selected;
    }
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.dispose();
    for (const material of this.materials) this.sheets.release(material);
  }
}
