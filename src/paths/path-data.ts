import type { Vec3 } from '../math/vec3.js';
import { InputError } from '../project/input-error.js';
import type { COORDINATE_UNITS, DIAMETER_UNITS, Unit } from './units.js';

export type UpAxis = 'y' | 'z';
export type DecimalMark = 'point' | 'comma';

/** The user's choices. Each one overrides what the files say. */
export interface ImportOptions {
  units?: (typeof COORDINATE_UNITS)[number];
  /** For sizes that do not carry a unit of their own, as "150 mm" does. */
  diameterUnits?: (typeof DIAMETER_UNITS)[number];
  up?: UpAxis;
  /** The decimal mark of ambiguous numbers such as 1,250. */
  decimal?: DecimalMark;
  /** The look of the new pipes, with its fittings, labels and supports. Without one they are bare. */
  preset?: string;
}

/** Says where something is, such as `pipes.csv, line 3`. Finding a line in JSON is slow, so it waits until asked. */
export type FileLocation = () => string;

/** A diameter as a file gives it. */
export interface Size {
  value: number;
  /** The name of its column or property. */
  column: string;
  ownUnit?: Unit;
  columnUnit?: Unit;
}

/** One polyline of a file, in the file's units and axes. */
export interface DataLine {
  place: FileLocation;
  points: Vec3[];
  name?: string;
  size?: Size;
  service?: string;
  closed?: boolean;
  /** The line is a link between two named nodes, so it is not split where another line ends on it. */
  isLink?: boolean;
  /** The column or property that gave the line its heights, where its points had none. */
  heightColumn?: { heading: string; unit?: Unit };
  /** Nothing gives the line a height, so it lies at 0. */
  isFlat?: boolean;
}

/** What a file says of its coordinates. `unknown` is a coordinate system that is named but not in our list. */
export type StatedUnits = { by: string } & (
  | { kind: 'length'; metres: number; name: string }
  /** A projection of the whole world, whose metres are true only on one parallel. `system` is its PROJ definition. */
  | { kind: 'world-map'; system: string }
  | { kind: 'degrees' | 'degrees-if-in-range' | 'unknown' }
);

/** What a reader returns. */
export interface PathData {
  file: string;
  lines: DataLine[];
  units?: StatedUnits;
  heightUnit?: Unit;
  diameterUnit?: Unit;
  up?: UpAxis;
  notes: string[];
}

/** A line after conversion to metres with Y up. */
export interface Polyline extends Omit<DataLine, 'size' | 'name'> {
  name: string;
  /** The file gives it no name, so `name` is the file's with a number. */
  isUnnamed: boolean;
  diameter?: number;
}

/** The most that one file may hold. These stop the reading of a file that could never fit a project. */
export const PATH_LIMITS = { bytes: 128 * 2 ** 20, rows: 1_000_000, points: 1_000_000, edges: 1_000_000 };

export function checkCount(file: string, things: 'rows' | 'points' | 'edges', count: number): void {
  if (count <= PATH_LIMITS[things]) return;
  throw new InputError(`${file}: has more than the limit of ${PATH_LIMITS[things].toLocaleString('en')} ${things}`);
}
