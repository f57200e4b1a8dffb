import { findNodeAtLocation, parseTree, type JSONPath, type Node } from 'jsonc-parser';
import type { Vec3 } from '../../math/vec3.js';
import { quote } from '../../project/describe-issue.js';
import { parseJson } from '../../project/parse-json.js';
import { checkCount, type DecimalMark, type FileLocation } from '../path-data.js';
import { BadValue } from '../row-errors.js';
import { bareName } from './columns.js';
import { Header } from './header.js';
import { parseNumber } from './numbers.js';
import { Row } from './row.js';

/** Longer texts get no line numbers in errors, because the syntax tree takes about fifty times their memory. */
const MAX_LOCATED_LENGTH = 2 ** 23;

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isList = (value: unknown): value is unknown[] => Array.isArray(value);

/** The key under which an object has the first of these names, in any case. Null counts as absent. */
export function keyAmong(object: JsonObject, names: readonly string[]): string | undefined {
  const keys = Object.keys(object).filter((key) => object[key] !== null);
  const bare = keys.map(bareName);
  return keys[bare.indexOf(names.find((name) => bare.includes(name))!)];
}

/** A parsed JSON file that can say on which line a value is. */
export class JsonFile {
  readonly root: unknown;
  /** Every object that has been read as a row. */
  readonly rows: Row[] = [];
  private readonly headers = new Map<string, Header>();
  private tree?: Node;
  private points = 0;

  constructor(
    private readonly text: string,
    readonly name: string,
    private readonly decimal: DecimalMark | undefined,
  ) {
    this.root = parseJson(text, name);
  }

  /** Such as `net.json, line 12, pipes[3]`. The path is for files that are all on one line. */
  placeOf(path: JSONPath): FileLocation {
    return () => {
      const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
      return [this.name, this.lineOf(path), steps.replace(/^\./, '')].filter((part) => part !== '').join(', ');
    };
  }

  rowOf(object: JsonObject, path: JSONPath): Row {
    const [keys, cells] = [Object.keys(object), Object.values(object)];
    const signature = keys.join('\0');
    const header = this.headers.get(signature) ?? new Header(keys);
    this.headers.set(signature, header);
    const row = new Row(header, cells, this.placeOf(path), this.markFor(cells));
    checkCount(this.name, 'rows', this.rows.push(row));
    return row;
  }

  /** `[x, y]` or `[x, y, z]`. A fourth number is a measure along the line, which we have no use for. */
  position(value: unknown): Vec3 {
    if (!isList(value) || value.length < 2 || value.length > 4) {
      throw new BadValue(`a point must be two or three numbers, such as [0, 1, 0], not ${describe(value)}`);
    }
    checkCount(this.name, 'points', ++this.points);
    const mark = this.markFor(value);
    const z = value.length > 2 ? parseNumber(value[2], 'z', mark) : 0;
    return [parseNumber(value[0], 'x', mark), parseNumber(value[1], 'y', mark), z];
  }

  /** JSON's decimal mark is the point, unless text shows that someone wrote it otherwise. */
  private markFor(cells: unknown[]): DecimalMark | undefined {
    return this.decimal ?? (cells.some((cell) => typeof cell === 'string' && /\d,\d/.test(cell)) ? undefined : 'point');
  }

  private lineOf(path: JSONPath): string {
    if (this.text.length > MAX_LOCATED_LENGTH) return '';
    try {
      this.tree ??= parseTree(this.text);
    } catch (error) {
      // This parser recurses, so it cannot follow the deepest nesting.
      if (!(error instanceof RangeError)) throw error;
    }
    const node = this.tree && findNodeAtLocation(this.tree, path);
    return node ? `line ${this.text.slice(0, node.offset).split(/\r\n?|\n/).length}` : '';
  }
}

const describe = (value: unknown): string => (isList(value) ? `a list of ${value.length}` : quote(value));
