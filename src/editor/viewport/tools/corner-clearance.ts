import { advance, cross, heading, normalize, reject, rotateAbout, type Vec3 } from '../../../math/vec3.js';
import { resolvePipe, type PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { sectionOf } from '../../../project/section.js';
import { surfaceUnder, type LevelProbe, type SurfacePoint } from '../picking/picker.js';
import { mainAxisOf, unitAxis } from '../../../math/ray.js';
import { minBy } from '../picking/centreline-queries.js';

/** How many rays look along the surface for an obstacle, and how many times the point may move away from one. */
const [RAYS, MAX_STEPS] = [8, 4];
/** A safety margin, and how uneven the surface may be, in metres. */
const [MARGIN, SURFACE_TOLERANCE] = [0.01, 0.05];

/** The radius of free space that a pipe needs round its centreline, in metres. */
export function clearanceRadiusOf(pipe: Omit<PipeSpec, 'name'>, { presets }: Project): number {
  const resolved = resolvePipe({ ...pipe, name: '' }, presets);
  const { width, height, round } = sectionOf(resolved);
  return (round ? width : Math.hypot(width, height)) / 2 + resolved.clearance;
}

/** Slides a point along its surface until no wall is within `room` of it. If that fails, it is left where it was. */
export function clearOfCorners(picker: LevelProbe, target: SurfacePoint, room: number): SurfacePoint {
  const { normal } = target;
  if (!normal) return target;
  const side = normalize(cross(normal, unitAxis((mainAxisOf(normal) + 1) % 3)));
  const ways = Array.from({ length: RAYS }, (_, i) => rotateAbout(side, normal, (2 * Math.PI * i) / RAYS));
  // Snapping may put a point exactly in a corner, where neither side of the wall is the nearer.
  let place: Vec3 = advance(target.point, reject(heading(target.point, picker.lens.value.pose.eye), normal), MARGIN);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const origin = advance(place, normal, room);
    const gaps = ways.flatMap((direction) => {
      const hit = picker.levelAlong({ origin, direction }, room);
      return hit ? { direction, gap: hit.distance } : [];
    });
    const nearest = minBy(gaps, ({ gap }) => gap);
    if (!nearest) {
      if (steps === 0) return target;
      const surface = surfaceUnder(picker, { point: place, normal }, SURFACE_TOLERANCE);
      return surface ? { point: surface.point, normal } : target;
    }
    place = advance(place, nearest.direction, nearest.gap - room - MARGIN);
  }
  return target;
}
