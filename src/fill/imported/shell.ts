// Finds the pieces of a mesh that are too broad to be furniture.
import type { LevelMesh } from '../../level/level.js';
import { meshBounds } from '../../level/mesh-bounds.js';
import { transformPoint } from '../../math/matrix.js';
import { memoize } from '../../math/memoize.js';
import type { Vec3 } from '../../math/vec3.js';

/** Metres. Racks, containers and machines may be long and tall, but are narrower than this. */
const NARROWEST_SHELL = 4;

/** One number for all the points that round to the same millimetre. */
const keyOf = ([x, y, z]: Vec3): number =>
  Math.round(x * 1000) + Math.round(y * 1000) * Math.PI * 1e3 + Math.round(z * 1000) * Math.E * 1e6;

/** The width in plan of some points, across the direction in which they spread most. */
function breadthOf(points: Vec3[]): number {
  const mean = (of: (point: Vec3) => number): number =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [x0, z0] = [mean(([x]) => x), mean(([, , z]) => z)];
  const spread = mean(([x, , z]) => (x - x0) ** 2 - (z - z0) ** 2);
  const angle = Math.atan2(2 * mean(([x, , z]) => (x - x0) * (z - z0)), spread) / 2;
  const across = points.map(([x, , z]) => z * Math.cos(angle) - x * Math.sin(angle));
  return across.reduce((a, b) => Math.max(a, b)) - across.reduce((a, b) => Math.min(a, b));
}

/** The corners of a mesh, grouped into the pieces that its triangles join up. */
function piecesOf({ geometry: { positions, indices }, matrix }: LevelMesh): Vec3[][] {
  const [points, numbers] = [[] as Vec3[], new Map<number, number>()];
  const welded = Int32Array.from({ length: positions.length / 3 }, (_, i) => {
    const point = transformPoint(matrix, [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]]);
    const key = keyOf(point);
    if (!numbers.has(key)) numbers.set(key, points.push(point) - 1);
    return numbers.get(key)!;
  });
  const parents = Int32Array.from(points.keys());
  const rootOf = (start: number): number => {
    let at = start;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  for (let i = 0; i < indices.length; i++) parents[rootOf(welded[indices[i]])] = rootOf(welded[indices[i - (i % 3)]]);
  const pieces = new Map<number, Vec3[]>();
  for (const [i, point] of points.entries()) if (!pieces.get(rootOf(i))?.push(point)) pieces.set(rootOf(i), [point]);
  return [...pieces.values()];
}

const shellOf = memoize((mesh: LevelMesh): Set<number> => {
  const { min, max } = meshBounds(mesh);
  if (Math.min(max[0] - min[0], max[2] - min[2]) < NARROWEST_SHELL) return new Set();
  return new Set(piecesOf(mesh).flatMap((piece) => (breadthOf(piece) < NARROWEST_SHELL ? [] : piece.map(keyOf))));
});

/** Whether a corner of a mesh, in the world, belongs to a piece that is as broad as a room. */
export const isOnShell = (mesh: LevelMesh, corner: Vec3): boolean => shellOf(mesh).has(keyOf(corner));
