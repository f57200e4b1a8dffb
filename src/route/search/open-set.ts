import { BucketQueue } from './bucket-queue.js';

/** Costs closer than this are the same. */
export const SAME_COST = 1e-9;

/** What `next` gives when the search is over. */
export const SETTLED = -1;

/** A bucket that no cost reaches. */
const NEVER = 2 ** 30 - 1;
/** A fraction of a bucket. It stops rounding from putting a cost that lies on a boundary into the bucket below. */
const ROUNDING = 1e-6;
/** How many parked entries count as one when the sides are compared. */
const PARKED_TO_ONE = 4;
// Places in `scale`, after the least key of each side.
const LEAST_COST = 2;
const BUCKETS_TO_A_METRE = 3;

/**
 * What a search from both ends has yet to try. An entry has a key, by which its side takes it, and a bound: the least
 * cost of a route through it. A route not yet found costs at least the sum of the two sides' least keys. An entry whose
 * bound is above that sum is parked until the sum gets there, and many never come back.
 */
export class OpenSet {
  private readonly sides = [new BucketQueue(), new BucketQueue()];
  /** Tagged with their sides. Those in `sides` are tagged with the buckets of their bounds. */
  private readonly parked = new BucketQueue();
  private readonly parkedBy = new Int32Array(2);
  /** By side: the bucket that it last took from. An entry with no higher key need not wait in that side's queue. */
  private readonly reached = new Int32Array(2);
  /** Those of such entries that are not parked. They go before all others. */
  private readonly overdue: number[] = [];
  private readonly scale = new Float64Array(4);
  /** In buckets: the cost that no route can be under, and the cost to beat. */
  private proved = 0;
  private limit = 0;

  get isSettled(): boolean {
    return (this.overdue.length > 0 ? this.proved : Math.min(this.sumOfKeys, this.leastParked)) >= this.limit;
  }

  /** Once it is settled with no route: the side that ran out. */
  get exhaustedSide(): number {
    return this.sides[0].size === 0 ? 0 : 1;
  }

  private get sumOfKeys(): number {
    const { 0: forward, 1: backward } = this.sides;
    return forward.size === 0 || backward.size === 0 ? NEVER : forward.current + backward.current;
  }

  private get leastParked(): number {
    const { size, current } = this.parked;
    return size === 0 ? NEVER : current;
  }

  /** No key of a side will be below its least key. */
  reset([forward, backward]: number[], bucketWidth: number): void {
    for (const queue of [...this.sides, this.parked]) queue.clear();
    this.scale.set([forward, backward, forward + backward, 1 / bucketWidth]);
    this.parkedBy.fill(0);
    this.reached.fill(-1);
    this.overdue.length = this.proved = 0;
  }

  beat(cost: number): void {
    this.limit =
      Math.min(Math.ceil((cost - SAME_COST - this.scale[LEAST_COST]) * this.scale[BUCKETS_TO_A_METRE]), NEVER) | 0;
  }

  push(side: number, entry: number, key: number, bound: number): void {
    const { scale } = this;
    const bucket = ((key - scale[side]) * scale[BUCKETS_TO_A_METRE] + ROUNDING) | 0;
    const due = this.bucketOfBound(bound);
    if (due >= this.limit) return;
    if (bucket > this.reached[side]) this.sides[side].push(entry, bucket, due);
    else this.pushDue(side, entry, due);
  }

  /** Pushes an entry that waits for its bound alone. */
  pushFirst(side: number, entry: number, bound: number): void {
    const due = this.bucketOfBound(bound);
    if (due < this.limit) this.pushDue(side, entry, due);
  }

  /** The entry to try next, or SETTLED. */
  next(): number {
    const { parked, parkedBy, overdue } = this;
    if (overdue.length > 0) return this.proved < this.limit ? overdue.pop()! : SETTLED;
    for (;;) {
      const { sumOfKeys, leastParked } = this;
      const least = Math.min(sumOfKeys, leastParked);
      if (least >= this.limit) return SETTLED;
      this.proved = Math.max(this.proved, least);
      if (leastParked < sumOfKeys) {
        parkedBy[parked.nextTag]--;
        return parked.pop();
      }
      const side = this.effortOf(0) <= this.effortOf(1) ? 0 : 1;
      const queue = this.sides[side];
      const bucket = (this.reached[side] = queue.current);
      while (queue.size > 0 && queue.current === bucket) {
        const due = queue.nextTag;
        if (due <= this.proved) return queue.pop();
        this.park(side, queue.pop(), due);
      }
    }
  }

  private bucketOfBound(bound: number): number {
    return ((bound - this.scale[LEAST_COST]) * this.scale[BUCKETS_TO_A_METRE] + ROUNDING) | 0;
  }

  private pushDue(side: number, entry: number, due: number): void {
    if (due > this.proved) this.park(side, entry, due);
    else this.overdue.push(entry);
  }

  private park(side: number, entry: number, due: number): void {
    this.parked.push(entry, due, side);
    this.parkedBy[side]++;
  }

  /** How much a side has to do. The side with less goes next. */
  private effortOf(side: number): number {
    return PARKED_TO_ONE * this.sides[side].size + this.parkedBy[side];
  }
}
