import type { Piece } from '../dress/piece.js';
import { chartUvs } from '../look/charts.js';
import { memoize } from '../math/memoize.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { isRoundProfile, profileOutline, type ProfileName, type ProfilePoint } from '../parts/profiles.js';

/** The sides of round things, and the steps of a bend, from near to far. */
export const LODS = [
  { sides: 32, bendSteps: 16 },
  { sides: 16, bendSteps: 8 },
  { sides: 8, bendSteps: 4 },
];

/** At the last LOD a fastener is about a pixel wide, so it is drawn only if it glows. */
export const showsAt = (piece: Piece, lod: number, assets: AssetLibrary): boolean =>
  lod < LODS.length - 1 ||
  piece.finish.surface === 'glow' ||
  !('part' in piece && assets.part(piece.part).definition.isFastener);

/** Profiles that have no LODs bend alike at every distance. */
const FIXED_BEND_STEPS = 12;

/** A profile drawn from z = 0 to 1. U follows Z, and V goes round. */
function unitSweep(outline: ProfilePoint[], steps: number): PartMesh {
  const rings = Array.from({ length: steps + 1 }, (_, step) => step / steps);
  const eachVertex = (values: (point: ProfilePoint, z: number) => number[]): Float32Array =>
    Float32Array.from(rings.flatMap((z) => outline.flatMap((point) => values(point, z))));
  const indices: number[] = [];
  for (let step = 0; step < steps; step++) {
    for (let i = 0; i < outline.length - 1; i++) {
      if (outline[i].x === outline[i + 1].x && outline[i].y === outline[i + 1].y) continue;
      const [near, far] = [step * outline.length + i, (step + 1) * outline.length + i];
      indices.push(near, near + 1, far + 1, near, far + 1, far);
    }
  }
  return {
    positions: eachVertex(({ x, y }, z) => [x, y, z]),
    normals: eachVertex(({ nx, ny }) => [nx, ny, 0]),
    uvs: eachVertex(({ around }, z) => [z, around]),
    indices: Uint32Array.from(indices),
  };
}

/** The mesh that a piece is an instance of. Pieces with one key share a pool. */
export interface InstanceMesh {
  key: string;
  build: () => PartMesh;
}

export function sweepMesh(profile: ProfileName, sides: number, steps: number): InstanceMesh {
  return { key: `${profile} ${sides} by ${steps}`, build: () => unitSweep(profileOutline(profile, sides), steps) };
}

/** Tells a part's meshes apart, even those with as many triangles and vertices, such as its sheets. */
const fingerprintOf = memoize(
  ({ indices, positions }: PartMesh): string =>
    `${indices.length / 3} ${positions.length / 3} ${positions.reduce((sum, value, i) => sum + Math.abs(value) * i, 0)}`,
);

/** Meshes of a part that come out alike share a pool. */
export const partMesh = (name: string, mesh: PartMesh): InstanceMesh => ({
  key: `${name} ${fingerprintOf(mesh)}`,
  build: () => mesh,
});

/** The same mesh with the UVs of a casting, which is the one chart that `chartUvsOf` leaves out. */
export const asCasting = ({ key, build }: InstanceMesh): InstanceMesh => ({
  key: `${key} cast`,
  build: () => ({ ...build(), uvs: chartUvs(build(), 'casting') }),
});

/** What the material reads as `CHART_UVS`. */
export function chartUvsOf(mesh: PartMesh): Float32Array {
  const halves = [chartUvs(mesh, 'band'), chartUvs(mesh, 'disc')];
  return new Float32Array(2 * mesh.uvs.length).map((_, i) => halves[(i >> 1) % 2][2 * (i >> 2) + (i % 2)]);
}

/** Gives the mesh of a piece, or nothing if the piece is not drawn. */
export type MeshChooser = (piece: Piece) => InstanceMesh | undefined;

/** The meshes of one of the view's own LODs. */
export function lodMeshesOf(lod: number, assets: AssetLibrary): MeshChooser {
  const { sides, bendSteps } = LODS[lod];
  return (piece) => {
    if (!showsAt(piece, lod, assets)) return undefined;
    if ('part' in piece) return partMesh(piece.part, assets.part(piece.part).mesh(sides));
    const hasLods = isRoundProfile(piece.profile) && !piece.sides;
    const steps = !piece.bend ? 1 : hasLods ? bendSteps : FIXED_BEND_STEPS;
    return sweepMesh(piece.profile, hasLods ? sides : (piece.sides ?? 0), steps);
  };
}
