import type { Havok } from '../src/collision/havok.js';
import type { LevelMesh } from '../src/level/level.js';
import { polylineLength } from '../src/math/segments.js';
import { finish } from '../src/math/steps.js';
import type { Vec3 } from '../src/math/vec3.js';
import { loadHavok } from '../src/node/havok.js';
import type { RoutedPipe } from '../src/plant/built-pipe.js';
import { Plant } from '../src/plant/plant.js';
import type { PipeSpec } from '../src/project/pipe.js';
import { emptyProject } from '../src/project/project.js';
import { clutteredRooms, terrain } from './levels.js';
import { median, percentile, time, type Figure } from './measure.js';

const DRAG_STEPS = 200;
const FRAME_MS = 16;

/** A hand's wandering path above the crates of one room, about 3 cm a step and never on the grid. */
function endAt(step: number): Vec3 {
  const turn = (step / DRAG_STEPS) * Math.PI;
  return [12.3 + 2 * Math.cos(turn), 3.62, 10.9 - 2 * Math.sin(turn)];
}

function routeOne(router: Plant, pipe: PipeSpec): RoutedPipe {
  return finish(router.route({ ...emptyProject(), pipes: [pipe] }))[0];
}

function replayDrag(havok: Havok, level: LevelMesh[], label: string, settings: Partial<PipeSpec>): Figure[] {
  const [dragging, afresh] = [new Plant(havok), new Plant(havok)];
  for (const router of [dragging, afresh]) router.setLevel(level);
  const pipeAt = (step: number, name: string): PipeSpec => ({
    name,
    start: [0, 1.5, 2],
    end: endAt(step),
    ...settings,
  });
  // A pipe of a new name knows nothing of the level, though Havok's shapes are built and the code is warm.
  const fresh = (step: number, run: string): RoutedPipe => routeOne(afresh, pipeAt(step, `${run} ${step}`));
  for (let step = 0; step < DRAG_STEPS; step += 4) fresh(step, 'warm-up');
  routeOne(dragging, pipeAt(-1, 'dragged'));

  const samples = Array.from({ length: DRAG_STEPS }, (_, step) => {
    const routes: RoutedPipe[] = [];
    const dragMs = time(() => routes.push(routeOne(dragging, pipeAt(step, 'dragged'))));
    const freshMs = time(() => routes.push(fresh(step, 'fresh')));
    const [dragged, again] = routes.map(({ route }) => route);
    const isRight = !dragged.failure && JSON.stringify(dragged.centreline) === JSON.stringify(again.centreline);
    return { dragMs, freshMs, isRight, length: polylineLength(dragged.centreline.points) };
  });
  for (const router of [dragging, afresh]) router.dispose();
  const [dragMs, freshMs] = [samples.map((sample) => sample.dragMs), samples.map((sample) => sample.freshMs)];
  return [
    { name: `${label}: length of the route`, value: median(samples.map(({ length }) => length)), unit: 'm' },
    { name: `${label}: routing afresh, median`, value: median(freshMs), unit: 'ms' },
    { name: `${label}: re-route, median`, value: median(dragMs), unit: 'ms' },
    { name: `${label}: re-route, 95th percentile`, value: percentile(dragMs, 0.95), unit: 'ms', atMost: FRAME_MS },
    { name: `${label}: afresh over re-route`, value: median(freshMs) / median(dragMs), unit: 'x', atLeast: 5 },
    {
      name: `${label}: steps that failed or differed from afresh`,
      value: samples.filter(({ isRight }) => !isRight).length,
      unit: '',
      atMost: 0,
    },
  ];
}

function firstRouteInHugeLevel(havok: Havok): Figure[] {
  const ground = terrain(1_000_000);
  const router = new Plant(havok);
  const ms = time(() => {
    router.setLevel([ground]);
    routeOne(router, { name: 'short', start: [100, 2, 100], end: [106, 2.5, 104] });
  });
  const share = (100 * router.totals.trianglesBuilt) / (ground.geometry.indices.length / 3);
  router.dispose();
  return [
    { name: 'million triangles: first short route, shapes included', value: ms, unit: 'ms' },
    { name: 'million triangles: put into Havok shapes', value: share, unit: '%', atMost: 20 },
  ];
}

export default async function dragBench(): Promise<Figure[]> {
  const havok = await loadHavok();
  const level = clutteredRooms(3, 1);
  return [
    ...replayDrag(havok, level, 'drag', {}),
    ...replayDrag(havok, level, 'drag with hugging and headroom', { hugWeight: 0.5, headroom: 2.1 }),
    ...firstRouteInHugeLevel(havok),
  ];
}
