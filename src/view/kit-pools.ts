import { Material } from '@babylonjs/core/Materials/material.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { SELECTION_COLOR } from '../../shaders/pipe-material.js';
import type { Piece, RigidPiece } from '../dress/piece.js';
import type { KitMaterial } from '../kit/kit-mesh.js';
import { PLAIN_PBR, type LevelImage } from '../level/level.js';
import { kitMaterialOf } from '../look/kit-materials.js';
import { finish, type Steps } from '../math/steps.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { isKitName } from '../parts/kit-parts.js';
import type { Tier } from '../project/bake-settings.js';
import { InstancePool } from './instance-pool.js';
import type { OwnEnvironment } from './own-environment.js';
import { createPipeMesh } from './pipe-mesh.js';

const SELECTION_GLOW = Color3.FromHexString(SELECTION_COLOR).toLinearSpace().scale(0.25);

const TRANSPARENCY_MODES = {
  opaque: Material.MATERIAL_OPAQUE,
  mask: Material.MATERIAL_ALPHATEST,
  blend: Material.MATERIAL_ALPHABLEND,
};

/** The thin instances of kit parts, and the kits' own materials. Each is made when first needed. */
export class KitPools {
  private readonly pools = new Map<string, InstancePool>();
  private readonly materials = [new Map<KitMaterial, PBRMaterial>(), new Map<KitMaterial, PBRMaterial>()];
  private readonly textures = new Map<LevelImage, Texture>();

  constructor(
    readonly root: TransformNode,
    readonly assets: AssetLibrary,
    private readonly environment: OwnEnvironment,
  ) {}

  all(): Iterable<InstancePool> {
    return this.pools.values();
  }

  /** The pieces that are drawn from these pools. When a kit has just changed, some may still be those of the old one. */
  partsAmong(pieces: readonly Piece[]): RigidPiece[] {
    return pieces.filter(
      (piece): piece is RigidPiece => 'part' in piece && isKitName(piece.part) && this.assets.hasPart(piece.part),
    );
  }

  /** Makes the pools of a pipe's parts one at a time. A frame that changed its tier would make them all at once. */
  *prepare(pieces: readonly Piece[], tiers: readonly Tier[]): Steps<void> {
    yield* this.environment.texture();
    for (const piece of this.partsAmong(pieces)) for (const tier of tiers) yield void this.poolFor(piece, tier, false);
  }

  poolFor(piece: RigidPiece, tier: Tier, selected: boolean): InstancePool | undefined {
    const material = kitMaterialOf(piece, this.assets);
    const key = `${piece.part} ${material.name} ${tier} ${selected}`;
    if (!this.pools.has(key)) {
      const part = this.assets.part(piece.part);
      const triangles = part.mesh(0, part.modelAt(tier)!);
      if (triangles.indices.length === 0) return undefined;
      const mesh = createPipeMesh(`pipes: ${key}`, triangles, this.root);
      mesh.setEnabled(false);
      mesh.material = this.materialFor(material, selected);
      this.pools.set(key, new InstancePool(mesh));
    }
    return this.pools.get(key);
  }

  materialFor(source: KitMaterial, selected: boolean): PBRMaterial {
    const known = this.materials[Number(selected)];
    return known.get(source) ?? known.set(source, this.createMaterial(source, selected)).get(source)!;
  }

  upload(): void {
    for (const pool of this.all()) pool.upload();
  }

  dispose(): void {
    for (const { mesh } of this.all()) mesh.dispose();
    for (const made of [...this.materials, this.textures]) for (const one of made.values()) one.dispose();
  }

  /** Sets a material up as Babylon's glTF loader would. */
  private createMaterial(
    { name, color, image, alphaMode, pbr = PLAIN_PBR }: KitMaterial,
    selected: boolean,
  ): PBRMaterial {
    const scene = this.root.getScene();
    const material = new PBRMaterial(name, scene);
    material.albedoColor = Color3.FromArray(color);
    material.albedoTexture = this.textureOf(image);
    material.transparencyMode = TRANSPARENCY_MODES[alphaMode];
    if (alphaMode !== 'opaque') {
      [material.alpha, material.alphaCutOff] = [color[3], pbr.alphaCutoff ?? 0.5];
      material.useAlphaFromAlbedoTexture = true;
      if (material.albedoTexture) material.albedoTexture.hasAlpha = true;
    }
    [material.metallic, material.roughness] = [pbr.metallic, pbr.roughness];
    material.metallicTexture = this.textureOf(pbr.metallicRoughness);
    material.useRoughnessFromMetallicTextureAlpha = false;
    material.useRoughnessFromMetallicTextureGreen = material.useMetallnessFromMetallicTextureBlue = true;
    material.ambientTexture = this.textureOf(pbr.occlusion);
    material.useAmbientInGrayScale = true;
    material.bumpTexture = this.textureOf(pbr.normal);
    [material.invertNormalMapX, material.invertNormalMapY] = [!scene.useRightHandedSystem, scene.useRightHandedSystem];
    material.emissiveColor = selected ? SELECTION_GLOW : Color3.FromArray(pbr.emissiveColor);
    material.emissiveTexture = selected ? null : this.textureOf(pbr.emissive);
    material.backFaceCulling = !pbr.doubleSided;
    material.twoSidedLighting = pbr.doubleSided;
    material.enableSpecularAntiAliasing = true;
    material.reflectionTexture = finish(this.environment.texture()) ?? null;
    return material;
  }

  private textureOf(image: LevelImage | undefined): Texture | null {
    if (!image) return null;
    if (!this.textures.has(image)) {
      const scene = this.root.getScene();
      const options = { buffer: image.bytes, mimeType: image.mimeType, invertY: false };
      this.textures.set(image, new Texture(`data:kit-image-${scene.getUniqueId()}`, scene, options));
    }
    return this.textures.get(image)!;
  }
}
