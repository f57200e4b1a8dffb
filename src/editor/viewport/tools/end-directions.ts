import { heading, type Vec3 } from '../../../math/vec3.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import type { End } from '../../actions/joints.js';

/** The way that an end faces as it was routed. */
export function routedFacingOf({ route }: BuiltPipe, end: End): Vec3 | undefined {
  const { points } = route.centreline;
  if (points.length < 2) return undefined;
  return end === 'start' ? heading(points[0], points[1]) : heading(points.at(-1)!, points.at(-2)!);
}
