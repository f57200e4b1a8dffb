import { computed, signal } from '@preact/signals';
import type { Bounds } from '../../../math/bounds.js';
import { advance, type Vec3 } from '../../../math/vec3.js';
import { Lens, type Pixel, type Size } from './lens.js';
import { aimed, focusOf, framing, lookingFrom, orbited, ORTHOGRAPHIC_ANGLES, zoomed, type ViewName } from './pose.js';

const FIRST_ANGLES = { yaw: 0.3, pitch: -0.5 };
/** This pitch is steep enough to show the floors of rooms that have no roof. */
const OVERVIEW_PITCH = -0.8;
const FIRST_RANGE = 15;
const RADIANS_PER_PIXEL = 0.005;

/** The camera, as data. It knows nothing of the engine or the mouse. */
export class CameraRig {
  readonly pose = signal(aimed('perspective', FIRST_ANGLES, [0, 0, 0], FIRST_RANGE));
  readonly size = signal<Size>({ width: 300, height: 150 });
  readonly lens = computed(() => new Lens(this.pose.value, this.size.value));
  readonly view = computed(() => this.pose.value.view);
  private lastPerspective = FIRST_ANGLES;

  lookFrom(eye: Vec3, focus: Vec3): void {
    this.pose.value = lookingFrom(eye, focus);
  }

  /** Looks from another side at the same place. */
  setView(view: ViewName, focus = focusOf(this.pose.value)): void {
    const pose = this.pose.value;
    if (view === pose.view) return;
    if (pose.view === 'perspective') this.lastPerspective = pose;
    const angles = view === 'perspective' ? this.lastPerspective : ORTHOGRAPHIC_ANGLES[view];
    this.pose.value = aimed(
      view,
      angles,
      focus,
      pose.view === 'perspective' ? this.lens.value.depthOf(focus) : pose.range,
    );
  }

  frame(bounds: Bounds): void {
    const { width, height } = this.size.value;
    this.pose.value = framing(this.pose.value, bounds, width / height);
  }

  /** Frames a whole scene; in perspective, from above, however the camera was turned. */
  frameFromAbove(bounds: Bounds, pitch = OVERVIEW_PITCH): void {
    if (this.view.value === 'perspective') this.pose.value = { ...this.pose.value, ...FIRST_ANGLES, pitch };
    this.frame(bounds);
  }

  orbit(pivot: Vec3, { x, y }: Pixel): void {
    this.pose.value = orbited(this.pose.value, pivot, { yaw: -x * RADIANS_PER_PIXEL, pitch: -y * RADIANS_PER_PIXEL });
  }

  /** Pans the camera so that the world point `held` stays under the mouse. */
  pan(held: Vec3, { x, y }: Pixel): void {
    const lens = this.lens.value;
    const scale = lens.metresPerPixel(lens.depthOf(held));
    this.moveTo(advance(advance(lens.pose.eye, lens.right, -x * scale), lens.up, y * scale));
  }

  zoom(toward: Vec3, factor: number): void {
    this.pose.value = zoomed(this.pose.value, toward, factor);
  }

  moveTo(eye: Vec3): void {
    this.pose.value = { ...this.pose.value, eye };
  }
}
