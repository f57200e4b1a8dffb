import { placement, transformDirection } from '../../../math/matrix.js';
import { add, dot, length, scale, subtract, tidy, type Vec3 } from '../../../math/vec3.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { isEndId } from '../../actions/equipment-edits.js';
import { joinEnd } from '../../actions/joint-edits.js';
import { carrierOf, type End } from '../../actions/joints.js';
import { moveLevel } from '../../actions/level-edits.js';
import { findPipe, movePoint, pointListOf } from '../../actions/pipe-edits.js';
import { hasEnds } from '../../run-kinds.js';
import { clamp } from '../../../math/scalar.js';
import type { FaceHandle, Handle } from '../picking/handles.js';
import { snapTo } from '../picking/picker.js';
import { nearestAlong, pointOnPlane, unitAxis } from '../../../math/ray.js';
import { minBy } from '../picking/centreline-queries.js';
import { BOX_SIDE } from './box-tool.js';
import { slideEnd } from './end-drag.js';
import { Gesture, keepLastValue } from './gesture.js';
import { dragItem } from './item-drags.js';
import { placeOnRun } from './run-edits.js';
import { snapStep, type Drag, type Pointer, type ToolContext } from './tool.js';

/** Metres beyond which a drag has run off toward the horizon. */
const MAX_DRAG = 1000;

/** The axes of something that is turned by these degrees. */
export const axesTurnedBy = (rotation: Vec3 | undefined): Vec3[] =>
  [0, 1, 2].map((axis) => transformDirection(placement([0, 0, 0], rotation), unitAxis(axis)));

/** Projects an offset on some perpendicular axes and snaps each component. Returns undefined if all are zero. */
export function snapOffset(offset: Vec3, axes: Vec3[], step: number): Vec3 | undefined {
  const parts = axes.map((axis) => scale(axis, clamp(snapTo(dot(offset, axis), step), -MAX_DRAG, MAX_DRAG)));
  const snapped = parts.reduce(add);
  return length(tidy(snapped)) > 0 ? snapped : undefined;
}

/** How far the mouse has moved along a line through `origin`. */
export function travelAlong(
  { picker }: ToolContext,
  origin: Vec3,
  direction: Vec3,
  from: Pointer,
  to: Pointer,
): number {
  const [before, after] = [from, to].map((pixel) =>
    nearestAlong({ origin, direction }, picker.lens.value.rayAt(pixel)),
  );
  return before === undefined || after === undefined ? 0 : after - before;
}

/** Moves in the plane of the pipe's space that most nearly faces the camera. */
function dragVia({ state, picker }: ToolContext, pipe: PipeSpec, index: number, place: Vec3, from: Pointer): Drag {
  const axes = axesTurnedBy(pipe.rotation);
  const normal = minBy(axes, (axis) => -Math.abs(dot(axis, picker.lens.value.rayAt(from).direction)))!;
  const onPlane = (pixel: Pointer): Vec3 => pointOnPlane(picker.lens.value.rayAt(pixel), place, normal) ?? place;
  const held = onPlane(from);
  const gesture = new Gesture(state, 'Move point', (draft, offset: Vec3) =>
    movePoint(findPipe(draft, pipe.name)!, index, add(place, offset)),
  );
  return gesture.follow((pointer) => snapOffset(subtract(onPlane(pointer), held), axes, snapStep(state, pointer)));
}

/** Slides a tee along the pipe that it lies on, which pins it. */
function slideTee(context: ToolContext, pipe: PipeSpec, end: End): Drag {
  const { state } = context;
  const main = state.built.value.get(carrierOf(state.built.value, pipe, end)!);
  const gesture = new Gesture(state, 'Move tee', (draft, place: Vec3) =>
    joinEnd(draft, findPipe(draft, pipe.name)!, end, main!.pipe.name, place),
  );
  return gesture.follow(
    keepLastValue((pointer) => main && placeOnRun(context, main.pipe, main.route.centreline, pointer)),
  );
}

function resizeBox(context: ToolContext, { place, item, face }: FaceHandle, from: Pointer): Drag {
  const gesture = new Gesture(context.state, 'Resize box', (draft, metres: number) => {
    const entry = draft.levels[item.level];
    const [size, unit] = [entry.box![face.axis], entry.scale ?? 1];
    const wanted = clamp(size + metres / unit, BOX_SIDE.min, BOX_SIDE.max);
    entry.box = tidy(entry.box!.with(face.axis, wanted) as Vec3);
    moveLevel(entry, scale(face.normal, ((wanted - size) * unit) / 2));
  });
  return gesture.follow(
    (pointer) =>
      snapTo(travelAlong(context, place, face.normal, from, pointer), snapStep(context.state, pointer)) || undefined,
  );
}

export function dragHandle(context: ToolContext, handle: Handle, from: Pointer): Drag {
  if ('face' in handle) return resizeBox(context, handle, from);
  const { item, place } = handle;
  const pipe = findPipe(context.state.project.value, item.pipe)!;
  context.state.selection.value = [item];
  if (item.kind === 'equipment') {
    if (!isEndId(item.id)) return dragItem(context, pipe, item, place, from);
    const point = hasEnds(pipe) ? item.id : item.id === 'start' ? 0 : pointListOf(pipe).length - 1;
    return dragHandle(context, { place, item: { kind: 'point', pipe: pipe.name, point } }, from);
  }
  if (typeof item.point === 'number') return dragVia(context, pipe, item.point, place, from);
  const isTee = pipe[`${item.point}On`] !== undefined;
  return isTee ? slideTee(context, pipe, item.point) : slideEnd(context, pipe, item.point, place);
}
