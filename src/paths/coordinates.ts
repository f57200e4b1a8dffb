import { boundsOfPoints, type Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import { InputError } from '../project/input-error.js';
import type { DataLine, ImportOptions, PathData, StatedUnits, UpAxis } from './path-data.js';
import { statedLength } from './read/stated-axes.js';
import { METRES_IN, UNIT_NAMES, type Unit } from './units.js';
import type { UtmProjection } from './utm.js';

/** Degrees. Coordinates that spread wider, over about 200 km, are more likely the metres of a building. */
const MAX_LIKELY_SPAN = 2;
/** Degrees. A surveyed pipe has a point at least every 2 km, so longer steps are more likely metres too. */
const MAX_LIKELY_STEP = 0.02;
/** Degrees from 0, 0 within which there is only sea, but where most drawings in metres lie. */
const OPEN_SEA = 4;
/** A Y larger than this many metres must be a northing, because nothing is built so high. */
const MAX_LIKELY_HEIGHT = 20_000;

const ASSUMED_METRES = statedLength('m', '');

const fitsGlobe = ({ min, max }: Bounds): boolean => min[0] >= -180 && max[0] <= 180 && min[1] >= -90 && max[1] <= 90;

function medianStep(lines: DataLine[]): number {
  const steps = lines.flatMap(({ points }) =>
    points.slice(1).map(([x, y], i) => Math.hypot(x - points[i][0], y - points[i][1])),
  );
  return Float64Array.from(steps).sort()[steps.length >> 1];
}

function unitsOf({ file, units, lines }: PathData, bounds: Bounds, given: ImportOptions['units']): StatedUnits {
  if (given) return given === 'degrees' ? { kind: 'degrees', by: 'you' } : statedLength(given, 'you');
  if (units?.kind === 'unknown') {
    throw new InputError(
      `${file}: the coordinate system ${units.by} is not one that Pipewright knows; say what its units are (--units)`,
    );
  }
  if (units?.kind !== 'degrees-if-in-range') return units ?? ASSUMED_METRES;
  if (!fitsGlobe(bounds)) return ASSUMED_METRES;
  const span = Math.max(bounds.max[0] - bounds.min[0], bounds.max[1] - bounds.min[1]);
  const isAtSea = [bounds.min, bounds.max].every(([x, y]) => Math.hypot(x, y) < OPEN_SEA);
  if (span <= (isAtSea ? MAX_LIKELY_STEP : MAX_LIKELY_SPAN) && medianStep(lines) <= MAX_LIKELY_STEP)
    return { ...units, kind: 'degrees' };
  throw new InputError(
    `${file}: its coordinates span ${Number(span.toPrecision(3))}, which may be degrees or metres; say what the units are (--units degrees or m)`,
  );
}

function upOf(data: PathData, { min, max }: Bounds, metres: number, notes: string[]): UpAxis {
  if (data.up) return data.up;
  const isMap = Math.min(Math.abs(min[1]), Math.abs(max[1])) * metres > MAX_LIKELY_HEIGHT && min[1] * max[1] > 0;
  notes.push(`${data.file}: ${isMap ? 'Z is taken as up, since Y is too large for a height' : 'Y is taken as up'}.`);
  return isMap ? 'z' : 'y';
}

const sourceOf = ({ by }: StatedUnits): string => (by === 'you' ? '' : `, as ${by} says`);

export interface Conversion {
  /** From a file's coordinates to metres with Y up. North is -Z. A line may have a unit of its own for heights. */
  toMetres: (point: Vec3, heightUnit?: Unit) => Vec3;
  /** Metres to a unit of the file, unless it is in degrees. */
  metres?: number;
}

/** Decides on a file's units and up axis, and records what was assumed in `notes`. */
export async function conversionOf(
  data: PathData,
  options: ImportOptions,
  utm: UtmProjection,
  notes: string[],
): Promise<Conversion> {
  const { file, lines, heightUnit } = data;
  const bounds = boundsOfPoints(lines.flatMap(({ points }) => points));
  const units = unitsOf(data, bounds, options.units);
  const heightOf = (z: number, metres: number, unit = heightUnit): number => z * (unit ? METRES_IN[unit] : metres);
  if (heightUnit) notes.push(`${file}: heights are in ${UNIT_NAMES[heightUnit]}.`);

  if (units.kind === 'length') {
    const { metres, name } = units;
    const how = units === ASSUMED_METRES ? 'taken to be in metres' : `in ${name}${sourceOf(units)}`;
    notes.push(`${file}: coordinates are ${how}.`);
    return (options.up ?? upOf(data, bounds, metres, notes)) === 'y'
      ? { metres, toMetres: ([x, y, z], unit) => [x * metres, y * metres, heightOf(z, metres, unit)] }
      : { metres, toMetres: ([x, y, z], unit) => [x * metres, heightOf(z, metres, unit), -y * metres] };
  }

  const isMap = units.kind === 'world-map';
  const stray = isMap ? undefined : lines.find(({ points }) => !fitsGlobe(boundsOfPoints(points)));
  if (stray) {
    throw new InputError(
      `${stray.place()}: this is not a longitude and then a latitude; if the file is not in degrees, say what its units are (--units)`,
    );
  }
  const { project, zone } = await utm.from(isMap ? units.system : 'EPSG:4326', lines[0].points[0]);
  notes.push(
    `${file}: ${isMap ? `${units.by} stretches lengths, so it is` : 'longitude and latitude are'} projected to UTM zone ${zone}.`,
  );
  return {
    toMetres: ([x, y, z], unit) => {
      const [east, north] = project([x, y]);
      return [east, heightOf(z, 1, unit), -north];
    },
  };
}
