/** Metres into a span. */
export type Interval = [from: number, to: number];

const SLACK = 1e-9;

/** Binary search for the first entry that passes a test. All later entries must pass it too. */
export function firstWhere<Entry>(entries: readonly Entry[], passes: (entry: Entry) => boolean): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(entries[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The stretches of one straight that items already use, in order. */
export class Reservations {
  private readonly taken: Interval[] = [];

  constructor(private readonly length: number) {}

  isFree(interval: Interval): boolean {
    const from = interval[0];
    const to = interval[1];
    const next = this.taken[this.firstEndingAfter(from + SLACK)];
    return from >= -SLACK && to <= this.length + SLACK && !(next && next[0] < to - SLACK);
  }

  take(interval: Interval): void {
    this.taken.splice(this.firstEndingAfter(interval[1]), 0, interval);
  }

  release(interval: Interval): void {
    this.taken.splice(this.taken.indexOf(interval), 1);
  }

  /** The nearest place to `along`, within `range`, that has `half` free on both sides. */
  nearestFree(along: number, half: number, range: number): number | undefined {
    let best: number | undefined;
    for (let i = this.firstEndingAfter(along - range); i <= this.taken.length; i++) {
      const from = (i > 0 ? this.taken[i - 1][1] : 0) + half;
      const to = (i < this.taken.length ? this.taken[i][0] : this.length) - half;
      if (from > along + range) break;
      const place = Math.min(to, Math.max(from, along));
      if (from > to || Math.abs(place - along) > range) continue;
      best = place;
      range = Math.abs(place - along);
    }
    return best;
  }

  private firstEndingAfter(along: number): number {
    return firstWhere(this.taken, (taken) => taken[1] > along);
  }
}
