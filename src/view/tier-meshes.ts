import type { Piece } from '../dress/piece.js';
import { crossSectionOf } from '../mesh/cross-section.js';
import { detailOf, meshOfPiece, profileAt, sidesOfSweep, tubesOf } from '../mesh/detail.js';
import { bendStepsOf } from '../mesh/strip.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { Tier } from '../project/bake-settings.js';
import { partMesh, sweepMesh, type MeshChooser } from './instance-meshes.js';

/** Gives a pipe's pieces the triangles of a bake at some tier. */
export function tierMeshesOf(pieces: readonly Piece[], tier: Tier, assets: AssetLibrary): MeshChooser {
  const [tubes, detail] = [tubesOf(pieces), detailOf(tier)];
  return (piece) => {
    if ('part' in piece) {
      const mesh = meshOfPiece(piece, assets.part(piece.part), tubes, detail);
      return mesh ? partMesh(piece.part, mesh) : undefined;
    }
    const [profile, sides] = [profileAt(piece, detail), sidesOfSweep(piece, detail)];
    const { reach } = crossSectionOf(profile, piece.width, piece.height, sides);
    return sweepMesh(profile, sides, piece.bend ? bendStepsOf(piece, reach, detail.tubeError) : 1);
  };
}
