import type { FBXGeometryData } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
import type { FBXMaterialData, FBXTextureRef } from '@babylonjs/loaders/FBX/interpreter/materials.js';
import { dequal } from 'dequal';
import type { Matrix } from '../../math/matrix.js';
import { clamp } from '../../math/scalar.js';
import { imageTypeOf, type LevelFile } from '../level-file.js';
import { PLAIN_PBR, type Geometry, type LevelImage, type LevelMaterial, type PbrMaps, type SubMesh } from '../level.js';
import type { ReadOptions } from '../model.js';
import { toSinglePrecision } from '../single-precision.js';

interface Shape {
  geometry: Geometry;
  /** From the geometry's space to the model's. */
  matrix: Matrix;
}

/** Puts triangles of one material together, so that each is drawn in one go. */
function groupByMaterial({ indices, materialIndices }: FBXGeometryData): {
  indices: Uint32Array;
  runs: Map<number, SubMesh>;
} {
  const runs = new Map<number, SubMesh>();
  if (!materialIndices) return { indices, runs: runs.set(0, { start: 0, count: indices.length }) };
  const triangles = Uint32Array.from(materialIndices.keys()).sort(
    (a, b) => materialIndices[a] - materialIndices[b] || a - b,
  );
  const grouped = new Uint32Array(indices.length);
  triangles.forEach((triangle, place) => {
    for (let corner = 0; corner < 3; corner++) grouped[place * 3 + corner] = indices[triangle * 3 + corner];
    const run = runs.get(materialIndices[triangle]) ?? { start: place * 3, count: 0 };
    run.count += 3;
    runs.set(materialIndices[triangle], run);
  });
  return { indices: grouped, runs };
}

/** Converts each FBX material and picture once, and each geometry once for each set of materials that it has. */
export class FbxGeometries {
  private readonly shapes = new Map<string, Shape>();
  private readonly materials = new Map<number, LevelMaterial>();
  private readonly embedded = new Map<string, LevelImage>();

  constructor(
    private readonly file: LevelFile,
    private readonly options: ReadOptions,
  ) {}

  async read(source: FBXGeometryData, materials: FBXMaterialData[]): Promise<Shape> {
    const key = [source, ...materials].map(({ id }) => id).join();
    const known = this.shapes.get(key);
    if (known) return known;
    const { positions, matrix } = toSinglePrecision(source.positions);
    const { indices, runs } = groupByMaterial(source);
    for (const [slot, run] of runs) run.materialName = materials[slot]?.name;
    const surfaces = [...runs.values()];
    const geometry: Geometry = { positions, indices, surfaces };
    const { art } = this.options;
    if (art && source.normals) geometry.normals = new Float32Array(source.normals);
    if (this.options.materials) {
      for (const [slot, run] of runs) run.material = materials[slot] && (await this.readMaterial(materials[slot]));
      if (source.uvs && (art || surfaces.some(({ material }) => material?.image))) {
        geometry.uvs = new Float32Array(source.uvs).map((value, i) => (i % 2 === 0 ? value : 1 - value));
      }
    }
    this.shapes.set(key, { geometry, matrix });
    return { geometry, matrix };
  }

  private async readMaterial({ id, model }: FBXMaterialData): Promise<LevelMaterial> {
    const known = this.materials.get(id);
    if (known) return known;
    const base = model.pbr.baseColor ?? model.fbx.diffuseColor;
    const image = base?.texture && (await this.readImage(base.texture));
    const [red = 1, green = red, blue = red] = image ? [] : (base?.value ?? []);
    const material: LevelMaterial = { color: [red, green, blue, 1], image, alphaMode: 'opaque' };
    if (this.options.art) material.pbr = await this.readPbr(model);
    this.materials.set(id, material);
    return material;
  }

  private async readPbr({ pbr, fbx }: FBXMaterialData['model']): Promise<PbrMaps> {
    const read = async (map?: { texture?: FBXTextureRef }): Promise<LevelImage | undefined> =>
      map?.texture && this.readImage(map.texture);
    // Blender has no PBR shader in FBX. It writes metalness as the factor of a reflection in the base colour.
    const reflects =
      fbx.reflectionColor?.value?.some(Boolean) && dequal(fbx.reflectionColor.value, fbx.diffuseColor?.value);
    const metalness = pbr.metalness ?? (reflects ? fbx.reflectionFactor : undefined);
    const emissive = await read(pbr.emissionColor);
    const glow = pbr.emissionColor?.value
      ?.slice(0, 3)
      .map((value) => clamp(value * (pbr.emissionFactor?.value?.[0] ?? 1), 0, 1));
    return {
      ...PLAIN_PBR,
      metallic: clamp(metalness?.value?.[0] ?? 0, 0, 1),
      roughness: clamp(pbr.roughness?.value?.[0] ?? PLAIN_PBR.roughness, 0, 1),
      emissiveColor: emissive ? [1, 1, 1] : glow?.length === 3 ? glow : PLAIN_PBR.emissiveColor,
      emissive,
      normal: await read(pbr.normalMap),
      occlusion: await read(pbr.ambientOcclusion),
      roughnessMap: await read(pbr.roughness),
      metalnessMap: await read(metalness),
    };
  }

  private async readImage({
    relativeFileName,
    fileName,
    embeddedData,
  }: FBXTextureRef): Promise<LevelImage | undefined> {
    const path = relativeFileName || fileName;
    const mimeType = imageTypeOf(path);
    if (embeddedData?.length && mimeType && !this.embedded.has(path)) {
      this.embedded.set(path, { bytes: new Uint8Array(embeddedData), mimeType });
    }
    return this.embedded.get(path) ?? this.file.readImage(path);
  }
}
