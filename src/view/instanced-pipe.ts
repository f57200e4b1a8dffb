import type { Piece } from '../dress/piece.js';
import type { Chart } from '../look/charts.js';
import { glows } from '../look/shading-inputs.js';
import { distanceTo, emptyBounds, include, type Bounds } from '../math/bounds.js';
import type { Tier } from '../project/bake-settings.js';
import type { PrintedDecal } from './decal-pages.js';
import type { Slot } from './instance-pool.js';
import { FIELD_AT, fitPieces, RECORD_FLOATS, writeDecal, writePiece } from './instance-record.js';
import { boundsOfPiece } from './piece-bounds.js';
import { instanceMeshOf, onChart, tierMeshesOf } from './instance-meshes.js';
import type { InstancePools } from './instance-pools.js';
import { forMirror, type PipeState, type ShownPipe, type Viewpoint } from './shown-pipe.js';

/** The distances at which the second and third LODs start, in widths of the pipe. */
const LOD_WIDTHS = [40, 160];
/** A pipe keeps its finer LOD this much further, so that it does not flicker at the boundary. */
const HYSTERESIS = 1.1;

interface Instance {
  /** The index of the piece that it draws, or draws a stretch of. */
  index: number;
  record: Float32Array;
  chart?: Chart;
  decal?: PrintedDecal;
}

/** A pipe drawn from the pools. All its pieces take one LOD, so that bands and collars stay snug on it. */
export class InstancedPipe implements ShownPipe {
  private readonly instances: Instance[] = [];
  private readonly runBounds: Bounds[] = [];
  private readonly bounds = emptyBounds();
  private width = 0;
  private slots: Slot[] = [];
  /** One of the view's own LODs, or the tier of a bake. */
  private lod?: number | Tier;
  private selected = false;

  constructor(
    readonly pieces: readonly Piece[],
    private readonly pools: InstancePools,
    mirrored: boolean,
  ) {
    const fitted = fitPieces(pieces, pools.assets);
    const floats = new Float32Array(fitted.reduce((count, own) => count + own.length, 0) * RECORD_FLOATS);
    fitted.forEach((own, index) => {
      for (const [piece, fit] of own) {
        const at = this.instances.length * RECORD_FLOATS;
        const record = floats.subarray(at, at + RECORD_FLOATS);
        writePiece(record, [piece, fit], pools.assets, pools.shadingCache);
        const print = 'part' in piece ? piece.decal : undefined;
        const decal = print && pools.decals.acquire(mirrored ? forMirror(print) : print);
        if (decal) writeDecal(record, fit, decal, mirrored);
        this.instances.push({ index, record, chart: fit.form.chart, decal });
      }
    });
    for (const piece of pieces) {
      const bounds = boundsOfPiece(piece, pools.assets);
      include(this.bounds, bounds);
      if ('part' in piece) continue;
      this.runBounds.push(bounds);
      this.width = Math.max(this.width, piece.width, piece.height);
    }
  }

  show({ hidden, selected, tier }: PipeState, viewpoint: Viewpoint): void {
    if (selected !== this.selected) {
      this.selected = selected;
      for (const { record } of this.instances) record[FIELD_AT.selected] = Number(selected);
      for (const slot of this.slots) slot.pool.touch(slot);
    }
    this.setLod(hidden ? undefined : (tier ?? this.lodFrom(viewpoint)));
  }

  dispose(): void {
    this.setLod(undefined);
    for (const { decal } of this.instances) if (decal) this.pools.decals.release(decal);
  }

  private lodFrom({ position, fixedDistance }: Viewpoint): number {
    if (this.runBounds.length === 0) return 0;
    const lodAt = (distance: number): number =>
      LOD_WIDTHS.filter((widths, lod) => distance > widths * this.width * (lod === this.lod ? HYSTERESIS : 1)).length;
    const finest = lodAt(fixedDistance ?? distanceTo(this.bounds, position));
    if (fixedDistance !== undefined || finest === LOD_WIDTHS.length) return finest;
    return lodAt(this.runBounds.reduce((least, bounds) => Math.min(least, distanceTo(bounds, position)), Infinity));
  }

  private setLod(lod: number | Tier | undefined): void {
    if (lod === this.lod) return;
    this.lod = lod;
    for (const slot of this.slots) slot.pool.remove(slot);
    this.slots = [];
    if (lod === undefined) return;
    const {
      pieces,
      pools: { assets },
    } = this;
    const meshes =
      typeof lod === 'number'
        ? pieces.map((piece) => instanceMeshOf(piece, lod, assets))
        : tierMeshesOf(pieces, lod, assets);
    for (const { index, record, chart, decal } of this.instances) {
      const [piece, mesh] = [pieces[index], meshes[index]];
      if (!mesh) continue;
      const pool = this.pools.poolFor(piece, chart ? onChart(mesh, chart) : mesh, decal?.page);
      this.slots.push(pool.add(record, this.bounds, glows(piece)));
    }
  }
}
