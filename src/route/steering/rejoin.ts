import { add, advance, cross, distance, dot, heading, length, normalize, reject, type Vec3 } from '../../math/vec3.js';
import { unitReach } from '../centreline-through.js';
import { REACH_45 } from '../shape/offsets.js';
import { nominalHeading } from './route-ends.js';

/** What an end of a route allows when a straight near it is slid. */
export interface EndFreedom {
  /** The length of straight that it needs before the first bend, in metres. */
  room: number;
  /** An end in the open with no set direction may turn, and a tee may slide along its main. */
  may?: 'turn' | 'slide';
}

/** One way to join a slid straight to the rest of its route on one side. */
export interface Rejoin {
  /** From the slid straight's new corner out to the route's end. */
  corners: Vec3[];
  newBends: number;
  /** The length of other straights that move along, in metres. */
  carried: number;
}

export interface RejoinRules {
  radius: number;
  /** The larger side of the section. */
  size: number;
  slope: number;
  /** For a bundle, the distance of its farthest lane from the trunk; otherwise 0. */
  spread: number;
}

const IN_PLANE = 1e-3;
/** Carrying is tried past at most this many corners. */
const MAX_CARRIED_CORNERS = 12;

/** How far before a corner or an end a sidestep may be made, the best first. The first leaves room for a flange. */
function sidestepDistances(
  straight: number,
  room: number,
  width: number,
  { radius, size, spread }: RejoinRules,
): number[] {
  const nearest = room + (width < 2 * radius ? width / 2 + radius * REACH_45 : radius);
  const distances = [nearest + 2 * (size + spread), nearest + size / 2 + spread, nearest, nearest + straight / 4];
  return distances.filter((along) => along < straight);
}

/**
 * The ways to join a straight that has moved by `offset` to one side of its route. `side` runs from the straight's far
 * corner, through its near corner, out to the route's end.
 *
 * At each corner in turn, the next straight either stretches to meet the moved one, which adds no bend, or is carried
 * along. A short straight across (one new bend) or a sidestep (two) can end the carrying anywhere.
 */
export function rejoins(side: Vec3[], offset: Vec3, end: EndFreedom, rules: RejoinRules): Rejoin[] {
  const { radius, slope } = rules;
  const ways: Rejoin[] = [];
  let carried = 0;
  for (let i = 1; i < Math.min(side.length, MAX_CARRIED_CORNERS); i++) {
    const [previous, corner, rest] = [side[i - 1], side[i], side.slice(i + 1)];
    const forward = nominalHeading(previous, corner, slope);
    const across = reject(offset, forward);
    const width = length(across);
    if (width < IN_PLANE) break;
    if (i > 1) carried += distance(previous, corner);
    const moved = side.slice(1, i).map((point) => add(point, offset));
    const offer = (newBends: number, ...points: Vec3[]): void =>
      void ways.push({ corners: [...moved, ...points, ...rest], newBends, carried });

    if (rest.length > 0) {
      const [onward, nominal] = [heading(corner, rest[0]), nominalHeading(corner, rest[0], slope)];
      if (Math.abs(dot(across, normalize(cross(forward, nominal)))) < IN_PLANE * width) {
        offer(0, advance(corner, onward, width ** 2 / dot(nominal, across)));
      } else {
        // A straight too short for two square elbows leaves the next one at 45°.
        offer(1, add(corner, across), width < 2 * radius ? advance(corner, onward, width) : corner);
      }
    } else if (end.may === 'slide') offer(0, add(corner, across));
    else if (end.may === 'turn') offer(1, add(corner, across), corner);

    const room = rest.length > 0 ? radius * unitReach(side, i) : end.room;
    for (const along of sidestepDistances(distance(previous, corner), room, width, rules)) {
      const place = advance(corner, heading(corner, previous), along);
      offer(2, add(place, across), place, corner);
    }
  }
  return ways;
}
