import type { Geometry, SubMesh } from './level.js';

/** Some of a geometry's faces. `material` is absent for those that need no part of their own. */
export interface MaterialPart {
  material?: string;
  geometry: Geometry;
}

/** A geometry of just these submeshes and the vertices that they use. */
function extractSubMeshes({ positions, indices, uvs }: Geometry, subMeshes: readonly SubMesh[]): Geometry {
  const kept = new Uint32Array(subMeshes.reduce((total, { count }) => total + count, 0));
  const newIndices = new Int32Array(positions.length / 3).fill(-1);
  const used: number[] = [];
  let written = 0;
  const surfaces = subMeshes.map((subMesh) => {
    for (const vertex of indices.subarray(subMesh.start, subMesh.start + subMesh.count)) {
      if (newIndices[vertex] < 0) newIndices[vertex] = used.push(vertex) - 1;
      kept[written++] = newIndices[vertex];
    }
    return { ...subMesh, start: written - subMesh.count };
  });
  const gather = (values: Float32Array, size: number): Float32Array =>
    new Float32Array(used.length * size).map((_, i) => values[used[Math.floor(i / size)] * size + (i % size)]);
  return { positions: gather(positions, 3), indices: kept, surfaces, uvs: uvs && gather(uvs, 2) };
}

/**
 * Gives each material that `isSpecial` a part of its own. A geometry that needs only one part is not copied.
 * Faces that are not drawn stay with the visible ones, whose solid they close, or else with the first special material.
 */
export function splitByMaterial(
  geometry: Geometry,
  isSpecial: (material: string) => boolean,
  isNoDraw: (material: string) => boolean,
): MaterialPart[] {
  const surfaces = geometry.surfaces?.filter(({ count }) => count > 0) ?? [];
  const names = surfaces.map(({ materialName = '' }) => materialName);
  const isAllTools = names.every((name) => isSpecial(name) || isNoDraw(name));
  const rest = isAllTools ? (names.find(isSpecial) ?? names[0]) : undefined;
  const groups = new Map<string | undefined, SubMesh[]>();
  surfaces.forEach((surface, i) => {
    const material = isSpecial(names[i]) ? names[i] : rest;
    if (!groups.has(material)) groups.set(material, []);
    groups.get(material)!.push(surface);
  });
  if (groups.size <= 1) return [{ material: rest, geometry }];
  return [...groups].map(([material, subMeshes]) => ({ material, geometry: extractSubMeshes(geometry, subMeshes) }));
}
