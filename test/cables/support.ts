import fc from 'fast-check';
import { finish } from '../../src/math/steps.js';
import { distance } from '../../src/math/vec3.js';
import { spansOf, stationAt } from '../../src/route/spans.js';
import { projectOf, routerFor } from '../support/routing.js';
import { room } from '../support/scenes.js';

export const SEEDED = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 30) };
export const PRESETS = ['hanging-cable', 'hose', 'chain'];
export const ROOM = room([0, 0, 0], [8, 4, 6]);
export const ACROSS = { start: [0, 2, 3], end: [8, 2, 3] };

export const metres = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
export const pointIn = (min, max) => fc.tuple(...min.map((least, axis) => metres(least, max[axis])));

export function buildAll(meshes, pipes) {
  const plant = routerFor(meshes);
  const built = finish(plant.build(projectOf(pipes)));
  plant.dispose();
  return built;
}

export const hang = (meshes, cable) => buildAll(meshes, [{ preset: 'hanging-cable', ...cable }])[0];

export const lengthOf = ({ route }) => spansOf(route.centreline).reduce((total, { length }) => total + length, 0);

/** Points at most a centimetre apart along a centreline as it is drawn. */
export const samplesOf = ({ route }) =>
  spansOf(route.centreline).flatMap((span) => {
    const count = Math.ceil(span.length / 0.01);
    return Array.from({ length: count + 1 }, (_, i) => stationAt(span, (span.length * i) / count).point);
  });

export const heightsOf = (built) => samplesOf(built).map(([, y]) => y);
export const gapTo = (built, point) => Math.min(...samplesOf(built).map((other) => distance(other, point)));
export const namesOf = ({ dressing }) => dressing.items.map(({ name }) => name);
