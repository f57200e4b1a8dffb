import { grown } from './scratch.js';

/** Costs closer than this are the same. */
export const SAME_COST = 1e-9;

const END = 0;
/** Untouched memory is free, and growing makes the engine compile the search again. */
const FIRST_SIZE = 1 << 18;
/** Of a bucket: keeps a key that is meant to be on its lower edge from falling short by rounding. */
const ROUNDING = 1e-6;

/**
 * What one side of a search has yet to do, in buckets by key. Within a bucket the newest comes first,
 * so the search dives along a run of ties instead of spreading over them.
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

  /** How many buckets this and a frontier like it must get through, between them, for their least keys to reach a sum. */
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
