import type { GLTF } from '@gltf-transform/core';
import type { LevelImage } from '../../level/level.js';
import { DECAL_ROUGHNESS, GLOW_PERIOD, type SheetMaterial } from '../../look/trim-sheet.js';
import type { SceneMaterial } from '../scene.js';
import type { MapLayout, Textures } from '../textures.js';
import type { GlbWriter } from './glb-writer.js';
import { gltfKitMaterial } from './kit-materials.js';

export const GLB_MAPS: MapLayout = {
  color: ['baseColor', 0, 1, 2],
  orm: ['orm', 0, 1, 2],
  normal: ['normal', 0, 1, 2],
  glow: ['emissive', 0, 1, 2],
};

const [LINEAR, LINEAR_MIPMAP_LINEAR] = [9729, 9987] as const;

function materialOf(
  source: Exclude<SceneMaterial, { kit: unknown }>,
  maps: Map<SheetMaterial, Record<string, GLTF.ITextureInfo>>,
): GLTF.IMaterial {
  const { name } = source;
  if ('color' in source) {
    const pbrMetallicRoughness = { baseColorFactor: source.color, metallicFactor: 0 };
    // Real levels are not watertight, and their faces point either way.
    return { name, pbrMetallicRoughness, ...(source.color[3] === 0 ? { alphaMode: 'MASK' } : { doubleSided: true }) };
  }
  if ('plain' in source) {
    const { color, metalness: metallicFactor, roughness: roughnessFactor, emissive } = source.plain;
    const pbrMetallicRoughness = { baseColorFactor: [...color, 1], metallicFactor, roughnessFactor };
    return { name, pbrMetallicRoughness, emissiveFactor: emissive };
  }
  const { color, orm, normal, glow } = maps.get(source.sheet)!;
  const surface = orm ? { metallicRoughnessTexture: orm } : { metallicFactor: 0, roughnessFactor: DECAL_ROUGHNESS };
  return {
    name,
    pbrMetallicRoughness: { baseColorTexture: color, ...surface },
    normalTexture: normal,
    occlusionTexture: orm,
    ...(glow && { emissiveTexture: glow, emissiveFactor: [1, 1, 1], extras: { metresPerU: GLOW_PERIOD } }),
  };
}

/** The materials of a GLB, with the textures that they use. */
export function writeMaterials(writer: GlbWriter, materials: SceneMaterial[], textures: Textures): Partial<GLTF.IGLTF> {
  const images: GLTF.IImage[] = [];
  const addImage = (name: string, bytes: Uint8Array, mimeType = 'image/png'): GLTF.ITextureInfo => ({
    index: images.push({ name, mimeType, bufferView: writer.addView(bytes) }) - 1,
  });
  const maps = new Map(
    [...textures].map(([sheet, files]) => [
      sheet,
      Object.fromEntries([...files].map(([map, png]) => [map, addImage(`${sheet.name}-${map}`, png)])),
    ]),
  );
  const stored = new Map<LevelImage, GLTF.ITextureInfo>();
  const textureOf = (image: LevelImage): GLTF.ITextureInfo =>
    stored.get(image) ?? stored.set(image, addImage(`kit-${stored.size + 1}`, image.bytes, image.mimeType)).get(image)!;
  return {
    materials: materials.map((one) =>
      'kit' in one ? gltfKitMaterial(one.name, one.kit, textureOf) : materialOf(one, maps),
    ),
    images,
    textures: images.map((_, source) => ({ source, sampler: 0 })),
    samplers: images.length > 0 ? [{ magFilter: LINEAR, minFilter: LINEAR_MIPMAP_LINEAR }] : [],
  };
}
