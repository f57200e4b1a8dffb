import { nearestOnPolyline, polylineLength } from '../../math/segments.js';
import type { Vec3 } from '../../math/vec3.js';
import { MAX_CABLE_LENGTH } from '../../project/cable-settings.js';
import type { RouteContext } from '../context.js';
import { noRoute } from '../no-route.js';
import { cableLine } from './cable-line.js';
import { CableSpace } from './cable-space.js';
import { holdsOf } from './holds.js';
import type { Hung } from './neighbours.js';

/** The line of a locked or baked cable, with those of its hooks and clips that are still on it. */
export function savedCable(context: RouteContext, saved: Vec3[]): Hung {
  const toWorld = (points: Vec3[]): Vec3[] => points.map((point) => context.toWorld(point));
  const line = cableLine(toWorld(saved), context.size);
  const { points } = line;
  if (points.length < 2)
    return noRoute(context, 'bad-points', saved[0], (at) => `It has only one distinct point, ${at}.`);
  const space = new CableSpace(context, []);
  const { start, via, end, clipEvery } = context.pipe;
  const stops = toWorld([start, ...via, end]);
  const holds = (polylineLength(stops) <= MAX_CABLE_LENGTH ? holdsOf(space, stops, clipEvery) : []).filter(
    ({ point }) => nearestOnPolyline(points, point).gap < space.reach,
  );
  const [startSurface, endSurface] = [points[0], points.at(-1)!].map((end) => space.faceNear(end, space.reach)?.normal);
  return { centreline: { holds, ...line, startSurface, endSurface } };
}
