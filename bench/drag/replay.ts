import type { Havok } from '../../src/collision/havok.js';
import type { LevelMesh } from '../../src/level/level.js';
import { finish } from '../../src/math/steps.js';
import { advance, cross, heading, lerp, UP, type Vec3 } from '../../src/math/vec3.js';
import type { BuiltPipe } from '../../src/plant/built-pipe.js';
import { Plant } from '../../src/plant/plant.js';
import type { PipeSpec } from '../../src/project/pipe.js';
import { emptyProject } from '../../src/project/project.js';
import { EDITOR_DEFAULTS, layCrowd } from '../lay-crowd.js';
import { time } from '../measure.js';

const DRAG_STEPS = 100;
export const PIPES = 200;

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

/** The milliseconds of each step of a drag, and how many steps failed or differed from a fresh build. */
export interface Replay {
  samples: number[];
  faults: number;
}

/** Routes and dresses after every step, as the editor's worker does. The dragged pipes are in the middle of the file. */
function replayDrag(havok: Havok, level: LevelMesh[], crowd: PipeSpec[], drag: Drag): Replay {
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
  return { samples, faults: failed + Number(differs) };
}

/** Times each kind of drag among a crowd of pipes, in a level whose floor is near height 0. The seed picks the place. */
export function replayDrags(havok: Havok, level: LevelMesh[], seed?: number): Record<string, Replay> {
  const { crowd, lane } = layCrowd(havok, level, PIPES, seed);
  const drags = Object.entries(dragsAlong(lane));
  return Object.fromEntries(drags.map(([label, drag]) => [label, replayDrag(havok, level, crowd, drag)]));
}
