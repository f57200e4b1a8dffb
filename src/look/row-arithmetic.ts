import { NUMBERS, type Arithmetic } from './shade.js';

/** Texel `i` is `values[i] × scale + offset`, so adding or multiplying by a number needs no pass over the row. */
export interface Texels {
  values: Float32Array;
  scale: number;
  offset: number;
}

/** A value for each texel of a row, or one value for them all. */
export type Row = Texels | number;

export const texels = (values: Float32Array, scale = 1, offset = 0): Texels => ({ values, scale, offset });

/**
 * Arithmetic on whole rows of texels. Each operation is one tight loop, which stays fast whatever other arithmetic the
 * same formulas have been run with. Results last until `reset`.
 */
export class RowArithmetic implements Arithmetic<Row> {
  private readonly spare: Float32Array[] = [];
  private used = 0;

  constructor(private readonly width: number) {}

  reset(): void {
    this.used = 0;
  }

  blank(): Float32Array {
    return (this.spare[this.used++] ??= new Float32Array(this.width));
  }

  spread(row: Row): Texels {
    return typeof row === 'number' ? texels(this.blank(), 0, row) : row;
  }

  add(a: Row, b: Row): Row {
    if (typeof a === 'number') return typeof b === 'number' ? a + b : this.add(b, a);
    if (typeof b === 'number') return texels(a.values, a.scale, a.offset + b);
    const { values: left, scale: leftScale } = a;
    const { values: right, scale: rightScale } = b;
    const result = this.blank();
    for (let i = 0; i < result.length; i++) result[i] = left[i] * leftScale + right[i] * rightScale;
    return texels(result, 1, a.offset + b.offset);
  }

  subtract(a: Row, b: Row): Row {
    return this.add(a, this.multiply(b, -1));
  }

  multiply(a: Row, b: Row): Row {
    if (typeof a === 'number') return typeof b === 'number' ? a * b : this.multiply(b, a);
    if (typeof b === 'number') return b === 0 ? 0 : texels(a.values, a.scale * b, a.offset * b);
    const { values: left, scale: leftScale, offset: leftOffset } = a;
    const { values: right, scale: rightScale, offset: rightOffset } = b;
    const result = this.blank();
    for (let i = 0; i < result.length; i++) {
      result[i] = (left[i] * leftScale + leftOffset) * (right[i] * rightScale + rightOffset);
    }
    return texels(result);
  }

  mix(from: Row, to: Row, fraction: Row): Row {
    return fraction === 0 ? from : this.add(from, this.multiply(this.subtract(to, from), fraction));
  }

  /** The edges are the same for the whole row. */
  smoothstep(from: Row, to: Row, value: Row): Row {
    if (typeof value === 'number') return NUMBERS.smoothstep(from as number, to as number, value);
    const { values, scale, offset } = this.multiply(
      this.subtract(value, from),
      1 / (this.subtract(to, from) as number),
    ) as Texels;
    const result = this.blank();
    for (let i = 0; i < result.length; i++) {
      const fraction = values[i] * scale + offset;
      result[i] = fraction <= 0 ? 0 : fraction >= 1 ? 1 : fraction * fraction * (3 - 2 * fraction);
    }
    return texels(result);
  }

  cos(radians: Row): Row {
    const { values, scale, offset } = this.spread(radians);
    const result = this.blank();
    for (let i = 0; i < result.length; i++) result[i] = Math.cos(values[i] * scale + offset);
    return texels(result);
  }
}
