import { contains, containsAround, emptyBounds, type Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';

/** Metres a side. */
const BLOCK = 4;
const MANY_BLOCKS = 27;
/** A region of more blocks is remembered only until the next region. */
const MAX_BLOCKS = 512;
/** Blocks a side that keys tell apart. Keys near the ground are small integers, which V8 looks up fastest. */
const KEY_RANGE = 2 ** 14;

const blockAt = (metres: number): number => Math.floor(metres / BLOCK);

/** Remembers, in blocks, the regions for which Havok bodies have been built. */
export class PreparedRegions {
  private readonly blocks = new Set<number>();
  private latest = emptyBounds();
  /** The last region of many blocks. Most queries after it are those of the search that asked for it. */
  private largest = emptyBounds();

  /** A quick test that most queries pass: whether a recent region holds a segment and all within `reach` of it. */
  holds(from: Vec3, to: Vec3, reach: number): boolean {
    return containsAround(this.largest, from, to, reach) || containsAround(this.latest, from, to, reach);
  }

  /** Covers a region. Returns the whole blocks round it, or nothing if they were covered already. */
  cover(region: Bounds): Bounds | undefined {
    if (contains(this.latest, region) || contains(this.largest, region)) return undefined;
    const { min, max } = region;
    const x0 = blockAt(min[0]);
    const y0 = blockAt(min[1]);
    const z0 = blockAt(min[2]);
    const x1 = blockAt(max[0]) + 1;
    const y1 = blockAt(max[1]) + 1;
    const z1 = blockAt(max[2]) + 1;
    const count = (x1 - x0) * (y1 - y0) * (z1 - z0);
    this.latest = { min: [x0 * BLOCK, y0 * BLOCK, z0 * BLOCK], max: [x1 * BLOCK, y1 * BLOCK, z1 * BLOCK] };
    if (count >= MANY_BLOCKS) this.largest = this.latest;
    if (count > MAX_BLOCKS || Math.max(-x0, -y0, -z0, x1, y1, z1) >= KEY_RANGE / 2) return this.latest;
    const known = this.blocks.size;
    for (let x = x0; x < x1; x++) {
      for (let y = y0; y < y1; y++) {
        for (let z = z0; z < z1; z++) this.blocks.add(x + (z + y * KEY_RANGE) * KEY_RANGE);
      }
    }
    return this.blocks.size > known ? this.latest : undefined;
  }
}
