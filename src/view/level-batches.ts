import type { Geometry, LevelMaterial, LevelMesh, Surface } from '../level/level.js';
import type { Matrix } from '../math/matrix.js';

/** The triangles of a geometry that share a material, with only the vertices that they use. */
export interface Part extends Pick<Geometry, 'positions' | 'indices' | 'uvs'> {
  material?: LevelMaterial;
}

export interface Member {
  part: Part;
  mesh: LevelMesh;
}

/** What one draw call draws: instances of one part, or small parts of one material merged. */
export interface BatchPlan {
  /** The part or material that the members share. */
  key: object | undefined;
  isInstanced: boolean;
  members: Member[];
}

/** A part is worth a draw call of its own once its copies have this many vertices in all. */
const OWN_BATCH_VERTICES = 8192;
/** Few enough to merge again within a frame when one mesh moves. */
const MERGED_VERTICES = 32_768;

const partCache = new WeakMap<Geometry, Part[]>();

function cutPart({ positions, indices, uvs }: Geometry, { start, count, material }: Surface, places: Int32Array): Part {
  const used: number[] = [];
  const own = indices.slice(start, start + count).map((vertex) => {
    if (places[vertex] < 0) places[vertex] = used.push(vertex) - 1;
    return places[vertex];
  });
  for (const vertex of used) places[vertex] = -1;
  const gather = (values: Float32Array, size: number): Float32Array =>
    new Float32Array(used.length * size).map((_, i) => values[used[Math.floor(i / size)] * size + (i % size)]);
  return { positions: gather(positions, 3), indices: own, uvs: uvs && material?.image && gather(uvs, 2), material };
}

function cutIntoParts(geometry: Geometry): Part[] {
  const { positions, indices, uvs, surfaces = [] } = geometry;
  if (surfaces.length <= 1) return [{ positions, indices, uvs, material: surfaces.at(0)?.material }];
  const places = new Int32Array(positions.length / 3).fill(-1);
  return surfaces.map((surface) => cutPart(geometry, surface, places));
}

function partsOf(geometry: Geometry): Part[] {
  if (!partCache.has(geometry)) partCache.set(geometry, cutIntoParts(geometry));
  return partCache.get(geometry)!;
}

const verticesOf = ({ positions }: Part): number => positions.length / 3;

/** Groups a level so that its draw calls grow with its vertices and materials, and not with its nodes. */
export function planBatches(meshes: readonly LevelMesh[]): BatchPlan[] {
  const copies = new Map<Geometry, number>();
  for (const { geometry } of meshes) copies.set(geometry, (copies.get(geometry) ?? 0) + 1);
  const plans: BatchPlan[] = [];
  const open = new Map<BatchPlan['key'], { plan: BatchPlan; vertices: number }>();
  for (const mesh of meshes) {
    for (const part of partsOf(mesh.geometry)) {
      const isInstanced = verticesOf(part) * copies.get(mesh.geometry)! >= OWN_BATCH_VERTICES;
      const key = isInstanced ? part : part.material;
      let batch = open.get(key);
      if (!batch || (!isInstanced && batch.vertices >= MERGED_VERTICES)) {
        open.set(key, (batch = { plan: { key, isInstanced, members: [] }, vertices: 0 }));
        plans.push(batch.plan);
      }
      batch.plan.members.push({ part, mesh });
      batch.vertices += verticesOf(part);
    }
  }
  return plans;
}

function placePositions(from: Float32Array, m: Matrix, into: Float32Array, offset: number): void {
  for (let i = 0; i < from.length; i += 3) {
    for (let row = 0; row < 3; row++)
      into[offset + i + row] = m[row] * from[i] + m[4 + row] * from[i + 1] + m[8 + row] * from[i + 2] + m[12 + row];
  }
}

/** The members as one part in world space. Levels are drawn from both sides, so a mirrored one needs no care. */
export function mergeMembers(members: readonly Member[]): Part {
  const total = (sizeOf: (part: Part) => number): number => members.reduce((sum, { part }) => sum + sizeOf(part), 0);
  const { material } = members[0].part;
  const positions = new Float32Array(total(verticesOf) * 3);
  const indices = new Uint32Array(total((part) => part.indices.length));
  const uvs = material?.image && new Float32Array(total(verticesOf) * 2);
  let [vertex, index] = [0, 0];
  for (const { part, mesh } of members) {
    placePositions(part.positions, mesh.matrix, positions, vertex * 3);
    if (part.uvs) uvs?.set(part.uvs, vertex * 2);
    for (const own of part.indices) indices[index++] = vertex + own;
    vertex += verticesOf(part);
  }
  return { positions, indices, uvs, material };
}
