import { add, advance, distance, dot, heading, length, negate, normalize } from '../../math/vec3.js';
import { reject, type Vec3 } from '../../math/vec3.js';
import { flexOf } from '../../project/styles.js';
import type { CableHold } from '../centreline.js';
import type { RouteContext } from '../context.js';
import { vectorOf } from '../search/headings.js';
import type { CableSpace } from './cable-space.js';

/** How a span leaves an end or a hook: straight from `point` to `base`, and from there in a curve. */
export interface Anchor {
  point: Vec3;
  base: Vec3;
  /** Missing at a free end, which swivels. */
  direction?: Vec3;
  /** The normal of the surface that an end lies on. */
  surface?: Vec3;
}

/** Metres within which two points are one. */
export const SAME_POINT = 0.002;

/** The straight that a plug takes up at an end of a cable. */
export const plugLengthOf = (width: number): number => width + 0.025;

/** The way out of a pipe whose open end is at the point, as for a hose on an outlet. */
function outOfPipe(space: CableSpace, point: Vec3): Vec3 | undefined {
  const isHere = (other: Vec3): boolean => distance(other, point) < space.reach;
  const solid = space.pipes.find(({ tips }) => tips?.some(isHere))?.solid;
  if (!solid || isHere(solid.from) === isHere(solid.to)) return undefined;
  return isHere(solid.to) ? heading(solid.from, solid.to) : heading(solid.to, solid.from);
}

/** An end leaves along its own direction, or else straight out of what it is on. Undefined if it is shut in. */
export function endAnchor(context: RouteContext, space: CableSpace, side: 'start' | 'end'): Anchor | undefined {
  const point = context.toWorld(context.pipe[side]);
  const given = context.pipe[`${side}Dir`];
  const face = space.faceNear(point, space.reach);
  const freed = space.freed(point);
  const directions = [
    given === 'any' ? undefined : context.directionToWorld(normalize(vectorOf(given))),
    outOfPipe(space, point),
    face?.normal,
    distance(point, freed) > SAME_POINT ? heading(point, freed) : undefined,
  ];
  // A chain swivels in its eye, so it needs only to come clear of the surface.
  const stub = flexOf(context.pipe)!.body === 'links' ? 1.3 * space.reach : plugLengthOf(2 * space.radius);
  for (const direction of directions) {
    if (!direction) continue;
    const base = advance(point, direction, stub);
    if (space.fits(base)) return { point, base, direction, surface: face?.normal };
  }
  return space.fits(point) ? { point, base: point } : undefined;
}

/** The cable passes a hold in the mean direction of the spans on its two sides. These are the anchors of those spans. */
export function anchorsAt({ point, toward }: CableHold, before: Vec3, after: Vec3): [Anchor, Anchor] {
  const [arriving, leaving] = [heading(before, point), heading(point, after)];
  const mean = add(arriving, leaving);
  const flat = toward && Math.abs(dot(mean, toward)) < length(mean) / 2 ? reject(mean, toward) : mean;
  const direction = length(flat) > 0.05 ? normalize(flat) : undefined;
  return [
    { point, base: point, direction: direction && negate(direction) },
    { point, base: point, direction },
  ];
}
