import type { Piece } from '../dress/piece.js';
import { crossSectionOf } from '../mesh/cross-section.js';
import { detailOf, meshOfPiece, profileAt, sidesOfSweep, tubesOf } from '../mesh/detail.js';
import { bendStepsOf } from '../mesh/strip.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { Tier } from '../project/bake-settings.js';
import { partMesh, sweepMesh, type MeshChooser } from './instance-meshes.js';

/**
 * A bake gives each diameter its own number of sides, and each such mesh takes a draw call. Pipes share more meshes if
 * those numbers are raised to the next rung of a ladder. The first ladder changes nothing, and the last shares most.
 */
export const LADDERS = [[], [4, 6, 8, 12, 16, 24, 32, 48, 64, 96], [4, 12, 24, 48, 96]];

/** Gives a pipe's pieces the triangles of a bake at some tier, with sides and bends raised to a ladder's rungs. */
export function tierMeshesOf(
  pieces: readonly Piece[],
  tier: Tier,
  ladder: number[],
  assets: AssetLibrary,
): MeshChooser {
  const raise = (count: number): number => ladder.find((rung) => rung >= count) ?? count;
  const tubes = tubesOf(pieces);
  // Sides that the user chose are a look, and the parts that wrap such a pipe must match them.
  const raiseSides = tubes.sections.some(({ sides }) => sides) ? undefined : raise;
  const detail = { raiseSides, ...detailOf(tier) };
  return (piece) => {
    if ('part' in piece) {
      const mesh = meshOfPiece(piece, assets.part(piece.part), tubes, detail);
      return mesh ? partMesh(piece.part, mesh) : undefined;
    }
    const [profile, least] = [profileAt(piece, detail), sidesOfSweep(piece, detail)];
    const sides = raiseSides && profile === 'round' ? raiseSides(least) : least;
    const { reach } = crossSectionOf(profile, piece.width, piece.height, least);
    return sweepMesh(profile, sides, piece.bend ? raise(bendStepsOf(piece, reach, detail.tubeError)) : 1);
  };
}
