import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { contains, emptyBounds, expand, include, type Bounds } from '../math/bounds.js';

/** Metres. */
const TOUCHING = 1e-3;

/**
 * The box round all pipes, which every pool takes as its own. A light fits its shadow map to its casters' boxes, and so
 * shadows would shift if those changed with LODs.
 */
export class PipeBounds {
  private readonly pipes = new Map<string, Bounds>();
  /** It is undefined when it must be measured again. */
  private whole?: Bounds;
  private readonly min = Vector3.Zero();
  private readonly max = Vector3.Zero();
  private readonly followed = new WeakSet<AbstractMesh>();

  /** A pipe that is hidden or removed has no bounds. */
  note(name: string, bounds: Bounds | undefined): void {
    const old = this.pipes.get(name);
    if (old && this.whole && !contains(expand(this.whole, -TOUCHING), old)) this.whole = undefined;
    if (bounds) this.pipes.set(name, bounds);
    else this.pipes.delete(name);
    if (bounds && this.whole) include(this.whole, bounds);
  }

  giveTo(meshes: readonly AbstractMesh[]): void {
    if (!this.whole) {
      this.whole = emptyBounds();
      for (const bounds of this.pipes.values()) include(this.whole, bounds);
    }
    if (this.whole.min[0] <= this.whole.max[0]) {
      this.min.fromArray(this.whole.min);
      this.max.fromArray(this.whole.max);
    }
    for (const mesh of meshes) this.fit(mesh);
  }

  private fit(mesh: AbstractMesh): void {
    if (!this.followed.has(mesh)) {
      this.followed.add(mesh);
      mesh.onAfterWorldMatrixUpdateObservable.add(() => mesh.getBoundingInfo().update(mesh.worldMatrixFromCache));
    }
    const { minimum, maximum } = mesh.getBoundingInfo();
    if (!minimum.equals(this.min) || !maximum.equals(this.max))
      mesh.buildBoundingInfo(this.min, this.max, mesh.computeWorldMatrix());
  }
}
