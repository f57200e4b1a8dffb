function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

const GOLDEN_STEP = 0x9e3779b9;

/**
 * Repeatable draws, from whole numbers that name a stream. Saved levels depend on every bit of it,
 * so it uses whole-number arithmetic alone and is not left to a library that may change.
 */
export class Random {
  private state;

  constructor(...keys: number[]) {
    this.state = keys.reduce((state, key) => mix((state + GOLDEN_STEP) ^ mix(key)), 0);
  }

  /** A number from 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + GOLDEN_STEP) | 0;
    return (mix(this.state) >>> 0) / 2 ** 32;
  }

  between(least: number, most: number): number {
    return least + (most - least) * this.next();
  }

  /** An integer from `least` to `most`, both included. */
  whole(least: number, most: number): number {
    return least + Math.floor((most - least + 1) * this.next());
  }

  /** Rounds up or down by chance, so that the average is kept. */
  round(value: number): number {
    return Math.floor(value + this.next());
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.whole(0, items.length - 1)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.whole(0, last);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}

/** Each job draws from a stream of its own, so that changing one setting leaves the rest of the level alone. */
export const STREAM = { division: 1, kinds: 2, functions: 3, openings: 4, furniture: 5, hallways: 6, rerolls: 7 };
