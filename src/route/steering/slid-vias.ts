import { nearestOnPolyline } from '../../math/segments.js';
import { add, advance, distance, heading, length, lerp, type Vec3 } from '../../math/vec3.js';
import type { RejoinRules } from './rejoin.js';
import { SAME_STOP } from './saved-legs.js';
import type { SlidRoute } from './slide.js';

/** The least distance from a via to a sidestep, in bend radii and in metres. A later search needs room to turn there. */
const INSET = { radii: 4, metres: 0.5 };

/** The vias that hold a slid straight: at each of its corners, or a little way in where it ends in a sidestep. */
function holdingVias({ corners, straight }: SlidRoute, inset: number): Vec3[] {
  const [from, to] = [corners[straight], corners[straight + 1]];
  const sides = [corners.slice(0, straight + 2).reverse(), corners.slice(straight)];
  const vias = sides.flatMap(([inner, corner, next]): Vec3[] => {
    if (next && distance(corner, next) >= inset) return [corner];
    return distance(from, to) > 3 * inset ? [advance(corner, heading(corner, inner), inset)] : [];
  });
  return vias.length > 0 ? vias : [lerp(from, to, 0.5)];
}

/**
 * A pipe's vias after a slide, in order. Those on straights that moved go with them, those that the route no longer
 * passes are dropped, and the slid straight gains its own.
 */
export function viasAfterSlide(
  vias: Vec3[],
  before: Vec3[],
  slid: SlidRoute,
  offset: Vec3,
  { radius, slope }: RejoinRules,
): Vec3[] {
  const { corners } = slid;
  const inset = Math.max(INSET.radii * radius, INSET.metres);
  // A slide changes the length of sloped runs, and so their heights.
  const tolerance = SAME_STOP + 2 * slope * (length(offset) + inset);
  const cornerNear = (list: Vec3[], point: Vec3): Vec3 | undefined =>
    list.find((corner) => distance(corner, point) < tolerance);
  const onRoute = (point: Vec3): Vec3 | undefined => {
    const nearest = nearestOnPolyline(corners, point);
    return nearest.gap < tolerance ? nearest.point : undefined;
  };
  const kept = vias.flatMap((via) => {
    const find = cornerNear(before, via) ? (point: Vec3) => cornerNear(corners.slice(1, -1), point) : onRoute;
    const place = find(via) ?? find(add(via, offset));
    return place ? [place] : [];
  });
  const added = holdingVias(slid, inset).filter((via) => kept.every((other) => distance(via, other) > inset / 2));
  return [...kept, ...added]
    .map((via) => ({ via, segment: nearestOnPolyline(corners, via).segment }))
    .sort((a, b) => a.segment - b.segment || distance(corners[a.segment], a.via) - distance(corners[a.segment], b.via))
    .map(({ via }) => via)
    .filter(
      (via, i, list) =>
        distance(via, list[i - 1] ?? corners[0]) > SAME_STOP && distance(via, corners.at(-1)!) > SAME_STOP,
    );
}
