import type { JSONPath } from 'jsonc-parser';
import type { Vec3 } from '../../math/vec3.js';
import { quote } from '../../project/describe-issue.js';
import type { DataLine, PathData, FileLocation } from '../path-data.js';
import { BadValue, noteOn, RowErrors } from '../row-errors.js';
import { counted } from '../../project/counted.js';
import { readCrs } from './crs.js';
import { isList, isObject, type JsonFile, type JsonObject } from './json-file.js';
import { withRowHeights } from './line-heights.js';
import { statedSettings } from './read-json.js';
import type { Row } from './row.js';

/** What a feature says of its lines. `row` holds its properties. */
type Attributes = Omit<DataLine, 'points'> & { row?: Row };

const WITH_LINES = ['featurecollection', 'feature', 'geometrycollection', 'linestring', 'multilinestring'];
const WITHOUT_LINES = ['point', 'multipoint', 'polygon', 'multipolygon'];
const MAX_NESTING = 40;

const typeOf = ({ type }: JsonObject): string => (typeof type === 'string' ? type.trim().toLowerCase() : '');

/** A bare list of features counts too. */
export const isGeoJson = (root: unknown): boolean =>
  isList(root)
    ? isObject(root[0]) && typeOf(root[0]) === 'feature'
    : isObject(root) && ([...WITH_LINES, ...WITHOUT_LINES].includes(typeOf(root)) || isList(root.features));

class GeoJsonReader {
  readonly errors = new RowErrors();
  readonly lines: DataLine[] = [];
  readonly others: FileLocation[] = [];

  constructor(private readonly file: JsonFile) {}

  /** `attributes` is lazy, because a feature with no line, such as a valve, may have anything as its "size". */
  visit(value: unknown, path: JSONPath, attributes?: () => Attributes): void {
    const place = this.file.placeOf(path);
    const each = (list: unknown, at: JSONPath): void =>
      this.listOf(list, at).forEach((item, index) => this.visit(item, [...at, index], attributes));
    this.errors.attempt(place, () => {
      if (path.length === 0 && isList(value)) return each(value, path);
      if (!isObject(value)) throw new BadValue(`expected a feature or a geometry, not ${quote(value)}`);
      if (path.length > MAX_NESTING) throw new BadValue('collections are nested too deeply');
      const type = typeOf(value);
      const coordinates = [...path, 'coordinates'];
      const own = attributes ?? ((): Attributes => ({ place }));
      if (type === 'featurecollection' || isList(value.features)) each(value.features, [...path, 'features']);
      else if (type === 'geometrycollection') each(value.geometries, [...path, 'geometries']);
      else if (type === 'feature') this.visitFeature(value, path);
      else if (type === 'linestring') this.readLine(value.coordinates, coordinates, own());
      else if (type === 'multilinestring') {
        const parts = this.listOf(value.coordinates, coordinates);
        parts.forEach((part, index) => this.readLine(part, [...coordinates, index], own()));
      } else if (WITHOUT_LINES.includes(type)) this.others.push(place);
      else throw new BadValue(`${quote(value.type)} is not a GeoJSON type`);
    });
  }

  private visitFeature({ geometry, properties, id }: JsonObject, path: JSONPath): void {
    let row: Row | undefined;
    const attributes = (): Attributes => {
      row ??= this.file.rowOf(isObject(properties) ? properties : {}, path);
      const read = row.attributes();
      return {
        row,
        ...read,
        name: read.name ?? (typeof id === 'string' || typeof id === 'number' ? `${id}` : undefined),
      };
    };
    if (geometry === null || geometry === undefined) this.others.push(this.file.placeOf(path));
    else this.visit(geometry, [...path, 'geometry'], attributes);
  }

  private readLine(coordinates: unknown, path: JSONPath, { row, ...attributes }: Attributes): void {
    const positions = this.listOf(coordinates, path);
    if (positions.length === 0) return void this.others.push(attributes.place);
    if (positions.length === 1) throw new BadValue('a line needs at least two points');
    const points: Vec3[] = [];
    positions.forEach((position, index) => {
      const place = (): string => this.file.placeOf([...path, index])();
      this.errors.attempt(place, () => points.push(this.file.position(position)));
    });
    if (points.length < positions.length) return;
    const withHeight = positions.filter((position) => (position as unknown[]).length > 2).length;
    if (withHeight > 0 && withHeight < positions.length)
      throw new BadValue('only some points of this line have a height');
    const line = { isFlat: withHeight === 0, ...attributes, points };
    // GIS tools write zeros for heights that a layer does not have.
    const lifted = row && points.every(([, , z]) => z === 0) ? withRowHeights(line, row) : line;
    this.lines.push(lifted.heightColumn ? { ...lifted, isFlat: false } : line);
  }

  private listOf(value: unknown, path: JSONPath): unknown[] {
    if (isList(value)) return value;
    throw new BadValue(`${path.findLast((step) => typeof step === 'string')} must be a list, not ${quote(value)}`);
  }
}

/** Reads the lines of a GeoJSON file, and passes over its points and polygons. */
export async function readGeoJson(file: JsonFile): Promise<PathData> {
  const reader = new GeoJsonReader(file);
  reader.visit(file.root, []);
  reader.errors.throwIfAny();
  const { lines, others } = reader;
  const root = isObject(file.root) ? file.root : {};
  const notes = noteOn(others, (count) => `Left out ${counted(count, 'feature')} with no line`);
  const { givesDepths, ...axes } = await readCrs(root.crs);
  if (givesDepths) for (const point of lines.flatMap((line) => (line.heightColumn ? [] : line.points))) point[2] *= -1;
  return { file: file.name, lines, notes, up: 'z', ...axes, ...statedSettings(file, root) };
}
