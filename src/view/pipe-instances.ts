import type { Piece } from '../dress/piece.js';
import { glows } from '../look/shading-inputs.js';
import { emptyBounds, include, type Bounds } from '../math/bounds.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { Cluster, Culler } from './culler.js';
import type { InstancePool, Slot } from './instance-pool.js';
import { boundsOfPiece } from './piece-bounds.js';

/** Metres across the cells that gather instances into clusters. */
const CELL = 3;

export interface Instance {
  /** What it draws: one of a pipe's pieces, or a stretch of one. */
  piece: Piece;
  record: Float32Array;
  slot?: Slot;
}

/**
 * A number for a piece's cell, which repeats every 1,024 cells. Long pieces are kept apart, or they would keep the
 * fittings at their middle in view.
 */
function cellOf({ min, max }: Bounds): number {
  let [cell, isLong] = [0, false];
  for (let axis = 0; axis < 3; axis++) {
    cell = (cell << 10) | (Math.floor((min[axis] + max[axis]) / 2 / CELL) & 1023);
    isLong ||= max[axis] - min[axis] > CELL;
  }
  return isLong ? ~cell : cell;
}

/** The thin instances of one pipe, gathered into clusters. */
export class PipeInstances<Own extends Instance> {
  readonly all: Own[] = [];
  readonly bounds = emptyBounds();
  /** The bounds of each swept piece. */
  readonly runBounds: Bounds[] = [];
  private readonly clusters = new Map<number, Cluster>();
  private readonly clusterOf: Cluster[] = [];

  constructor(
    private readonly culler: Culler,
    private readonly assets: AssetLibrary,
  ) {}

  /** Add them all before the first `place`. */
  add(instance: Own): void {
    const bounds = boundsOfPiece(instance.piece, this.assets);
    if ('profile' in instance.piece) this.runBounds.push(bounds);
    const cell = cellOf(bounds);
    if (!this.clusters.has(cell)) this.clusters.set(cell, { bounds: emptyBounds(), isSeen: true, instances: [] });
    const cluster = this.clusters.get(cell)!;
    cluster.instances.push(instance);
    include(cluster.bounds, bounds);
    include(this.bounds, bounds);
    this.all.push(instance);
    this.clusterOf.push(cluster);
  }

  /** Moves each instance to its pool. One that has none is not drawn. */
  place(poolOf: (instance: Own) => InstancePool | undefined): void {
    for (const cluster of this.clusters.values()) this.culler.add(cluster);
    this.all.forEach((instance, i) => {
      const [{ slot, record, piece }, pool] = [instance, poolOf(instance)];
      if (pool === slot?.pool) return;
      slot?.pool.remove(slot);
      instance.slot = pool?.add(record, glows(piece), this.clusterOf[i].isSeen);
    });
  }

  /** Follows the rigid pieces that are keys of `moved` to their new matrices. */
  move(moved: ReadonlyMap<Piece, Piece>): void {
    this.all.forEach((instance, i) => {
      const piece = moved.get(instance.piece);
      if (!piece) return;
      instance.piece = piece;
      instance.slot?.pool.willMove(instance.slot);
      instance.record.set(piece.matrix);
      include(this.bounds, include(this.clusterOf[i].bounds, boundsOfPiece(piece, this.assets)));
      if (instance.slot) this.culler.add(this.clusterOf[i]);
    });
  }

  /** Takes them all out of their pools. */
  clear(): void {
    for (const cluster of this.clusters.values()) this.culler.remove(cluster);
    for (const instance of this.all) {
      instance.slot?.pool.remove(instance.slot);
      instance.slot = undefined;
    }
  }
}
