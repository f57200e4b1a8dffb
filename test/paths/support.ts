import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { importPaths } from '../../src/paths/import-paths.js';
import { Plant } from '../../src/plant/plant.js';
import { sourceOf } from '../level/fixtures.js';

/** Imports files given as text, bytes or JSON values. */
export function imported(files, options?, project?) {
  const isRaw = (content) => typeof content === 'string' || ArrayBuffer.isView(content);
  const entries = Object.entries(files).map(([name, it]) => [name, isRaw(it) ? it : JSON.stringify(it, null, 1)]);
  return importPaths(Object.keys(files), sourceOf(Object.fromEntries(entries)), options, project);
}

export const pipesOf = async (files, options?) => (await imported(files, options)).project.pipes;

/** Each path as text, such as `0,0,0 4,0,0`. */
export const pathsOf = async (files, options?) => (await pipesOf(files, options)).map(({ path }) => path.join(' '));

export const pointsIn = (text) => text.split(' ').map((point) => point.split(',').map(Number));

/** A JSON file of polylines, each given as text. */
export const polylines = (...lines) => ({ 'a.json': lines.map(pointsIn) });

export const feature = (line, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'LineString', coordinates: pointsIn(line) },
});

export const geoJson = (features, crs?) => ({
  'a.geojson': { type: 'FeatureCollection', crs: crs && { type: 'name', properties: { name: crs } }, features },
});

export async function build(project) {
  const plant = new Plant(await loadHavok());
  try {
    return finish(plant.build(project));
  } finally {
    plant.dispose();
  }
}
