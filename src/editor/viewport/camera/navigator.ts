import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import type { Bounds } from '../../../math/bounds.js';
import type { Vec3 } from '../../../math/vec3.js';
import type { Navigation } from '../../state.js';
import type { CameraRig } from './camera-rig.js';
import { Flight, isFlyKey } from './flight.js';
import type { Pixel } from './lens.js';
import { clamp } from '../../../math/scalar.js';

type Motion = 'look' | 'orbit' | 'pan' | 'zoom';
type Buttons = Pick<MouseEvent, 'button' | 'altKey' | 'shiftKey'>;
type Wheel = Pick<WheelEvent, 'deltaX' | 'deltaY' | 'deltaMode' | 'ctrlKey' | 'shiftKey'>;

const [MIDDLE, RIGHT] = [1, 2];
/** The natural logarithm of the zoom for each pixel of scrolling, pinching and dragging. */
const ZOOM_RATE = { wheel: 0.0015, pinch: 0.01, drag: 0.005 };
const MAX_ZOOM = 0.5;
/** Pixels in each unit that a wheel may report in: pixels, lines and pages. */
const WHEEL_UNITS = [1, 33, 600];

/** Turns the mouse, the wheel and the fly keys into moves of the camera. */
export class Navigator {
  private readonly motion = signal<Motion | undefined>(undefined);
  private readonly isFlyKeyDown = signal(false);
  readonly flying = computed(() => this.motion.value === 'look' || this.isFlyKeyDown.value);
  readonly flight;
  private pivot: Vec3 = [0, 0, 0];
  private last: Pixel = { x: 0, y: 0 };
  private scrolledAt?: Pixel;

  constructor(
    private readonly rig: CameraRig,
    private readonly navigation: ReadonlySignal<Navigation>,
    private readonly pivotAt: (pixel: Pixel) => Vec3,
    sceneBounds?: () => Bounds | undefined,
  ) {
    this.flight = new Flight(rig, sceneBounds);
  }

  get isDragging(): boolean {
    return this.motion.value !== undefined;
  }

  /** Returns whether this press moves the camera. */
  down(buttons: Buttons, pixel: Pixel): boolean {
    this.motion.value = this.motionFor(buttons);
    if (this.isDragging) [this.last, this.pivot] = [pixel, this.pivotAt(pixel)];
    return this.isDragging;
  }

  move(pixel: Pixel): void {
    const { rig, pivot } = this;
    const by = { x: pixel.x - this.last.x, y: pixel.y - this.last.y };
    this.last = pixel;
    const motion = this.motion.value === 'look' && rig.lens.value.isOrthographic ? 'pan' : this.motion.value;
    if (motion === 'pan') rig.pan(pivot, by);
    else if (motion === 'zoom') rig.zoom(pivot, Math.exp(-(by.x + by.y) * ZOOM_RATE.drag));
    else rig.orbit(motion === 'look' ? rig.pose.value.eye : pivot, by);
  }

  /** Lets go of every button and key. */
  stop(): void {
    this.flight.stop();
    batch(() => {
      this.motion.value = undefined;
      this.isFlyKeyDown.value = false;
    });
  }

  /** A pinch on a trackpad arrives as the wheel with Ctrl. */
  wheel({ deltaX, deltaY, deltaMode, ctrlKey, shiftKey }: Wheel, pixel: Pixel): void {
    const by = { x: -deltaX * WHEEL_UNITS[deltaMode], y: -deltaY * WHEEL_UNITS[deltaMode] };
    const factor = Math.exp(clamp(-by.y * (ctrlKey ? ZOOM_RATE.pinch : ZOOM_RATE.wheel), -MAX_ZOOM, MAX_ZOOM));
    if (this.motion.value === 'look') return this.flight.changeSpeed(1 / factor);
    if (ctrlKey || this.navigation.value !== 'trackpad') return this.rig.zoom(this.pivotAt(pixel), factor);
    // The pivot is kept while the cursor rests, or it would hop to whatever the turn brings in front of it.
    if (pixel.x !== this.scrolledAt?.x || pixel.y !== this.scrolledAt.y) this.pivot = this.pivotAt(pixel);
    this.scrolledAt = pixel;
    if (shiftKey || this.rig.lens.value.isOrthographic) this.rig.pan(this.pivot, by);
    else this.rig.orbit(this.pivot, by);
  }

  /** Returns whether the key moves the camera. Fly keys work while the right button is held, or if `isFree`. */
  key({ code, type, shiftKey }: Pick<KeyboardEvent, 'code' | 'type' | 'shiftKey'>, isFree: boolean): boolean {
    const isDown = type === 'keydown';
    this.flight.hurried = shiftKey;
    if (!isFlyKey(code) || (isDown && !isFree && this.motion.value !== 'look')) return false;
    this.flight.setKey(code, isDown, performance.now());
    this.isFlyKeyDown.value = this.flight.isMoving;
    return isDown;
  }

  private motionFor({ button, altKey, shiftKey }: Buttons): Motion | undefined {
    if (button === RIGHT) return altKey ? 'zoom' : 'look';
    if (button === MIDDLE) return this.navigation.value === 'blender' && !shiftKey ? 'orbit' : 'pan';
    if (altKey) return shiftKey ? 'pan' : 'orbit';
    return undefined;
  }
}
