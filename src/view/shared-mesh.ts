import { SHAPE_STRIDE } from '../../shaders/place-vertex.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { chartUvsOf } from './instance-meshes.js';

/** The mesh of a pool. */
export type PoolMesh = PartMesh & { chartUvs: Float32Array };

export const poolMeshOf = (mesh: PartMesh): PoolMesh => ({ ...mesh, chartUvs: chartUvsOf(mesh) });

/** One mesh with the shapes of two, side by side along X. The first has `shapes` of them. */
export function sharedMesh(first: PoolMesh, second: PoolMesh, shapes: number): PoolMesh {
  const joined = (key: 'positions' | 'normals' | 'uvs' | 'chartUvs'): Float32Array => {
    const both = new Float32Array(first[key].length + second[key].length);
    both.set(first[key]);
    both.set(second[key], first[key].length);
    return both;
  };
  const positions = joined('positions');
  for (let x = first.positions.length; x < positions.length; x += 3) positions[x] += shapes * SHAPE_STRIDE;
  const indices = Uint32Array.from([...first.indices, ...second.indices.map((at) => at + first.positions.length / 3)]);
  return { positions, indices, normals: joined('normals'), uvs: joined('uvs'), chartUvs: joined('chartUvs') };
}

/** What a pool draws. Only pools of one `kind` can be merged. */
export interface Load {
  kind: unknown;
  instances: number;
  indices: number;
}

/** The two pools whose merging adds least work: each one's instances then pass over the other's triangles. */
export function cheapestPair(loads: readonly Load[]): [number, number] | undefined {
  let [least, pair]: [number, [number, number]?] = [Infinity];
  for (let i = 0; i < loads.length; i++) {
    for (let j = 0; j < i; j++) {
      const added = loads[i].instances * loads[j].indices + loads[j].instances * loads[i].indices;
      if (added >= least || loads[i].kind !== loads[j].kind) continue;
      least = added;
      pair = [j, i];
    }
  }
  return pair;
}
