import type { Bounds } from '../math/bounds.js';
import { distance, length, lerp, type Vec3 } from '../math/vec3.js';
import type { Project } from '../project/project.js';

/** Data farther than this many metres from zero gets an origin. A 32-bit float has steps of 0.25 mm there. */
const MAX_LOCAL_DISTANCE = 2000;
/** Two sets of coordinates that are more than this many metres apart cannot belong to one site. */
const MAX_SITE_SIZE = 100_000;
const ROUNDING = 100;

/** The offset to subtract from new data to bring it into the project's space, if it needs one. */
export function originFor({ min, max }: Bounds, { origin, pipes, levels }: Project): Vec3 | undefined {
  const centre = lerp(min, max, 0.5);
  if (origin) return length(centre) < MAX_SITE_SIZE && distance(centre, origin) > MAX_SITE_SIZE ? undefined : origin;
  // What is already in the project may share these coordinates, and must go on lining up with them.
  const isEmpty = pipes.length === 0 && levels.length === 0;
  if (length(centre) < (isEmpty ? MAX_LOCAL_DISTANCE : MAX_SITE_SIZE)) return undefined;
  const [x, y, z] = centre.map((value) => Math.round(value / ROUNDING) * ROUNDING + 0);
  return [x, Math.abs(y) < MAX_LOCAL_DISTANCE ? 0 : y, z];
}
