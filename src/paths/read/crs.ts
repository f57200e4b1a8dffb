import { quote } from '../../project/describe-issue.js';
import type { PathData, StatedUnits } from '../path-data.js';
import { unitNamed, type Unit } from '../units.js';
import { isObject } from './json-file.js';
import { statedLength } from './stated-axes.js';

/** Web Mercator's older codes, which the list of systems lacks. */
const WEB_MERCATOR = ['900913', '102100', '102113'];
/** Mercator, equirectangular and cylindrical equal-area: these stretch lengths by half or more at high latitudes. */
const WORLD_MAP = /\+proj=(merc|eqc|cea)\b/;
/** The list of systems has no vertical ones. These are the EPSG codes of those in feet; the others are in metres. */
const HEIGHT_UNITS: Record<string, Unit> = {
  ...Object.fromEntries([5702, 6358, 6359, 6360, 8052, 8053].map((code) => [code, 'us-ft'])),
  ...Object.fromEntries([5614, 5754, 6130, 6131, 6132, 7979, 8050, 8051, 8228].map((code) => [code, 'ft'])),
};
/** The vertical systems that measure downward. */
const DEPTHS = [5612, 5614, 5706, 5715, 5831, 5861, 6357, 6358, 6359, 8051, 8053];

type StatedCrs = Pick<PathData, 'units' | 'heightUnit'> & { givesDepths?: boolean };

function nameOf(crs: unknown): string {
  if (typeof crs === 'string') return crs;
  const { name, code } = isObject(crs) && isObject(crs.properties) ? crs.properties : ({} as Record<string, unknown>);
  if (typeof name === 'string') return name;
  return typeof code === 'number' || typeof code === 'string' ? `EPSG:${code}` : 'unnamed';
}

function unitsOf(definition: string, by: string): StatedUnits {
  if (definition.includes('+proj=longlat')) return { kind: 'degrees', by };
  if (WORLD_MAP.test(definition)) return { kind: 'world-map', system: definition, by };
  const unit = unitNamed(/\+units=(\S+)/.exec(definition)?.[1] ?? '');
  if (unit && !definition.includes('+proj=geocent')) return statedLength(unit, by);
  const metres = Number(/\+to_meter=(\S+)/.exec(definition)?.[1]);
  return metres > 0 ? { kind: 'length', metres, name: `units of ${metres} m`, by } : { kind: 'unknown', by };
}

/**
 * The units of the coordinate system that a GeoJSON `crs` member names. Without one, the standard says degrees.
 * A compound system, such as `EPSG:2263+5703`, has a second code for its heights.
 */
export async function readCrs(crs: unknown): Promise<StatedCrs> {
  if (crs === undefined || crs === null) return { units: { kind: 'degrees-if-in-range', by: 'GeoJSON' } };
  const name = nameOf(crs).trim();
  const codes = Array.from(name.matchAll(/(?:(?:EPSG|ESRI)(?:[:/][\d.]*)?[:/]|\+ ?)(\d{4,6})\b/gi), ([, code]) => code);
  const [code, vertical] = /CRS:?(84h?|83|27)\b/i.test(name) ? ['4326', ...codes] : codes;
  if (code === undefined) return { units: { kind: 'unknown', by: quote(name) } };
  const { default: systems } = await import('proj4-list');
  const definition = systems[`EPSG:${WEB_MERCATOR.includes(code) ? 3857 : code}`]?.[1] ?? '';
  return {
    units: unitsOf(definition, `EPSG:${code}`),
    heightUnit: vertical ? (HEIGHT_UNITS[vertical] ?? 'm') : unitNamed(/\+vunits=(\S+)/.exec(definition)?.[1] ?? ''),
    givesDepths: DEPTHS.includes(Number(vertical)),
  };
}
