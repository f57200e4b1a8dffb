import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { DECAL_ROUGHNESS, GLOW_PERIOD, type SheetMaterial } from '../look/trim-sheet.js';
import { finish } from '../math/steps.js';
import { CountedMap } from './counted-map.js';
import type { OwnEnvironment } from './own-environment.js';
import { pictureTexture } from './picture-texture.js';

export interface SharedMaterial {
  key: string;
  material: PBRMaterial;
  flowSpeed: number;
  users: number;
}

/** The materials of pipes that are baked in place. Pipes that would paint the same sheet share one. */
export class SheetMaterials {
  private readonly shared = new CountedMap<SharedMaterial>();

  constructor(
    readonly root: TransformNode,
    private readonly environment: OwnEnvironment,
    private readonly seconds: () => number,
  ) {}

  /** Pair each call with `release`. */
  acquire(sheet: SheetMaterial, pipeFlowSpeed: number, mirrored: boolean): SharedMaterial {
    const flowSpeed = sheet.kind === 'glow' ? pipeFlowSpeed : 0;
    const key = `${flowSpeed} ${mirrored} ${sheet.key}`;
    return this.shared.acquire(key, () => ({ key, material: this.paint(sheet, mirrored), flowSpeed, users: 0 }));
  }

  release(shared: SharedMaterial): void {
    if (!this.shared.release(shared)) return;
    const { material } = shared;
    for (const texture of [
      material.albedoTexture,
      material.metallicTexture,
      material.bumpTexture,
      material.emissiveTexture,
    ]) {
      texture?.dispose();
    }
    material.dispose();
  }

  scrollGlow(): void {
    for (const { material, flowSpeed } of this.shared.values()) {
      if (flowSpeed === 0) continue;
      (material.emissiveTexture as Texture).uOffset = ((-flowSpeed * this.seconds()) / GLOW_PERIOD) % 1;
    }
  }

  private paint(sheet: SheetMaterial, mirrored: boolean): PBRMaterial {
    const scene = this.root.getScene();
    const { baseColor, orm, normal, emissive } = sheet.paint({ mirrored });
    const material = new PBRMaterial(sheet.name, scene);
    material.albedoTexture = pictureTexture(baseColor, scene);
    [material.metallic, material.roughness] = orm ? [1, 1] : [0, DECAL_ROUGHNESS];
    if (orm) {
      material.metallicTexture = pictureTexture(orm, scene);
      material.useRoughnessFromMetallicTextureAlpha = false;
      material.useRoughnessFromMetallicTextureGreen = material.useMetallnessFromMetallicTextureBlue = true;
      material.useAmbientOcclusionFromMetallicTextureRed = true;
    }
    if (normal) {
      material.bumpTexture = pictureTexture(normal, scene);
      // As Babylon's glTF loader sets them.
      [material.invertNormalMapX, material.invertNormalMapY] = [
        !scene.useRightHandedSystem,
        scene.useRightHandedSystem,
      ];
    }
    material.enableSpecularAntiAliasing = true;
    material.reflectionTexture = finish(this.environment.texture()) ?? null;
    if (emissive) {
      material.emissiveTexture = pictureTexture(emissive, scene);
      material.emissiveColor = Color3.White();
    }
    return material;
  }
}
