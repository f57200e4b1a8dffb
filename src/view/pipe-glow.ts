import '@babylonjs/core/Layers/effectLayerSceneComponent.js';
import { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';

const BLUR_TEXELS = 32;
const INTENSITY = 0.9;

/** The halo round glowing pieces. The scene's other meshes hide it, and never glow themselves. */
export function createPipeGlow(root: TransformNode): GlowLayer {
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
