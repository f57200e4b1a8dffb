import { cross, length, scale, type Vec3 } from '../math/vec3.js';

/** A part's triangles, counter-clockwise from outside, with unit normals. */
export interface PartMesh {
  positions: Float32Array;
  normals: Float32Array;
  /** A decal's part spans 0..1 with (0, 0) at the picture's top left. Other parts unroll in their own units. */
  uvs: Float32Array;
  indices: Uint32Array;
}

/** The range of a mesh's UVs, and how far they are stretched over it. */
export interface UvLayout {
  min: [number, number];
  span: [number, number];
  /** For U and for V: the mean squared distance along X, Y and Z that one unit of it covers. */
  stretch: [Vec3, Vec3];
}

function uvRange(uvs: Float32Array, axis: number): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let at = axis; at < uvs.length; at += 2) {
    low = Math.min(low, uvs[at]);
    high = Math.max(high, uvs[at]);
  }
  return [low, high];
}

const edgeOf = (positions: Float32Array, from: number, to: number): Vec3 => [
  positions[to * 3] - positions[from * 3],
  positions[to * 3 + 1] - positions[from * 3 + 1],
  positions[to * 3 + 2] - positions[from * 3 + 2],
];

/** Adds a triangle's squared steps along U and V to `sums`, weighted by its area, and returns that weight. */
function addStretch(sums: Float64Array, { positions, uvs }: PartMesh, a: number, b: number, c: number): number {
  const u1 = uvs[b * 2] - uvs[a * 2];
  const v1 = uvs[b * 2 + 1] - uvs[a * 2 + 1];
  const u2 = uvs[c * 2] - uvs[a * 2];
  const v2 = uvs[c * 2 + 1] - uvs[a * 2 + 1];
  const determinant = u1 * v2 - u2 * v1;
  if (Math.abs(determinant) < 1e-9) return 0;
  const edge1 = edgeOf(positions, a, b);
  const edge2 = edgeOf(positions, a, c);
  const weight = length(cross(edge1, edge2));
  for (let axis = 0; axis < 3; axis++) {
    sums[axis] += weight * ((edge1[axis] * v2 - edge2[axis] * v1) / determinant) ** 2;
    sums[3 + axis] += weight * ((edge2[axis] * u1 - edge1[axis] * u2) / determinant) ** 2;
  }
  return weight;
}

export function measureUvs(mesh: PartMesh): UvLayout {
  const { uvs, indices } = mesh;
  const sums = new Float64Array(6);
  let area = 0;
  for (let i = 0; i < indices.length; i += 3)
    area += addStretch(sums, mesh, indices[i], indices[i + 1], indices[i + 2]);
  const [[left, right], [top, bottom]] = [uvRange(uvs, 0), uvRange(uvs, 1)];
  const mean = (start: number): Vec3 => scale([sums[start], sums[start + 1], sums[start + 2]], 1 / area);
  return { min: [left, top], span: [right - left, bottom - top], stretch: [mean(0), mean(3)] };
}

/** Moves and shrinks a mesh's UVs as little as it takes for them to lie within a layout's range. */
export function fitUvs(mesh: PartMesh, { min, span }: UvLayout): PartMesh {
  const uvs = mesh.uvs.slice();
  for (const axis of [0, 1]) {
    const [low, high] = uvRange(uvs, axis);
    const shrink = Math.min(1, span[axis] / (high - low));
    const start = Math.max(min[axis], Math.min(low, min[axis] + span[axis] - (high - low) * shrink));
    for (let at = axis; at < uvs.length; at += 2) uvs[at] = start + (uvs[at] - low) * shrink;
  }
  return { ...mesh, uvs };
}
