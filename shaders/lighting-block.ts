import { PBRMetallicRoughnessBlock } from '@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.js';
import type { NodeMaterial, NodeMaterialDefines } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';

/** The PBR block, set to light a surface as Babylon lights a glTF material, so that a bake matches its live pipe. */
export class LightingBlock extends PBRMetallicRoughnessBlock {
  override enableSpecularAntiAliasing = true;

  override prepareDefines(defines: NodeMaterialDefines, material: NodeMaterial, mesh?: AbstractMesh): void {
    super.prepareDefines(defines, material, mesh);
    // The block has no property for this, and rough metals are darker without it.
    defines.setValue('MIX_IBL_RADIANCE_WITH_IRRADIANCE', true, true);
  }
}
