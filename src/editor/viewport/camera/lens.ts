import { advance, dot, heading, subtract, type Vec3 } from '../../../math/vec3.js';
import type { Ray } from '../../../math/ray.js';
import { axesOf, TAN_HALF_VIEW, type Pose } from './pose.js';

/** CSS pixels from the top left. */
export interface Pixel {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** How many metres an orthographic view sees behind its eye, and beyond its focus. */
const ORTHOGRAPHIC_REACH = 2000;

export const pixelsBetween = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The camera's projection for one pose: it converts between world points and canvas pixels. */
export class Lens {
  readonly forward;
  readonly right;
  readonly up;
  readonly isOrthographic;
  /** Nothing nearer than this depth can be seen; in an orthographic view it lies behind the eye. */
  readonly nearest;

  constructor(
    readonly pose: Pose,
    readonly size: Size,
  ) {
    ({ forward: this.forward, right: this.right, up: this.up } = axesOf(pose));
    this.isOrthographic = pose.view !== 'perspective';
    this.nearest = this.isOrthographic ? -ORTHOGRAPHIC_REACH : 0;
  }

  get middle(): Pixel {
    return { x: this.size.width / 2, y: this.size.height / 2 };
  }

  /** Metres in front of the eye. */
  depthOf(point: Vec3): number {
    return dot(subtract(point, this.pose.eye), this.forward);
  }

  metresPerPixel(depth: number): number {
    return (2 * TAN_HALF_VIEW * (this.isOrthographic ? this.pose.range : depth)) / this.size.height;
  }

  /** Undefined for a point behind the camera. */
  pixelOf(point: Vec3): Pixel | undefined {
    const depth = this.depthOf(point);
    if (depth <= this.nearest) return undefined;
    const [offset, scale, { x, y }] = [subtract(point, this.pose.eye), this.metresPerPixel(depth), this.middle];
    return { x: x + dot(offset, this.right) / scale, y: y - dot(offset, this.up) / scale };
  }

  /** Whether a point lies within the picture. */
  shows(point: Vec3): boolean {
    const pixel = this.pixelOf(point);
    return !!pixel && pixel.x >= 0 && pixel.y >= 0 && pixel.x <= this.size.width && pixel.y <= this.size.height;
  }

  /** How far from a pixel a point is seen; infinitely far if it is behind the camera. */
  pixelsFrom(pixel: Pixel, point: Vec3): number {
    const seen = this.pixelOf(point);
    return seen ? pixelsBetween(seen, pixel) : Infinity;
  }

  pointAt({ x, y }: Pixel, depth = this.pose.range): Vec3 {
    const [ahead, scale] = [advance(this.pose.eye, this.forward, depth), this.metresPerPixel(depth)];
    return advance(advance(ahead, this.right, (x - this.middle.x) * scale), this.up, (this.middle.y - y) * scale);
  }

  rayAt(pixel: Pixel): Ray {
    const origin = this.pointAt(pixel, this.nearest);
    return { origin, direction: heading(origin, this.pointAt(pixel)) };
  }
}
