import { chunksOf } from '../collision/chunks.js';
import type { CollisionWorld } from '../collision/collision-world.js';
import { meshBounds } from '../level/mesh-bounds.js';
import { boundsOfPoints, expand, transformBounds, type Bounds } from '../math/bounds.js';
import { SpatialIndex } from '../math/spatial-index.js';
import type { Steps } from '../math/steps.js';
import { lerp, type Vec3 } from '../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../project/pipe.js';
import { fixedPointsOf } from '../project/run-kind.js';

/** Metres round a pipe's points within which its search and its supports are likely to look. */
const REACH = 4;

function regionOf(pipe: PipeSpec): Bounds | undefined {
  const points = fixedPointsOf(pipe) ?? [pipe.start, ...(pipe.via ?? []), pipe.end].filter((point) => !!point);
  return points.length > 0 ? expand(transformBounds(pipeToWorld(pipe), boundsOfPoints(points)), REACH) : undefined;
}

/** Builds the Havok shapes near some pipes, one at a time. A search would build all that it needs in one step. */
export function* prepareShapes(world: CollisionWorld, pipes: readonly PipeSpec[]): Steps<void> {
  const regions = new SpatialIndex<{ bounds: Bounds }>();
  for (const bounds of pipes.map(regionOf)) if (bounds) regions.add({ bounds });
  const isNear = (bounds: Bounds): boolean => regions.search(bounds).length > 0;
  const middles: Vec3[] = [];
  for (const mesh of world.level) {
    yield;
    if (!isNear(meshBounds(mesh))) continue;
    for (const chunk of chunksOf(mesh.geometry)) {
      const bounds = transformBounds(mesh.matrix, chunk.bounds);
      if (!isNear(bounds)) continue;
      middles.push(lerp(bounds.min, bounds.max, 0.5));
      yield world.buildShape(mesh, chunk);
    }
  }
  // Their bodies are made a block of the level at a time.
  for (const middle of middles) yield world.everything().prepare(boundsOfPoints([middle]));
}
