import type { Geometry, SubMesh } from '../level/level.js';
import { add, dot, normalize, type Vec3 } from '../math/vec3.js';
import { compact, faceNormal, hasTextures, normalizeAll, pointAt, type KitMesh, type Shape } from './kit-mesh.js';
import { weld } from './weld.js';

/** The cosine of the sharpest edge that is shaded smooth: 40°. */
const CREASE = 0.766;

/** Gives the normal at each corner of a shape whose file has none. */
function creasedNormals(shape: Shape): (corner: number) => Vec3 {
  const { positions, indices } = shape;
  const welded = weld(positions);
  const faces = Array.from({ length: indices.length / 3 }, (_, i) => faceNormal(shape, i * 3));
  const units = faces.map(normalize);
  const facesAt: number[][] = [];
  indices.forEach((vertex, corner) => (facesAt[welded[vertex]] ??= []).push(Math.floor(corner / 3)));
  return (corner) =>
    facesAt[welded[indices[corner]]]
      .filter((face) => dot(units[face], units[Math.floor(corner / 3)]) > CREASE)
      .reduce((sum: Vec3, face) => add(sum, faces[face]), [0, 0, 0]);
}

/** One material's triangles, with normals and UVs. An untextured mesh is projected from six sides, for its lightmap. */
export function shadeMesh(geometry: Geometry, { start, count, material }: SubMesh): KitMesh {
  const { positions, normals } = geometry;
  const uvs = material && hasTextures(material) ? geometry.uvs : undefined;
  const shape = { positions, indices: geometry.indices.subarray(start, start + count) };
  if (normals && uvs) return compact({ ...shape, normals, uvs }, shape.indices);

  const creased = normals ? undefined : creasedNormals(shape);
  const [points, shades, places]: number[][] = [[], [], []];
  const known = new Map<number | string, number>();
  let side = 0;
  const indices = shape.indices.map((vertex, corner) => {
    if (!uvs && corner % 3 === 0) {
      const face = faceNormal(shape, corner);
      const axis = face.map(Math.abs).indexOf(Math.max(...face.map(Math.abs)));
      side = axis + (face[axis] < 0 ? 3 : 0);
    }
    const normal = creased ? creased(corner) : pointAt(normals!, vertex);
    const key = creased ? `${vertex} ${side} ${normal.join()}` : vertex * 6 + side;
    if (!known.has(key)) {
      known.set(key, known.size);
      const point = pointAt(positions, vertex);
      points.push(...point);
      shades.push(...normal);
      places.push(...(uvs?.subarray(vertex * 2, vertex * 2 + 2) ?? [point[(side + 1) % 3], point[(side + 2) % 3]]));
    }
    return known.get(key)!;
  });
  return {
    positions: new Float32Array(points),
    normals: normalizeAll(new Float32Array(shades)),
    uvs: new Float32Array(places),
    indices,
  };
}
