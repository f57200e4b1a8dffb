import { add, advance, angleBetween, length, normalize, subtract, type Vec3 } from '../../math/vec3.js';
import type { CableSpace } from './cable-space.js';
import { curveBetween, Polyline, thinned } from './polyline.js';

/** A kink turns by more than this many radians within this many bend radii. */
const [KINK_ANGLE, KINK_LENGTH] = [0.5, 0.2];
/** In bend radii for each radian of a kink: how far to each side of it a gentler curve may begin. */
const ARMS = [1, 0.6, 0.3];
/** A curve is worth having if it is no sharper than this share of the kink. */
const GAIN = 0.8;
const MAX_KINKS = 12;

const turnAt = (line: Polyline, at: number, within: number): number =>
  angleBetween(line.at(at - within / 2).direction, line.at(at + within / 2).direction);

/** The curves that could stand in for a kink: one inside it, and for a kink round an edge, one that bows out past it. */
function curvesFor(line: Polyline, from: number, at: number, to: number, lift: number): Vec3[][] {
  const [before, after] = [line.at(from), line.at(to)];
  const [mean, outward] = [add(before.direction, after.direction), subtract(before.direction, after.direction)];
  const inside = curveBetween(before, after);
  if (length(mean) < 0.1 || length(outward) < 0.1) return [inside];
  const top = { point: advance(line.at(at).point, normalize(outward), lift), direction: normalize(mean) };
  return [inside, [...curveBetween(before, top), ...curveBetween(top, after).slice(1)]];
}

/** Rounds the kinks of a span as far as there is room, since a cable is stiff. Its ends stay as they are. */
export function eased(space: CableSpace, points: Vec3[]): Vec3[] {
  const within = KINK_LENGTH * space.bendRadius;
  const isGentle = (curve: Vec3[], most: number): boolean => {
    const line = new Polyline(curve);
    return line.metres.every((at) => turnAt(line, at, within) < most);
  };
  let line = new Polyline(thinned(points));
  for (let passed = 0, left = MAX_KINKS; left > 0; left--) {
    const isKink = (at: number): boolean => at > passed && at < line.length && turnAt(line, at, within) > KINK_ANGLE;
    const first = line.metres.find(isKink);
    if (first === undefined) break;
    const last = line.metres.findLast((at) => at < first + 2 * within && isKink(at))!;
    const at = (first + last) / 2;
    const angle = Math.max(turnAt(line, at, within), turnAt(line, first, within));
    passed = last + within / 2;
    // In open air, a tight turn is only the bottom of a narrow loop.
    const { point } = line.at(at);
    if (space.hit(point, point, space.reach + space.bendRadius) === undefined) continue;
    for (const share of ARMS) {
      const arm = share * angle * space.bendRadius;
      const [from, to] = [Math.max(first - arm, 0), Math.min(last + arm, line.length)];
      const curve = curvesFor(line, from, at, to, space.reach / 4).find(
        (one) => isGentle(one, GAIN * angle) && !space.cutOf(one),
      );
      if (!curve) continue;
      line = new Polyline(line.replaced(from, to, curve));
      break;
    }
  }
  return [...line.points];
}
