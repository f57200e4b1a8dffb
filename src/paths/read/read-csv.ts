import Papa from 'papaparse';
import { quote } from '../../project/describe-issue.js';
import { InputError } from '../../project/input-error.js';
import { checkCount, type DecimalMark } from '../path-data.js';
import { RowErrors } from '../row-errors.js';
import { unitNamed, type Unit } from '../units.js';
import { columnsOf, holdsGeometry, type Columns, type Role } from './columns.js';
import { Header } from './header.js';
import { markShownBy } from './numbers.js';
import { Row } from './row.js';

const SEPARATORS = [',', ';', '\t', '|'];
/** Characters at the top of a file within which its header must lie. */
const HEADER_WITHIN = 65_536;
/** The first cell of a spreadsheet's last row, if that row adds up the columns. */
const TOTALS = /^((grand |sub-?)?totals?|sum|summe|gesamt):?$/i;
const NUMBER_ROLES: Role[] = ['x', 'y', 'z', 'x1', 'y1', 'z1', 'x2', 'y2', 'z2', 'size'];

interface CsvRecord {
  cells: string[];
  line: number;
}

interface Table {
  header: Header;
  width: number;
  records: CsvRecord[];
}

function headerOf(cells: string[]): Columns | undefined {
  if (cells.some((cell) => /^\s*[+-]?[\d.,]+\s*$/.test(cell) && cell.includes('.'))) return undefined;
  if (cells.filter((cell) => /[a-z]/i.test(cell)).length < 2) return undefined;
  const columns = columnsOf(cells);
  return holdsGeometry(columns) ? columns : undefined;
}

/** Picks the separator that yields a header row. Papa Parse's own guess is misled by titles and decimal commas. */
function separatorOf(text: string, file: string): string {
  const top = text.slice(0, HEADER_WITHIN);
  const separator = SEPARATORS.find((delimiter) => Papa.parse<string[]>(top, { delimiter }).data.some(headerOf));
  if (separator) return separator;
  throw new InputError(
    `${file}: no row names the columns. Points need a header such as "pipe,x,y,z", nodes "id,x,y,z" and links "id,from,to"`,
  );
}

/** The records that are not empty, rules or comments, each with the line on which it starts. */
function recordsOf(text: string, delimiter: string, file: string): CsvRecord[] {
  const records: CsvRecord[] = [];
  let line = 1;
  const step = ({ data: cells, errors }: Papa.ParseStepResult<string[]>): void => {
    if (errors.length > 0) throw new InputError(`${file}, line ${line}: a quote is not closed where its cell ends`);
    const filled = cells.filter((cell) => /[^\s=-]/.test(cell)).length;
    const isComment = /^#(\s|$)/.test(cells[0]) || (filled === 1 && cells[0].startsWith('#'));
    if (filled > 0 && (!isComment || headerOf(cells))) checkCount(file, 'rows', records.push({ cells, line }));
    line++;
    for (const cell of cells) if (cell.includes('\n')) line += cell.split('\n').length - 1;
  };
  Papa.parse<string[]>(text, { delimiter, newline: '\n', step });
  return records;
}

const unitIn = (cell = ''): Unit | undefined => unitNamed(cell.replace(/[()[\]]/g, ''));

/** A second header row, such as `,m,m,m,mm`. */
const isUnitsRow = (cells: string[], columns: Columns): boolean =>
  !cells.some((cell) => /\d/.test(cell)) &&
  NUMBER_ROLES.some((role) => columns[role] && unitIn(cells[columns[role].index]));

function takeUnits({ cells, line }: CsvRecord, columns: Columns, file: string): void {
  for (const column of NUMBER_ROLES.flatMap((role) => columns[role] ?? [])) {
    const cell = cells[column.index] ?? '';
    if (!/[a-z"']/i.test(cell) || /deg/i.test(cell)) continue;
    const unit = unitIn(cell);
    if (!unit || unit !== (column.unit ?? unit)) {
      throw new InputError(`${file}, line ${line}: ${quote(cell)} cannot be the unit of ${quote(column.heading)}`);
    }
    column.unit = unit;
  }
}

/** A file may hold several tables, such as nodes and then links, each with a title above its header. */
function tablesOf(records: CsvRecord[], file: string): Table[] {
  const tables: Table[] = [];
  const isTitle = (record?: CsvRecord): boolean => record?.cells.filter((cell) => cell.trim() !== '').length === 1;
  for (const record of records) {
    const table = tables.at(-1);
    // A link between nodes called X and Y is no header, so a later header must name at least three columns.
    const columns = headerOf(record.cells);
    const isHeader = columns && (!table || Object.keys(columns).length > 2 || (columns.from && columns.to));
    if (table?.records.length === 0 && isUnitsRow(record.cells, table.header.columns)) {
      takeUnits(record, table.header.columns, file);
    } else if (!isHeader) table?.records.push(record);
    else {
      while (isTitle(table?.records.at(-1))) table!.records.pop();
      tables.push({ header: new Header(record.cells), width: record.cells.length, records: [] });
    }
  }
  for (const { records: rows } of tables) {
    const [above, last] = [rows.at(-2), rows.at(-1)].map((row) => row?.cells[0].trim());
    if (above !== undefined && last !== above && TOTALS.test(last!)) rows.pop();
  }
  return tables;
}

/** Infers the decimal mark from the unambiguous numbers. Failing that it is a point, unless commas or semicolons cast doubt. */
function decimalMarkOf(tables: Table[], separator: string): DecimalMark | undefined {
  const shown = new Set<DecimalMark | undefined>();
  let hasCommas = false;
  for (const { header, records } of tables) {
    for (const { index } of NUMBER_ROLES.flatMap((role) => header.columns[role] ?? [])) {
      for (const { cells } of records) {
        const cell = cells[index] ?? '';
        hasCommas ||= cell.includes(',');
        if (cell.includes(',') || !shown.has('point')) shown.add(markShownBy(cell.trim()));
      }
    }
  }
  if (shown.has('point') !== shown.has('comma')) return shown.has('point') ? 'point' : 'comma';
  return hasCommas || separator === ';' ? undefined : 'point';
}

/** The rows of every table in a CSV file. */
export function csvRows(fileText: string, file: string, decimal?: DecimalMark): Row[] {
  const text = fileText.replace(/\r\n?/g, '\n');
  const separator = separatorOf(text, file);
  const tables = tablesOf(recordsOf(text, separator, file), file);
  const mark = decimal ?? decimalMarkOf(tables, separator);
  const errors = new RowErrors();
  const rows = tables.flatMap(({ header, width, records }) =>
    records.map(({ cells, line }) => {
      const place = (): string => `${file}, line ${line}`;
      if (cells.length > width && cells.slice(width).some((cell) => cell.trim() !== '')) {
        errors.add(place, `this row has ${cells.length} cells, but the header has ${width}`);
      }
      return new Row(header, cells, place, mark);
    }),
  );
  errors.throwIfAny();
  return rows;
}
