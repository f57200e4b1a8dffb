import { nearestOnSegment } from '../../math/segments.js';
import { add, advance, cross, distance, lerp, negate, normalize, UP, type Vec3 } from '../../math/vec3.js';
import type { CableSpace } from './cable-space.js';
import { planDistance, planHeading } from './guide.js';

/** Metres by which a cable is led aside to pass what stands between two of its points. */
export const MAX_DETOUR = 3;
/** A cable is thrown over a thing unless the way round it is this much smaller. */
const OVER_BIAS = 2.5;
const [PULLS, HALVINGS] = [3, 5];
/** Directions that are spread evenly over a sphere, from the top down. */
const ALL_ROUND = Array.from({ length: 24 }, (_, i): Vec3 => {
  const [y, angle] = [1 - (i + 0.5) / 12, i * Math.PI * (3 - Math.sqrt(5))];
  return [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
});

/** A clear line past what blocks the straight one. */
export interface Detour {
  guide: Vec3[];
  isOver: boolean;
}

/** Pulls a clear line tight, so that it turns only where it touches something. */
function pulledTight(space: CableSpace, guide: Vec3[]): Vec3[] {
  const points = [...guide];
  for (let pull = 0; pull < PULLS; pull++) {
    for (let i = points.length - 2; i > 0; i--) {
      const [before, after] = [points[i - 1], points[i + 1]];
      if (space.isClear([before, after])) {
        points.splice(i, 1);
        continue;
      }
      for (const target of [before, after, nearestOnSegment(before, after, points[i])]) {
        for (let share = 0.5, left = HALVINGS; left > 0; share /= 2, left--) {
          const moved = lerp(points[i], target, share);
          if (space.isClear([before, moved, after])) points[i] = moved;
        }
      }
    }
  }
  return points;
}

/** A clear line by way of a point that both ends can see, as through a doorway or between shelves. */
function throughOnePoint(space: CableSpace, from: Vec3, to: Vec3): Vec3[] | undefined {
  for (let by = 0.1; by < MAX_DETOUR; by *= 1.6) {
    for (const centre of [from, lerp(from, to, 0.5), to]) {
      for (const way of ALL_ROUND) {
        const guide = [from, advance(centre, way, by), to];
        if (space.isClear(guide)) return guide;
      }
    }
  }
  return undefined;
}

/** Looks over a thing and round it; failing those, aslant and under it; and last, for a way out of a recess. */
export function detour(space: CableSpace, from: Vec3, to: Vec3): Detour | undefined {
  const edges = [lerp(from, to, space.hit(from, to) ?? 0.5), lerp(to, from, space.hit(to, from) ?? 0.5)];
  const along = planHeading(from, to);
  const sides = [cross(UP, along), cross(along, UP)];
  const isSteep = planDistance(from, to) < distance(from, to) / 4;
  const plain = isSteep ? [...sides, along, negate(along)] : [UP, ...sides];
  const others = [negate(UP), ...sides.flatMap((side) => [UP, negate(UP)].map((way) => normalize(add(side, way))))];
  const searches: [corners: Vec3[], ways: Vec3[]][] = [
    [edges, plain],
    [edges, others],
    [[from, to], [...plain, ...others]], // prettier-ignore
  ];
  for (const [corners, ways] of searches) {
    for (let by = 0.02; by < MAX_DETOUR; by *= 1.25) {
      for (const way of ways) {
        const isOver = way === UP;
        const offset = isOver ? OVER_BIAS * by : by;
        const guide = [from, ...corners.map((corner) => advance(corner, way, offset)), to];
        if (offset > MAX_DETOUR || !space.isClear(guide)) continue;
        return { guide: isOver && corners === edges ? guide : pulledTight(space, guide), isOver };
      }
    }
  }
  const guide = throughOnePoint(space, from, to);
  return guide && { guide: pulledTight(space, guide), isOver: false };
}
