import type { Piece } from '../dress/piece.js';
import { hasKitMaterial } from '../look/kit-materials.js';
import { partFit } from '../look/tile-fit.js';
import type { Steps } from '../math/steps.js';
import type { PrintedDecal } from './decal-pages.js';
import type { MeshChooser } from './instance-meshes.js';
import type { InstancePools } from './instance-pools.js';
import { boundsOfPiece } from './piece-bounds.js';
import { forMirror } from './shown-pipe.js';

/** Pieces of one kind are drawn from the same pools, but for their size. */
const kindOf = (piece: Piece): string =>
  'part' in piece ? piece.part : `${piece.profile} ${piece.sides} ${Boolean(piece.bend)}`;

/** Makes in short steps what a pipe would otherwise make all at once: materials, models, decals and pools. */
export class Preparer {
  private readonly kinds = new Set<string>();
  /** The decals of the last pipe, which must stay on their pages until it is shown. */
  private readonly held: PrintedDecal[] = [];

  constructor(private readonly pools: InstancePools) {}

  /** `choosers` has one for each LOD at which the pieces may be drawn. */
  *prepare(pieces: readonly Piece[], choosers: MeshChooser[], mirrored: boolean): Steps<void> {
    const { pools, kinds, held } = this;
    for (const decal of held.splice(0)) pools.decals.release(decal);
    for (const [index, piece] of pieces.entries()) {
      const print = 'part' in piece ? piece.decal : undefined;
      const decal = print && pools.decals.acquire(mirrored ? forMirror(print) : print);
      if (decal) yield void held.push(decal);
      if (kinds.has(kindOf(piece))) continue;
      yield void boundsOfPiece(piece, pools.assets);
      if (!hasKitMaterial(piece)) yield* this.preparePools(piece, pieces[index + 1], choosers, decal);
      kinds.add(kindOf(piece));
    }
  }

  private *preparePools(piece: Piece, next: Piece, choosers: MeshChooser[], decal?: PrintedDecal): Steps<void> {
    const { pools } = this;
    yield* pools.materials.materialFor(decal?.page.texture);
    yield;
    const chart = 'part' in piece ? partFit(piece, next, pools.assets).form.chart : undefined;
    for (const meshOf of choosers) {
      yield;
      const mesh = meshOf(piece);
      yield;
      if (mesh) pools.berthFor(piece, mesh, chart, decal?.page);
    }
  }
}
