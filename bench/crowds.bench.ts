import type { Havok } from '../src/collision/havok.js';
import type { LevelMesh } from '../src/level/level.js';
import { finish } from '../src/math/steps.js';
import type { Vec3 } from '../src/math/vec3.js';
import { loadHavok } from '../src/node/havok.js';
import { Plant } from '../src/plant/plant.js';
import type { PipeSpec } from '../src/project/pipe.js';
import { emptyProject } from '../src/project/project.js';
import { EDITOR_DEFAULTS, layCrowd } from './lay-crowd.js';
import { clutteredRooms, seeded, shell } from './levels.js';
import { time, type Figure } from './measure.js';

const HALL: Vec3 = [75, 5, 45];
const MAX_GROWTH = 12;

interface Outcome {
  ms: number;
  /** When the first dressed pipes were ready to be drawn. */
  firstShownMs: number;
  lost: number;
}

function run(havok: Havok, level: LevelMesh[], pipes: PipeSpec[], job: 'route' | 'build'): Outcome {
  const plant = new Plant(havok);
  const project = { ...emptyProject(), pipes };
  const began = performance.now();
  let [firstShownMs, lost] = [Infinity, 0];
  const show = (): void => void (firstShownMs = Math.min(firstShownMs, performance.now() - began));
  const ms = time(() => {
    plant.setLevel(level);
    const done = job === 'route' ? finish(plant.route(project)) : finish(plant.buildShowing(project, show));
    lost = done.filter(({ route }) => route.failure).length;
  });
  plant.dispose();
  return { ms, firstShownMs, lost };
}

/** Pipes between random points of a hall's floor, which cross each other everywhere. */
function crossingPipes(count: number): PipeSpec[] {
  const between = seeded(11);
  const spot = (): Vec3 => [between(1, HALL[0] - 1), 0, between(1, HALL[2] - 1)];
  return Array.from({ length: count }, (_, i) => ({ name: `pipe ${i}`, start: spot(), end: spot() }));
}

export default async function crowdsBench(): Promise<Figure[]> {
  const havok = await loadHavok();
  const hall = run(havok, shell(HALL), crossingPipes(150), 'route');
  const [few, many] = [
    { rooms: 5, count: 200 },
    { rooms: 16, count: 2000 },
  ].map(({ rooms, count }) => {
    const level = clutteredRooms(rooms, 1);
    return run(havok, level, layCrowd(havok, level, count).crowd, 'build');
  });
  const [{ start, end }] = crossingPipes(1);
  const twins = Array.from({ length: 250 }, (_, i) => ({ name: `twin ${i}`, start, end, ...EDITOR_DEFAULTS }));
  return [
    { name: '150 crossing pipes in a hall: route, from a cold start', value: hall.ms, unit: 'ms' },
    { name: "2,000 pipes with the editor's defaults: route and dress", value: many.ms, unit: 'ms' },
    { name: '  over 200 at the same crowding', value: many.ms / few.ms, unit: 'x', atMost: MAX_GROWTH },
    { name: '  first pipes shown after', value: many.firstShownMs, unit: 'ms', atMost: 500 },
    { name: 'routes not found', value: hall.lost + few.lost + many.lost, unit: '', atMost: 0 },
    {
      name: '250 pipes with the same two ends: refused after',
      value: run(havok, shell(HALL), twins, 'route').ms,
      unit: 'ms',
      atMost: 5000,
    },
  ];
}
