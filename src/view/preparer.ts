import type { Piece } from '../dress/piece.js';
import { finish, type Steps } from '../math/steps.js';
import type { Culler } from './culler.js';
import type { MeshChooser } from './instance-meshes.js';
import type { InstancePools } from './instance-pools.js';
import { InstancedPipe, type FittedInstance } from './instanced-pipe.js';

/** Pieces of one kind are drawn from the same pools, but for their size. */
const kindOf = (piece: Piece): string =>
  'part' in piece ? piece.part : `${piece.profile} ${piece.sides} ${Boolean(piece.bend)}`;

/** Makes instanced pipes. Given time, it does so in short steps, with the materials and pools that they need. */
export class Preparer {
  private readonly kinds = new Set<string>();
  /** The last pipe to be prepared, until it is taken. */
  private waiting?: InstancedPipe;

  constructor(
    private readonly pools: InstancePools,
    private readonly culler: Culler,
  ) {}

  /** `choosers` has one for each LOD at which the pieces may be drawn. */
  *prepare(pieces: readonly Piece[], choosers: MeshChooser[], mirrored: boolean): Steps<void> {
    // Fitting the first piece would draw all of the material's masks at once.
    if (pieces.length > 0) yield* this.pools.materials.materialFor();
    this.dispose();
    const pipe = (this.waiting = new InstancedPipe(pieces, this.pools, this.culler, mirrored));
    while (!pipe.fitting.next().done) yield;
    for (const instance of pipe.fitted) {
      const kind = kindOf(instance.piece);
      if (this.kinds.has(kind)) continue;
      yield* this.preparePools(pieces[instance.index], instance, choosers);
      this.kinds.add(kind);
    }
  }

  /** The pipe of these pieces, with whatever has not been prepared done at once. */
  take(pieces: readonly Piece[], mirrored: boolean): InstancedPipe {
    const { waiting } = this;
    const isWaiting = waiting?.pieces === pieces && waiting.mirrored === mirrored;
    if (isWaiting) this.waiting = undefined;
    const pipe = isWaiting ? waiting : new InstancedPipe(pieces, this.pools, this.culler, mirrored);
    finish(pipe.fitting);
    return pipe;
  }

  dispose(): void {
    this.waiting?.dispose();
    this.waiting = undefined;
  }

  private *preparePools(piece: Piece, { chart, decal }: FittedInstance, choosers: MeshChooser[]): Steps<void> {
    const { pools } = this;
    yield* pools.materials.materialFor(decal?.page.texture);
    for (const meshOf of choosers) {
      yield;
      const mesh = meshOf(piece);
      yield;
      if (mesh) pools.berthFor(piece, mesh, chart, decal?.page);
    }
  }
}
