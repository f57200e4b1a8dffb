import type { Piece } from '../dress/piece.js';
import { phaseOf } from '../look/pattern-map.js';
import { glows } from '../look/shading-inputs.js';
import { distanceTo, emptyBounds, include, type Bounds } from '../math/bounds.js';
import type { Tier } from '../project/bake-settings.js';
import type { PrintedDecal } from './decal-pages.js';
import type { Slot } from './instance-pool.js';
import { FIELD_AT, RECORD_FLOATS, writeDecal, writePiece } from './instance-record.js';
import { boundsOfPiece } from './piece-bounds.js';
import { instanceMeshOf, tierMeshesOf } from './instance-meshes.js';
import type { InstancePools } from './instance-pools.js';
import { forMirror, type PipeState, type ShownPipe, type Viewpoint } from './shown-pipe.js';

/** The distances at which the second and third LODs start, in widths of the pipe. */
const LOD_WIDTHS = [40, 160];
/** A pipe keeps its finer LOD this much further, so that it does not flicker at the boundary. */
const HYSTERESIS = 1.1;

/** A pipe drawn from the pools. All its pieces take one LOD, so that bands and collars stay snug on it. */
export class InstancedPipe implements ShownPipe {
  private readonly records: Float32Array[];
  private readonly decals: (PrintedDecal | undefined)[];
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
    const floats = new Float32Array(pieces.length * RECORD_FLOATS);
    const phase = phaseOf(pieces);
    this.records = pieces.map((_, i) => floats.subarray(i * RECORD_FLOATS, (i + 1) * RECORD_FLOATS));
    this.decals = pieces.map((piece, i) => {
      writePiece(this.records[i], piece, phase, pools.assets, pools.shadingCache);
      if (!('part' in piece && piece.decal)) return undefined;
      const printed = pools.decals.acquire(mirrored ? forMirror(piece.decal) : piece.decal);
      writeDecal(this.records[i], printed, mirrored);
      return printed;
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
      for (const record of this.records) record[FIELD_AT.selected] = Number(selected);
      for (const slot of this.slots) slot.pool.touch(slot);
    }
    this.setLod(hidden ? undefined : (tier ?? this.lodFrom(viewpoint)));
  }

  dispose(): void {
    this.setLod(undefined);
    for (const printed of this.decals) if (printed) this.pools.decals.release(printed);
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
    pieces.forEach((piece, i) => {
      if (!meshes[i]) return;
      const pool = this.pools.poolFor(piece, meshes[i], this.decals[i]?.page);
      this.slots.push(pool.add(this.records[i], this.bounds, glows(piece)));
    });
  }
}
