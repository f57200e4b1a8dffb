import type { CollisionWorld } from '../collision/collision-world.js';
import { NO_HIT } from '../collision/havok.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { expand, intersects } from '../math/bounds.js';
import { nearestBetween } from '../math/segments.js';
import { advance, heading } from '../math/vec3.js';
import { sectionOf } from '../project/section.js';
import type { PipeSolid } from '../route/solid-index.js';
import type { RoutedPipe } from './built-pipe.js';
import type { PipeLayout } from './layout.js';

/** Metres within which the elbow of a pipe is looked for, when its corner may be near. */
const ELBOW_SEARCH = 0.5;

/** Inspection follows a round pipe right into each corner, which lies outside the elbow that is drawn. */
function isNearCorner({ pipe, route }: RoutedPipe, { from, to }: Solid, reach: number): boolean {
  const { points } = route.centreline;
  const { round, width, bendRadius } = sectionOf(pipe);
  const isNear = (corner: number, next: number): boolean => {
    const tangent = advance(points[corner], heading(points[corner], points[next]), bendRadius);
    return nearestBetween(from, to, points[corner], tangent).gap < reach + width / 2;
  };
  return round && points.slice(2).some((_, i) => isNear(i + 1, i) || isNear(i + 1, i + 2));
}

/** Whether the room that is kept at the end of a later pipe comes within `clearance` of the pipes of a layout. */
export function crowds(
  world: CollisionWorld,
  layout: PipeLayout,
  { solid, reserved }: PipeSolid,
  clearance: number,
): boolean {
  if (solid.kind === 'box') return true;
  const to = solid.kind === 'cylinder' ? advance(solid.to, heading(solid.from, solid.to), clearance) : solid.to;
  // The clearance of a tray or a duct is a box, whose edges reach further.
  const paddedFor = ({ kind }: Solid): Solid => ({
    ...solid,
    to,
    radius: solid.radius + clearance * (kind === 'box' ? Math.SQRT2 : 1),
  });
  const around = expand(boundsOfSolid(solid), 2 * clearance);
  const near = layout.solids
    .solidsNear(expand(around, ELBOW_SEARCH))
    .filter(({ owner }) => !reserved!.yieldsTo.includes(owner));
  if (
    near.some((one) => intersects(one.bounds, around) && world.solids.hit(one.solid, paddedFor(one.solid)) !== NO_HIT)
  )
    return true;
  const bent = new Set(near.flatMap((one) => (one.solid.kind === 'capsule' ? one.owner : [])));
  return (
    bent.size > 0 &&
    layout.units.some(({ placed }) =>
      placed.some(({ routed }) => bent.has(routed.pipe.name) && isNearCorner(routed, solid, solid.radius + clearance)),
    )
  );
}
