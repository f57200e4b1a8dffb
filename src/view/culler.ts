import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Bounds } from '../math/bounds.js';
import { Frustum } from './frustum.js';
import type { Slot } from './instance-pool.js';

/** Instances that lie close together, and so are culled as one. */
export interface Cluster {
  bounds: Bounds;
  isSeen: boolean;
  instances: { slot?: Slot }[];
}

/**
 * Keeps track of which clusters the scene's cameras see. Pools hold those first, so that a camera draws only the start
 * of each pool, while a pass that sees more, such as a shadow map or a mirror, draws all of it.
 */
export class Culler {
  private readonly clusters = new Set<Cluster>();
  /** Each camera's matrix from the pipes' space to clip space. */
  private matrices: Matrix[] = [];
  private frusta: Frustum[] = [];
  private readonly passMatrix = new Matrix();

  constructor(private readonly root: TransformNode) {}

  /** With no cameras, everything counts as seen. */
  lookThrough(cameras: readonly Camera[]): void {
    const toWorld = this.root.getWorldMatrix();
    const matrices = cameras.map((camera) =>
      toWorld.multiply(camera.getViewMatrix().multiply(camera.getProjectionMatrix())),
    );
    if (matrices.length === this.matrices.length && matrices.every((matrix, i) => matrix.equals(this.matrices[i])))
      return;
    this.matrices = matrices;
    this.frusta = matrices.map((matrix) => this.frustumOf(matrix));
    for (const cluster of this.clusters) this.check(cluster);
  }

  sees(bounds: Bounds): boolean {
    for (const frustum of this.frusta) if (frustum.meets(bounds)) return true;
    return this.frusta.length === 0;
  }

  /** Whether the pass that is being drawn could show something that the cameras do not see. */
  passSeesMore(): boolean {
    const matrix = this.root.getWorldMatrix().multiplyToRef(this.root.getScene().getTransformMatrix(), this.passMatrix);
    if (this.matrices.some((own) => own.equals(matrix))) return false;
    const frustum = this.frustumOf(matrix);
    for (const { isSeen, bounds } of this.clusters) if (!isSeen && frustum.meets(bounds)) return true;
    return false;
  }

  /** Call it again when the cluster's bounds have changed. */
  add(cluster: Cluster): void {
    this.clusters.add(cluster);
    this.check(cluster);
  }

  remove(cluster: Cluster): void {
    this.clusters.delete(cluster);
  }

  private check(cluster: Cluster): void {
    const isSeen = this.sees(cluster.bounds);
    if (isSeen === cluster.isSeen) return;
    cluster.isSeen = isSeen;
    for (const { slot } of cluster.instances) slot?.pool.setSeen(slot, isSeen);
  }

  private frustumOf(matrix: Matrix): Frustum {
    return new Frustum(matrix, !this.root.getEngine().useReverseDepthBuffer);
  }
}
