import { bake } from '../src/bake/bake.js';
import type { Havok } from '../src/collision/havok.js';
import type { LevelMesh } from '../src/level/level.js';
import { finish } from '../src/math/steps.js';
import type { Vec3 } from '../src/math/vec3.js';
import { loadHavok } from '../src/node/havok.js';
import type { BuiltPipe } from '../src/plant/built-pipe.js';
import { Plant } from '../src/plant/plant.js';
import type { PipeSpec } from '../src/project/pipe.js';
import { emptyProject } from '../src/project/project.js';
import { clutteredRooms, ROOM, seeded, terrain } from './levels.js';
import { medianTime, time, type Figure } from './measure.js';

/** Ten times the input may cost this many times the time. */
const MAX_GROWTH = 12;
const PIPES_A_ROOM = 2;

interface Scene {
  level: LevelMesh[];
  pipes: PipeSpec[];
}

/** Solid pipes from one side of each room, through a doorway, to the far side of the next. */
function building(rooms: number): Scene {
  const between = seeded(rooms);
  const pipes = Array.from({ length: rooms * rooms * PIPES_A_ROOM }, (_, i): PipeSpec => {
    const room = Math.floor(i / PIPES_A_ROOM);
    const [column, row] = [room % rooms, Math.floor(room / rooms)];
    const nextRow = row + 1 < rooms ? row + 1 : row - 1;
    const start: Vec3 = [column * ROOM + 0.5, 3.3 + (i % PIPES_A_ROOM) * 0.6, row * ROOM + between(1, 3)];
    return {
      name: `pipe ${i}`,
      start,
      end: [column * ROOM + 7.5, (nextRow > row ? 1 : 3) + (i % PIPES_A_ROOM), nextRow * ROOM + between(4.6, 7)],
    };
  });
  return { level: clutteredRooms(rooms, 3), pipes };
}

/** Pipes of about 25 m, spread over all of a rolling ground. */
function hills(triangles: number, count: number): Scene {
  const between = seeded(4);
  const side = Math.sqrt(triangles / 2) / 2 - 20;
  const pipes = Array.from({ length: count }, (_, i): PipeSpec => {
    const [x, z] = [between(0, side), between(0, side)];
    return {
      name: `pipe ${i}`,
      start: [x, 1.8, z],
      end: [x + between(8, 18), 1.8, z + between(8, 18)],
      preferHeight: 0.5,
      heightWeight: 0.5,
    };
  });
  return { level: [terrain(triangles)], pipes };
}

async function run(
  havok: Havok,
  { level, pipes }: Scene,
): Promise<{ buildMs: number; bakeMs: number; editMs: number; lost: number }> {
  const plant = new Plant(havok);
  const project = { ...emptyProject(), pipes };
  let built: BuiltPipe[] = [];
  const buildMs = time(() => {
    plant.setLevel(level);
    built = finish(plant.build(project));
  });
  const found = built.filter(({ route }) => !route.failure);
  const began = performance.now();
  await bake({ name: 'pipes', pipes: found });
  const bakeMs = performance.now() - began;
  const editMs = medianTime(() => {
    pipes[0].end![2] += 0.03;
    finish(plant.build(project));
  });
  plant.dispose();
  return { buildMs, bakeMs, editMs, lost: built.length - found.length };
}

async function compare(havok: Havok, label: string, small: Scene, large: Scene): Promise<Figure[]> {
  const [few, many] = [await run(havok, small), await run(havok, large)];
  return [
    { name: `${label}: route and dress`, value: many.buildMs, unit: 'ms' },
    { name: '  over a tenth of it', value: many.buildMs / few.buildMs, unit: 'x', atMost: MAX_GROWTH },
    { name: `${label}: bake`, value: many.bakeMs, unit: 'ms' },
    { name: '  over a tenth of it', value: many.bakeMs / few.bakeMs, unit: 'x', atMost: MAX_GROWTH },
    { name: `${label}: move the end of the first pipe`, value: many.editMs, unit: 'ms' },
    { name: `${label}: routes not found`, value: many.lost, unit: '', atMost: 0 },
  ];
}

export default async function scaleBench(): Promise<Figure[]> {
  const havok = await loadHavok();
  await run(havok, building(3));
  const ground = await compare(havok, '2,000,000 triangles, 100 pipes', hills(200_000, 10), hills(2_000_000, 100));
  const peak = { name: '  peak memory', value: process.resourceUsage().maxRSS / 1024, unit: 'MB', atMost: 1500 };
  const rooms = building(25);
  const label = `${rooms.level.length.toLocaleString('en')} meshes, ${rooms.pipes.length.toLocaleString('en')} pipes`;
  return [...ground, peak, ...(await compare(havok, label, building(8), rooms))];
}
