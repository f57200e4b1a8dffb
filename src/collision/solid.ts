import { boundsAround, emptyBounds, type Bounds } from '../math/bounds.js';
import { frame, type Matrix } from '../math/matrix.js';
import { distance, dot, heading, lerp, uprightTo, type Vec3 } from '../math/vec3.js';

/** A convex volume round the line between two world points. A cylinder and a box end flat at those points. */
export type Solid =
  | { kind: 'capsule' | 'cylinder'; from: Vec3; to: Vec3; radius: number }
  | { kind: 'box'; from: Vec3; to: Vec3; up: Vec3; width: number; height: number };

/** A solid of the same kind and section between other points. */
export const solidBetween = (like: Solid, from: Vec3, to: Vec3): Solid =>
  like.kind === 'box'
    ? { kind: 'box', from, to, up: like.up, width: like.width, height: like.height }
    : { kind: like.kind, from, to, radius: like.radius };

/** How far a disc reaches along a unit axis, of which `ahead` is the part along its normal. */
export const discExtent = (radius: number, ahead: number): number => radius * Math.sqrt(Math.max(0, 1 - ahead * ahead));

/** The same for a rectangle. `above` is the part of the axis along its height, and the rest is along its width. */
export const rectangleExtent = (width: number, height: number, ahead: number, above: number): number =>
  (width * Math.sqrt(Math.max(0, 1 - ahead * ahead - above * above)) + height * Math.abs(above)) / 2;

/** How far a solid reaches beyond its two points along a unit axis. */
export function spreadAlong(solid: Solid, axis: Vec3): number {
  if (solid.kind === 'capsule') return solid.radius;
  const { from, to } = solid;
  const rise = (to[0] - from[0]) * axis[0] + (to[1] - from[1]) * axis[1] + (to[2] - from[2]) * axis[2];
  const ahead = rise / (distance(to, from) || 1);
  return solid.kind === 'box'
    ? rectangleExtent(solid.width, solid.height, ahead, dot(solid.up, axis))
    : discExtent(solid.radius, ahead);
}

/** Three unit vectors, square to each other. */
export type Axes = readonly [side: Vec3, up: Vec3, forward: Vec3];

export const WORLD_AXES: Axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]; // prettier-ignore

/** The least bounds of some solids, measured along the axes. */
export function boundsAlong(axes: Axes, solids: readonly Solid[]): Bounds {
  const bounds = emptyBounds();
  const { min, max } = bounds;
  for (let i = 0; i < solids.length; i++) {
    const solid = solids[i];
    for (let axis = 0; axis < 3; axis++) {
      const start = dot(solid.from, axes[axis]);
      const end = dot(solid.to, axes[axis]);
      const spread = spreadAlong(solid, axes[axis]);
      min[axis] = Math.min(min[axis], Math.min(start, end) - spread);
      max[axis] = Math.max(max[axis], Math.max(start, end) + spread);
    }
  }
  return bounds;
}

/** A cylinder is taken as a capsule, whose bounds are quicker to find. */
export const boundsOfSolid = (solid: Solid): Bounds =>
  solid.kind === 'box' ? boundsAlong(WORLD_AXES, [solid]) : boundsAround(solid.from, solid.to, solid.radius);

/** The box round a solid, in axes of its own, and the matrix from those to the world. */
export function solidBox(solid: Solid): { bounds: Bounds; matrix: Matrix } {
  const { from, to } = solid;
  const forward = heading(from, to);
  const [x, y] = solid.kind === 'box' ? [solid.width / 2, solid.height / 2] : [solid.radius, solid.radius];
  const z = distance(from, to) / 2 + (solid.kind === 'capsule' ? solid.radius : 0);
  const matrix = frame(lerp(from, to, 0.5), forward, solid.kind === 'box' ? solid.up : uprightTo(forward));
  return { bounds: { min: [-x, -y, -z], max: [x, y, z] }, matrix };
}
