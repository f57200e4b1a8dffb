import { boundsOfPoints, expand, type Bounds } from '../../math/bounds.js';
import { polylineLength } from '../../math/segments.js';
import type { Vec3 } from '../../math/vec3.js';
import { cornersOf } from '../centreline-through.js';
import type { Centreline } from '../centreline.js';
import type { RouteContext } from '../context.js';
import { PLACED_PIPES } from '../query-log.js';
import type { NoRoute } from '../no-route.js';
import type { PipeSolid } from '../solid-index.js';
import { CableSpace } from './cable-space.js';
import { MAX_DETOUR } from './detour.js';
import { Polyline } from './polyline.js';

export type Hung = { centreline: Centreline } | NoRoute;

/** A cable is enclosed in boxes of about this many metres, but no more than so many. */
const [BOX_LENGTH, MAX_BOXES] = [1.5, 24];
/** Metres by which its ends usually lead a cable off the straight line. */
const LEAD_ROOM = 0.2;
/** After this many tries a cable is told of every pipe that it could reach. */
const NARROW_TRIES = 2;
/** A cable lies over another only if that costs no more than this share of its length. */
const LENGTH_KEPT = 0.02;

/** Boxes round a line, `sag` metres under it, and the air above it, in which a pipe is one that a cable may rest on. */
function boxesAlong(points: Vec3[], margin: number, sag = 0): Bounds[] {
  const line = new Polyline(points);
  const top = boundsOfPoints(points).max[1];
  const count = Math.min(Math.ceil(line.length / BOX_LENGTH), MAX_BOXES);
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = [(line.length * i) / count, (line.length * (i + 1)) / count];
    const box = boundsOfPoints([line.at(from).point, ...line.between(from, to), line.at(to).point]);
    [box.min[1], box.max[1]] = [box.min[1] - sag, top];
    return expand(box, margin);
  });
}

/**
 * Hangs a cable among the pipes and the cables before it. It is told of them only once it comes near, so that a drag
 * makes few cables stale. Cables that meet at one of its `stops`, or that it cannot lie over, may pass through it.
 */
export function hangAmongPipes(
  context: RouteContext,
  stops: Vec3[],
  length: number,
  hang: (space: CableSpace) => Hung,
): Hung {
  const { size } = context;
  const solidsIn = (boxes: Bounds[]): PipeSolid[] => [
    ...new Set(boxes.flatMap((box) => context.solidsNear(box, PLACED_PIPES))),
  ];
  const atStops = solidsIn(stops.map((stop) => expand(boundsOfPoints([stop]), size)));
  const sag = Math.sqrt(length ** 2 - polylineLength(stops) ** 2) / 2;
  const likely = solidsIn(boxesAlong(cornersOf(stops), size + LEAD_ROOM, sag));
  const known = new Set([...atStops, ...likely].filter(({ cable }) => !cable));
  const settled = new Set(atStops.filter(({ cable }) => cable).map(({ owner }) => owner));
  let before: { centreline: Centreline } | undefined;
  for (let tries = 1; ; tries++) {
    const hung = hang(new CableSpace(context, [...known]));
    if (!('centreline' in hung)) return before ?? hung;
    const { points } = hung.centreline;
    if (before && Math.abs(polylineLength(points) / polylineLength(before.centreline.points) - 1) > LENGTH_KEPT)
      return before;

    const near = solidsIn(boxesAlong(points, size + 0.01)).filter((one) => !known.has(one) && !settled.has(one.owner));
    let met = near.filter(({ cable }) => !cable);
    if (met.length > 0 && tries > NARROW_TRIES)
      met = solidsIn([expand(boundsOfPoints(points), MAX_DETOUR)]).filter(({ cable }) => !cable);
    if (met.length === 0) {
      const crossed = [...new Set(near.map(({ owner }) => owner))].filter((name) =>
        new CableSpace(
          context,
          near.filter(({ owner }) => owner === name),
        ).cutsPipes(points),
      );
      [before, met] = [hung, near.filter(({ owner }) => crossed.includes(owner))];
    }
    if (met.length === 0) return hung;
    for (const one of met) known.add(one);
  }
}
