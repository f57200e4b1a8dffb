import { finish } from '../src/math/steps.js';
import type { Vec3 } from '../src/math/vec3.js';
import { mergePieces } from '../src/mesh/merge.js';
import { loadHavok } from '../src/node/havok.js';
import { AssetLibrary } from '../src/parts/asset-library.js';
import type { BuiltPipe } from '../src/plant/built-pipe.js';
import { Plant } from '../src/plant/plant.js';
import type { PipeSpec } from '../src/project/pipe.js';
import { emptyProject } from '../src/project/project.js';
import { layCrowd } from './lay-crowd.js';
import { clutteredRooms, ROOM } from './levels.js';
import { median, percentile, time, type Figure } from './measure.js';

const [PIPES, CABLES, DRAG_STEPS] = [50, 20, 100];
const FRAME_MS = 16;

/** The dragged cable starts on an outer wall, and its end wanders about the point that is given here. */
const DRAGS: Record<string, Omit<PipeSpec, 'name'> & { end: Vec3 }> = {
  'a cable': { preset: 'hanging-cable', start: [0, 3.5, 3], end: [5, 3.5, 0] },
  'a bunch of five': { preset: 'hanging-cable', strands: 5, start: [0, 3.5, 3], end: [5, 3.5, 0] },
  'a chain': { preset: 'chain', start: [0, 3.5, 3], end: [5, 3.5, 0] },
  'a cable clipped round a corner': { preset: 'hanging-cable', clipEvery: 0.8, start: [0, 3.5, 3], end: [5, 3.5, 0] },
  'a hose over crates and floor': { preset: 'hose', slack: 0.4, start: [0, 1, 6], end: [6.5, 1, 0] },
};

/** Cables across the rooms along one outer wall, the dragged cable's room among them. */
const otherCables = (): PipeSpec[] =>
  Array.from({ length: CABLES - 1 }, (_, i) => {
    const [x, y] = [(i % 3) * ROOM + 1 + 0.2 * i, 4.2];
    return { name: `cable ${i}`, preset: 'hanging-cable', start: [x, y, 0], end: [x, y, ROOM - 0.1] };
  });

export default async function cablesBench(): Promise<Figure[]> {
  const havok = await loadHavok();
  const level = clutteredRooms(3, 1);
  const others = [...layCrowd(havok, level, PIPES).crowd, ...otherCables()];
  const plant = new Plant(havok);
  plant.setLevel(level);
  const build = (pipes: PipeSpec[]): BuiltPipe[] => finish(plant.build({ ...emptyProject(), pipes }));

  const figures = Object.entries(DRAGS).flatMap(([label, cable]): Figure[] => {
    let failed = 0;
    const samples = Array.from({ length: DRAG_STEPS + 1 }, (_, step) => {
      const [turn, [x, y, z]] = [(2 * Math.PI * step) / DRAG_STEPS, cable.end];
      const dragged = {
        ...cable,
        name: 'dragged',
        end: [x + 0.4 * Math.sin(turn), y + 0.3 * Math.cos(turn), z] as Vec3,
      };
      return time(() => (failed += Number(!!build([...others, dragged]).at(-1)!.route.failure)));
    }).slice(1);
    const name = `drag of ${label} among ${PIPES} pipes and ${CABLES} cables`;
    return [
      { name: `${name}: median`, value: median(samples), unit: 'ms' },
      { name: `${name}: 95th percentile`, value: percentile(samples, 0.95), unit: 'ms', atMost: FRAME_MS },
      { name: `${name}: steps that failed`, value: failed, unit: '', atMost: 0 },
    ];
  });

  const [plain] = build([{ name: 'plain', preset: 'hanging-cable', start: [0, 3.5, 3], end: [4, 3.5, 0] }]);
  const { primitives } = mergePieces([plain.dressing.pieces], new AssetLibrary());
  const triangles = primitives.reduce((total, { indices }) => total + indices.length / 3, 0);
  plant.dispose();
  return [...figures, { name: 'a plain 5 m cable: triangles', value: triangles, unit: '', atMost: 160 }];
}
