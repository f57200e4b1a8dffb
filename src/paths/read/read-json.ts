import type { JSONPath } from 'jsonc-parser';
import type { Vec3 } from '../../math/vec3.js';
import { quote } from '../../project/describe-issue.js';
import { InputError } from '../../project/input-error.js';
import type { DataLine, PathData } from '../path-data.js';
import { BadValue, RowErrors } from '../row-errors.js';
import { UNIT_NAMES, unitNamed, type Unit } from '../units.js';
import { holdsGeometry } from './columns.js';
import { isList, isObject, keyAmong, type JsonFile, type JsonObject } from './json-file.js';
import { withRowHeights } from './line-heights.js';
import { readRows } from './read-rows.js';
import type { Row } from './row.js';
import { statedAxes, statedLength, type StatedAxes } from './stated-axes.js';

const LINE_LISTS = ['pipes', 'paths', 'polylines', 'lines', 'segments', 'data'];
const POINT_LISTS = ['points', 'path', 'coordinates', 'coords', 'vertices', 'polyline', 'positions'];
const CORNER_LISTS = [...POINT_LISTS, 'via', 'waypoints', 'bends', 'corners'];
const NODE_LISTS = ['nodes', 'junctions'];
const LINK_LISTS = ['links', 'edges', 'pipes'];

/** Keys at the top of path data that a project never has. */
export const DATA_KEYS = [...LINE_LISTS, ...POINT_LISTS, ...NODE_LISTS, 'units', 'up'].filter((key) => key !== 'pipes');

const SHAPES =
  'expected polylines, such as { "pipes": [{ "points": [[0, 0, 0], [5, 0, 0]] }] }, or "nodes" and "links", or GeoJSON';

/** A point written as `[x, y, z]` or as an object, with or without its height. */
function pointOf(file: JsonFile, value: unknown, path: JSONPath): { row?: Row; point: Vec3; hasHeight: boolean } {
  const row = isObject(value) ? file.rowOf(value, path) : undefined;
  const point = row?.point() ?? file.position(value);
  return { row, point, hasHeight: row ? row.has('z') : (value as unknown[]).length > 2 };
}

/** Reads lists of points, bare or each in an object with its pipe's name, size and service. */
class PolylineReader {
  private readonly errors = new RowErrors();
  private readonly lines: DataLine[] = [];
  private first?: { hasHeight: boolean; axes: StatedAxes };

  constructor(private readonly file: JsonFile) {}

  read(items: [item: unknown, path: JSONPath][]): PathData {
    for (const [item, path] of items) this.errors.attempt(this.file.placeOf(path), () => this.readLine(item, path));
    this.errors.throwIfAny();
    return { file: this.file.name, lines: this.lines, notes: [], ...this.first?.axes };
  }

  private readLine(item: unknown, path: JSONPath): void {
    const key = isObject(item) ? keyAmong(item, POINT_LISTS) : undefined;
    const [list, listPath] = key === undefined ? [item, path] : [(item as JsonObject)[key], [...path, key]];
    if (!isList(list)) throw new BadValue('expected a list of points, or an object with one under "points"');
    if (list.length < 2) throw new BadValue('a pipe needs at least two points');
    const row = isObject(item) ? this.file.rowOf(item, path) : undefined;
    row?.header.unreadGeometry.delete(key!);
    const attributes = row?.attributes() ?? { place: this.file.placeOf(path) };
    const points: Vec3[] = [];
    list.forEach((value, index) => {
      const pointPath = [...listPath, index];
      this.errors.attempt(this.file.placeOf(pointPath), () => points.push(this.readPoint(value, pointPath)));
    });
    const line = { ...attributes, points };
    this.lines.push(row && this.first?.hasHeight === false ? withRowHeights(line, row) : line);
  }

  private readPoint(value: unknown, path: JSONPath): Vec3 {
    const { row, point, hasHeight } = pointOf(this.file, value, path);
    this.first ??= { hasHeight, axes: row ? statedAxes(row) : { up: hasHeight ? undefined : 'z' } };
    if (hasHeight === this.first.hasHeight) return point;
    throw new BadValue(`this point has ${hasHeight ? 'three' : 'two'} coordinates, unlike the file's first`);
  }
}

/** A link may list the corners between its two nodes. */
function rowWithCorners(file: JsonFile, item: JsonObject, path: JSONPath, errors: RowErrors): Row {
  const row = file.rowOf(item, path);
  const key = (row.columns.from ?? row.columns.x1) ? keyAmong(item, CORNER_LISTS) : undefined;
  const list = key && item[key];
  if (!key || !isList(list)) return row;
  row.header.unreadGeometry.delete(key);
  errors.attempt(file.placeOf([...path, key]), () => {
    const corners = list.map((value, index) => pointOf(file, value, [...path, key, index]));
    if (new Set(corners.map(({ hasHeight }) => hasHeight)).size > 1)
      throw new BadValue('only some of these points have a height');
    row.corners = { points: corners.map(({ point }) => point), hasHeights: corners.some(({ hasHeight }) => hasHeight) };
  });
  return row;
}

function readTables(file: JsonFile, lists: [list: unknown, path: JSONPath][]): PathData {
  const errors = new RowErrors();
  const rows = lists.flatMap(([list, path]) => {
    if (!isList(list)) throw new InputError(`${file.placeOf(path)()}: expected a list, in [ ]`);
    return list.map((item, index) => {
      if (isObject(item)) return rowWithCorners(file, item, [...path, index], errors);
      throw new InputError(`${file.placeOf([...path, index])()}: expected an object, in { }, not ${quote(item)}`);
    });
  });
  errors.throwIfAny();
  return readRows(file.name, rows);
}

function readList(file: JsonFile, list: unknown, path: JSONPath): PathData {
  if (!isList(list)) throw new InputError(`${file.placeOf(path)()}: expected a list, in [ ]`);
  const [first] = list;
  const isRecord = isObject(first) && !keyAmong(first, POINT_LISTS) && holdsGeometry(file.rowOf(first, path).columns);
  if (isRecord) return readTables(file, [[list, path]]);
  const isOneLine = isList(first) && first.length > 0 && typeof first[0] !== 'object';
  return new PolylineReader(file).read(isOneLine ? [[list, path]] : list.map((item, i) => [item, [...path, i]]));
}

function readObject(file: JsonFile, root: JsonObject): PathData {
  const [nodes, links, lines] = [NODE_LISTS, LINK_LISTS, LINE_LISTS].map((names) => keyAmong(root, names));
  if (nodes && links) {
    return readTables(file, [
      [root[nodes], [nodes]],
      [root[links], [links]],
    ]);
  }
  if (lines) return readList(file, root[lines], [lines]);
  if (keyAmong(root, POINT_LISTS)) return new PolylineReader(file).read([[root, []]]);
  throw new InputError(`${file.name}: ${SHAPES}`);
}

/** What a JSON file's own `units`, `diameterUnits` and `up` say. */
export function statedSettings(file: JsonFile, root: JsonObject): Partial<PathData> {
  const setting = <Value>(names: string[], read: (text: string) => Value, choices: string): Value | undefined => {
    const key = keyAmong(root, names);
    if (key === undefined) return undefined;
    const value = typeof root[key] === 'string' ? read(root[key].trim()) : undefined;
    if (value) return value;
    throw new InputError(`${file.placeOf([key])()}: must be ${choices}, not ${quote(root[key])}`);
  };
  const unitAt = (names: string[]): Unit | undefined =>
    setting(names, unitNamed, `one of ${Object.keys(UNIT_NAMES).join(', ')}`);
  const unit = unitAt(['units', 'unit', 'lengthunits', 'lengthunit']);
  const diameterUnit = unitAt(['diameterunits', 'diameterunit']);
  const up = setting(
    ['up', 'upaxis'],
    (text) => (['y', 'z'] as const).find((axis) => axis === text.toLowerCase()),
    'y or z',
  );
  return { ...(unit && { units: statedLength(unit, 'its "units"') }), diameterUnit, ...(up && { up }) };
}

/** Reads JSON polylines, or JSON that holds what a table would. */
export function readJson(file: JsonFile): PathData {
  const { root } = file;
  if (isObject(root)) return { ...readObject(file, root), ...statedSettings(file, root) };
  if (isList(root)) return readList(file, root, []);
  throw new InputError(`${file.name}: ${SHAPES}`);
}
