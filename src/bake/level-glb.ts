import {
  Document,
  TextureInfo,
  VertexLayout,
  WebIO,
  type Accessor,
  type GLTF,
  type Material,
  type Node,
} from '@gltf-transform/core';
import type { Primitive, TypedArray } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { hasPattern, tintOf, type LitPart, type Texture } from '../generate/finish.js';
import type { GeneratedLevel } from '../generate/generate-level.js';
import { LINEAR_OF_BYTE } from '../look/color.js';
import { paintPattern } from '../look/level-patterns.js';
import type { Vec3 } from '../math/vec3.js';
import { indexArrayFor } from '../mesh/flat-mesh.js';
import { toPng } from './portable-png.js';

const FULL = 65_535;
const GREY = [0];

/** glTF's vertex colours are linear, and sixteen bits keep dark corners from banding. */
function linearColors({ colors }: LitPart, tint: Vec3): Uint16Array<ArrayBuffer> {
  const linear = new Uint16Array((colors.length / 3) * 4).fill(FULL);
  for (let from = 0, to = 0; from < colors.length; from += 3, to += 4) {
    const lit = tint.map((light, channel) => colors[from + channel] * light);
    // glTF has nothing brighter than 1, and cutting one channel off alone would turn firelight green.
    const toByte = 255 / Math.max(1, ...lit);
    lit.forEach((value, channel) => (linear[to + channel] = FULL * LINEAR_OF_BYTE[Math.round(value * toByte)]));
  }
  return linear;
}

class LevelDocument {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly unlit = this.document.createExtension(KHRMaterialsUnlit).createUnlit();
  private readonly materials = new Map<Texture, Material>();
  private readonly shapes = new Map<LitPart, Record<'positions' | 'indices', Accessor> & { uvs: Accessor | null }>();

  /** Copies of a prop share every attribute except their vertex colours. */
  primitive(part: LitPart, tint: Vec3): Primitive {
    if (!this.shapes.has(part)) {
      this.shapes.set(part, {
        positions: this.accessor('VEC3', part.positions.slice()),
        uvs: hasPattern(part.texture) ? this.accessor('VEC2', part.uvs.slice()) : null,
        indices: this.accessor('SCALAR', indexArrayFor(part.positions.length / 3).from(part.indices)),
      });
    }
    const { positions, uvs, indices } = this.shapes.get(part)!;
    return this.document
      .createPrimitive()
      .setMaterial(this.material(part.texture))
      .setIndices(indices)
      .setAttribute('POSITION', positions)
      .setAttribute('TEXCOORD_0', uvs)
      .setAttribute('COLOR_0', this.accessor('VEC4', linearColors(part, tint)).setNormalized(true));
  }

  private accessor(type: GLTF.AccessorType, array: TypedArray): Accessor {
    return this.document.createAccessor('', this.buffer).setType(type).setArray(array);
  }

  private material(name: Texture): Material {
    if (this.materials.has(name)) return this.materials.get(name)!;
    const material = this.document
      .createMaterial(name)
      .setMetallicFactor(0)
      .setExtension('KHR_materials_unlit', this.unlit);
    if (hasPattern(name)) {
      const png = toPng(paintPattern(name), GREY);
      material.setBaseColorTexture(this.document.createTexture(name).setMimeType('image/png').setImage(png));
      material.getBaseColorTextureInfo()!.setMinFilter(TextureInfo.MinFilter.LINEAR_MIPMAP_LINEAR);
    }
    this.materials.set(name, material);
    return material;
  }
}

/** A generated level as a GLB file: a node for each room and hallway, lit by its vertex colours, with tags as extras. */
export function levelToGlb({ plan, meshes }: GeneratedLevel): Promise<Uint8Array<ArrayBuffer>> {
  const writer = new LevelDocument();
  const { document } = writer;
  const scene = document.createScene().setExtras({ plan });
  document.getRoot().setDefaultScene(scene).getAsset().generator = 'Pipewright';
  const groups = new Map<string, Node>();
  for (const { name, group, matrix, isPipeWall, look } of meshes) {
    if (!groups.has(group)) scene.addChild(groups.set(group, document.createNode(group)).get(group)!);
    const mesh = document.createMesh(name);
    for (const part of look().parts) mesh.addPrimitive(writer.primitive(part, tintOf(look(), part)));
    const node = document.createNode(name).setMesh(mesh);
    node.setMatrix(matrix as Parameters<Node['setMatrix']>[0]);
    groups.get(group)!.addChild(isPipeWall ? node.setExtras({ PipeWall: true }) : node);
  }
  return new WebIO()
    .registerExtensions([KHRMaterialsUnlit])
    .setVertexLayout(VertexLayout.SEPARATE)
    .writeBinary(document);
}
