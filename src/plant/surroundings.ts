import type { CollisionWorld } from '../collision/collision-world.js';
import { NO_HIT } from '../collision/havok.js';
import type { Solid } from '../collision/solid.js';
import { hullOfSolid, hullsOverlap, type Hull } from '../dress/hull.js';
import type { Surroundings } from '../dress/surroundings.js';
import { boundsOfPoints, include, type Bounds } from '../math/bounds.js';
import { distance, dot, negate, subtract } from '../math/vec3.js';
import { KEEP_OUT } from '../project/level-entry.js';
import type { Pipe } from '../project/pipe.js';
import type { PipeSolid } from '../route/solid-index.js';

/** Metres. A ray is tested against other pipes as a rod this thin. */
const RAY_RADIUS = 0.001;

/** The level and the other pipes, as dressing asks about them. `footprint` grows to hold all that was asked of the level. */
export function surroundingsOf(
  pipe: Pipe,
  world: CollisionWorld,
  solidsNear: (bounds: Bounds) => PipeSolid[],
  footprint: Bounds,
): Surroundings {
  const level = world.everything();
  // Havok rounds the edges off a box, so it is asked only about capsules, which have none.
  const overlap = (other: Solid, solid: Solid, hull: Hull): boolean =>
    other.kind === 'capsule' ? world.solids.hit(other, solid) !== NO_HIT : hullsOverlap(hullOfSolid(other), hull);
  const meetsPipe = (solid: Solid, hull: Hull, except?: readonly string[]): boolean =>
    solidsNear(hull.bounds).some(
      (other) => (other.byHand || !except?.includes(other.owner)) && overlap(other.solid, solid, hull),
    );
  return {
    isClear(solid, exceptPipes) {
      const hull = hullOfSolid(solid);
      include(footprint, hull.bounds);
      return level.hit(solid) === NO_HIT && !meetsPipe(solid, hull, exceptPipes);
    },
    findSurface(from, to) {
      include(footprint, boundsOfPoints([from, to]));
      const touch = level.ray(from, to);
      if (!touch || touch.mesh.type === KEEP_OUT || !pipe.supportTypes.includes(touch.mesh.type)) return undefined;
      const { point, front, triangle } = touch;
      const rod: Solid = { kind: 'cylinder', from, to: point, radius: RAY_RADIUS };
      if (distance(from, point) > 0 && meetsPipe(rod, hullOfSolid(rod))) return undefined;
      const normal = dot(front, subtract(to, from)) > 0 ? negate(front) : front;
      return { point, distance: touch.distance, normal, triangle };
    },
  };
}
