import type { Havok } from '../src/collision/havok.js';
import type { LevelMesh } from '../src/level/level.js';
import { placeLevel } from '../src/level/place-levels.js';
import { finish } from '../src/math/steps.js';
import { advance, cross, heading, lerp, UP, type Vec3 } from '../src/math/vec3.js';
import { loadHavok } from '../src/node/havok.js';
import { folderSource, readLevel } from '../src/node/load-project.js';
import type { BuiltPipe } from '../src/plant/built-pipe.js';
import { Plant } from '../src/plant/plant.js';
import type { PipeSpec } from '../src/project/pipe.js';
import { emptyProject } from '../src/project/project.js';
import { EDITOR_DEFAULTS, layCrowd } from './lay-crowd.js';
import { clutteredRooms, terrain } from './levels.js';
import { median, percentile, time, type Figure } from './measure.js';

const DRAG_STEPS = 100;
const TARGET_MS = 8;
const PIPES = 200;

/** A hand's wandering path on the floor, about 2 cm a step and never on the grid. */
function wander([x, y, z]: Vec3, step: number): Vec3 {
  const turn = (step / DRAG_STEPS) * 2 * Math.PI;
  return [x + 0.3 * Math.sin(turn), y, z + 0.3 * (1 - Math.cos(turn)) - 0.3];
}

/** A drag: the pipes that it adds to the crowd, as they are at each step. */
type Drag = (step: number) => PipeSpec[];

function dragsAlong([start, end]: [Vec3, Vec3]): Record<string, Drag> {
  const pipe = { name: 'dragged', start, end, ...EDITOR_DEFAULTS };
  const side = cross(UP, heading(start, end));
  const beside = (point: Vec3, lane: number): Vec3 => advance(point, side, 0.3 * lane);
  const branches = Array.from({ length: 10 }, (_, i) => ({
    name: `branch ${i}`,
    startOn: 'dragged',
    end: beside(lerp(start, end, 0.15 + 0.07 * i), i % 2 ? 2 : -2),
    diameter: 0.04,
    ...EDITOR_DEFAULTS,
  }));
  return {
    'a start': (step) => [{ ...pipe, start: wander(start, step) }],
    'an end': (step) => [{ ...pipe, end: wander(end, step) }],
    'a via': (step) => [{ ...pipe, via: [wander(advance(lerp(start, end, 0.5), UP, 2.35), step)] }],
    'a bundle of three': (step) =>
      [-1, 0, 1].map((lane) => ({
        ...pipe,
        name: `lane ${lane}`,
        bundle: 'rack',
        start: beside(start, lane),
        end: beside(wander(end, step), lane),
      })),
    'a main with ten branches': (step) => [{ ...pipe, end: wander(end, step) }, ...branches],
  };
}

/** Routes and dresses after every step, as the editor's worker does. The dragged pipes are in the middle of the file. */
function replayDrag(havok: Havok, level: LevelMesh[], crowd: PipeSpec[], label: string, drag: Drag): Figure[] {
  const [plant, afresh] = [new Plant(havok), new Plant(havok)];
  const build = (builder: Plant, step: number): BuiltPipe[] =>
    finish(builder.build({ ...emptyProject(), pipes: crowd.toSpliced(PIPES / 2, 0, ...drag(step)) }));
  for (const builder of [plant, afresh]) builder.setLevel(level);
  let built = build(plant, 0);
  let failed = 0;
  const samples = Array.from({ length: DRAG_STEPS }, (_, step) => {
    const ms = time(() => (built = build(plant, step + 1)));
    if (built.some(({ route }) => route.failure)) failed++;
    return ms;
  });
  const lines = (pipes: BuiltPipe[]): string => JSON.stringify(pipes.map(({ route }) => route.centreline));
  const differs = lines(built) !== lines(build(afresh, DRAG_STEPS));
  for (const builder of [plant, afresh]) builder.dispose();
  const name = `drag of ${label} among ${PIPES} pipes`;
  return [
    { name: `${name}: median`, value: median(samples), unit: 'ms' },
    { name: `${name}: 95th percentile`, value: percentile(samples, 0.95), unit: 'ms', atMost: TARGET_MS },
    { name: `${name}: steps that failed, or differ from afresh`, value: failed + Number(differs), unit: '', atMost: 0 },
  ];
}

function firstRouteInHugeLevel(havok: Havok): Figure[] {
  const ground = terrain(1_000_000);
  const router = new Plant(havok);
  const ms = time(() => {
    router.setLevel([ground]);
    finish(router.route({ ...emptyProject(), pipes: [{ name: 'short', start: [100, 2, 100], end: [106, 2.5, 104] }] }));
  });
  const share = (100 * router.totals.trianglesBuilt) / (ground.geometry.indices.length / 3);
  router.dispose();
  return [
    { name: 'million triangles: first short route, shapes included', value: ms, unit: 'ms' },
    { name: 'million triangles: put into Havok shapes', value: share, unit: '%', atMost: 20 },
  ];
}

/** `LEVEL=file.glb` drags in that level, whose floor must be near height 0. */
export default async function dragBench(): Promise<Figure[]> {
  const havok = await loadHavok();
  const { LEVEL, ONLY = '' } = process.env;
  const level = LEVEL ? placeLevel({ file: LEVEL }, await readLevel(LEVEL, folderSource('.'))) : clutteredRooms(5, 1);
  const { crowd, lane } = layCrowd(havok, level, PIPES);
  const drags = Object.entries(dragsAlong(lane)).filter(([label]) => label.includes(ONLY));
  return [
    ...drags.flatMap(([label, drag]) => replayDrag(havok, level, crowd, label, drag)),
    ...firstRouteInHugeLevel(havok),
  ];
}
