import { advance, cross, heading, negate, normalize, reject, rotateAbout, type Vec3 } from '../../../math/vec3.js';
import { resolvePipe, type PipeSpec } from '../../../project/pipe.js';
import type { Project } from '../../../project/project.js';
import { sectionOf } from '../../../project/section.js';
import type { Picker, Spot } from '../picking/picker.js';
import { mainAxisOf, unitAxis } from '../picking/ray.js';
import { least } from '../picking/run.js';

/** How many ways along the surface are felt for an obstacle, and how often the spot may step away from one. */
const [FEELERS, MAX_STEPS] = [8, 4];
/** Metres: what is kept to spare, and by which the surface may be uneven. */
const [SPARE, SURFACE_PLAY] = [0.01, 0.05];

/** Metres round its centreline that a pipe needs. */
export function roomFor(pipe: Omit<PipeSpec, 'name'>, { presets }: Project): number {
  const resolved = resolvePipe({ ...pipe, name: '' }, presets);
  const { width, height, round } = sectionOf(resolved);
  return (round ? width : Math.hypot(width, height)) / 2 + resolved.clearance;
}

/** Slides a spot out of a corner of its surface until a pipe has `room` to leave it. If it cannot, it stays. */
export function withElbowRoom(picker: Picker, spot: Spot, room: number): Spot {
  const { normal } = spot;
  if (!normal) return spot;
  const side = normalize(cross(normal, unitAxis((mainAxisOf(normal) + 1) % 3)));
  const ways = Array.from({ length: FEELERS }, (_, i) => rotateAbout(side, normal, (2 * Math.PI * i) / FEELERS));
  // Snapping may put a spot exactly in a corner, where neither side of the wall is the nearer.
  let place: Vec3 = advance(spot.point, reject(heading(spot.point, picker.lens.value.pose.eye), normal), SPARE);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const origin = advance(place, normal, room);
    const gaps = ways.flatMap((direction) => {
      const hit = picker.levelAlong({ origin, direction }, room);
      return hit ? { direction, gap: hit.distance } : [];
    });
    const nearest = least(gaps, ({ gap }) => gap);
    if (!nearest) {
      if (steps === 0) return spot;
      const above = advance(place, normal, SURFACE_PLAY);
      const surface = picker.levelAlong({ origin: above, direction: negate(normal) }, 2 * SURFACE_PLAY);
      return surface ? { point: surface.point, normal } : spot;
    }
    place = advance(place, nearest.direction, nearest.gap - room - SPARE);
  }
  return spot;
}
