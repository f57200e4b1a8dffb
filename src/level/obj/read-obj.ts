import type { LevelFile } from '../level-file.js';
import type { Geometry, LevelMaterial, SubMesh } from '../level.js';
import type { ParsedModel, ReadOptions } from '../model.js';
import { toSinglePrecision } from '../single-precision.js';
import { NumberList } from '../number-list.js';
import { NONE, ObjParser, type FaceSet } from './parse-obj.js';
import { readMaterials } from './read-mtl.js';

/** The centre of a fan may have thousands of UVs. After this many tries, copying the vertex is cheaper than searching. */
const COPIES_SEARCHED = 8;

/** Gives each group its own vertices, out of the one list that an OBJ file has. */
class GroupBuilder {
  /** For each of the file's vertices, the number of its latest copy, counting through all groups from 1. */
  private readonly latestCopy: Int32Array;
  private copies = 0;

  constructor(
    private readonly obj: ObjParser,
    private readonly materials?: Map<string, LevelMaterial>,
    private readonly art = false,
  ) {
    this.latestCopy = new Int32Array(obj.positions.length / 3);
  }

  build(node: number, byMaterial: Map<string, FaceSet>): ParsedModel['meshes'][number] {
    const surfaces: SubMesh[] = [];
    let total = 0;
    for (const [name, { vertices }] of byMaterial) {
      surfaces.push({
        start: total,
        count: vertices.length,
        materialName: name || undefined,
        material: this.materials?.get(name),
      });
      total += vertices.length;
    }
    const isTextured = this.art || surfaces.some(({ material }) => material?.image);
    const indices = new Uint32Array(total);
    const faceSets = [...byMaterial.values()];
    const hasNormals = this.art && faceSets.every(({ normals }) => !normals.view().includes(NONE));
    const normalOfCopy: number[] | undefined = hasNormals ? [] : undefined;
    const copied = this.copyVertices(faceSets, indices, isTextured, normalOfCopy);
    const { positions, uvs } = this.gather(copied, isTextured);
    const narrowed = toSinglePrecision(positions);
    const geometry: Geometry = { positions: narrowed.positions, indices, surfaces, uvs };
    if (normalOfCopy)
      geometry.normals = new Float32Array(positions.length).map(
        (_, at) => this.obj.normals.items[normalOfCopy[Math.floor(at / 3)] * 3 + (at % 3)],
      );
    return { node, geometry, matrix: narrowed.matrix };
  }

  /** Fills `indices` and `normalOfCopy`. Returns for each copy its vertex, its UV and the vertex's previous copy. */
  private copyVertices(
    faceSets: FaceSet[],
    indices: Uint32Array,
    isTextured: boolean,
    normalOfCopy?: number[],
  ): Int32Array {
    const { latestCopy } = this;
    const first = this.copies + 1;
    const copied = new NumberList(Int32Array);
    let written = 0;
    for (const { vertices, uvs, normals } of faceSets) {
      for (let corner = 0; corner < vertices.length; corner++) {
        const vertex = vertices.items[corner];
        const uv = isTextured ? uvs.items[corner] : NONE;
        let copy = latestCopy[vertex] - first;
        for (
          let tries = 0;
          copy >= 0 &&
          (copied.items[copy * 3 + 1] !== uv || (normalOfCopy && normalOfCopy[copy] !== normals.items[corner]));
          tries++
        ) {
          copy = tries < COPIES_SEARCHED ? copied.items[copy * 3 + 2] : -1;
        }
        if (copy < 0) {
          copy = copied.length / 3;
          copied.pushThree(vertex, uv, latestCopy[vertex] - first);
          normalOfCopy?.push(normals.items[corner]);
          latestCopy[vertex] = ++this.copies;
        }
        indices[written++] = copy;
      }
    }
    return copied.view();
  }

  private gather(copied: Int32Array, isTextured: boolean): { positions: Float64Array; uvs?: Float32Array } {
    const [filePositions, fileUvs] = [this.obj.positions.items, this.obj.uvs.items];
    const count = copied.length / 3;
    const positions = new Float64Array(count * 3);
    const uvs = isTextured ? new Float32Array(count * 2) : undefined;
    for (let copy = 0; copy < count; copy++) {
      const vertex = copied[copy * 3];
      const uv = copied[copy * 3 + 1];
      for (let axis = 0; axis < 3; axis++) positions[copy * 3 + axis] = filePositions[vertex * 3 + axis];
      if (uvs && uv !== NONE) {
        uvs[copy * 2] = fileUvs[uv * 3];
        uvs[copy * 2 + 1] = 1 - fileUvs[uv * 3 + 1];
      }
    }
    return { positions, uvs };
  }
}

/** Reads an OBJ file, with a mesh for each object or group. */
export async function readObj(file: LevelFile, options: ReadOptions): Promise<ParsedModel> {
  const obj = new ObjParser(file, options.materials ?? false, options.art).parse();
  const builder = new GroupBuilder(
    obj,
    options.materials ? await readMaterials(file, obj.libraries, options.art) : undefined,
    options.art,
  );
  return { nodes: obj.nodes, meshes: [...obj.faces].map(([node, byMaterial]) => builder.build(node, byMaterial)) };
}
