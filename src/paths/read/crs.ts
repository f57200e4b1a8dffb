import { quote } from '../../project/describe-issue.js';
import type { StatedUnits } from '../path-data.js';
import { unitNamed } from '../units.js';
import { isObject } from './json-file.js';
import { statedLength } from './stated-axes.js';

/** Its metres are true only at the equator. All but the first are its older codes. */
const WEB_MERCATOR = ['3857', '3785', '900913', '102100', '102113'];

function nameOf(crs: unknown): string {
  if (typeof crs === 'string') return crs;
  const { name, code } = isObject(crs) && isObject(crs.properties) ? crs.properties : ({} as Record<string, unknown>);
  if (typeof name === 'string') return name;
  return typeof code === 'number' || typeof code === 'string' ? `EPSG:${code}` : 'unnamed';
}

/** The units of the coordinate system that a GeoJSON `crs` member names. Without one, the standard says degrees. */
export async function unitsOfCrs(crs: unknown): Promise<StatedUnits> {
  if (crs === undefined || crs === null) return { kind: 'degrees-if-in-range', by: 'GeoJSON' };
  const name = nameOf(crs).trim();
  if (/CRS:?(84h?|83|27)$/i.test(name)) return { kind: 'degrees', by: 'its crs' };
  const code = /(?:EPSG|ESRI)(?:[:/][\d.]*)?[:/](\d{4,6})\b/i.exec(name)?.[1];
  if (code === undefined) return { kind: 'unknown', by: quote(name) };
  const by = `EPSG:${code}`;
  if (WEB_MERCATOR.includes(code)) return { kind: 'web-mercator', by };

  const { default: systems } = await import('proj4-list');
  const definition = systems[by]?.[1] ?? '';
  if (definition.includes('+proj=longlat')) return { kind: 'degrees', by };
  const unit = unitNamed(/\+units=(\S+)/.exec(definition)?.[1] ?? '');
  if (unit && !definition.includes('+proj=geocent')) return statedLength(unit, by);
  const metres = Number(/\+to_meter=(\S+)/.exec(definition)?.[1]);
  return metres > 0 ? { kind: 'length', metres, name: `units of ${metres} m`, by } : { kind: 'unknown', by };
}
