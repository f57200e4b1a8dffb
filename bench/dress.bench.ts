import { finish } from '../src/math/steps.js';
import type { Vec3 } from '../src/math/vec3.js';
import { loadHavok } from '../src/node/havok.js';
import { Plant } from '../src/plant/plant.js';
import type { PipeSpec } from '../src/project/pipe.js';
import { BUILT_IN_PRESETS } from '../src/project/presets.js';
import { emptyProject, type Project } from '../src/project/project.js';
import type { LevelMesh } from '../src/level/level.js';
import { boxMesh, shell } from './levels.js';
import { median, time, type Figure } from './measure.js';

/** A quarter of a 16 ms frame. */
const BUDGET_MS = 4;
const [WARM_UPS, RUNS] = [60, 60];

/** 50 m: low along a wall, up a riser, and on overhead. */
// prettier-ignore
const PATH: Vec3[] = [[0, 1, 0], [14, 1, 0], [14, 3, 0], [14, 3, 9], [26, 3, 9], [26, 1.2, 9], [26, 1.2, 4], [32.2, 1.2, 4]];

/** A hall with rows of crates, some of them under the pipe. */
function hall(): LevelMesh[] {
  const crates = Array.from({ length: 200 }, (_, i) => {
    const [x, z] = [(i % 20) * 1.7, Math.floor(i / 20) * 1.3 - 0.5];
    return boxMesh([x + 1, 0, z + 1], [x + 1.6, 0.6, z + 1.6], i * 37);
  });
  return [...shell([36, 4, 14]), ...crates];
}

/** Milliseconds to dress a pipe. It is moved each time so that nothing is reused, and routed first so that only dressing is timed. */
function dressingTime(plant: Plant, settings: Partial<PipeSpec>, runs: number): number {
  const samples = Array.from({ length: runs }, (_, run) => {
    const project: Project = {
      ...emptyProject(),
      pipes: [{ name: 'pipe', position: [1 + run / 1000, 0, 1], ...settings }],
    };
    finish(plant.route(project));
    return time(() => finish(plant.build(project)));
  });
  return median(samples);
}

export default async function dressBench(): Promise<Figure[]> {
  const plant = new Plant(await loadHavok());
  plant.setLevel(hall());
  const figures = [undefined, ...Object.keys(BUILT_IN_PRESETS)].map((preset): Figure => {
    dressingTime(plant, { path: PATH, preset }, WARM_UPS);
    const value = dressingTime(plant, { path: PATH, preset }, RUNS);
    return { name: `Dress 50 m, ${preset ?? 'defaults'}`, value, unit: 'ms', atMost: BUDGET_MS };
  });

  plant.setLevel([boxMesh([-1, -1, -5], [10_002, 0, 5])]);
  // prettier-ignore
  const [short, long] = [1000, 10_000].map((length) => dressingTime(plant, { path: [[0, 1, 0], [length, 1, 0]] }, 5));
  figures.push({ name: 'Dress 10 km, over 1 km', value: long / short, unit: 'x', atMost: 12 });
  plant.dispose();
  return figures;
}
