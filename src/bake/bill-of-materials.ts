import Papa from 'papaparse';
import type { Service } from '../project/dress-settings.js';
import type { Style } from '../project/styles.js';
import type { Pipe } from '../project/pipe.js';
import { sectionOf } from '../project/section.js';
import type { DressedPipe } from './dressed-pipe.js';

/** All the items of one part, size, style and service. */
export interface BillRow {
  part: string;
  /** Such as `100 mm` or `400 × 250 mm`. */
  size: string;
  style: Style;
  service: Service;
  count: number;
  /** Metres in all, for things sold by length. */
  length?: number;
  /** The names of the pipes that use it. */
  pipes: string[];
}

const millimetres = (metres: number): number => Number((metres * 1000).toFixed(1));

const sizeOf = (pipe: Pipe): string =>
  sectionOf(pipe).round
    ? `${millimetres(pipe.diameter)} mm`
    : `${millimetres(pipe.width)} × ${millimetres(pipe.height)} mm`;

const collator = new Intl.Collator('en', { numeric: true });
const SORTED_BY = ['part', 'size', 'style', 'service'] as const;

const compareRows = (a: BillRow, b: BillRow): number =>
  SORTED_BY.reduce((order, key) => order || collator.compare(a[key], b[key]), 0);

/** Counts and lengths by part, size, style and service. A pipe that has no route is left out. */
export function billOfMaterials(pipes: readonly DressedPipe[]): BillRow[] {
  const rows = new Map<string, BillRow>();
  for (const { pipe, dressing } of pipes.filter(({ route }) => !route.failure)) {
    const { name, style, service } = pipe;
    const size = sizeOf(pipe);
    for (const { name: part, length } of dressing.items) {
      const key = [part, size, style, service].join('\n');
      const row = rows.get(key) ?? { part, size, style, service, count: 0, pipes: [] };
      rows.set(key, row);
      row.count++;
      if (length !== undefined) row.length = (row.length ?? 0) + length;
      if (row.pipes.at(-1) !== name) row.pipes.push(name);
    }
  }
  return [...rows.values()].sort(compareRows);
}

const FIELDS = ['Part', 'Size', 'Style', 'Service', 'Count', 'Length (m)', 'Pipes'];

/** Papa Parse's own pattern misses a formula that holds a line break. */
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

/** The rows as CSV. It starts with a byte order mark, without which Excel misreads ° and ×. */
export function billToCsv(rows: readonly BillRow[]): string {
  const data = rows.map(({ part, size, style, service, count, length, pipes }) => [
    ...[part, size, style, service, count],
    length?.toFixed(3),
    pipes.join(', '),
  ]);
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse({ fields: FIELDS, data }, { escapeFormulae: FORMULA })}\r\n`;
}
