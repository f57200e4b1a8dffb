import { boundsAround, type Bounds } from '../math/bounds.js';
import { frame, type Matrix } from '../math/matrix.js';
import { cross, distance, heading, lerp, uprightTo, type Vec3 } from '../math/vec3.js';

/** A convex volume round the line between two world points. A cylinder and a box end flat at those points. */
export type Solid =
  | { kind: 'capsule' | 'cylinder'; from: Vec3; to: Vec3; radius: number }
  | { kind: 'box'; from: Vec3; to: Vec3; up: Vec3; width: number; height: number };

export function boundsOfSolid(solid: Solid): Bounds {
  if (solid.kind !== 'box') return boundsAround(solid.from, solid.to, solid.radius);
  const { from, to, up, width, height } = solid;
  const side = cross(up, heading(from, to));
  const bounds = boundsAround(from, to);
  for (let axis = 0; axis < 3; axis++) {
    const reach = (width * Math.abs(side[axis]) + height * Math.abs(up[axis])) / 2;
    bounds.min[axis] -= reach;
    bounds.max[axis] += reach;
  }
  return bounds;
}

/** The box round a solid, in axes of its own, and the matrix from those to the world. */
export function solidBox(solid: Solid): { bounds: Bounds; matrix: Matrix } {
  const { from, to } = solid;
  const forward = heading(from, to);
  const [x, y] = solid.kind === 'box' ? [solid.width / 2, solid.height / 2] : [solid.radius, solid.radius];
  const z = distance(from, to) / 2 + (solid.kind === 'capsule' ? solid.radius : 0);
  const matrix = frame(lerp(from, to, 0.5), forward, solid.kind === 'box' ? solid.up : uprightTo(forward));
  return { bounds: { min: [-x, -y, -z], max: [x, y, z] }, matrix };
}
