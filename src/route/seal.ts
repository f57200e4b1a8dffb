import type { CollisionWorld } from '../collision/collision-world.js';
import { advance, rotateAbout, type Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import { DIRECTIONS } from './search/headings.js';
import { SOLID_LOOKOUT } from './terminal.js';

/** The number of rays round each outline. */
const RAYS = 96;
/** Metres by which the rays start off a surface that the place lies on. */
const STAND_OFF = 0.03;

/**
 * The surfaces that enclose a world point, as polylines where they cut the three axis planes through it. A line breaks
 * where a ray escapes.
 */
export function sealAround(world: CollisionWorld, { obstacleTypes }: Pipe, place: Vec3): Vec3[][] {
  const layers = [world.obstacles(obstacleTypes), world.walls(obstacleTypes)];
  const origin = layers
    .flatMap((layer) => layer.near(place, STAND_OFF).slice(0, 1))
    .reduce((point, { front }) => advance(point, front, STAND_OFF), place);
  const lines: Vec3[][] = [];
  for (const axis of [0, 1, 2]) {
    lines.push([]);
    for (let ray = 0; ray <= RAYS; ray++) {
      const direction = rotateAbout(DIRECTIONS[(2 * axis + 2) % 6], DIRECTIONS[2 * axis], (2 * Math.PI * ray) / RAYS);
      const hits = layers.flatMap((layer) => layer.ray(origin, advance(origin, direction, SOLID_LOOKOUT)) ?? []);
      const [nearest] = hits.sort((a, b) => a.distance - b.distance);
      if (nearest) lines.at(-1)!.push(nearest.point);
      else lines.push([]);
    }
  }
  return lines.filter((line) => line.length > 1);
}
