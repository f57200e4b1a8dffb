import { clamp } from '../math/scalar.js';
import { advance, dot, negate, subtract, type Vec3 } from '../math/vec3.js';
import { SQUARE } from '../parts/profiles.js';
import { Assembly, BACK_DEPTH, Jig, RESTING_GAP, STANDOFF } from './assembly.js';
import type { Layout } from './layout.js';
import { placesNear, type Place } from './run.js';
import { jigOnSurface, slantOf } from './slant.js';

/** A wall met more shallowly than this (about 20°) gets no plate: it would be several pipes long. */
const SHALLOWEST_COSINE = 0.35;

/** The cover plate on one face of a wall, and the end of the sleeve that stands out of it. */
function wallFace(layout: Layout, { span, along }: Place, way: -1 | 1, border: number): Assembly | undefined {
  const { section, palette, size } = layout.run;
  const assembly = new Assembly(layout.run, 'wall sleeve and cover plate', span, along, 0);
  const { point, forward, up } = assembly.station;
  const outward: Vec3 = way > 0 ? forward : negate(forward);
  const hit = layout.surroundings.findSurface(advance(point, outward, 0.01), advance(point, outward, -0.01));
  const normal = hit?.normal ?? outward;
  const cosine = dot(normal, outward);
  if (cosine < SHALLOWEST_COSINE) return undefined;

  const [thickness, play] = [Math.max(border / 4, 1.5 * RESTING_GAP), border / 3];
  const [width, height] = [section.width + play, section.height + play];
  const plate = jigOnSurface(assembly, point, normal, up).at([0, 0, STANDOFF]);
  const sleeve = new Jig(assembly, point, outward, up);
  const corners = SQUARE.map(([x, y]) => subtract(sleeve.point(x * width, y * height, 0), point));
  const slant = slantOf(outward, normal, width / 2);
  const setback = section.round ? slant.setback : Math.max(...corners.map((corner) => dot(corner, normal))) / cosine;
  const reach = setback + (STANDOFF + thickness) / cosine + Math.min(size / 2, 1.2 * border);
  const from = setback + 1.5 * RESTING_GAP;
  if (section.round) {
    const diameter = width / cosine + 2 * border;
    plate.stack('cover-plate', palette.hardware, diameter, 0, thickness);
    plate.stack('bolts-4', palette.hardware, diameter, thickness / 4, 1.9 * thickness);
    // At a slant, a boss hides the gap between the plate and the sleeve's square end.
    if (slant.bossHeight > thickness)
      plate.stack('collar', palette.support, 2.15 * slant.bossRadius, thickness / 2, slant.bossHeight + thickness);
    plate.encloseInCylinder(BACK_DEPTH);
    sleeve.stack('collar', palette.support, width, from, from + 0.85 * (reach - from));
    sleeve.stack('cylinder', palette.rubber, size + play / 2, (from + reach) / 2, reach);
    sleeve.encloseInCylinder();
  } else {
    const hole = corners.map((corner) => advance(corner, outward, -dot(corner, normal) / cosine));
    const [across, tall] = [plate.side, plate.up].map(
      (axis) => 2 * Math.max(...hole.map((corner) => dot(corner, axis))),
    );
    plate.put('box', palette.hardware, [0, 0, thickness / 2], [across + 2 * border, tall + 2 * border, thickness]);
    plate.encloseInBox(BACK_DEPTH);
    sleeve.put('box', palette.support, [0, 0, (from + reach) / 2], [width, height, reach - from]);
    sleeve.encloseInBox();
  }
  assembly.stretch = way > 0 ? [along, along + reach] : [along - reach, along];
  return assembly;
}

/** Dresses both faces of each PipeWall, and keeps everything else out of the wall. */
export function fitSleeves(layout: Layout): void {
  const { run } = layout;
  const border = Math.min(run.size, clamp(0.4 * run.size, 0.03, 0.06 + 0.05 * run.size));
  for (const { entry, exit } of run.line.crossings) {
    for (const [point, way] of [
      [entry, -1],
      [exit, 1],
    ] as const) {
      const [place] = placesNear(run, point);
      if (!place || place.away > RESTING_GAP) continue;
      for (const share of [1, 0.4]) {
        const assembly = wallFace(layout, place, way, share * border);
        if (assembly && layout.fit(assembly)) break;
      }
      if (way > 0) continue;
      const { span, along } = place;
      const inside = dot(subtract(exit, entry), span.forward);
      const stretch: [number, number] = [along, Math.min(span.length, along + inside)];
      if (inside > 0 && layout.isFree(span, stretch)) layout.reserve(span, stretch);
    }
  }
}
