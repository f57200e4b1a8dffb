import type { LevelMesh } from '../../level/level.js';
import { transformDirection } from '../../math/matrix.js';
import { cross, length, type Vec3 } from '../../math/vec3.js';
import { isBarrier } from '../../project/level-entry.js';

/** The sine of the angle within which a face is upright, or square to an axis. */
const TOLERANCE = 0.02;

const known = new WeakMap<LevelMesh, [square: number, all: number]>();

function wallAreasOf(mesh: LevelMesh): [square: number, all: number] {
  const { geometry, matrix } = mesh;
  const { positions, indices } = geometry;
  const edge = (from: number, to: number): Vec3 =>
    transformDirection(matrix, [0, 1, 2].map((axis) => positions[3 * to + axis] - positions[3 * from + axis]) as Vec3);
  const areas: [number, number] = [0, 0];
  for (let i = 0; i < indices.length; i += 3) {
    const normal = cross(edge(indices[i], indices[i + 1]), edge(indices[i], indices[i + 2]));
    const area = length(normal);
    if (Math.abs(normal[1]) > TOLERANCE * area) continue;
    areas[1] += area;
    if (Math.min(Math.abs(normal[0]), Math.abs(normal[2])) < TOLERANCE * area) areas[0] += area;
  }
  return areas;
}

/** The share of a level's walls, by area, that are square to the world's axes. */
export function squareShareOf(meshes: LevelMesh[]): number {
  let [square, all] = [0, 0];
  for (const mesh of meshes.filter(({ type }) => !isBarrier(type))) {
    if (!known.has(mesh)) known.set(mesh, wallAreasOf(mesh));
    [square, all] = [square + known.get(mesh)![0], all + known.get(mesh)![1]];
  }
  return square / all;
}
