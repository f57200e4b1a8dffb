import { signal, type ReadonlySignal } from '@preact/signals';
import { add, cross, dot, subtract, type Vec3 } from '../../../math/vec3.js';
import type { EditorState } from '../../state.js';
import { snapTo } from '../picking/picker.js';
import { axesTurnedBy, snapOffset } from './handle-drags.js';
import { Gesture } from './gesture.js';
import type { SelectedObjects } from './selected-objects.js';
import { isSnapping, snapStep } from './tool.js';
import { moveObjects, turnObjects, type Anchor } from './transform-edits.js';

/** Where the mouse took hold of a gizmo and where it is now, on the plane of the drag. */
export interface GizmoDrag {
  from: Vec3;
  to: Vec3;
  /** The axis of the arrow, if it is an arrow that is held. */
  along?: number;
  ctrl: boolean;
}

export interface GizmoGesture {
  /** Where the gizmo stands during the drag. */
  anchor: ReadonlySignal<Anchor>;
  follow(drag: GizmoDrag): void;
  end(): void;
  cancel(): void;
}

const SNAP_RADIANS = Math.PI / 12;

/** Moving more meshes than this takes too long for one frame, so they follow when the mouse rests. */
const MAX_LIVE_MESHES = 2000;
const REST_MILLISECONDS = 200;
const STILL: Vec3 = [0, 0, 0];

export function moveGesture(state: EditorState, objects: SelectedObjects, start: Anchor): GizmoGesture {
  const [before, anchor, axes] = [state.project.value, signal(start), axesTurnedBy(start.rotation)];
  const gesture = new Gesture(state, 'Move', (draft, offset: Vec3) => moveObjects(draft, before, objects, offset));
  const meshCount = objects.levels.reduce((sum, { meshes }) => sum + meshes.length, objects.meshes.length);
  let wanted: Vec3 | undefined;
  let made: Vec3 | undefined;
  let resting: ReturnType<typeof setTimeout> | undefined;
  const move = (offset: Vec3 | undefined): void => {
    clearTimeout(resting);
    state.pendingDragOffset.value = undefined;
    gesture.set((made = offset));
  };
  return {
    anchor,
    follow(drag) {
      const free = drag.along === undefined ? axes : [axes[drag.along]];
      wanted = snapOffset(subtract(drag.to, drag.from), free, snapStep(state, drag));
      anchor.value = wanted ? { ...start, place: add(start.place, wanted) } : start;
      if (meshCount <= MAX_LIVE_MESHES) return move(wanted);
      state.pendingDragOffset.value = subtract(wanted ?? STILL, made ?? STILL);
      clearTimeout(resting);
      resting = setTimeout(() => move(wanted), REST_MILLISECONDS);
    },
    end() {
      move(wanted);
      gesture.end();
    },
    cancel() {
      move(made);
      gesture.cancel();
    },
  };
}

export function turnGesture(state: EditorState, objects: SelectedObjects, start: Anchor, about: number): GizmoGesture {
  const [before, pivot, axis] = [state.project.value, start.place, axesTurnedBy(start.rotation)[about]];
  const gesture = new Gesture(state, 'Rotate', (draft, radians: number) =>
    turnObjects(draft, before, objects, { pivot, axis, radians }),
  );
  return {
    anchor: signal(start),
    follow(drag) {
      const [from, to] = [subtract(drag.from, pivot), subtract(drag.to, pivot)];
      const radians = Math.atan2(dot(cross(from, to), axis), dot(from, to));
      gesture.set(snapTo(radians, isSnapping(state, drag) ? SNAP_RADIANS : 0) || undefined);
    },
    end: () => gesture.end(),
    cancel: () => gesture.cancel(),
  };
}
