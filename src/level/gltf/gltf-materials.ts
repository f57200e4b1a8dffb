import type { IImage, IMaterial, ITextureInfo } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import type { LevelImage, LevelMaterial, PbrMaps } from '../level.js';
import { isDataUri, pathOfUri, type GltfData } from './gltf-data.js';

/** KHR_texture_transform. */
interface UvTransform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

export interface GltfMaterial {
  material: LevelMaterial;
  /** Which of a primitive's UV sets the image uses. */
  uvAttribute?: string;
  transform?: UvTransform;
}

export function transformUvs(uvs: Float32Array, transform?: UvTransform): Float32Array {
  if (!transform) return uvs;
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = transform;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const result = new Float32Array(uvs.length);
  for (let i = 0; i < uvs.length; i += 2) {
    const u = uvs[i] * scale[0];
    const v = uvs[i + 1] * scale[1];
    result[i] = offset[0] + cos * u + sin * v;
    result[i + 1] = offset[1] - sin * u + cos * v;
  }
  return result;
}

/** Reads base colours and their pictures, each once. What is missing or broken is only a warning. */
export class GltfMaterials {
  private readonly materials = new Map<number, GltfMaterial>();
  private readonly images = new Map<IImage, LevelImage | undefined>();

  constructor(
    private readonly data: GltfData,
    private readonly readsPbr = false,
  ) {}

  async read(index = -1): Promise<GltfMaterial | undefined> {
    const source = this.data.gltf.materials?.[index];
    if (!source || this.materials.has(index)) return this.materials.get(index);
    const glossy = source.extensions?.KHR_materials_pbrSpecularGlossiness as
      { diffuseFactor?: number[]; diffuseTexture?: ITextureInfo } | undefined;
    const [red = 1, green = 1, blue = 1, alpha = 1] =
      source.pbrMetallicRoughness?.baseColorFactor ?? glossy?.diffuseFactor ?? [];
    const texture = source.pbrMetallicRoughness?.baseColorTexture ?? glossy?.diffuseTexture;
    const image = texture && (await this.readTexture(texture.index));
    const pbr = this.readsPbr ? await this.readPbr(source) : undefined;
    const transform = texture?.extensions?.KHR_texture_transform as UvTransform | undefined;
    const alphaMode = (['mask', 'blend'] as const).find((mode) => mode === source.alphaMode?.toLowerCase()) ?? 'opaque';
    const result: GltfMaterial = {
      material: { color: [red, green, blue, alpha], image, alphaMode, ...(pbr && { pbr }) },
      ...((image ?? pbr) && { transform, uvAttribute: `TEXCOORD_${transform?.texCoord ?? texture?.texCoord ?? 0}` }),
    };
    this.materials.set(index, result);
    return result;
  }

  private async readPbr(source: IMaterial): Promise<PbrMaps> {
    const read = async (info?: ITextureInfo): Promise<LevelImage | undefined> => info && this.readTexture(info.index);
    const { metallicFactor = 1, roughnessFactor = 1, metallicRoughnessTexture } = source.pbrMetallicRoughness ?? {};
    return {
      metallic: source.extensions?.KHR_materials_pbrSpecularGlossiness ? 0 : metallicFactor,
      roughness: roughnessFactor,
      emissiveColor: source.emissiveFactor ?? [0, 0, 0],
      doubleSided: source.doubleSided ?? false,
      alphaCutoff: source.alphaCutoff,
      normalScale: source.normalTexture?.scale,
      normal: await read(source.normalTexture),
      metallicRoughness: await read(metallicRoughnessTexture),
      // A kit keeps one UV set, and occlusion is often baked for a second.
      occlusion: source.occlusionTexture?.texCoord ? undefined : await read(source.occlusionTexture),
      emissive: await read(source.emissiveTexture),
    };
  }

  private async readTexture(index: number): Promise<LevelImage | undefined> {
    const { textures, images } = this.data.gltf;
    const texture = textures?.[index];
    const modern = (texture?.extensions?.EXT_texture_webp ?? texture?.extensions?.EXT_texture_avif) as
      { source: number } | undefined;
    const image = images?.[texture?.source ?? modern?.source ?? -1];
    if (!image) {
      this.data.file.warn('a texture is not a PNG, JPEG or WebP picture, so some surfaces are drawn plain');
      return undefined;
    }
    if (!this.images.has(image)) this.images.set(image, await this.readImage(image));
    return this.images.get(image);
  }

  private async readImage(image: IImage): Promise<LevelImage | undefined> {
    const { data } = this;
    const { uri, bufferView = -1 } = image;
    if (uri && !isDataUri(uri)) return data.file.readImage(pathOfUri(uri));
    try {
      const bytes = uri
        ? ((await data.loadUriAsync('/images', image, uri)) as Uint8Array)
        : await data.bytes(bufferView);
      // A copy, so that the picture does not keep the whole file in memory.
      return {
        bytes: new Uint8Array(bytes),
        mimeType: image.mimeType ?? /^data:(image\/\w+)/.exec(uri ?? '')?.[1] ?? 'image/png',
      };
    } catch {
      data.file.warn(`image ${image.index} is damaged, so some surfaces are drawn plain`);
      return undefined;
    }
  }
}
