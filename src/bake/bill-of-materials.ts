import Papa from 'papaparse';
import type { Service } from '../project/dress-settings.js';
import { flexOf, hasGlow, isLadder, shapeOf, type Style } from '../project/styles.js';
import type { Pipe } from '../project/pipe.js';
import { sizeLabel } from '../project/size-label.js';
import type { DressedPipe } from './dressed-pipe.js';

/** All the items of one part, size, style and service. */
export interface BillRow {
  part: string;
  /** Such as `100 mm`, `400 × 250 mm` for a duct, or `200 × 100 mm` for a reducing tee. */
  size: string;
  style: Style;
  service: Service | 'electrical' | 'none';
  count: number;
  /** Metres in all, for things sold by length. */
  length?: number;
  /** The names of the pipes that use it. */
  pipes: string[];
}

/** Trays, conduits and cables carry current, and a chain nothing, whatever their `service` setting is left at. */
function serviceOf(pipe: Pipe): BillRow['service'] {
  const body = flexOf(pipe)?.body;
  if (body === 'links') return 'none';
  return isLadder(pipe) || hasGlow(pipe) || body === 'cord' ? 'electrical' : pipe.service;
}

/** A bend that is made from the pipe itself. It is counted, and its length is ordered as pipe. */
const BEND = /° bend$/;

const collator = new Intl.Collator('en', { numeric: true });
const SORTED_BY = ['part', 'size', 'style', 'service'] as const;

const compareRows = (a: BillRow, b: BillRow): number =>
  SORTED_BY.reduce((order, key) => order || collator.compare(a[key], b[key]), 0);

/** Counts and lengths by part, size, style and service. A pipe that has no route is left out. */
export function billOfMaterials(pipes: readonly DressedPipe[]): BillRow[] {
  const rows = new Map<string, BillRow>();
  for (const { pipe, dressing } of pipes.filter(({ route }) => !route.failure)) {
    const { name, style } = pipe;
    const [pipeSize, service] = [sizeLabel(pipe), serviceOf(pipe)];
    const rowOf = (part: string, size: string): BillRow => {
      const key = [part, size, style, service].join('\n');
      const row = rows.get(key) ?? { part, size, style, service, count: 0, pipes: [] };
      rows.set(key, row);
      if (row.pipes.at(-1) !== name) row.pipes.push(name);
      return row;
    };
    for (const { name: part, length, size = pipeSize } of dressing.items) {
      rowOf(part, size).count++;
      if (length === undefined) continue;
      const stock = rowOf(BEND.test(part) ? shapeOf(pipe).billName : part, size);
      stock.length = (stock.length ?? 0) + length;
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
