import { grown } from './scratch.js';

const END = 0;
/** The arrays start large: untouched memory costs nothing, and replacing an array makes V8 recompile the search. */
const FIRST_SIZE = 1 << 17;
// A node is an entry, then these.
const NEXT = 1;
const TAG = 2;
const NODE_SIZE = 3;

/**
 * A priority queue of integers in numbered buckets. Within a bucket the newest entry comes first, so the search follows
 * one of many equal routes to its end before it tries the others.
 */
export class BucketQueue {
  size = 0;
  /** The first bucket that holds anything. */
  current = 0;
  /** By bucket: its newest node. */
  private heads = new Int32Array(FIRST_SIZE);
  private nodes = new Int32Array(2 * FIRST_SIZE);
  private unused = NODE_SIZE;
  private freed = END;
  private highest = 0;

  /** The tag of the entry that comes next. */
  get nextTag(): number {
    return this.nodes[this.heads[this.current] + TAG];
  }

  clear(): void {
    this.heads.fill(END, 0, this.highest + 1);
    this.size = this.current = this.highest = 0;
    this.unused = NODE_SIZE;
    this.freed = END;
  }

  push(entry: number, bucket: number, tag: number): void {
    let node = this.freed;
    if (node !== END) this.freed = this.nodes[node + NEXT];
    else {
      node = this.unused;
      this.unused += NODE_SIZE;
    }
    if (bucket > this.highest) this.highest = bucket;
    if (bucket >= this.heads.length || this.unused > this.nodes.length) this.grow();
    const { heads, nodes } = this;
    nodes[node] = entry;
    nodes[node + NEXT] = heads[bucket];
    nodes[node + TAG] = tag;
    heads[bucket] = node;
    if (this.size++ === 0 || bucket < this.current) this.current = bucket;
  }

  pop(): number {
    const { heads, nodes } = this;
    const node = heads[this.current];
    heads[this.current] = nodes[node + NEXT];
    nodes[node + NEXT] = this.freed;
    this.freed = node;
    if (--this.size > 0) while (heads[this.current] === END) this.current++;
    return nodes[node];
  }

  private grow(): void {
    this.heads = grown(this.heads, 2 * this.highest);
    this.nodes = grown(this.nodes, 2 * this.unused);
  }
}
