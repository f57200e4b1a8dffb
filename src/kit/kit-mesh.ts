import type { LevelMaterial } from '../level/level.js';
import type { ModelMesh } from '../level/model.js';
import { invert, isMirrored, type Matrix } from '../math/matrix.js';
import { cross, type Vec3 } from '../math/vec3.js';

export interface Shape {
  positions: Float32Array;
  indices: Uint32Array;
}

/** The triangles of a part that have one material. */
export interface KitMesh extends Shape {
  normals: Float32Array;
  uvs: Float32Array;
}

export const pointAt = (values: Float32Array, vertex: number): Vec3 => [
  values[vertex * 3],
  values[vertex * 3 + 1],
  values[vertex * 3 + 2],
];

/** A triangle's normal, as long as twice its area. */
export function faceNormal({ positions, indices }: Shape, first: number): Vec3 {
  const a = indices[first] * 3;
  const b = indices[first + 1] * 3;
  const c = indices[first + 2] * 3;
  return cross(
    [positions[b] - positions[a], positions[b + 1] - positions[a + 1], positions[b + 2] - positions[a + 2]],
    [positions[c] - positions[a], positions[c + 1] - positions[a + 1], positions[c + 2] - positions[a + 2]],
  );
}

export function transformPositions(positions: Float32Array, m: Matrix): Float32Array {
  const moved = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      moved[at + axis] =
        m[axis] * positions[at] + m[4 + axis] * positions[at + 1] + m[8 + axis] * positions[at + 2] + m[12 + axis];
    }
  }
  return moved;
}

export function normalizeAll(normals: Float32Array): Float32Array {
  for (let at = 0; at < normals.length; at += 3) {
    const size = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    if (size > 0) for (let axis = 0; axis < 3; axis++) normals[at + axis] /= size;
    else normals[at + 1] = 1;
  }
  return normals;
}

/** The matrix may shear and mirror. */
export function transformMesh({ positions, normals, uvs, indices }: KitMesh, matrix: Matrix): KitMesh {
  const inverse = invert(matrix) ?? matrix;
  const forNormals = inverse.map((_, i) => (i < 12 ? inverse[(i % 4) * 4 + (i >> 2)] : 0));
  return {
    positions: transformPositions(positions, matrix),
    normals: normalizeAll(transformPositions(normals, forNormals)),
    uvs,
    indices: isMirrored(matrix) ? indices.toReversed() : indices,
  };
}

function concat(arrays: Float32Array[]): Float32Array {
  const all = new Float32Array(arrays.reduce((total, { length }) => total + length, 0));
  arrays.reduce((at, array) => (all.set(array, at), at + array.length), 0);
  return all;
}

export function joinShapes(shapes: Shape[]): Shape {
  if (shapes.length === 1) return shapes[0];
  const indices = new Uint32Array(shapes.reduce((total, shape) => total + shape.indices.length, 0));
  let [written, first] = [0, 0];
  for (const shape of shapes) {
    for (const index of shape.indices) indices[written++] = first + index;
    first += shape.positions.length / 3;
  }
  return { positions: concat(shapes.map(({ positions }) => positions)), indices };
}

export const joinMeshes = (meshes: KitMesh[]): KitMesh => ({
  ...joinShapes(meshes),
  normals: concat(meshes.map(({ normals }) => normals)),
  uvs: concat(meshes.map(({ uvs }) => uvs)),
});

/** Keeps only these triangles, and only the vertices that they use. */
export function compact<Mesh extends Shape & Partial<KitMesh>>(mesh: Mesh, triangles: Uint32Array): Mesh {
  const places = new Int32Array(mesh.positions.length / 3).fill(-1);
  const kept: number[] = [];
  const indices = triangles.map((vertex) =>
    places[vertex] < 0 ? (places[vertex] = kept.push(vertex) - 1) : places[vertex],
  );
  function gather(values: Float32Array, size: number): Float32Array {
    const gathered = new Float32Array(kept.length * size);
    for (let vertex = 0; vertex < kept.length; vertex++)
      for (let i = 0; i < size; i++) gathered[vertex * size + i] = values[kept[vertex] * size + i];
    return gathered;
  }
  const { positions, normals, uvs } = mesh;
  return {
    ...mesh,
    indices,
    positions: gather(positions, 3),
    normals: normals && gather(normals, 3),
    uvs: uvs && gather(uvs, 2),
  };
}

/** Some meshes of a file as one shape, in the file's space. */
export const shapeOfMeshes = (meshes: ModelMesh[]): Shape =>
  joinShapes(
    meshes.map(({ geometry, matrix }) => ({
      positions: transformPositions(geometry.positions, matrix),
      indices: geometry.indices,
    })),
  );

/** The material of a kit's mesh, or of a pipe that has tiling textures. */
export interface KitMaterial extends LevelMaterial {
  name: string;
  /** Set where the file gives no material. It is white, to be painted as the built-in part would be. */
  isBare?: boolean;
}

export const hasTextures = ({ image, pbr }: LevelMaterial): boolean =>
  Boolean(image ?? pbr?.normal ?? pbr?.metallicRoughness ?? pbr?.occlusion ?? pbr?.emissive);
