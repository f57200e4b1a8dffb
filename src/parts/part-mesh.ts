import { cross, length, scale, subtract, type Vec3 } from '../math/vec3.js';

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

export function measureUvs({ positions, uvs, indices }: PartMesh): UvLayout {
  const pointAt = (index: number): Vec3 => [positions[index * 3], positions[index * 3 + 1], positions[index * 3 + 2]];
  const sums: [Vec3, Vec3] = [[0, 0, 0], [0, 0, 0]]; // prettier-ignore
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [first, ...others] = indices.subarray(i, i + 3);
    const [edge1, edge2] = others.map((index) => subtract(pointAt(index), pointAt(first)));
    const [[u1, u2], [v1, v2]] = [0, 1].map((axis) => others.map((to) => uvs[to * 2 + axis] - uvs[first * 2 + axis]));
    const determinant = u1 * v2 - u2 * v1;
    if (Math.abs(determinant) < 1e-9) continue;
    const weight = length(cross(edge1, edge2));
    area += weight;
    [subtract(scale(edge1, v2), scale(edge2, v1)), subtract(scale(edge2, u1), scale(edge1, u2))].forEach((step, axis) =>
      step.forEach((value, k) => (sums[axis][k] += weight * (value / determinant) ** 2)),
    );
  }
  const [us, vs] = [0, 1].map((axis) => uvs.filter((_, i) => i % 2 === axis).sort());
  return {
    min: [us[0], vs[0]],
    span: [us[us.length - 1] - us[0], vs[vs.length - 1] - vs[0]],
    stretch: [scale(sums[0], 1 / area), scale(sums[1], 1 / area)],
  };
}

/** Moves and shrinks a mesh's UVs as little as it takes for them to lie within a layout's range. */
export function fitUvs(mesh: PartMesh, { min, span }: UvLayout): PartMesh {
  const uvs = mesh.uvs.slice();
  for (const axis of [0, 1]) {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < uvs.length; at += 2) [low, high] = [Math.min(low, uvs[at]), Math.max(high, uvs[at])];
    const shrink = Math.min(1, span[axis] / (high - low));
    const start = Math.max(min[axis], Math.min(low, min[axis] + span[axis] - (high - low) * shrink));
    for (let at = axis; at < uvs.length; at += 2) uvs[at] = start + (uvs[at] - low) * shrink;
  }
  return { ...mesh, uvs };
}
