import { advance, cross, lerp, negate, normalize, UP, type Vec3 } from '../../math/vec3.js';
import type { SheetPoint } from './catenary.js';

const MIN_LOOP_STEPS = 16;
/** Metres. */
const LOOP_STEP = 0.1;

export const planDistance = (a: Vec3, b: Vec3): number => Math.hypot(b[0] - a[0], b[2] - a[2]);

/** The level unit vector from one point toward another; +X if one is above the other. */
export const planHeading = (a: Vec3, b: Vec3): Vec3 =>
  planDistance(a, b) > 1e-6 ? normalize([b[0] - a[0], 0, b[2] - a[2]]) : [1, 0, 0];

/** The vertical sheet through a guide line, in which a cable sags. It unrolls to a plane. */
export class Sheet {
  /** Metres along the plan to each corner of the guide. */
  readonly corners = [0];

  constructor(readonly guide: Vec3[]) {
    for (let i = 1; i < guide.length; i++)
      this.corners.push(this.corners[i - 1] + planDistance(guide[i - 1], guide[i]));
  }

  get width(): number {
    return this.corners[this.corners.length - 1];
  }

  get ends(): SheetPoint[] {
    return [
      { x: 0, y: this.guide[0][1] },
      { x: this.width, y: this.guide.at(-1)![1] },
    ];
  }

  guideAt(x: number): Vec3 {
    const { corners, guide } = this;
    let leg = 0;
    while (leg < corners.length - 2 && corners[leg + 1] < x) leg++;
    return lerp(guide[leg], guide[leg + 1], (x - corners[leg]) / (corners[leg + 1] - corners[leg]) || 0);
  }

  toWorld({ x, y }: SheetPoint): Vec3 {
    const point = this.guideAt(x);
    return [point[0], y, point[2]];
  }
}

/** Guides that wind once round a circle on their way, on each of four sides. `girth` is its length in metres. */
export function loopsBetween(from: Vec3, to: Vec3, girth: number): Vec3[][] {
  const radius = girth / (2 * Math.PI);
  if (radius < 1e-4) return [];
  const steps = Math.max(MIN_LOOP_STEPS, Math.ceil(girth / LOOP_STEP));
  const side = cross(UP, planHeading(from, to));
  return [side, negate(side), cross(UP, side), cross(side, UP)].map((out) =>
    Array.from({ length: steps + 1 }, (_, step) => {
      const angle = (2 * Math.PI * step) / steps;
      const centre = advance(lerp(from, to, step / steps), out, radius * (1 - Math.cos(angle)));
      return advance(centre, cross(UP, out), radius * Math.sin(angle));
    }),
  );
}
