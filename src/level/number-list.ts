type Numbers = Float64Array | Int32Array;

/** A typed array that grows. */
export class NumberList<Items extends Numbers> {
  length = 0;
  /** May be longer than `length`, and is replaced as the list grows. */
  items: Items;

  constructor(private readonly ItemArray: new (length: number) => Items) {
    this.items = new ItemArray(12);
  }

  pushThree(a: number, b: number, c: number): void {
    if (this.length + 3 > this.items.length) {
      const grown = new this.ItemArray(this.items.length * 2);
      grown.set(this.items);
      this.items = grown;
    }
    this.items[this.length++] = a;
    this.items[this.length++] = b;
    this.items[this.length++] = c;
  }

  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }
}
