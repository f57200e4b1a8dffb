import type { LevelMesh } from '../../level/level.js';
import { transformDirection } from '../../math/matrix.js';
import { cross, length, type Vec3 } from '../../math/vec3.js';
import { isBarrier } from '../../project/level-entry.js';

/** The sine of the angle within which a face is upright. */
const UPRIGHT = 0.02;
/** A wall and the walls square to it share a bin. Each bin is a degree wide, and the first is centred on the axes. */
const BINS = 90;

/** By bin: the area of the walls, and the sum of their degrees from the bin's middle, weighted by area. */
type Histogram = { areas: Float64Array; offsets: Float64Array };

const emptyHistogram = (): Histogram => ({ areas: new Float64Array(BINS), offsets: new Float64Array(BINS) });

export const wrapYaw = (degrees: number): number => degrees - 90 * Math.round(degrees / 90);

/** The turn about Y, within 45° either way, that puts a level direction on an axis. */
export const yawOf = ([x, , z]: Vec3): number => wrapYaw((Math.atan2(x, z) * 180) / Math.PI);

function addWalls({ areas, offsets }: Histogram, { geometry: { positions, indices }, matrix }: LevelMesh): void {
  const edge = (from: number, to: number): Vec3 =>
    transformDirection(matrix, [
      positions[to] - positions[from],
      positions[to + 1] - positions[from + 1],
      positions[to + 2] - positions[from + 2],
    ]);
  for (let i = 0; i < indices.length; i += 3) {
    const normal = cross(edge(3 * indices[i], 3 * indices[i + 1]), edge(3 * indices[i], 3 * indices[i + 2]));
    const area = length(normal);
    if (!(Math.abs(normal[1]) < UPRIGHT * area)) continue;
    const yaw = yawOf(normal);
    const bin = (Math.round(yaw) + BINS) % BINS;
    areas[bin] += area;
    offsets[bin] += area * (yaw - Math.round(yaw));
  }
}

export interface WallDirections {
  /** The share of the walls, by area, that are square to the world's axes. */
  squareShare: number;
  /** The commonest direction, in degrees, and its share. */
  yaw: number;
  share: number;
}

const known = new WeakMap<readonly LevelMesh[], WallDirections>();

/** How the walls of a whole level run. */
export function wallDirectionsOf(meshes: readonly LevelMesh[]): WallDirections {
  if (!known.has(meshes)) {
    const histogram = emptyHistogram();
    for (const mesh of meshes) if (!isBarrier(mesh.type)) addWalls(histogram, mesh);
    const { areas, offsets } = histogram;
    const total = areas.reduce((sum, area) => sum + area);
    const bin = areas.indexOf(Math.max(...areas));
    known.set(meshes, {
      squareShare: areas[0] / total,
      yaw: wrapYaw(bin + offsets[bin] / areas[bin]),
      share: areas[bin] / total,
    });
  }
  return known.get(meshes)!;
}
