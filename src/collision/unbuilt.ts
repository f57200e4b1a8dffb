import RBush, { type BBox } from 'rbush';
import type { LevelMesh } from '../level/level.js';
import { meshBounds } from '../level/mesh-bounds.js';
import { intersects, transformBounds, type Bounds } from '../math/bounds.js';
import { planOf } from '../math/plan.js';
import { chunksOf, type Chunk } from './chunks.js';

/** A mesh, or one chunk of it. */
interface Part extends BBox {
  mesh: LevelMesh;
  chunk?: Chunk;
  bounds: Bounds;
}

/** The parts of a level that have no Havok body yet, by where they are. */
export class Unbuilt {
  readonly parts = new Set<Part>();
  private readonly tree = new RBush<Part>();
  /** Parts join the tree together, which is several times faster than one by one. */
  private unindexed: Part[] = [];

  add(mesh: LevelMesh): void {
    this.keep(mesh, undefined, meshBounds(mesh));
  }

  remove(isGone: (mesh: LevelMesh) => boolean): void {
    this.unindexed = this.unindexed.filter(({ mesh }) => !isGone(mesh));
    for (const part of this.parts) if (isGone(part.mesh)) this.drop(part);
  }

  /** Gives up the chunks that reach into a region. A mesh is cut into chunks only once a region meets it. */
  take(region: Bounds): { mesh: LevelMesh; chunk: Chunk }[] {
    this.tree.load(this.unindexed.splice(0));
    const near = this.tree.search(planOf(region)).filter(({ bounds }) => intersects(bounds, region));
    return near.flatMap((part) => {
      const { mesh, chunk } = part;
      this.drop(part);
      if (chunk) return { mesh, chunk };
      return chunksOf(mesh.geometry).flatMap((piece) => {
        const bounds = transformBounds(mesh.matrix, piece.bounds);
        if (intersects(bounds, region)) return { mesh, chunk: piece };
        this.keep(mesh, piece, bounds);
        return [];
      });
    });
  }

  private drop(part: Part): void {
    this.parts.delete(part);
    this.tree.remove(part);
  }

  private keep(mesh: LevelMesh, chunk: Chunk | undefined, bounds: Bounds): void {
    const part = { mesh, chunk, bounds, ...planOf(bounds) };
    this.parts.add(part);
    this.unindexed.push(part);
  }
}
