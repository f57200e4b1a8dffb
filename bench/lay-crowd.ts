import { CollisionWorld } from '../src/collision/collision-world.js';
import { NO_HIT, type Havok } from '../src/collision/havok.js';
import type { LevelMesh } from '../src/level/level.js';
import { nearestOnPolyline } from '../src/math/segments.js';
import { advance, distance, lerp, UP, type Vec3 } from '../src/math/vec3.js';
import type { PipeSpec } from '../src/project/pipe.js';
import { seeded } from './levels.js';

/** What the editor gives a new pipe. */
export const EDITOR_DEFAULTS = { hugWeight: 0.5, headroom: 2.1 };

/** Metres: the height from which floors are looked for, and the free room round an end. */
const [EYE_HEIGHT, ROOM] = [1.8, 0.45];
/** Metres between a pipe's ends, and between any two ends. */
const [SHORTEST, LONGEST, APART] = [2, 7, 0.8];
/** Metres: the length and the free half-width of the lane that is left for the pipes that are dragged. */
const LANE = { length: 5, room: 1 };
const TRIES = 20_000;

/** Pipes from floor to floor within sight of each other, and the two ends of an open lane among them. With no seed, the lane is in the middle of the level. */
export function layCrowd(
  havok: Havok,
  level: LevelMesh[],
  count: number,
  seed?: number,
): { crowd: PipeSpec[]; lane: [Vec3, Vec3] } {
  const world = new CollisionWorld(havok);
  world.setLevel(level);
  const [layer, between] = [world.everything(), seeded(seed ?? 7)];
  const { min, max } = layer.measure();
  const isOpen = (from: Vec3, to: Vec3, radius: number): boolean =>
    layer.hit({
      kind: 'capsule',
      from: advance(from, UP, radius + 0.05),
      to: advance(to, UP, radius + 0.05),
      radius,
    }) === NO_HIT;
  let spots = Array.from({ length: TRIES }).flatMap(() => {
    const eye: Vec3 = [between(min[0], max[0]), EYE_HEIGHT, between(min[2], max[2])];
    const floor = layer.ray(eye, advance(eye, UP, -2 * EYE_HEIGHT));
    const isLow = floor && floor.front[1] > 0.99 && floor.distance > EYE_HEIGHT - ROOM;
    return isLow && isOpen(floor.point, eye, ROOM) ? [floor.point] : [];
  });
  const lanes = spots.map((spot): [Vec3, Vec3] => [spot, advance(spot, [0, 0, 1], LANE.length)]);
  const open = lanes.filter((ends) => isOpen(...ends, LANE.room));
  const centre = lerp(min, max, 0.5);
  const [lane] = seed === undefined ? open.sort((a, b) => distance(a[0], centre) - distance(b[0], centre)) : open;
  spots = spots.filter((spot) => nearestOnPolyline(lane, spot).gap > LANE.room + ROOM);
  const crowd: PipeSpec[] = [];
  for (let start; crowd.length < count && (start = spots.shift());) {
    const from = start;
    const end = spots.find(
      (to) => distance(from, to) > SHORTEST && distance(from, to) < LONGEST && isOpen(from, to, 0.1),
    );
    if (!end) continue;
    crowd.push({ name: `Pipe ${crowd.length + 1}`, start, end, ...EDITOR_DEFAULTS });
    spots = spots.filter((spot) => distance(spot, from) > APART && distance(spot, end) > APART);
  }
  world.dispose();
  if (crowd.length < count) throw new Error(`The level has open floor for only ${crowd.length} of ${count} pipes.`);
  return { crowd, lane };
}
