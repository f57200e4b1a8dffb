import type { Geometry, LevelMesh } from './level.js';
import { meshBounds } from './mesh-bounds.js';
import type { Bounds } from '../math/bounds.js';
import { invert, transformDirection, transformPoint, type Matrix } from '../math/matrix.js';
import { cross, dot, negate, normalize, subtract, type Vec3 } from '../math/vec3.js';
import { BoxTree, packBoxes } from '../math/box-tree.js';
import { memoize } from '../math/memoize.js';
import { pointAlong, clipToBounds, type Ray, type Interval } from '../math/ray.js';

export interface LevelHit {
  mesh: LevelMesh;
  point: Vec3;
  /** A unit vector on the side that the ray came from. */
  normal: Vec3;
  /** Whether the triangle was hit from behind, by its winding. */
  isBack: boolean;
  distance: number;
}

/** Keeps a ray from slipping between two triangles that share an edge. */
const EDGE_SLACK = 1e-7;

const triangleTreeOf = memoize(({ positions, indices }: Geometry): BoxTree => {
  const boxes = new Float32Array(indices.length * 2);
  for (let i = 0; i < indices.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[indices[i] * 3 + axis];
      const b = positions[indices[i + 1] * 3 + axis];
      const c = positions[indices[i + 2] * 3 + axis];
      boxes[i * 2 + axis] = Math.min(a, b, c);
      boxes[i * 2 + axis + 3] = Math.max(a, b, c);
    }
  }
  return new BoxTree(boxes);
});

/** Visits the items along a ray, nearest first. `hit` returns the distance of the closest hit so far. */
function castRay(tree: BoxTree, ray: Ray, [from, to]: Interval, hit: (item: number, limit: number) => number): void {
  const entryOf = (node: Bounds): number => {
    const [enter, leave] = clipToBounds(ray, node, [from, to]);
    return enter <= leave ? enter : Infinity;
  };
  tree.nearestFirst(entryOf, (item) => (to = hit(item, to)));
}

function cornersOfTriangle({ positions, indices }: Geometry, triangle: number): Vec3[] {
  return [0, 1, 2].map((corner) => {
    const at = indices[triangle * 3 + corner] * 3;
    return [positions[at], positions[at + 1], positions[at + 2]];
  });
}

/** Möller and Trumbore's test, from either side. A miss is NaN. */
function distanceToTriangle({ origin, direction }: Ray, [a, b, c]: Vec3[]): number {
  const [toB, toC, toOrigin] = [subtract(b, a), subtract(c, a), subtract(origin, a)];
  const [acrossC, acrossB] = [cross(direction, toC), cross(toOrigin, toB)];
  const determinant = dot(toB, acrossC);
  const [u, v] = [dot(toOrigin, acrossC) / determinant, dot(direction, acrossB) / determinant];
  return u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK ? dot(toC, acrossB) / determinant : NaN;
}

function hitMesh(mesh: LevelMesh, ray: Ray, [from, to]: Interval): LevelHit | undefined {
  const [enter, leave] = clipToBounds(ray, meshBounds(mesh), [from, to]);
  if (enter > leave) return undefined;
  // A mesh that is scaled flat has no inverse, and nothing to point at.
  const toMesh = invert(mesh.matrix) as Matrix | null;
  if (!toMesh) return undefined;
  const local = { origin: transformPoint(toMesh, ray.origin), direction: transformDirection(toMesh, ray.direction) };
  let nearest: { corners: Vec3[]; distance: number } | undefined;
  castRay(triangleTreeOf(mesh.geometry), local, [from, to], (triangle, limit) => {
    const corners = cornersOfTriangle(mesh.geometry, triangle);
    const distance = distanceToTriangle(local, corners);
    if (!(distance >= from && distance < limit)) return limit;
    nearest = { corners, distance };
    return distance;
  });
  if (!nearest) return undefined;
  const [a, b, c] = nearest.corners.map((corner) => transformPoint(mesh.matrix, corner));
  const normal = normalize(cross(subtract(b, a), subtract(c, a)));
  const [{ distance }, isBack] = [nearest, dot(normal, ray.direction) > 0];
  return {
    mesh,
    distance,
    point: pointAlong(ray, distance),
    normal: isBack ? negate(normal) : normal,
    isBack,
  };
}

/** Finds what a ray hits first among level meshes. It is cheap to make, so make another when they change. */
export class LevelPicker {
  private readonly tree;

  constructor(private readonly meshes: readonly LevelMesh[]) {
    this.tree = new BoxTree(packBoxes(meshes.map(meshBounds)));
  }

  /** The ray's direction is a unit vector. What lies outside `section` or beyond `reach` is passed through. */
  pick(ray: Ray, section?: Bounds, reach = Infinity): LevelHit | undefined {
    const [from, to] = section ? clipToBounds(ray, section, [0, reach]) : [0, reach];
    let nearest: LevelHit | undefined;
    castRay(this.tree, ray, [from, to], (index, limit) => {
      nearest = hitMesh(this.meshes[index], ray, [from, limit]) ?? nearest;
      return nearest?.distance ?? limit;
    });
    return nearest;
  }
}
