import { Random } from '../../generate/random.js';
import { advance, cross, dot, reject, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import { laneRadiusOf, strandsOf } from '../../project/section.js';
import type { Centreline } from '../../route/centreline.js';
import { plugLengthOf } from '../../route/hang/anchors.js';
import { cableLine } from '../../route/hang/cable-line.js';
import { thinned } from '../../route/hang/polyline.js';
import type { Station } from '../../route/spans.js';
import { DOWN } from '../run.js';
import { isClear, type Surroundings } from '../surroundings.js';
import type { Course } from './course.js';

/** One cable of a bunch. */
export interface Strand {
  line: Centreline;
  diameter: number;
  color: string;
}

const SIZES = [1, 0.8, 0.6];
const COLORS = ['#17181a', '#55595e', '#8c2a22', '#27466e', '#b08a1c', '#b9b6ac'];
/** The most that a strand hangs below its bunch, as a share of the distance between two ties. */
const MAX_DROOP = 0.11;
const DROOP_STEPS = 12;

/** The metres along a bunch to its ties, which share out each stretch between two holds evenly. */
export function tiesOf(pipe: Pipe, held: number[]): number[] {
  if (strandsOf(pipe) === 1 || pipe.tieEvery === 0) return [];
  return held.slice(1).flatMap((to, i) => {
    const count = Math.round((to - held[i]) / pipe.tieEvery);
    return Array.from({ length: count - 1 }, (_, n) => held[i] + ((to - held[i]) * (n + 1)) / count);
  });
}

/** The places along a stretch where a strand needs a point. */
function stepsOf({ spans }: Course, from: number, to: number): number[] {
  const even = Array.from({ length: DROOP_STEPS + 1 }, (_, step) => from + ((to - from) * step) / DROOP_STEPS);
  const bends = spans.flatMap(({ bend, distance, length }) => (bend ? distance + length / 2 : []));
  const isApart = (at: number): boolean => at > from && at < to && even.every((other) => Math.abs(other - at) > 0.002);
  return [...even, ...bends.filter(isApart)].sort((a, b) => a - b);
}

/**
 * The strands lie round the centreline, inside the room that was found for the bunch. Between two of the `bound`
 * places, each hangs lower by an amount of its own, as far as that is clear.
 */
export function strandsAlong(pipe: Pipe, course: Course, bound: number[], surroundings: Surroundings): Strand[] {
  const count = strandsOf(pipe);
  const plug = Math.min(plugLengthOf(2 * laneRadiusOf(pipe) + pipe.diameter), course.length / 4);
  const stops = [plug, ...bound.filter((at) => at > plug && at < course.length - plug), course.length - plug];
  return Array.from({ length: count }, (_, index): Strand => {
    const random = new Random(pipe.seed, index);
    const diameter = pipe.diameter * (index === 0 ? 1 : random.pick(SIZES));
    const color = index === 0 || random.next() < 0.25 ? pipe.color : random.pick(COLORS);
    const angle = (2 * Math.PI * (index + 0.25)) / count;
    const outward = ({ forward, up }: Station): Vec3 =>
      advance(advance([0, 0, 0], up, Math.cos(angle)), cross(up, forward), Math.sin(angle));
    const pointAt = (metres: number, droop: number): Vec3 => {
      const station = course.at(metres);
      const lane = advance(station.point, outward(station), laneRadiusOf(pipe));
      return advance(lane, reject(DOWN, station.forward), droop);
    };
    const stretches = stops.slice(1).flatMap((to, i) => {
      const from = stops[i];
      const steps = stepsOf(course, from, to);
      const hung = (droop: number): Vec3[] =>
        steps.map((at) => pointAt(at, droop * Math.abs(Math.sin((Math.PI * (at - from)) / (to - from))) ** 1.2));
      const hasRoom = (points: Vec3[]): boolean =>
        points
          .slice(1)
          .every((point, n) => isClear(surroundings, { kind: 'capsule', from: points[n], to: point, radius }));
      const radius = diameter / 2 + 0.002;
      // The lower strands hang lowest, so that they seldom pass through each other.
      const lowness = (1 + dot(outward(course.at((from + to) / 2)), DOWN)) / 2;
      const droop = MAX_DROOP * (to - from) * lowness * random.between(0.3, 1);
      return [droop, droop / 3].map(hung).find(hasRoom) ?? hung(0);
    });
    const points = [pointAt(0, 0), ...stretches, pointAt(course.length, 0)];
    return { line: cableLine(thinned(points), diameter), diameter, color };
  });
}
