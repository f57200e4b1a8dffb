import '@babylonjs/core/Layers/effectLayerSceneComponent.js';
import { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Piece } from '../dress/piece.js';
import { glows } from '../look/shading-inputs.js';
import type { Bounds } from '../math/bounds.js';
import type { Culler } from './culler.js';
import type { InstancePools } from './instance-pools.js';

const BLUR_TEXELS = 32;
const INTENSITY = 0.9;

/** The scene's other meshes hide the halo, and never glow themselves. */
function createGlowLayer(root: TransformNode): GlowLayer {
  const layer = new GlowLayer('pipe-glow', root.getScene(), { blurKernelSize: BLUR_TEXELS });
  layer.intensity = INTENSITY;
  layer.customEmissiveTextureSelector = (mesh, _subMesh, material) =>
    (mesh.parent === root ? (material as PBRMaterial).emissiveTexture : null) as Texture;
  layer.customEmissiveColorSelector = (mesh, _subMesh, material, result) => {
    const level = Number(mesh.parent === root && Boolean((material as PBRMaterial).emissiveTexture));
    result.set(level, level, level, 1);
  };
  return layer;
}

/** The halo round glowing pieces. It costs a second pass over the scene, which is skipped while none is in view. */
export class PipeGlow {
  private readonly glowing = new Map<string, Bounds>();
  private readonly flowing = new Set<string>();
  private layer?: GlowLayer;

  constructor(
    private readonly root: TransformNode,
    private readonly pools: InstancePools,
    private readonly culler: Culler,
  ) {}

  get isLit(): boolean {
    return this.glowing.size > 0;
  }

  get isFlowing(): boolean {
    return this.flowing.size > 0;
  }

  /** Notes which pieces of a pipe are shown. */
  note(name: string, pieces: readonly Piece[], bounds: Bounds): void {
    const lit = pieces.filter(glows);
    if (lit.length > 0) this.glowing.set(name, bounds);
    else this.glowing.delete(name);
    this.flowing[lit.some(({ finish }) => finish.flowSpeed !== 0) ? 'add' : 'delete'](name);
  }

  update(hasHalo: boolean): void {
    if (!this.isLit || !hasHalo) return this.dispose();
    if (!this.layer) {
      this.layer = createGlowLayer(this.root);
      this.notePools();
    }
    this.layer.isEnabled = [...this.glowing.values()].some((bounds) => this.culler.sees(bounds));
  }

  /** Call it when the pools have other instances. */
  notePools(): void {
    const { layer } = this;
    if (!layer) return;
    for (const pool of this.pools.all()) {
      if (this.pools.isInHalo(pool)) layer.removeExcludedMesh(pool.mesh);
      else layer.addExcludedMesh(pool.mesh);
    }
  }

  dispose(): void {
    this.layer?.dispose();
    this.layer = undefined;
  }
}
