import { contains, emptyBounds, type Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';

/** Metres a side. */
const BLOCK = 4;
const MANY_BLOCKS = 27;
/** A region of more blocks is remembered only until the next region. */
const MAX_BLOCKS = 512;
/** Blocks a side that keys tell apart. */
const KEY_RANGE = 2 ** 17;

/** Remembers, in blocks, the regions for which Havok bodies have been built. */
export class PreparedRegions {
  private readonly blocks = new Set<number>();
  private latest = emptyBounds();
  /** The last region of many blocks. Most queries after it are those of the search that asked for it. */
  private largest = emptyBounds();

  /** Covers a region. Returns the whole blocks round it, or nothing if they were covered already. */
  cover(region: Bounds): Bounds | undefined {
    if (contains(this.latest, region) || contains(this.largest, region)) return undefined;
    const low = region.min.map((value) => Math.floor(value / BLOCK));
    const high = region.max.map((value) => Math.floor(value / BLOCK) + 1);
    this.latest = { min: low.map((block) => block * BLOCK) as Vec3, max: high.map((block) => block * BLOCK) as Vec3 };
    const count = (high[0] - low[0]) * (high[1] - low[1]) * (high[2] - low[2]);
    if (count >= MANY_BLOCKS) this.largest = this.latest;
    if (count > MAX_BLOCKS || [...low, ...high].some((block) => Math.abs(block) >= KEY_RANGE / 2)) return this.latest;
    const known = this.blocks.size;
    for (let x = low[0]; x < high[0]; x++) {
      for (let y = low[1]; y < high[1]; y++) {
        for (let z = low[2]; z < high[2]; z++) this.blocks.add((x * KEY_RANGE + y) * KEY_RANGE + z);
      }
    }
    return this.blocks.size > known ? this.latest : undefined;
  }
}
