import { add, advance, cross, dot, length, normalize, reject, scale, tidy, type Vec3 } from '../../../math/vec3.js';
import type { SlideEdit } from '../../../plant/slide-straight.js';
import { routedBundleOf } from '../../actions/keep-route.js';
import { findPipe, movePoint } from '../../actions/pipe-edits.js';
import { hasEnds } from '../../run-kinds.js';
import { chordsOf, minBy } from '../picking/centreline-queries.js';
import type { PipeHit } from '../picking/picker.js';
import { Gesture } from './gesture.js';
import { axesTurnedBy, snapOffset, travelAlong } from './handle-drags.js';
import { pointsOnStraight } from './run-edits.js';
import { steeringAt, type Steering } from './steering.js';
import { snapStep, type Drag, type Pointer, type ToolContext } from './tool.js';

/** An axis cannot be dragged along if the sine of its angle to the line of sight is less than this. */
const MIN_VISIBLE = 0.2;
/** A straight is a riser if the cosine of its angle to the pipe's up axis is more than this. */
const RISER = 0.95;

/**
 * The two directions in which a straight slides. A level or sloped one goes up and sideways. A riser goes along and
 * across the nearest level run, so that it follows a turned building.
 */
function slideAxesOf({ pipe, span, line }: Steering): Vec3[] {
  const [right, up] = axesTurnedBy(pipe.rotation);
  const isRiser = (direction: Vec3): boolean => Math.abs(dot(direction, up)) > RISER;
  if (!isRiser(span.forward)) return [up, normalize(cross(up, span.forward))];
  const runs = chordsOf(line).filter((chord) => !chord.span.bend && !isRiser(chord.direction));
  const nearest = minBy(runs, (chord) => Math.abs(chord.span.corner - span.corner));
  const along = normalize(reject(nearest?.direction ?? right, up));
  return [along, cross(up, along)];
}

/** The snapped offset of a straight, along whichever of its two axes the mouse follows best. */
function offsetFollower(
  context: ToolContext,
  steering: Steering,
  grabbed: Vec3,
  from: Pointer,
): (pointer: Pointer) => Vec3 | undefined {
  const lens = context.picker.lens.value;
  const axes = slideAxesOf(steering).filter((axis) => length(cross(axis, lens.rayAt(from).direction)) > MIN_VISIBLE);
  return (pointer) => {
    const tries = axes.map((axis) => ({ axis, metres: travelAlong(context, grabbed, axis, from, pointer) }));
    const best = minBy(tries, ({ axis, metres }) => lens.pixelsFrom(pointer, advance(grabbed, axis, metres)));
    return best && snapOffset(scale(best.axis, best.metres), [best.axis], snapStep(context.state, pointer));
  };
}

/** Drags a straight sideways. The two corners of a path simply move; a routed pipe asks the router how far it can go. */
export function dragStraight(context: ToolContext, hit: PipeHit, from: Pointer): Drag {
  const { state } = context;
  const steering = steeringAt(state.project.value, hit);
  const { pipe, line, span } = steering;
  const offsetAt = offsetFollower(context, steering, hit.point, from);
  state.selection.value = [{ kind: 'pipe', pipe: pipe.name }];
  if (!hasEnds(pipe)) {
    const corners = pointsOnStraight(pipe, line, span.corner);
    return new Gesture(state, 'Drag straight', (draft, offset: Vec3) => {
      for (const [index, point] of corners) movePoint(findPipe(draft, pipe.name)!, index, add(point, offset));
    }).follow(offsetAt);
  }
  const start = { routed: routedBundleOf(state.project.value, pipe, state.built.value), straight: span.corner };
  const gesture = new Gesture(state, 'Drag straight', (draft, edit: SlideEdit) => {
    Object.assign(findPipe(draft, pipe.name)!, edit, { via: edit.via.map(tidy) });
  });
  return gesture.followAnswers(
    (pointer) => ({ offset: offsetAt(pointer), step: snapStep(state, pointer) }),
    async ({ offset, step }) => offset && context.router.slide({ ...start, offset, step }),
  );
}
