import { PBRMetallicRoughnessBlock } from '@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.js';
import { ReflectionBlock } from '@babylonjs/core/Materials/Node/Blocks/PBR/reflectionBlock.js';
import type { NodeMaterialBuildState } from '@babylonjs/core/Materials/Node/nodeMaterialBuildState.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { NodeMaterial, NodeMaterialDefines } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';

/** The PBR block, set to light a surface as Babylon lights a glTF material, so that a bake matches its live pipe. */
export class LightingBlock extends PBRMetallicRoughnessBlock {
  override enableSpecularAntiAliasing = true;

  override prepareDefines(defines: NodeMaterialDefines, material: NodeMaterial, mesh?: AbstractMesh): void {
    super.prepareDefines(defines, material, mesh);
    // The block has no property for this, and rough metals are darker without it.
    defines.setValue('MIX_IBL_RADIANCE_WITH_IRRADIANCE', true, true);
  }

  override bind(effect: Effect, material: NodeMaterial, mesh?: Mesh): void {
    super.bind(effect, material, mesh);
    if (material.shaderLanguage === ShaderLanguage.WGSL) effect.setMatrix('view', material.getScene().getViewMatrix());
  }

  protected override _buildBlock(state: NodeMaterialBuildState): this {
    // In WGSL, cascaded shadows read a uniform of this name, which the block does not declare.
    if (state.shaderLanguage === ShaderLanguage.WGSL)
      state._emitUniformFromString('view', NodeMaterialBlockConnectionPointTypes.Matrix);
    return super._buildBlock(state);
  }
}

/** The reflection block, set to find the diffuse light for each pixel, which saves a varying. */
export class EnvironmentBlock extends ReflectionBlock {
  override forceIrradianceInFragment = true;

  override getCode(state: NodeMaterialBuildState, normal: string): string {
    const code = super.getCode(state, normal);
    // In WGSL, the block leaves the prefix off this uniform.
    return state.shaderLanguage === ShaderLanguage.WGSL
      ? code.replace(', reflectionMatrix', ', uniforms.reflectionMatrix')
      : code;
  }
}
