import { boundsAlong, WORLD_AXES, type Axes, type Solid } from '../collision/solid.js';
import type { Bounds } from '../math/bounds.js';
import { advance, cross, scale, type Vec3 } from '../math/vec3.js';
import { hullOfSolid, type Hull } from './hull.js';

export const axesOf = (forward: Vec3, up: Vec3): Axes => [cross(up, forward), up, forward];

/** The box that has these bounds along the axes. */
export function boxAlong(axes: Axes, { min, max }: Bounds): Solid {
  const up = axes[1];
  const middle = advance(scale(axes[0], (min[0] + max[0]) / 2), up, (min[1] + max[1]) / 2);
  const from = advance(middle, axes[2], min[2]);
  const to = advance(middle, axes[2], max[2]);
  return { kind: 'box', from, to, up, width: max[0] - min[0], height: max[1] - min[1] };
}

/** The room that the solids of one item take. Its bounds settle most questions, so its hulls wait until they do not. */
export class Volume {
  private knownHulls?: Hull[];

  constructor(
    readonly solids: readonly Solid[],
    readonly bounds = boundsAlong(WORLD_AXES, solids),
  ) {}

  /** One for each solid. */
  get hulls(): Hull[] {
    return (this.knownHulls ??= this.solids.map(hullOfSolid));
  }
}
