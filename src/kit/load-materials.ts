import { imageTypeOf } from '../level/level-file.js';
import { PLAIN_PBR, type LevelImage, type LevelMaterial, type SubMesh } from '../level/level.js';
import type { FileSource } from '../level/model.js';
import { InputError } from '../project/input-error.js';
import type { KitFile, TextureSet } from '../project/kit-file.js';
import type { KitMaterial } from './kit-mesh.js';
import { packRoughAndMetal, withGreenUp } from './pictures.js';
import { isTexture } from './texture-sets.js';

const BARE: Omit<KitMaterial, 'name'> = { color: [1, 1, 1, 1], alphaMode: 'opaque', isBare: true };

export async function readTexture(path: string, source: FileSource): Promise<LevelImage> {
  if (!isTexture(path)) throw new InputError(`${path}: a texture must be a PNG or JPEG`);
  const bytes = await source(path);
  if (!bytes) throw new InputError(`${path}: there is no such file`);
  return { bytes, mimeType: imageTypeOf(path)! };
}

function hashOf(bytes: Uint8Array): string {
  let hash = 0;
  for (let at = 0; at < bytes.length; at++) hash = (Math.imul(hash, 31) + bytes[at]) | 0;
  return `${bytes.length} ${hash}`;
}

/** Gives a material the one picture of roughness and metalness that glTF has. */
async function packed(material: KitMaterial): Promise<KitMaterial> {
  if (!material.pbr) return material;
  const { roughnessMap, metalnessMap, ...pbr } = material.pbr;
  if (roughnessMap) pbr.roughness = 1;
  // A grey picture has its roughness in green already, so it is kept as it came unless there is metal to add.
  if (roughnessMap && !metalnessMap) Object.assign(pbr, { metallicRoughness: roughnessMap, metallic: 0 });
  if (metalnessMap) {
    pbr.metallic = 1;
    pbr.metallicRoughness =
      metalnessMap === roughnessMap ? metalnessMap : await packRoughAndMetal(roughnessMap, metalnessMap);
  }
  return { ...material, pbr };
}

/** The materials of a kit. One with a file for each part repeats them in every file, but gets each only once. */
export class KitMaterials {
  private readonly bySource = new Map<LevelMaterial | TextureSet, Promise<KitMaterial>>();
  private readonly alike = new Map<string, Promise<KitMaterial>>();
  private readonly textures: Map<string, TextureSet>;

  constructor(
    private readonly source: FileSource,
    textures: KitFile['textures'] = {},
  ) {
    this.textures = new Map(Object.entries(textures));
  }

  ofSurface({ material = BARE, materialName = '' }: SubMesh): Promise<KitMaterial> {
    const set = this.textures.get(materialName);
    const name = materialName.replace(/\.\d+$/, '') || 'kit';
    if (!this.bySource.has(set ?? material))
      this.bySource.set(set ?? material, set ? this.ofTextures(name, set) : this.shared(name, material));
    return this.bySource.get(set ?? material)!;
  }

  async ofTextures(name: string, set: TextureSet): Promise<KitMaterial> {
    const paths = [set.color, set.normal, set.normalDx, set.orm, set.roughness, set.metalness, set.occlusion];
    const [image, normal, normalDx, orm, roughnessMap = orm, metalnessMap = orm, occlusion = orm] = await Promise.all(
      paths.map(async (path) => (path === undefined ? undefined : readTexture(path, this.source))),
    );
    return this.checked(name, async () => {
      const upright = normal ?? (normalDx && (await withGreenUp(normalDx)));
      const pbr = { ...PLAIN_PBR, normal: upright, roughnessMap, metalnessMap, occlusion };
      return packed({ name, color: [1, 1, 1, 1], alphaMode: 'opaque', image, pbr });
    });
  }

  private shared(name: string, material: LevelMaterial): Promise<KitMaterial> {
    const key = JSON.stringify(material, (_, value: unknown) => (value instanceof Uint8Array ? hashOf(value) : value));
    if (!this.alike.has(key))
      this.alike.set(
        key,
        this.checked(name, () => packed({ ...material, name })),
      );
    return this.alike.get(key)!;
  }

  private checked(name: string, make: () => Promise<KitMaterial>): Promise<KitMaterial> {
    return make().catch((error: Error) => {
      throw new InputError(`a texture of the material ${JSON.stringify(name)} cannot be read (${error.message})`);
    });
  }
}
