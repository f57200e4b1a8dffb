import type { Vec3 } from '../../math/vec3.js';
import { quote } from '../../project/describe-issue.js';
import type { DataLine, DecimalMark, FileLocation, Size } from '../path-data.js';
import { BadValue } from '../row-errors.js';
import { unitNamed } from '../units.js';
import type { Columns, Role } from './columns.js';
import type { Header } from './header.js';
import { parseNumber } from './numbers.js';

export type Axes = readonly [x: Role, y: Role, z: Role];
export const POINT_AXES: Axes = ['x', 'y', 'z'];

const NO_SIZE = /^(n\/?a|#n\/a|null|none|nan|unk|unknown|[-–—?]+)$/i;
/** Such as `DN150`, `Ø 150 mm` or `1 1/2"`. */
const SIZE = /^(?:(dn|nps)|[ø⌀])?\s*(?:(?:(\d+)[ -])?(\d+)\/(\d+)|(\d[\d.,\s]*(?:e[+-]?\d+)?|[.,]\d+))\s*(\D*)$/i;
const MAX_SIZE_LENGTH = 40;

const isBlank = (cell: unknown): boolean =>
  cell === undefined || cell === null || (typeof cell === 'string' && cell.trim() === '');

export interface Corners {
  points: Vec3[];
  hasHeights: boolean;
}

/** A row of a table, or an object of a JSON file, read by what its columns stand for. */
export class Row {
  /** The corners between a link's ends, where a JSON file lists them. */
  corners?: Corners;

  constructor(
    readonly header: Header,
    private readonly cells: readonly unknown[],
    readonly place: FileLocation,
    private readonly decimal?: DecimalMark,
  ) {}

  get columns(): Columns {
    return this.header.columns;
  }

  has(role: Role): boolean {
    return this.cell(role) !== undefined;
  }

  text(role: Role): string | undefined {
    const cell = this.cell(role);
    return typeof cell === 'object' || cell === undefined ? undefined : `${cell as string}`.trim().normalize();
  }

  number(role: Role): number {
    const heading = this.columns[role]?.heading ?? role;
    this.header.unreadGeometry.delete(heading);
    return parseNumber(this.cell(role), heading, this.decimal);
  }

  /** The headings of this row's values that look like geometry and that nothing has read. */
  unreadGeometry(): string[] {
    return [...this.header.unreadGeometry].flatMap(([heading, index]) => (isBlank(this.cells[index]) ? [] : heading));
  }

  /** Without a third column, the third coordinate is 0. */
  point([x, y, z]: Axes = POINT_AXES): Vec3 {
    return [this.number(x), this.number(y), this.columns[z] ? this.number(z) : 0];
  }

  /** What the row says of its pipe. */
  attributes(): Omit<DataLine, 'points'> {
    return {
      place: this.place,
      name: this.text('pipe') ?? this.text('id'),
      size: this.size(),
      service: this.text('service'),
      closed: this.isClosed(),
      isLink: this.text('from') !== undefined && this.text('to') !== undefined,
    };
  }

  private cell(role: Role): unknown {
    const column = this.columns[role];
    if (!column) return undefined;
    if (column.isRepeated) throw new BadValue(`two columns are called ${quote(column.heading)}; rename one`);
    const cell = this.cells[column.index];
    return isBlank(cell) ? undefined : cell;
  }

  /** On a link, "closed" is the state of its valve. */
  private isClosed(): boolean {
    const text = this.has('from') ? undefined : this.text('closed');
    if (text === undefined || /^(false|no|n|f|0)$/i.test(text)) return false;
    if (/^(true|yes|y|t|1)$/i.test(text)) return true;
    throw new BadValue(`${this.columns.closed!.heading} must be true or false, not ${quote(text)}`);
  }

  /** Registers write 0, or a word, for a size that nobody knows. */
  private size(): Size | undefined {
    const cell = this.cell('size');
    if (cell === undefined || (typeof cell === 'string' && NO_SIZE.test(cell.trim()))) return undefined;
    const { heading, name, unit } = this.columns.size!;
    const { value, ownUnit } = typeof cell === 'number' && cell >= 0 ? { value: cell } : this.parseSize(cell, heading);
    if (value === 0) return undefined;
    return { value: name === 'radius' ? 2 * value : value, column: heading, ownUnit, columnUnit: unit };
  }

  private parseSize(cell: unknown, heading: string): Pick<Size, 'value' | 'ownUnit'> {
    const match = typeof cell === 'string' && cell.length <= MAX_SIZE_LENGTH ? SIZE.exec(cell.trim()) : null;
    if (!match || (match[6] !== '' && !unitNamed(match[6]))) {
      throw new BadValue(`${heading} must be a size such as 0.15, 150 mm, DN150 or 6", not ${quote(cell)}`);
    }
    const [, series = '', whole = '0', numerator, denominator, digits, suffix] = match;
    const value = numerator
      ? Number(whole) + Number(numerator) / Number(denominator)
      : parseNumber(digits, heading, this.decimal);
    const implied = series.toLowerCase() === 'dn' ? 'mm' : series || numerator ? 'in' : undefined;
    return { value, ownUnit: unitNamed(suffix) ?? implied };
  }
}
