import { add, advance, distance, dot, heading, length, lerp, negate, normalize } from '../../math/vec3.js';
import { reject, type Vec3 } from '../../math/vec3.js';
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
/** Metres. */
export const CLIP_REACH = 0.4;
const HOOK_STAND_OFF = 0.03;

/** The straight that a plug takes up at an end of a cable. */
export const plugLengthOf = (width: number): number => 1.5 * width + 0.025;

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
  for (const direction of directions) {
    if (!direction) continue;
    const base = advance(point, direction, plugLengthOf(2 * space.radius));
    if (space.hit(base, base) === undefined) return { point, base, direction, surface: face?.normal };
  }
  return space.hit(point, point) === undefined ? { point, base: point } : undefined;
}

/** The hooks at a cable's vias and the clips between them, in order. */
export function holdsOf(context: RouteContext, space: CableSpace): CableHold[] {
  const { start, via, end, clipEvery } = context.pipe;
  const stops = [start, ...via, end].map((point) => context.toWorld(point));
  const clipNear = (place: Vec3): CableHold | undefined => {
    const face = clipEvery > 0 ? space.faceNear(place, CLIP_REACH) : undefined;
    if (!face) return undefined;
    const point = space.freed(advance(face.point, face.normal, space.reach / 2));
    return space.hit(point, point) === undefined ? { kind: 'clip', point, toward: negate(face.normal) } : undefined;
  };
  const hookAt = (place: Vec3): CableHold => {
    const face = space.faceNear(place, CLIP_REACH);
    return { kind: 'hook', point: space.freed(place, HOOK_STAND_OFF), toward: face && negate(face.normal) };
  };
  const holds = stops.slice(1).flatMap((to, leg) => {
    const count = clipEvery > 0 ? Math.ceil(distance(stops[leg], to) / clipEvery - 1e-6) : 0;
    const clips = Array.from({ length: count - 1 }, (_, i) => clipNear(lerp(stops[leg], to, (i + 1) / count)) ?? []);
    return [...clips.flat(), ...(leg < via.length ? [clipNear(to) ?? hookAt(to)] : [])];
  });
  return holds.filter(({ point }, i) =>
    [holds[i - 1]?.point ?? stops[0], stops.at(-1)!].every((other) => distance(point, other) > 3 * space.reach),
  );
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
