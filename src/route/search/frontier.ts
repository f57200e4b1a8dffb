import FlatQueue from 'flatqueue';

/** Costs closer than this are the same. */
export const SAME_COST = 1e-9;

/**
 * The labels that one side of a search has yet to expand, cheapest first.
 * Most pushes tie with the label just taken; they go on a stack, so the search dives along them and skips the heap.
 */
export class Frontier {
  private readonly heap = new FlatQueue<number>();
  private readonly ties: number[] = [];
  private tieKey = -Infinity;

  get size(): number {
    return this.heap.length + this.ties.length;
  }

  get leastKey(): number {
    return this.ties.length > 0 ? this.tieKey : this.heap.length > 0 ? this.heap.peekValue()! : Infinity;
  }

  push(label: number, key: number): void {
    if (key <= this.tieKey + SAME_COST) this.ties.push(label);
    else this.heap.push(label, key);
  }

  pop(): number {
    if (this.ties.length > 0) return this.ties.pop()!;
    this.tieKey = this.heap.peekValue()!;
    return this.heap.pop()!;
  }
}
