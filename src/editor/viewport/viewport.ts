import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Bounds } from '../../math/bounds.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Pose, ViewName } from './camera/pose.js';

/** What the panels may ask of the canvas. It follows the rest of the editor's state by itself. */
export interface Viewport {
  /** While it is true, W, A, S, D, Q, E and Shift move the camera and are not shortcuts. */
  readonly flying: ReadonlySignal<boolean>;
  readonly pose: Signal<Pose>;
  readonly view: ReadonlySignal<ViewName>;
  /** One sentence on what the mouse does next with the current tool. */
  readonly hint: ReadonlySignal<string>;
  /** Frames the selection, or everything when nothing is selected. */
  frameSelection(): void;
  frameAll(): void;
  /** Looks at a point in world space from close by. */
  framePlace(place: Vec3): void;
  /** Stands at one point in world space and faces another. */
  lookFrom(eye: Vec3, focus: Vec3): void;
  /** Frames a box from steeply enough above to see over the walls in it. */
  lookDownOn(bounds: Bounds): void;
  setView(view: ViewName): void;
  /** Abandons a drag or a half-placed pipe or box. Returns false if there was none. */
  cancelTool(): boolean;
  /** Turns Show Search on and plays the search from its first cell. */
  replaySearch(): void;
  /** Opens or closes the quick settings in the canvas, as Tab does while the canvas has the focus. */
  toggleQuickPanel(): void;
  /** The surface point in the middle of the view: a good place for something new. */
  pointInView(): Vec3;
}
