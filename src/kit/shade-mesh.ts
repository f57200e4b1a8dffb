import type { Geometry, SubMesh } from '../level/level.js';
import { add, distance, dot, length, normalize, type Vec3 } from '../math/vec3.js';
import { faceNormal, normalizeAll, pointAt, type KitMesh, type Shape } from './kit-mesh.js';
import { weld } from './weld.js';

/** The cosine of the sharpest edge that is shaded smooth: 40°. */
const CREASE = 0.766;
const SAME_VALUE = 1e-5;
/** The least height of a triangle over its base. */
const THINNEST = 1e-5;

/** Gives the normal at each corner of a shape whose file has none. */
function creasedNormals(shape: Shape, welded: Uint32Array): (corner: number) => Vec3 {
  const { indices } = shape;
  const faces = Array.from({ length: indices.length / 3 }, (_, i) => faceNormal(shape, i * 3));
  const units = faces.map(normalize);
  const facesAt: number[][] = [];
  indices.forEach((vertex, corner) => (facesAt[welded[vertex]] ??= []).push(Math.floor(corner / 3)));
  return (corner) => {
    const own = units[Math.floor(corner / 3)];
    let sum: Vec3 = [0, 0, 0];
    for (const face of facesAt[welded[indices[corner]]])
      if (dot(units[face], own) > CREASE) sum = add(sum, faces[face]);
    return normalize(sum);
  };
}

/** A triangle with no area shows nothing, and faces whichever way rounding leaves it. */
function withoutSlivers(shape: Shape): Shape {
  const { positions, indices } = shape;
  let hasArea = false;
  const kept = indices.filter((vertex, corner) => {
    if (corner % 3 > 0) return hasArea;
    const side = distance(pointAt(positions, vertex), pointAt(positions, indices[corner + 1]));
    return (hasArea = length(faceNormal(shape, corner)) > THINNEST * side ** 2);
  });
  return { positions, indices: kept };
}

/** The axis along which a triangle faces most. */
function axisOf(shape: Shape, first: number): number {
  const sizes = faceNormal(shape, first).map(Math.abs);
  return sizes.indexOf(Math.max(...sizes));
}

/**
 * One material's triangles, with normals and UVs, and one vertex for all corners that are alike. Without textures the
 * file's UVs may be anything, so the mesh is projected from six sides, for its lightmap.
 */
export function shadeMesh(geometry: Geometry, { start, count }: SubMesh, isTextured: boolean): KitMesh {
  const { positions, normals } = geometry;
  const uvs = isTextured ? geometry.uvs : undefined;
  const shape = withoutSlivers({ positions, indices: geometry.indices.subarray(start, start + count) });
  const welded = weld(positions);
  const normalAt = normals
    ? (corner: number) => pointAt(normals, shape.indices[corner])
    : creasedNormals(shape, welded);
  const [points, shades, places, earlierCopy]: number[][] = [[], [], [], []];
  const latestCopy = new Int32Array(welded.length).fill(-1);
  const isSame = (a: number, b: number): boolean => Math.abs(a - b) < SAME_VALUE;
  let axis = 0;
  const indices = shape.indices.map((vertex, corner) => {
    if (!uvs && corner % 3 === 0) axis = axisOf(shape, corner);
    const [x, y, z] = normalAt(corner);
    const u = uvs ? uvs[vertex * 2] : positions[vertex * 3 + ((axis + 1) % 3)];
    const v = uvs ? uvs[vertex * 2 + 1] : positions[vertex * 3 + ((axis + 2) % 3)];
    for (let copy = latestCopy[welded[vertex]]; copy >= 0; copy = earlierCopy[copy]) {
      const isAlike = isSame(shades[copy * 3], x) && isSame(shades[copy * 3 + 1], y) && isSame(shades[copy * 3 + 2], z);
      if (isAlike && isSame(places[copy * 2], u) && isSame(places[copy * 2 + 1], v)) return copy;
    }
    points.push(...pointAt(positions, welded[vertex]));
    shades.push(x, y, z);
    places.push(u, v);
    return (latestCopy[welded[vertex]] = earlierCopy.push(latestCopy[welded[vertex]]) - 1);
  });
  return {
    positions: new Float32Array(points),
    normals: normalizeAll(new Float32Array(shades)),
    uvs: new Float32Array(places),
    indices,
  };
}
