import { invert, transformDirection, transformPoint } from '../../../math/matrix.js';
import { add, advance, distance, dot, heading, length, reject, subtract, type Vec3 } from '../../../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../../../project/pipe.js';
import type { Centreline } from '../../../route/centreline.js';
import { addVia, movePoint, pointListOf, toPipeSpace } from '../../actions/pipe-edits.js';
import { hasEnds } from '../../run-kinds.js';
import { snapTo } from '../picking/picker.js';
import { mainAxisOf } from '../picking/ray.js';
import { distancesAlong, type RunPlace } from '../picking/centreline-queries.js';

/** Metres within which a point counts as lying on a straight. */
const ON_LINE = 0.005;
/** The most of a straight that is left in place next to an end, which cannot move with it. */
const MAX_KEPT = 1 / 3;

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

/**
 * Makes the route follow a straight that is moved by `offset`: its two corners become via points, and those that lay
 * on it go with it. Next to an end, `lead` metres are left for the pipe to reach the new line in.
 */
export function shiftStraight(pipe: PipeSpec, line: Centreline, place: RunPlace, offset: Vec3, lead: number): void {
  const { points } = line;
  const { corner } = place.span;
  const [from, to] = [points[corner], points[(corner + 1) % points.length]];
  const [forward, span] = [heading(from, to), distance(from, to)];
  const alongOf = (point: Vec3): number => dot(subtract(point, from), forward);
  const isOnStraight = (point: Vec3): boolean =>
    length(reject(subtract(point, from), forward)) < ON_LINE &&
    Math.abs(alongOf(point) - span / 2) < span / 2 + ON_LINE;
  const own = worldPointsOf(pipe);
  if (!hasEnds(pipe)) {
    own.forEach((point, index) => isOnStraight(point) && movePoint(pipe, index, add(point, offset)));
    return;
  }
  const kept = Math.min(lead, span * MAX_KEPT);
  const [first, last] = [corner === 0 ? kept : 0, corner === points.length - 2 ? span - kept : span];
  const between = own
    .filter(isOnStraight)
    .map(alongOf)
    .filter((along) => along > first + ON_LINE && along < last - ON_LINE);
  const moved = [first, ...between, last].map((along) => toPipeSpace(pipe, add(advance(from, forward, along), offset)));
  const index = indexAt(pipe, line, place.distance);
  const others = (start: number, end?: number): Vec3[] =>
    pointListOf(pipe)
      .slice(start, end)
      .filter((_, i) => !isOnStraight(own[start + i]));
  pipe.via = [...others(0, index), ...moved, ...others(index)];
}
