import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { emptyBounds, include, type Bounds } from '../math/bounds.js';

/**
 * The box round all pipes, which every pool takes as its own. A light fits its shadow map to its casters' boxes, and so
 * shadows would shift if those changed with LODs.
 */
export class PipeBounds {
  private min = Vector3.Zero();
  private max = Vector3.Zero();
  private readonly followed = new WeakSet<AbstractMesh>();

  measure(pipes: readonly Bounds[]): void {
    const { min, max } = pipes.reduce(include, emptyBounds());
    if (min[0] <= max[0]) [this.min, this.max] = [Vector3.FromArray(min), Vector3.FromArray(max)];
  }

  giveTo(mesh: AbstractMesh): void {
    if (!this.followed.has(mesh)) {
      this.followed.add(mesh);
      mesh.onAfterWorldMatrixUpdateObservable.add(() => mesh.getBoundingInfo().update(mesh.worldMatrixFromCache));
    }
    const { minimum, maximum } = mesh.getBoundingInfo();
    if (!minimum.equals(this.min) || !maximum.equals(this.max))
      mesh.buildBoundingInfo(this.min, this.max, mesh.computeWorldMatrix());
  }
}
