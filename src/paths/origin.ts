import type { Bounds } from '../math/bounds.js';
import { distance, length, lerp, type Vec3 } from '../math/vec3.js';
import type { Project } from '../project/project.js';

/** Metres from zero beyond which data gets an origin. Single precision steps by a quarter of a millimetre there. */
const FAR_OFF = 2000;
/** Metres beyond which two sets of coordinates cannot be of one site. */
const ANOTHER_SITE = 100_000;
const ROUNDING = 100;

/** What to subtract from new data so that it lies in the project's space; nothing if it is there already. */
export function originFor({ min, max }: Bounds, { origin, pipes, levels }: Project): Vec3 | undefined {
  const centre = lerp(min, max, 0.5);
  if (origin) return length(centre) < ANOTHER_SITE && distance(centre, origin) > ANOTHER_SITE ? undefined : origin;
  // What is already in the project may share these coordinates, and must go on lining up with them.
  const isEmpty = pipes.length === 0 && levels.length === 0;
  if (length(centre) < (isEmpty ? FAR_OFF : ANOTHER_SITE)) return undefined;
  const [x, y, z] = centre.map((value) => Math.round(value / ROUNDING) * ROUNDING + 0);
  return [x, Math.abs(y) < FAR_OFF ? 0 : y, z];
}
