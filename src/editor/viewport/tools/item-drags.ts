import { tidyTurn, turnOf } from '../../../dress/hand/turns.js';
import { pointOnPlane } from '../../../math/ray.js';
import { advance, cross, dot, negate, normalize, subtract, type Vec3 } from '../../../math/vec3.js';
import { toPipeSpace } from '../../../plant/ends/end-place.js';
import type { PipeSpec } from '../../../project/pipe.js';
import { changeEquipment, drawnItem } from '../../actions/equipment-edits.js';
import { canTurn, turnChanges } from '../../actions/item-choices.js';
import { findPipe } from '../../actions/pipe-edits.js';
import type { SelectedItem } from '../../state.js';
import type { Lens, Pixel } from '../camera/lens.js';
import type { RunPlace } from '../picking/centreline-queries.js';
import { snapTo } from '../picking/picker.js';
import { Gesture, keepLastValue } from './gesture.js';
import { placeOnRun } from './run-edits.js';
import { isSnapping, type Drag, type Pointer, type ToolContext } from './tool.js';

const SNAP_DEGREES = 15;
const DEGREES_A_PIXEL = 0.75;
/** The cosine between a pipe and the line of sight above which the mouse can circle round the pipe. */
const END_ON = 0.8;

/** Slides an item along its run. It may be held far from the run, as by the foot of a post. */
function slideItem(context: ToolContext, pipe: PipeSpec, item: SelectedItem, place: Vec3, from: Pointer): Drag {
  const { state, picker } = context;
  const built = state.built.value.get(pipe.name)!;
  const middle = picker.lens.value.pixelOf(place) ?? from;
  const gesture = new Gesture(state, 'Slide item', (draft, to: Vec3) => ({
    ...item,
    id: changeEquipment(findPipe(draft, pipe.name)!, built, item.id, { at: toPipeSpace(pipe, to) }),
  }));
  return gesture.follow(
    keepLastValue((pointer) => {
      const onRun = { ...pointer, x: pointer.x + middle.x - from.x, y: pointer.y + middle.y - from.y };
      return placeOnRun(context, pipe, built.route.centreline, onRun);
    }),
  );
}

/** The degrees by which a drag turns an item. From the side, it rolls the near face of the pipe as a finger would. */
function degreesDragged(lens: Lens, place: Vec3, axis: Vec3, from: Pixel, to: Pixel): number {
  const sight = lens.rayAt(from).direction;
  if (Math.abs(dot(sight, axis)) > END_ON) {
    const [a, b] = [from, to].map((pixel) => subtract(pointOnPlane(lens.rayAt(pixel), place, axis) ?? place, place));
    return (Math.atan2(dot(cross(a, b), axis), dot(a, b)) * 180) / Math.PI;
  }
  const depth = lens.depthOf(place);
  const moved = subtract(lens.pointAt(to, depth), lens.pointAt(from, depth));
  return (DEGREES_A_PIXEL * dot(moved, normalize(cross(axis, negate(sight))))) / lens.metresPerPixel(depth);
}

/** Whether the mouse has moved more across a pipe than along it, as they look on the screen. */
export function movesAcross(lens: Lens, { point, span }: RunPlace, from: Pixel, to: Pixel): boolean {
  const [here, ahead] = [point, advance(point, span.forward, 0.01)].map((place) => lens.pixelOf(place) ?? from);
  const [run, moved] = [
    [ahead.x - here.x, ahead.y - here.y],
    [to.x - from.x, to.y - from.y],
  ];
  return Math.abs(run[0] * moved[1] - run[1] * moved[0]) > Math.abs(run[0] * moved[0] + run[1] * moved[1]);
}

/** With the Rotate tool, a drag turns an item round its pipe. Otherwise it slides it. */
export function dragItem(context: ToolContext, pipe: PipeSpec, item: SelectedItem, place: Vec3, from: Pointer): Drag {
  const { state, picker } = context;
  const built = state.built.value.get(pipe.name)!;
  const { kind, forward, toward } = drawnItem(built, item.id)!.editable!;
  if (state.tool.value !== 'rotate' || !canTurn(built.pipe, kind)) return slideItem(context, pipe, item, place, from);
  const first = turnOf(pipe, forward, toward);
  const gesture = new Gesture(state, 'Turn item', (draft, turn: number) => ({
    ...item,
    id: changeEquipment(findPipe(draft, pipe.name)!, built, item.id, turnChanges(kind, turn)),
  }));
  return gesture.follow((pointer) => {
    const wanted = first + degreesDragged(picker.lens.value, place, forward, from, pointer);
    const turn = tidyTurn(snapTo(wanted, isSnapping(state, pointer) ? SNAP_DEGREES : 1));
    return turn === first ? undefined : turn;
  });
}
