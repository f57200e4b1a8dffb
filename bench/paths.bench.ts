import { bake } from '../src/bake/bake.js';
import { finish } from '../src/math/steps.js';
import { loadHavok } from '../src/node/havok.js';
import { importPaths } from '../src/paths/import-paths.js';
import { Plant } from '../src/plant/plant.js';
import { formatProject, parseProject } from '../src/project/parse-project.js';
import { median, type Figure } from './measure.js';

const [SMALL, LARGE] = [1000, 10_000];
const RUNS = 3;
const MAX_GROWTH = 12;
const BLOCK = 60;
const DIAMETERS = [0.1, 0.15, 0.2];

type Line = { name: string; diameter: number; points: number[][] };

/** Mains under a grid of streets, in map coordinates, each with two slight bends. */
function streets(count: number): Line[] {
  const side = Math.ceil(Math.sqrt(count / 2));
  return Array.from({ length: count }, (_, index) => {
    const [column, row] = [(index >> 1) % side, Math.floor((index >> 1) / side)];
    const points = [0, 1, 2, 3].map((step) => {
      const [along, aside] = [(step * BLOCK) / 3, step % 3 === 0 ? 0 : 1 + ((index * step) % 7) / 2];
      const [east, north] = index % 2 === 0 ? [along, aside] : [aside, along];
      return [500_000 + column * BLOCK + east, 4_000_000 + row * BLOCK + north, 10];
    });
    return { name: `P${index}`, diameter: DIAMETERS[row % DIAMETERS.length], points };
  });
}

function filesOf(lines: Line[]): Record<string, Uint8Array> {
  const rows = lines.flatMap(({ name, diameter, points }) => points.map((point) => [name, ...point, diameter].join()));
  const features = lines.map(({ points, ...properties }) => ({
    type: 'Feature',
    properties,
    geometry: { type: 'LineString', coordinates: points },
  }));
  const encoder = new TextEncoder();
  return {
    'a.csv': encoder.encode(['pipe,easting,northing,z,diameter', ...rows].join('\n')),
    'a.geojson': encoder.encode(JSON.stringify({ type: 'FeatureCollection', features })),
  };
}

/** The milliseconds that each stage takes, from the data's bytes to a GLB's. */
async function timeStages(files: Record<string, Uint8Array>): Promise<Record<string, number>> {
  const times: Record<string, number> = {};
  const timed = async <Result>(stage: string, work: () => Result | Promise<Result>): Promise<Result> => {
    const began = performance.now();
    const result = await work();
    times[stage] = performance.now() - began;
    return result;
  };
  await timed('import CSV', () => importPaths(['a.csv'], (name) => files[name]));
  const { project } = await timed('import GeoJSON', () => importPaths(['a.geojson'], (name) => files[name]));
  await timed('save and open', () => parseProject(formatProject(project), 'a.json'));
  const plant = new Plant(await loadHavok());
  const pipes = await timed('build', () => finish(plant.build(project)));
  plant.dispose();
  await timed('bake', () => bake({ name: 'streets', pipes, level: [], options: {} }));
  return times;
}

async function medianTimes(count: number): Promise<Record<string, number>> {
  const files = filesOf(streets(count));
  const runs: Record<string, number>[] = [];
  for (let run = 0; run < RUNS; run++) runs.push(await timeStages(files));
  return Object.fromEntries(Object.keys(runs[0]).map((stage) => [stage, median(runs.map((times) => times[stage]))]));
}

export default async function (): Promise<Figure[]> {
  await timeStages(filesOf(streets(SMALL)));
  const [small, large] = [await medianTimes(SMALL), await medianTimes(LARGE)];
  return Object.keys(small).flatMap((stage) => [
    { name: `${stage}, 1,000 path pipes`, value: small[stage], unit: 'ms' },
    { name: `${stage}, 10,000 path pipes`, value: large[stage], unit: 'ms' },
    { name: `${stage}, ten times the pipes`, value: large[stage] / small[stage], unit: 'x', atMost: MAX_GROWTH },
  ]);
}
