/** Keeps one value between searches, so that a drag allocates nothing. A search that is dropped just never returns it. */
export class Scratch<Value> {
  private spare?: Value;

  take(): Value | undefined {
    const { spare } = this;
    this.spare = undefined;
    return spare;
  }

  keep(value: Value): void {
    this.spare = value;
  }
}

/** Cells past which arrays are left to the garbage collector instead. */
export const MOST_KEPT_CELLS = 4_000_000;
