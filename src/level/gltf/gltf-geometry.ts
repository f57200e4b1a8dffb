import { ArrayItem } from '@babylonjs/loaders/glTF/2.0/glTFLoader.pure.js';
import type { IMeshPrimitive } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import type { Geometry } from '../level.js';
import { checkLimit } from '../limits.js';
import type { ReadOptions } from '../model.js';
import type { GltfData } from './gltf-data.js';
import { GltfMaterials, transformUvs, type GltfMaterial } from './gltf-materials.js';

const POINTS = 0;
const LINES = 1;
const LINE_LOOP = 2;
const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;

/** The stored value that stands for 1, by normalized component type. */
const NORMALIZED_ONE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

interface Vertices {
  positions: Float32Array;
  uvs?: Float32Array;
  normals?: Float32Array;
  /** Absent where vertices are used in order. */
  order?: ArrayLike<number>;
}

interface Part extends Vertices {
  indices: ArrayLike<number>;
  look?: GltfMaterial;
  materialName?: string;
}

const modeOf = (primitive: IMeshPrimitive): number => primitive.mode ?? TRIANGLES;

function triangleList(mode: number, order: ArrayLike<number> | undefined, vertexCount: number): ArrayLike<number> {
  const count = order?.length ?? vertexCount;
  if (mode === TRIANGLES && order && count % 3 === 0) return order;
  const indices = new Uint32Array(mode === TRIANGLES ? count - (count % 3) : Math.max(0, count - 2) * 3);
  for (let i = 0; i < indices.length; i++) {
    const triangle = Math.floor(i / 3);
    const corner = i % 3;
    let place = i;
    if (mode === FAN) place = corner === 0 ? 0 : triangle + corner;
    // Every other triangle of a strip runs the other way round.
    if (mode === STRIP) place = triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);
    indices[i] = order ? order[place] : place;
  }
  return indices;
}

function lineList(mode: number, order: ArrayLike<number> | undefined, vertexCount: number): ArrayLike<number> {
  const count = order?.length ?? vertexCount;
  const lines = mode === LINES ? Math.floor(count / 2) : mode === LINE_LOOP ? count : Math.max(0, count - 1);
  return new Uint32Array(lines * 2).map((_, i) => {
    const place = mode === LINES ? i : Math.ceil(i / 2) % count;
    return order ? order[place] : place;
  });
}

/** Reads each glTF mesh once, as one geometry of all its triangle primitives, or else of all its lines. */
export class GltfGeometries {
  private readonly known = new Map<number, Geometry>();
  private readonly materials?: GltfMaterials;
  private triangles = 0;
  private vertices = 0;

  constructor(
    private readonly data: GltfData,
    private readonly options: ReadOptions,
  ) {
    if (options.materials) this.materials = new GltfMaterials(data, options.art);
  }

  async read(mesh: number): Promise<Geometry> {
    const known = this.known.get(mesh);
    if (known) return known;
    const parts: Part[] = [];
    for (const primitive of ArrayItem.Get('/meshes', this.data.gltf.meshes, mesh).primitives) {
      const mode = modeOf(primitive);
      const isWanted = this.options.lines ? mode > POINTS && mode < TRIANGLES : mode >= TRIANGLES;
      if (!isWanted || primitive.attributes.POSITION === undefined) continue;
      const count = this.data.accessor(primitive.indices ?? primitive.attributes.POSITION).count;
      checkLimit(this.data.file.name, 'triangles', (this.triangles += mode === TRIANGLES ? count / 3 : count - 2));
      const look = await this.materials?.read(primitive.material);
      const vertices = await this.readVertices(primitive, look?.uvAttribute ?? (this.options.art ? 'TEXCOORD_0' : ''));
      const isList = primitive.extensions?.KHR_draco_mesh_compression !== undefined;
      const name: unknown = this.data.gltf.materials?.[primitive.material ?? -1]?.name;
      const toList = this.options.lines ? lineList : triangleList;
      parts.push({
        ...vertices,
        look,
        materialName: typeof name === 'string' ? name : undefined,
        indices: toList(isList ? TRIANGLES : mode, vertices.order, vertices.positions.length / 3),
      });
    }
    const geometry = this.join(parts, mesh);
    this.known.set(mesh, geometry);
    return geometry;
  }

  private async readVertices(
    { attributes, indices, extensions }: IMeshPrimitive,
    uvAttribute: string,
  ): Promise<Vertices> {
    const { data } = this;
    const draco = extensions?.KHR_draco_mesh_compression as
      { bufferView: number; attributes: Record<string, number> } | undefined;
    const normal = this.options.art && 'NORMAL' in attributes ? 'NORMAL' : '';
    if (!draco) {
      return {
        normals: normal ? await data.floats(attributes[normal], 'VEC3') : undefined,
        positions: await data.floats(attributes.POSITION, 'VEC3'),
        uvs: uvAttribute in attributes ? await data.floats(attributes[uvAttribute], 'VEC2') : undefined,
        order: indices === undefined ? undefined : await data.indices(indices),
      };
    }
    const { decodeDraco } = await import('./draco.js');
    const ids = Object.entries(draco.attributes).filter(([name]) => ['POSITION', uvAttribute, normal].includes(name));
    const decoded = await decodeDraco(await data.bytes(draco.bufferView), Object.fromEntries(ids), this.options);
    const floats = (name: string): Float32Array | undefined => {
      const stored = decoded.attributes.get(name);
      if (!stored) return undefined;
      const { normalized, componentType } = data.accessor(attributes[name]);
      const values = new Float32Array(stored);
      return normalized ? values.map((value) => Math.max(-1, value / NORMALIZED_ONE[componentType])) : values;
    };
    return {
      positions: floats('POSITION') ?? new Float32Array(),
      uvs: floats(uvAttribute),
      normals: floats(normal),
      order: decoded.indices,
    };
  }

  private join(parts: Part[], mesh: number): Geometry {
    // Primitives often index one shared list of vertices, which is then kept once.
    const blocks: (Part & { first: number })[] = [];
    let vertexCount = 0;
    const firsts = parts.map((part) => {
      const shared = blocks.at(-1);
      const isShared =
        shared?.positions === part.positions &&
        shared.uvs === part.uvs &&
        shared.look?.transform === part.look?.transform;
      if (isShared) return shared.first;
      blocks.push({ ...part, first: vertexCount });
      vertexCount += part.positions.length / 3;
      return vertexCount - part.positions.length / 3;
    });
    checkLimit(this.data.file.name, 'vertices', (this.vertices += vertexCount));

    const positions = new Float32Array(vertexCount * 3);
    const uvs = parts.some((part) => part.uvs) ? new Float32Array(vertexCount * 2) : undefined;
    const normals =
      parts.length > 0 && parts.every((part) => part.normals) ? new Float32Array(vertexCount * 3) : undefined;
    for (const block of blocks) {
      normals?.set(block.normals!.subarray(0, block.positions.length), block.first * 3);
      positions.set(block.positions, block.first * 3);
      const ownUvs = block.uvs?.subarray(0, (block.positions.length / 3) * 2);
      if (ownUvs) uvs?.set(transformUvs(ownUvs, block.look?.transform), block.first * 2);
    }

    const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
    let start = 0;
    const surfaces = parts.map((part, index) => {
      const count = part.indices.length;
      const [first, ownCount] = [firsts[index], part.positions.length / 3];
      for (let i = 0; i < count; i++) {
        const vertex = part.indices[i];
        if (vertex >= ownCount) throw new Error(`/meshes/${mesh}: it uses vertex ${vertex}, but has only ${ownCount}`);
        indices[start + i] = first + vertex;
      }
      start += count;
      return { start: start - count, count, materialName: part.materialName, material: part.look?.material };
    });
    return { positions, indices, surfaces, uvs, ...(normals && { normals }) };
  }
}
