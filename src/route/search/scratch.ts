/** A pool of one value, so that a drag allocates nothing. A search that is dropped never returns its value. */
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
export const MAX_KEPT_CELLS = 4_000_000;

/** How many cells to make a new array for. Untouched memory costs nothing, and a later grid may well be larger. */
export const spareCellsFor = (cells: number): number =>
  Math.max(cells, Math.min(Math.max(2 * cells, 2 ** 20), MAX_KEPT_CELLS));

/** Lends out zeroed flags, one for each cell of a grid. */
export class FlagPool {
  private readonly scratch = new Scratch<Uint16Array>();

  take(cells: number): Uint16Array {
    const spare = this.scratch.take();
    return spare && spare.length >= cells ? spare.fill(0, 0, cells) : new Uint16Array(spareCellsFor(cells));
  }

  /** The flags must not be used again. */
  giveBack(flags: Uint16Array): void {
    if (flags.length <= MAX_KEPT_CELLS) this.scratch.keep(flags);
  }
}

/** The same values in an array of at least this length. */
export function grown<Values extends Float64Array | Int32Array | Uint8Array>(values: Values, length: number): Values {
  if (values.length >= length) return values;
  const larger = new (values.constructor as new (length: number) => Values)(length);
  larger.set(values);
  return larger;
}
