import type { LevelMesh } from '../level/level.js';
import { meshBounds } from '../level/mesh-bounds.js';
import { intersects, transformBounds, type Bounds } from '../math/bounds.js';
import { SpatialIndex } from '../math/spatial-index.js';
import { chunksOf, type Chunk } from './chunks.js';

/** A mesh, or one chunk of it. */
interface Part {
  mesh: LevelMesh;
  chunk?: Chunk;
  bounds: Bounds;
}

/** The parts of a level that have no Havok body yet, by where they are. */
export class PendingMeshes {
  readonly parts = new Set<Part>();
  private readonly index = new SpatialIndex<Part>();

  add(mesh: LevelMesh): void {
    this.keep(mesh, undefined, meshBounds(mesh));
  }

  remove(isGone: (mesh: LevelMesh) => boolean): void {
    for (const part of this.parts) if (isGone(part.mesh)) this.drop(part);
  }

  /** Gives up the chunks that reach into a region. A mesh is cut into chunks only once a region meets it. */
  take(region: Bounds): { mesh: LevelMesh; chunk: Chunk }[] {
    return this.index.search(region).flatMap((part) => {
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
    this.index.remove(part);
  }

  private keep(mesh: LevelMesh, chunk: Chunk | undefined, bounds: Bounds): void {
    const part = { mesh, chunk, bounds };
    this.parts.add(part);
    this.index.add(part);
  }
}
