import { effect } from '@preact/signals';
import { add, distance, dot, lerp, reject, subtract, UP, type Vec3 } from '../../../math/vec3.js';
import type { PipeSpec } from '../../../project/pipe.js';
import type { End } from '../../actions/joints.js';
import { findPipe, movePoint } from '../../actions/pipe-edits.js';
import { snapOnPlane, surfaceUnder, type SurfacePoint } from '../picking/picker.js';
import { socketAt } from '../picking/sockets.js';
import { pointOnPlane } from '../../../math/ray.js';
import { clearanceRadiusOf, clearOfCorners } from './corner-clearance.js';
import { routedFacingOf } from './end-directions.js';
import { faceEnd, facingOf } from '../../../plant/ends/end-place.js';
import { Gesture, keepLastValue } from './gesture.js';
import { surfaceAt } from './new-pipe.js';
import { snapStep, type Drag, type Pointer, type ToolContext } from './tool.js';

/** Metres within which an end lies on a surface, and by which that surface may be uneven from one move to the next. */
const [ON_SURFACE, UNEVEN] = [0.05, 0.25];
/** A plane is seen edge on if the cosine of its normal to the line of sight is less than this. */
const EDGE_ON = 0.1;
/** The cosine within which a surface continues the one before it. */
const SAME_SURFACE = 0.7;
/** How many times the way to a point that is off the surface is halved, to find the surface's edge. */
const EDGE_HALVINGS = 8;

type Plane = Required<SurfacePoint>;

/** The point of a plane that is under the mouse, or that moves with it if the plane is seen edge on. */
function pointerOnPlane({ picker }: ToolContext, { point, normal }: Plane, pointer: Pointer): Vec3 | undefined {
  const lens = picker.lens.value;
  const ray = lens.rayAt(pointer);
  if (Math.abs(dot(ray.direction, normal)) > EDGE_ON) return pointOnPlane(ray, point, normal);
  const travel = subtract(lens.pointAt(pointer, lens.depthOf(point)), point);
  return add(point, reject(travel, normal));
}

/** Follows the mouse over one surface, whatever is in front of it, and stops at the surface's edge. */
function alongSurface(
  context: ToolContext,
  first: Plane,
  room: number,
): (pointer: Pointer) => SurfacePoint | undefined {
  const { picker, state } = context;
  let last = first;
  return (pointer) => {
    const [wanted, { point: from, normal }] = [pointerOnPlane(context, last, pointer), last];
    if (!wanted) return undefined;
    const find = (fraction: number): Plane | undefined => {
      const point = snapOnPlane({ point: lerp(from, wanted, fraction), normal }, snapStep(state, pointer));
      const surface = surfaceUnder(picker.wholeLevel, { point, normal }, UNEVEN);
      return surface && dot(surface.normal, normal) > SAME_SURFACE ? surface : undefined;
    };
    let [found, on, off] = [find(1), 0, 1];
    for (let halvings = found ? 0 : EDGE_HALVINGS; halvings > 0; halvings--) {
      const nearer = find((on + off) / 2);
      if (nearer) [found, on] = [nearer, (on + off) / 2];
      else off = (on + off) / 2;
    }
    last = found ?? last;
    return clearOfCorners(picker.wholeLevel, last, room);
  };
}

/**
 * How an end follows the mouse. One in plain view goes to whatever surface is under the mouse. One that is seen through
 * a wall, or whose surface is cut away, stays on its own surface, or in its own plane if it is in mid-air.
 */
function endFollower(
  context: ToolContext,
  pipe: PipeSpec,
  end: End,
  place: Vec3,
): (pointer: Pointer) => SurfacePoint | undefined {
  const { picker, state } = context;
  const room = clearanceRadiusOf(pipe, state.project.value);
  const built = state.built.value.get(pipe.name);
  const facing =
    built?.route.centreline[`${end}Surface`] ?? facingOf(pipe, end) ?? (built && routedFacingOf(built, end));
  const own = facing && surfaceUnder(picker.wholeLevel, { point: place, normal: facing }, ON_SURFACE);
  const ray = picker.lens.value.rayAt(picker.lens.value.pixelOf(place)!);
  const seen = picker.levelAlong(ray);
  const isSurfaceSeen = own && seen && distance(seen.point, place) < UNEVEN && dot(seen.normal, own.normal) > 0;
  if (own && !isSurfaceSeen) return alongSurface(context, own, room);
  if (own || !seen || seen.distance > distance(ray.origin, place) - ON_SURFACE)
    return (pointer) => surfaceAt(context, pointer, room);
  const plane = { point: place, normal: facingOf(pipe, end) ?? UP };
  return (pointer) => {
    const point = pointerOnPlane(context, plane, pointer);
    return point && { point: snapOnPlane({ ...plane, point }, snapStep(state, pointer)), normal: facingOf(pipe, end) };
  };
}

/** Slides an end over the level. It takes its direction from the surface that it is on. */
export function slideEnd(context: ToolContext, pipe: PipeSpec, end: End, place: Vec3): Drag {
  const follower = endFollower(context, pipe, end, place);
  const gesture = new Gesture(context.state, `Move ${end}`, (draft, { point, normal }: SurfacePoint) => {
    const moved = findPipe(draft, pipe.name)!;
    movePoint(moved, end, point);
    faceEnd(moved, end, normal);
  });
  const { state, picker } = context;

  state.isDraggingEnd.value = true;
  const stop = effect(() => {
    if (state.history.inGesture) return;
    state.isDraggingEnd.value = false;
    stop();
  });
  return gesture.follow(keepLastValue((pointer) => socketAt(state, picker, pointer) ?? follower(pointer)));
}
