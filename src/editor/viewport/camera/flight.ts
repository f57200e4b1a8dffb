import { distanceTo, type Bounds } from '../../../math/bounds.js';
import { add, advance, length, type Vec3 } from '../../../math/vec3.js';
import type { CameraRig } from './camera-rig.js';
import { clamp } from '../../../math/scalar.js';

/** The right, up and forward motion of each key. Keys go by physical position, so any layout works. */
const FLY_KEYS: Record<string, Vec3> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

/** Metres a second. */
const SPEED = { first: 5, least: 0.25, most: 500 };
const HURRY = 3;
/** Beyond this many metres from its focus the camera flies faster, so that large levels are quick to cross. */
const NEARBY = 10;
const MAX_BOOST = 2000;
/** The longest frame that counts, in milliseconds, so that the camera does not jump after a stall. */
const LONGEST_STEP = 250;

export const isFlyKey = (code: string): boolean => Object.hasOwn(FLY_KEYS, code);

/** Moves the camera for as long as fly keys are down. Times are in milliseconds. */
export class Flight {
  hurried = false;
  private readonly held = new Set<string>();
  private speed = SPEED.first;
  private flownUntil = 0;

  constructor(
    private readonly rig: CameraRig,
    private readonly sceneBounds: () => Bounds | undefined = () => undefined,
  ) {}

  get isMoving(): boolean {
    return this.held.size > 0;
  }

  setKey(code: string, isDown: boolean, now: number): void {
    this.advance(now);
    if (isDown) this.held.add(code);
    else this.held.delete(code);
  }

  stop(): void {
    this.held.clear();
  }

  changeSpeed(factor: number): void {
    this.speed = clamp(this.speed * factor, SPEED.least, SPEED.most);
  }

  advance(now: number): void {
    const seconds = clamp(now - this.flownUntil, 0, LONGEST_STEP) / 1000;
    this.flownUntil = now;
    const wish = [...this.held].reduce((sum, code) => add(sum, FLY_KEYS[code]), [0, 0, 0] as Vec3);
    if (length(wish) === 0) return;
    const { pose, forward, right, up, isOrthographic } = this.rig.lens.value;
    const gap = isOrthographic ? pose.range : this.gapToScene(pose.eye);
    const speed = this.speed * (this.hurried ? HURRY : 1) * clamp(gap / NEARBY, 1, MAX_BOOST);
    const metres = (seconds * speed) / length(wish);
    // Going forward would change nothing in an orthographic view, so there it goes up the picture.
    const ahead = advance(pose.eye, isOrthographic ? up : forward, wish[2] * metres);
    this.rig.moveTo(add(advance(ahead, right, wish[0] * metres), [0, wish[1] * metres, 0]));
  }

  private gapToScene(eye: Vec3): number {
    const bounds = this.sceneBounds();
    return bounds ? distanceTo(bounds, eye) : 0;
  }
}
