import { InputError } from '../project/input-error.js';

/** The most that one level file may hold. */
export const LEVEL_LIMITS = {
  bytes: 2 ** 30,
  triangles: 20_000_000,
  vertices: 60_000_000,
  meshes: 500_000,
  /** Counting a shared mesh once for each place where it stands. */
  placedTriangles: 500_000_000,
  polygonCorners: 20_000,
};

/** Of all a project's levels together, since one file may be placed many times. */
export const MAX_PLACED_MESHES = 1_000_000;

const THINGS: Record<keyof typeof LEVEL_LIMITS, string> = {
  bytes: 'bytes',
  triangles: 'triangles',
  vertices: 'vertices',
  meshes: 'meshes',
  placedTriangles: 'triangles, counting every instance',
  polygonCorners: 'corners in one polygon',
};

export function checkLimit(fileName: string, limit: keyof typeof LEVEL_LIMITS, count: number): void {
  if (count <= LEVEL_LIMITS[limit]) return;
  throw new InputError(
    `${fileName}: has more than the limit of ${LEVEL_LIMITS[limit].toLocaleString('en')} ${THINGS[limit]}`,
  );
}
