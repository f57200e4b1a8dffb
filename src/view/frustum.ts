import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Bounds } from '../math/bounds.js';

/** Each plane is w plus or minus one coordinate of clip space. The first passes through the eye, and the last is the far one. */
const PLANES = [[0, 0], [0, 1], [0, -1], [1, 1], [1, -1], [2, -1]]; // prettier-ignore

/** What a projection can show. It has no near plane, because a shadow map may flatten its casters onto that. */
export class Frustum {
  private readonly planes: Float64Array;

  /** A reversed depth buffer has the near plane where the far one would be. */
  constructor({ m }: Matrix, hasFarPlane: boolean) {
    const planes = hasFarPlane ? PLANES : PLANES.slice(0, -1);
    this.planes = Float64Array.from(
      planes.flatMap(([axis, sign]) => [0, 4, 8, 12].map((at) => m[at + 3] + sign * m[at + axis])),
    );
  }

  /** It may also say yes to a box just outside a corner. */
  meets({ min, max }: Bounds): boolean {
    const { planes } = this;
    for (let at = 0; at < planes.length; at += 4) {
      let ahead = planes[at + 3];
      for (let axis = 0; axis < 3; axis++) ahead += planes[at + axis] * (planes[at + axis] > 0 ? max : min)[axis];
      if (ahead < 0) return false;
    }
    return true;
  }
}
