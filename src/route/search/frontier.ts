import { grown } from './scratch.js';

/** Costs closer than this are the same. */
export const SAME_COST = 1e-9;

const END = 0;
/** The arrays start large: untouched memory costs nothing, and replacing an array makes V8 recompile the search. */
const FIRST_SIZE = 1 << 18;
/** A fraction of a bucket. It stops rounding from putting a key that lies on a boundary into the bucket below. */
const ROUNDING = 1e-6;

/**
 * The open set of one side of the search, as a bucket queue. Within a bucket the newest entry comes first, so the
 * search follows one of many equal routes to its end before it tries the others.
 */
export class Frontier {
  size = 0;
  /** The first bucket that holds anything. */
  current = 0;
  /** By bucket: its newest node. A node is an entry and the next node. */
  private heads = new Int32Array(FIRST_SIZE);
  private nodes = new Int32Array(FIRST_SIZE);
  private unused = 2;
  private freed = END;
  private highest = 0;
  /** The key at the bottom of the first bucket, and buckets to a unit of key. */
  private readonly scale = new Float64Array(2);

  /** No key will be below `leastKey`. */
  reset(leastKey: number, bucketWidth: number): void {
    this.heads.fill(END, 0, this.highest + 1);
    this.size = this.current = this.highest = 0;
    this.unused = 2;
    this.freed = END;
    this.scale[0] = leastKey;
    this.scale[1] = 1 / bucketWidth;
  }

  /** The sum of this queue's and the other's bucket numbers at which their keys add up to `sum`. */
  bucketsToReach(sum: number, other: Frontier): number {
    return (sum - this.scale[0] - other.scale[0]) * this.scale[1];
  }

  push(entry: number, key: number): void {
    const bucket = Math.max(((key - this.scale[0]) * this.scale[1] + ROUNDING) | 0, 0);
    let node = this.freed;
    if (node !== END) this.freed = this.nodes[node + 1];
    else {
      node = this.unused;
      this.unused += 2;
    }
    if (bucket > this.highest) this.highest = bucket;
    if (bucket >= this.heads.length || node >= this.nodes.length) this.grow();
    this.nodes[node] = entry;
    this.nodes[node + 1] = this.heads[bucket];
    this.heads[bucket] = node;
    if (bucket < this.current || this.size === 0) this.current = bucket;
    this.size++;
  }

  pop(): number {
    const { heads, nodes } = this;
    const node = heads[this.current];
    heads[this.current] = nodes[node + 1];
    nodes[node + 1] = this.freed;
    this.freed = node;
    if (--this.size > 0) while (heads[this.current] === END) this.current++;
    return nodes[node];
  }

  private grow(): void {
    this.heads = grown(this.heads, 2 * this.highest);
    this.nodes = grown(this.nodes, 2 * this.unused);
  }
}
