import type { Solid } from '../collision/solid.js';
import { emptyBounds, type Bounds } from '../math/bounds.js';
import { advance, cross, dot, length, scale, subtract, type Vec3 } from '../math/vec3.js';
import { discExtent, hullOfSolid, rectangleExtent, type Hull } from './hull.js';

/** Unit vectors to the side, up and forward, square to each other. */
export type Axes = readonly [side: Vec3, up: Vec3, forward: Vec3];

export const axesOf = (forward: Vec3, up: Vec3): Axes => [cross(up, forward), up, forward];

const WORLD = axesOf([0, 0, 1], [0, 1, 0]);

/** The least bounds of some solids, measured along the axes. As in a hull, a capsule is taken as a cylinder. */
export function boundsAlong(axes: Axes, solids: readonly Solid[]): Bounds {
  const bounds = emptyBounds();
  const { min, max } = bounds;
  for (let i = 0; i < solids.length; i++) {
    const solid = solids[i];
    const line = subtract(solid.to, solid.from);
    const metres = length(line) || 1;
    for (let axis = 0; axis < 3; axis++) {
      const way = axes[axis];
      const start = dot(solid.from, way);
      const ahead = dot(line, way);
      const extent =
        solid.kind === 'box'
          ? rectangleExtent(solid.width, solid.height, ahead / metres, dot(solid.up, way))
          : discExtent(solid.radius, ahead / metres);
      min[axis] = Math.min(min[axis], start + Math.min(ahead, 0) - extent);
      max[axis] = Math.max(max[axis], start + Math.max(ahead, 0) + extent);
    }
  }
  return bounds;
}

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
    readonly bounds = boundsAlong(WORLD, solids),
  ) {}

  /** One for each solid. */
  get hulls(): Hull[] {
    return (this.knownHulls ??= this.solids.map(hullOfSolid));
  }
}
