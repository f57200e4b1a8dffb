import { clamp } from '../../math/scalar.js';
import { polylineLength } from '../../math/segments.js';
import { add, advance, cross, distance, dot, subtract, UP, type Vec3 } from '../../math/vec3.js';
import type { CableSpace } from './cable-space.js';
import { planDistance, planHeading } from './guide.js';
import type { Polyline } from './polyline.js';

/** A coil's usual radius is this many metres and one bend radius more. */
const USUAL_RADIUS = 0.25;
/** Metres. */
const MAX_RADIUS = 1.2;
const [MAX_TURNS, STEPS_IN_TURN] = [8, 32];
/** The metres over which a cable comes down from a coil, for each metre of the coil's height. */
const RAMP = 5;
const SIDES = [1, -1];

/** The metres of cable in the smallest coil. */
export const leastCoilOf = ({ bendRadius }: CableSpace): number => 2 * Math.PI * (0.08 + 0.6 * bendRadius);

/** The line with a coil of some turns to one side of a place on it, if that lies on the floor and cuts nothing. */
function withCoil(
  space: CableSpace,
  line: Polyline,
  at: number,
  side: number,
  turns: number,
  radius: number,
): Vec3[] | undefined {
  const { point, direction } = line.at(at);
  const forward = planHeading(point, add(point, direction));
  const inward = cross(UP, forward);
  const centre = advance(point, inward, side * radius);
  const ring = space.laidOnFloor(
    Array.from({ length: STEPS_IN_TURN + 1 }, (_, step) => {
      const angle = (2 * Math.PI * step) / STEPS_IN_TURN;
      return advance(advance(centre, inward, -side * radius * Math.cos(angle)), forward, radius * Math.sin(angle));
    }),
  );
  if (!ring) return undefined;

  const pitch = 2.1 * space.radius;
  const height = turns * pitch;
  const parting = Math.sqrt(2 * radius * pitch) + pitch;
  const end = at + parting + RAMP * height;
  // It comes in under the first turn and leaves over the last, but must keep clear of the coil elsewhere.
  const isInCoil = (other: Vec3): boolean =>
    other[1] < point[1] + height + pitch &&
    Math.abs(planDistance(other, centre) - radius) < pitch &&
    (distance(other, point) > 1.5 * parting || (dot(subtract(other, point), forward) < 0 && !space.rests(other)));
  const near = [Math.max(at - 8 * radius, 0), Math.min(at + 8 * radius, line.length)] as const;
  if (end > line.length || line.samples(...near, pitch).some(isInCoil)) return undefined;

  const stack = Array.from({ length: turns * STEPS_IN_TURN }, (_, step) =>
    advance(ring[step % STEPS_IN_TURN], UP, (pitch * step) / STEPS_IN_TURN),
  );
  const ramp = line.samples(at, end, parting / 4).map((other, i, { length }) => {
    const share = clamp((((end - at) * i) / (length - 1) - parting) / (RAMP * height), 0, 1);
    return advance(other, UP, (height * (1 + Math.cos(Math.PI * share))) / 2);
  });
  return space.cutOf([...stack, ...ramp]) ? undefined : line.replaced(at, end, [...stack, ...ramp]);
}

/** Coils `extra` metres, or as much as a coil holds, at the first of some places along a line that has the room. */
export function coiled(space: CableSpace, line: Polyline, places: number[], extra: number): Vec3[] | undefined {
  const least = leastCoilOf(space);
  if (extra < 0.99 * least) return undefined;
  const usual = Math.round(extra / (2 * Math.PI * (USUAL_RADIUS + space.bendRadius)));
  const choices = [usual, 1.6 * usual, extra / least].map((turns) => clamp(Math.floor(turns), 1, MAX_TURNS));
  for (const turns of new Set(choices)) {
    const radius = Math.min(extra / (2 * Math.PI * turns), MAX_RADIUS);
    for (const [at, side] of places.flatMap((place) => SIDES.map((way) => [place, way]))) {
      const points = withCoil(space, line, at, side, turns, radius);
      if (!points) continue;
      // The way down from the coil changes the length a little.
      const corrected = radius + (line.length + extra - polylineLength(points)) / (2 * Math.PI * turns);
      return (corrected < MAX_RADIUS && withCoil(space, line, at, side, turns, corrected)) || points;
    }
  }
  return undefined;
}
