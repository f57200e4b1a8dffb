import { Document, TextureInfo, VertexLayout, WebIO } from '@gltf-transform/core';
import type { Accessor, Extension, GLTF, Material, Mesh, Texture, TypedArray } from '@gltf-transform/core';
import { GLOW_PERIOD, type SheetMaterial } from '../../look/trim-sheet.js';
import type { Steps } from '../../math/steps.js';
import type { Scene, SceneMaterial, SceneMesh } from '../scene.js';
import type { Textures } from '../textures.js';
import type { Exporter } from './exporter.js';

type SheetTextures = Map<SheetMaterial, Map<string, Texture>>;

const ATTRIBUTES = [
  ['POSITION', 'positions', 'VEC3'],
  ['NORMAL', 'normals', 'VEC3'],
  ['TEXCOORD_0', 'uvs', 'VEC2'],
  ['TEXCOORD_1', 'lightmapUvs', 'VEC2'],
] as const;

function addTextures(document: Document, textures: Textures): SheetTextures {
  const add = (name: string, png: Uint8Array): Texture =>
    document.createTexture(name).setMimeType('image/png').setImage(png);
  return new Map(
    [...textures].map(([sheet, maps]) => [
      sheet,
      new Map([...maps].map(([map, png]) => [map, add(`${sheet.name}-${map}`, png)])),
    ]),
  );
}

function addMaterial(document: Document, source: SceneMaterial, textures: SheetTextures): Material {
  const material = document.createMaterial(source.name);
  if ('color' in source) {
    const isClear = source.color[3] === 0;
    material.setBaseColorFactor(source.color).setMetallicFactor(0);
    // Real levels are not watertight, and their faces point either way.
    return isClear ? material.setAlphaMode('MASK') : material.setDoubleSided(true);
  }
  const maps = textures.get(source.sheet)!;
  material.setBaseColorTexture(maps.get('color')!).setMetallicRoughnessTexture(maps.get('orm')!);
  if (maps.has('glow')) {
    material.setEmissiveTexture(maps.get('glow')!).setEmissiveFactor([1, 1, 1]).setExtras({ metresPerU: GLOW_PERIOD });
  }
  const uses = [
    material.getBaseColorTextureInfo(),
    material.getMetallicRoughnessTextureInfo(),
    material.getEmissiveTextureInfo(),
  ];
  for (const use of uses) {
    use?.setMagFilter(TextureInfo.MagFilter.LINEAR).setMinFilter(TextureInfo.MinFilter.LINEAR_MIPMAP_LINEAR);
  }
  return material;
}

function addMesh(document: Document, { name, primitives }: SceneMesh, materials: Material[]): Mesh {
  const [buffer] = document.getRoot().listBuffers();
  const accessor = (type: GLTF.AccessorType, array: TypedArray): Accessor =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const mesh = document.createMesh(name);
  for (const source of primitives) {
    const primitive = document.createPrimitive().setMaterial(materials[source.material]);
    for (const [semantic, key, type] of ATTRIBUTES) {
      if (source[key]) primitive.setAttribute(semantic, accessor(type, source[key]));
    }
    mesh.addPrimitive(primitive.setIndices(accessor('SCALAR', source.indices)));
  }
  return mesh;
}

/** A plain glTF scene with no extension: each mesh on a node of its own, at its pivot. Pauses once for each mesh. */
function* toDocument(scene: Scene, textures: Textures): Steps<Document> {
  const document = new Document();
  const root = document.createScene();
  document.getRoot().setDefaultScene(root).getAsset().generator = 'Pipewright';
  if (scene.mapOrigin) root.setExtras({ origin: scene.mapOrigin });
  document.createBuffer();
  const sheetTextures = addTextures(document, textures);
  const materials = scene.materials.map((material) => addMaterial(document, material, sheetTextures));
  for (const mesh of scene.meshes) {
    const node = document.createNode(mesh.name).setTranslation(mesh.origin);
    root.addChild(node.setMesh(addMesh(document, mesh, materials)));
    yield;
  }
  return document;
}

/** Each attribute gets a buffer view of its own, so that a reader can take it as one array. */
export const writeGlb = (document: Document, extensions: (typeof Extension)[] = []): Promise<Uint8Array<ArrayBuffer>> =>
  new WebIO().registerExtensions(extensions).setVertexLayout(VertexLayout.SEPARATE).writeBinary(document);

export const glb: Exporter = {
  maxVertices: 16_000_000,
  hasLightmapUvs: true,
  hasSideFiles: false,
  maps: { color: ['baseColor', 0, 1, 2], orm: ['orm', 0, 1, 2], glow: ['emissive', 0, 1, 2] },
  async write({ stem, scene, textures, options, progress }) {
    const document = await progress.run('Writing', scene.meshes.length, toDocument(scene, textures));
    const isMoved = options.pivot === 'world' && scene.meshes.some(({ origin }) => origin.some(Boolean));
    const note = "Pipes lie too far from the world's origin to keep their shape, so their pivot is at their start.";
    return { files: [{ name: `${stem}.glb`, bytes: await writeGlb(document) }], notes: isMoved ? [note] : [] };
  },
};
