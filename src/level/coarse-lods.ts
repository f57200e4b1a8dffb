import { emptyBounds, include, type Bounds } from '../math/bounds.js';
import { SpatialIndex } from '../math/spatial-index.js';
import { lodOf } from './lod-name.js';
import { meshBounds } from './mesh-bounds.js';
import type { ModelMesh, ModelNode } from './model.js';
import { inherit } from './node-labels.js';

/** One level of detail of one object. */
interface Lod {
  stem: string;
  level: number;
  bounds: Bounds;
  meshes: ModelMesh[];
}

/**
 * The meshes that are a coarser version of another, by names such as `Post_LOD2`. The finer one must stand in the
 * same place, because a level may also use a coarse version by itself as distant scenery.
 */
export function findCoarseLods(nodes: ModelNode[], meshes: readonly ModelMesh[]): Set<ModelMesh> {
  const named = inherit(nodes, ({ name, parent }): Lod | undefined => {
    const lod = lodOf(name);
    // A node that is just called `LOD1` is a version of its parent.
    return lod && { level: lod.level, stem: lod.stem.toLowerCase() || `/${parent}`, bounds: emptyBounds(), meshes: [] };
  });
  const stems = new Map(named.flatMap((lod) => (lod ? [[lod.stem, new SpatialIndex<Lod>()]] : [])));
  if (stems.size === 0) return new Set();

  const lods = new Set<Lod>();
  for (const mesh of meshes) {
    // The finest version may have no suffix.
    const stem = nodes[mesh.node].name.toLowerCase();
    const lod = named[mesh.node] ?? { stem, level: 0, bounds: emptyBounds(), meshes: [] };
    if (!stems.has(lod.stem)) continue;
    include(lod.bounds, meshBounds(mesh));
    lod.meshes.push(mesh);
    lods.add(lod);
  }
  for (const lod of lods) stems.get(lod.stem)!.add(lod);
  const hasFiner = ({ stem, level, bounds }: Lod): boolean =>
    level > 0 &&
    stems
      .get(stem)!
      .search(bounds)
      .some((other) => other.level < level);
  return new Set([...lods].filter(hasFiner).flatMap((lod) => lod.meshes));
}
