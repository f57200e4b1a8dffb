import type { GLTF } from '@gltf-transform/core';
import { encode } from 'fast-png';
import type { KitMaterial } from '../../kit/kit-mesh.js';
import { decodePicture, type Pixels } from '../../kit/pictures.js';
import { PLAIN_PBR, type LevelImage, type PbrMaps } from '../../level/level.js';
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

/** The grey pictures that an MTL takes in place of glTF's packed one. Each has the material's factor in it. */
interface UnpackedMaps {
  roughness?: LevelImage;
  metalness?: LevelImage;
}

function greyPicture(pixels: Pixels, channel: number, factor: number): LevelImage | undefined {
  if (factor === 0) return undefined;
  const { width, height } = pixels;
  const data = new Uint8ClampedArray(width * height);
  for (let at = 0; at < data.length; at++) data[at] = 255 * factor * pixels.read(at, channel);
  return { bytes: encode({ width, height, data, channels: 1 }, { zlib: { level: 1 } }), mimeType: 'image/png' };
}

export type UnpackedByPbr = Map<PbrMaps | undefined, UnpackedMaps>;

/** By `pbr`, which the tints of a material share. One whose packed picture cannot be read has no entry. */
export async function unpackMaps(materials: SceneMaterial[]): Promise<UnpackedByPbr> {
  const unpacked: UnpackedByPbr = new Map();
  for (const pbr of new Set(materials.map((material) => ('kit' in material ? material.kit.pbr : undefined)))) {
    const pixels = pbr?.metallicRoughness && (await decodePicture(pbr.metallicRoughness).catch(() => undefined));
    if (pixels)
      unpacked.set(pbr, {
        roughness: greyPicture(pixels, 1, pbr.roughness),
        metalness: greyPicture(pixels, 2, pbr.metallic),
      });
  }
  return unpacked;
}

/** A material whose packed picture could not be unpacked is left a dull non-metal. */
export function mtlKitLines(
  { color, image, alphaMode, pbr = PLAIN_PBR }: KitMaterial,
  unpacked: UnpackedMaps | undefined,
  fileOf: (image: LevelImage) => string,
): string[] {
  const { metallic, roughness } = pbr.metallicRoughness && !unpacked ? PLAIN_PBR : pbr;
  const maps = Object.entries({
    map_Kd: image,
    map_d: alphaMode === 'opaque' ? undefined : image,
    map_Pr: unpacked?.roughness,
    map_Pm: unpacked?.metalness,
    map_Bump: pbr.normal,
    map_Ke: pbr.emissive,
  });
  const numbers = (values: number[]): string => values.map((value) => value.toFixed(4)).join(' ');
  return [
    `Kd ${numbers(color.slice(0, 3))}`,
    `Ke ${numbers(pbr.emissiveColor)}`,
    `Pr ${numbers([unpacked?.roughness ? 1 : roughness])}`,
    `Pm ${numbers([unpacked?.metalness ? 1 : metallic])}`,
    ...maps.flatMap(([keyword, one]) => (one && endingOf(one) ? `${keyword} ${fileOf(one)}` : [])),
  ];
}
