import type { Finish, Piece } from '../dress/piece.js';
import type { Chart } from '../look/charts.js';
import type { Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import type { Tier } from '../project/bake-settings.js';
import type { Culler } from './culler.js';
import type { PrintedDecal } from './decal-pages.js';
import { roleOf, type ListedFinish } from './finish-table.js';
import { lodMeshesOf } from './instance-meshes.js';
import type { InstancePools } from './instance-pools.js';
import { FIELD_AT, fitPieces, RECORD_FLOATS, writeDecal, writePiece, type FittedPiece } from './instance-record.js';
import { PipeInstances, type Instance } from './pipe-instances.js';
import { forMirror, type PipeState, type ShownPipe } from './shown-pipe.js';
import { tierMeshesOf } from './tier-meshes.js';
import { distanceFrom, type Viewpoint } from './viewpoints.js';

/** The distances at which the second and third LODs start, in widths of the pipe. */
const LOD_WIDTHS = [40, 160];
/** A pipe keeps its finer LOD this much further, so that it does not flicker at the boundary. */
const HYSTERESIS = 1.1;

export interface FittedInstance extends Instance {
  /** The index of the piece that it draws, or draws a stretch of. */
  index: number;
  chart?: Chart;
  decal?: PrintedDecal;
}

/** A pipe drawn from the pools. All its pieces take one LOD, so that bands and collars stay snug on it. */
export class InstancedPipe implements ShownPipe {
  /** Makes its instances. Run it to its end before the pipe is shown. */
  readonly fitting = this.fit();
  private readonly instances: PipeInstances<FittedInstance>;
  /** Each finish, for each role that it has. */
  private readonly finishes = new Map<Finish, ListedFinish[]>();
  private width = 0;
  /** One of the view's own LODs, or the tier of a bake. */
  private lod?: number | Tier;
  private selected = false;

  constructor(
    readonly pieces: readonly Piece[],
    private readonly pools: InstancePools,
    culler: Culler,
    readonly mirrored: boolean,
  ) {
    this.instances = new PipeInstances(culler, pools.assets);
  }

  get fitted(): readonly FittedInstance[] {
    return this.instances.all;
  }

  get bounds(): Bounds {
    return this.instances.bounds;
  }

  show({ hidden, selected, tier }: PipeState, viewpoints: readonly Viewpoint[]): void {
    if (selected !== this.selected) {
      this.selected = selected;
      for (const { record, slot } of this.instances.all) {
        record[FIELD_AT.selected] = Number(selected);
        slot?.pool.touch(slot);
      }
    }
    this.setLod(hidden ? undefined : (tier ?? this.lodFrom(viewpoints)));
  }

  move(moved: ReadonlyMap<Piece, Piece>): boolean {
    this.instances.move(moved);
    return true;
  }

  dispose(): void {
    this.fitting.return();
    this.instances.clear();
    for (const { decal } of this.instances.all) if (decal) this.pools.decals.release(decal);
    for (const listed of [...this.finishes.values()].flat()) this.pools.finishes.release(listed);
  }

  private *fit(): Steps<void> {
    const fitted = yield* fitPieces(this.pieces, this.pools.assets);
    const floats = new Float32Array(fitted.reduce((count, own) => count + own.length, 0) * RECORD_FLOATS);
    for (let index = 0; index < fitted.length; index++) {
      for (const one of fitted[index]) this.addInstance(one, index, floats);
      yield;
    }
  }

  private addInstance(fitted: FittedPiece, index: number, floats: Float32Array): void {
    const { instances, mirrored } = this;
    const [piece, fit] = fitted;
    const start = instances.all.length * RECORD_FLOATS;
    const record = floats.subarray(start, start + RECORD_FLOATS);
    writePiece(record, fitted);
    record[FIELD_AT.finish] = this.listedFinishOf(piece).place;
    const print = 'part' in piece ? piece.decal : undefined;
    const decal = print && this.pools.decals.acquire(mirrored ? forMirror(print) : print);
    if (decal) writeDecal(record, fit, decal, mirrored);
    if ('profile' in piece) this.width = Math.max(this.width, piece.width, piece.height);
    instances.add({ piece, record, slot: undefined, index, chart: fit.form.chart, decal });
  }

  private listedFinishOf(piece: Piece): ListedFinish {
    const byRole = this.finishes.get(piece.finish) ?? this.finishes.set(piece.finish, []).get(piece.finish)!;
    return (byRole[roleOf(piece)] ??= this.pools.finishes.acquire(piece));
  }

  private lodFrom(viewpoints: readonly Viewpoint[]): number {
    const { bounds, runBounds } = this.instances;
    if (runBounds.length === 0) return 0;
    const lodAt = (distance: number): number =>
      LOD_WIDTHS.filter((widths, lod) => distance > widths * this.width * (lod === this.lod ? HYSTERESIS : 1)).length;
    const finest = lodAt(distanceFrom(viewpoints, bounds));
    if (finest === LOD_WIDTHS.length) return finest;
    return lodAt(runBounds.reduce((least, run) => Math.min(least, distanceFrom(viewpoints, run)), Infinity));
  }

  private setLod(lod: number | Tier | undefined): void {
    if (lod === this.lod) return;
    this.lod = lod;
    if (lod === undefined) return this.instances.clear();
    const { pieces, pools } = this;
    const meshes = pieces.map(
      typeof lod === 'number' ? lodMeshesOf(lod, pools.assets) : tierMeshesOf(pieces, lod, pools.assets),
    );
    this.instances.place(({ index, piece, record, chart, decal }) => {
      const mesh = meshes[index];
      if (!mesh) return undefined;
      const { pool, shift } = pools.berthFor(piece, mesh, chart, decal?.page);
      record[FIELD_AT.bendToward] = shift + (('profile' in piece && piece.bend?.toward) || 0);
      return pool;
    });
  }
}
