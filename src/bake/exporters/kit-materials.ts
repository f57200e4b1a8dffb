import type { GLTF } from '@gltf-transform/core';
import type { KitMaterial } from '../../kit/kit-mesh.js';
import { PLAIN_PBR, type LevelImage } from '../../level/level.js';
import type { SceneMaterial } from '../scene.js';

/** What both formats can hold. Other pictures need an extension to glTF, or are not read by engines. */
const ENDINGS: Record<string, string | undefined> = { 'image/png': 'png', 'image/jpeg': 'jpg' };

export const endingOf = ({ mimeType }: LevelImage): string | undefined => ENDINGS[mimeType];

const imagesOf = ({ image, pbr }: KitMaterial): LevelImage[] =>
  [image, pbr?.normal, pbr?.metallicRoughness, pbr?.occlusion, pbr?.emissive].filter((one) => one !== undefined);

export const kitImagesOf = (materials: SceneMaterial[]): LevelImage[] => [
  ...new Set(materials.flatMap((material) => ('kit' in material ? imagesOf(material.kit) : []))),
];

/** `textureOf` stores a picture once, as it came. */
export function gltfKitMaterial(
  name: string,
  { color, image, alphaMode, pbr = PLAIN_PBR }: KitMaterial,
  textureOf: (image: LevelImage) => GLTF.ITextureInfo,
): GLTF.IMaterial {
  const map = (one?: LevelImage): GLTF.ITextureInfo | undefined => (one && endingOf(one) ? textureOf(one) : undefined);
  const normal = map(pbr.normal);
  return {
    name,
    pbrMetallicRoughness: {
      baseColorFactor: color,
      baseColorTexture: map(image),
      metallicFactor: pbr.metallic,
      roughnessFactor: pbr.roughness,
      metallicRoughnessTexture: map(pbr.metallicRoughness),
    },
    normalTexture: normal && { ...normal, scale: pbr.normalScale },
    occlusionTexture: map(pbr.occlusion),
    emissiveTexture: map(pbr.emissive),
    emissiveFactor: pbr.emissiveColor,
    alphaMode: alphaMode.toUpperCase() as GLTF.MaterialAlphaMode,
    alphaCutoff: alphaMode === 'mask' ? pbr.alphaCutoff : undefined,
    doubleSided: pbr.doubleSided,
  };
}

/** An MTL has no place for a map that packs roughness and metalness, so such a material is left a dull non-metal. */
export function mtlKitLines(
  { color, image, alphaMode, pbr = PLAIN_PBR }: KitMaterial,
  fileOf: (image: LevelImage) => string,
): string[] {
  const { metallic, roughness } = pbr.metallicRoughness ? PLAIN_PBR : pbr;
  const maps = Object.entries({
    map_Kd: image,
    map_d: alphaMode === 'opaque' ? undefined : image,
    map_Bump: pbr.normal,
    map_Ke: pbr.emissive,
  });
  const numbers = (values: number[]): string => values.map((value) => value.toFixed(4)).join(' ');
  return [
    `Kd ${numbers(color.slice(0, 3))}`,
    `Ke ${numbers(pbr.emissiveColor)}`,
    `Pr ${numbers([roughness])}`,
    `Pm ${numbers([metallic])}`,
    ...maps.flatMap(([keyword, one]) => (one && endingOf(one) ? `${keyword} ${fileOf(one)}` : [])),
  ];
}
