import { polylineLength } from '../../math/segments.js';
import { distance, heading, lerp, type Vec3 } from '../../math/vec3.js';
import { STEEPEST_FLOOR, type CableSpace } from './cable-space.js';
import { coiled, leastCoilOf } from './coil.js';
import { meander } from './meander.js';
import { Polyline, thinned } from './polyline.js';

/** Spare length up to this share of what lies on the floor only snakes. More than that is coiled. */
const GENTLE = 0.4;
/** Metres: the shortest stretch of floor on which a cable snakes. */
const MIN_STRETCH = 0.25;
const MAX_STRETCHES = 3;
/** Where along a stretch a coil is tried. */
const COIL_PLACES = [0.2, 0.5, 0.8, 0];

/** A part of a line, in metres along it. */
type Stretch = [from: number, to: number];

const lengthOf = ([from, to]: Stretch): number => to - from;

/** The longest stretches that lie on a floor, longest first. */
function lyingStretches(space: CableSpace, { points, metres }: Polyline): Stretch[] {
  const stretches: Stretch[] = [];
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    if (Math.abs(heading(from, to)[1]) > STEEPEST_FLOOR || !space.rests(lerp(from, to, 0.5))) continue;
    const last = stretches.at(-1);
    if (last?.[1] === metres[i - 1]) last[1] = metres[i];
    else stretches.push([metres[i - 1], metres[i]]);
  }
  return stretches.sort((a, b) => lengthOf(b) - lengthOf(a)).slice(0, MAX_STRETCHES);
}

const totalOf = (stretches: Stretch[]): number => stretches.reduce((total, one) => total + lengthOf(one), 0);

/** The metres of a cable that lie on a floor. */
export const lyingLengthOf = (space: CableSpace, points: Vec3[]): number =>
  totalOf(lyingStretches(space, new Polyline(thinned(points))));

/** Shares `extra` metres out among the stretches, as far as each has the room to snake. */
function snaked(space: CableSpace, line: Polyline, stretches: Stretch[], extra: number): Polyline {
  const wanted = line.length + extra;
  // From the far end, so that the places of the stretches that are left stay the same.
  const usable = stretches.filter((one) => lengthOf(one) >= MIN_STRETCH).sort((a, b) => b[0] - a[0]);
  let floorLeft = totalOf(usable);
  for (const [from, to] of usable) {
    const [start, end] = [line.at(from).point, line.at(to).point];
    const share = ((wanted - line.length) * (to - from)) / floorLeft;
    const curve = share > 0 && meander(space, start, end, share + to - from - distance(start, end));
    if (curve && polylineLength(curve) > to - from) line = new Polyline(line.replaced(from, to, curve));
    floorLeft -= to - from;
  }
  return line;
}

/** Lays `extra` metres more of a cable on the floor that it lies on, or as much as there is room for. */
export function withSpareLength(space: CableSpace, points: Vec3[], extra: number): Vec3[] | undefined {
  const line = new Polyline(thinned(points));
  const stretches = lyingStretches(space, line);
  if (stretches.length === 0) return undefined;
  const withRestCoiled = (laid: Polyline): Vec3[] | undefined => {
    const places = lyingStretches(space, laid).flatMap(([from, to]) =>
      COIL_PLACES.map((at) => from + at * (to - from)),
    );
    return coiled(space, laid, places, line.length + extra - laid.length);
  };
  const gentle = GENTLE * totalOf(stretches);
  // The smallest coil is only for where there is no room for a better one.
  const beyondCoil = extra - 2 * leastCoilOf(space);
  if (extra > gentle && beyondCoil > 0) {
    const tidy = withRestCoiled(snaked(space, line, stretches, Math.min(gentle, beyondCoil))) ?? withRestCoiled(line);
    if (tidy) return tidy;
  }
  const loose = snaked(space, line, stretches, extra);
  return withRestCoiled(loose) ?? (loose === line ? undefined : [...loose.points]);
}
