import type { KitMaterial, KitMesh } from './kit-mesh.js';

/** Stands for the material of a skin, whose picture depends on how worn its pipe is. */
export const WEAR_SKIN: KitMaterial = { name: 'wear', color: [1, 1, 1, 1], alphaMode: 'blend' };
/** Neighbouring parts take different stretches of the picture, so that its repeat does not show. */
export const WEAR_VARIANTS = 4;

/** In diameters: how far the skin stands off its part, and the length that its picture covers. */
const LIFT = 0.004;
const PICTURE_LENGTH = 12;

/**
 * A part's surface, a little outside itself, with UVs that wrap round the Z axis from the top. Stains are drawn on it,
 * which leaves the part's own textures as they came.
 */
export function wearSkin(mesh: KitMesh, variant: number): KitMesh {
  const [positions, normals, uvs]: number[][] = [[], [], []];
  const aroundOf = (vertex: number): number =>
    0.5 + Math.atan2(mesh.positions[vertex * 3], -mesh.positions[vertex * 3 + 1]) / (2 * Math.PI);
  const copies = new Int32Array((2 * mesh.positions.length) / 3).fill(-1);
  const indices = mesh.indices.map((vertex, corner) => {
    const triangle = mesh.indices.subarray(corner - (corner % 3), corner - (corner % 3) + 3);
    const isPastSeam = Number(triangle.some((other) => aroundOf(other) > aroundOf(vertex) + 0.5));
    if (copies[2 * vertex + isPastSeam] < 0) {
      const [x, y, z] = mesh.positions.subarray(vertex * 3, vertex * 3 + 3);
      const normal = mesh.normals.subarray(vertex * 3, vertex * 3 + 3);
      positions.push(x + LIFT * normal[0], y + LIFT * normal[1], z + LIFT * normal[2]);
      normals.push(...normal);
      // The radius keeps the picture from smearing over flanges and branches.
      uvs.push((z + Math.hypot(x, y)) / PICTURE_LENGTH + variant / WEAR_VARIANTS, aroundOf(vertex) + isPastSeam);
      copies[2 * vertex + isPastSeam] = uvs.length / 2 - 1;
    }
    return copies[2 * vertex + isPastSeam];
  });
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    uvs: new Float32Array(uvs),
    indices,
  };
}
