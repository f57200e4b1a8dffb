import { invert, transformDirection, transformPoint } from '../../../math/matrix.js';
import { nearestOnSegment } from '../../../math/segments.js';
import { advance, distance, type Vec3 } from '../../../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../../../project/pipe.js';
import type { Centreline } from '../../../route/centreline.js';
import { addVia, pointListOf } from '../../actions/pipe-edits.js';
import { hasEnds } from '../../run-kinds.js';
import { snapTo } from '../picking/picker.js';
import { mainAxisOf } from '../../../math/ray.js';
import { distancesAlong, minBy, placesNearRay, type RunPlace } from '../picking/centreline-queries.js';
import { snapStep, type Pointer, type ToolContext } from './tool.js';

/** Metres within which a point counts as lying on a straight. */
const ON_LINE = 0.005;

const worldPointsOf = (pipe: PipeSpec): Vec3[] =>
  pointListOf(pipe).map((point) => transformPoint(pipeToWorld(pipe), point));

/** The index in `via` or `path` for a new point this far along the run. */
function indexAt(pipe: PipeSpec, line: Centreline, along: number): number {
  // A path's first point always comes first, though a ring's run ends with the bend that rounds it.
  const skipped = hasEnds(pipe) ? 0 : 1;
  const passed = distancesAlong(line, worldPointsOf(pipe).slice(skipped)).filter((reached) => reached <= along).length;
  return hasEnds(pipe) || pipe.closed ? passed + skipped : Math.min(passed + skipped, pointListOf(pipe).length - 1);
}

/** Slides a place along its straight to the nearest snap step of the pipe's space. */
export function snapAlongRun(pipe: PipeSpec, { point, span }: RunPlace, step: number): Vec3 {
  if (span.bend) return point;
  const toPipe = invert(pipeToWorld(pipe));
  const [own, forward] = [transformPoint(toPipe, point), transformDirection(toPipe, span.forward)];
  const axis = mainAxisOf(forward);
  const along = distance(span.point, point) + (snapTo(own[axis], step) - own[axis]) / forward[axis];
  return along >= 0 && along <= span.length ? advance(span.point, span.forward, along) : point;
}

/** The snapped place on a pipe's run that is nearest to the mouse. */
export function placeOnRun(
  { state, picker }: ToolContext,
  pipe: PipeSpec,
  line: Centreline,
  pointer: Pointer,
): Vec3 | undefined {
  const lens = picker.lens.value;
  const nearest = minBy(placesNearRay(line, lens.rayAt(pointer)), ({ point }) => lens.pixelsFrom(pointer, point));
  return nearest && snapAlongRun(pipe, nearest, snapStep(state, pointer));
}

/** Where a via would go: on a straight, or at the corner that a bend rounds. Either leaves the route as it is. */
export const viaPlaceAt = (pipe: PipeSpec, line: Centreline, place: RunPlace, step: number): Vec3 =>
  place.span.bend ? line.points[place.span.corner] : snapAlongRun(pipe, place, step);

/** Adds a via in its order along the run, unless there is one there, and returns its index. */
export function insertVia(pipe: PipeSpec, line: Centreline, point: Vec3, along: number): number {
  const existing = worldPointsOf(pipe).findIndex((other) => distance(other, point) < ON_LINE);
  if (existing >= 0) return existing;
  const index = indexAt(pipe, line, along);
  addVia(pipe, index, point);
  return index;
}

/** The indices and world places of a pipe's points that lie on the straight that leaves one of its corners. */
export function pointsOnStraight(pipe: PipeSpec, { points }: Centreline, corner: number): [number, Vec3][] {
  const [from, to] = [points[corner], points[(corner + 1) % points.length]];
  const isOnStraight = (point: Vec3): boolean => distance(point, nearestOnSegment(from, to, point)) < ON_LINE;
  return [...worldPointsOf(pipe).entries()].filter(([, point]) => isOnStraight(point));
}
