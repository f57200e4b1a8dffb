import { tintOf, type LitPart, type Texture } from '../generate/finish.js';
import type { Geometry, LevelMaterial, LevelMesh, SubMesh } from '../level/level.js';
import type { Matrix } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import { KEEP_OUT } from '../project/level-entry.js';

/** The triangles of a geometry that share a material, with only the vertices that they use. */
export interface Submesh extends Pick<Geometry, 'positions' | 'indices' | 'uvs'> {
  material?: LevelMaterial;
  /** A part of a generated level has these in place of a material. */
  texture?: Texture;
  colors?: LitPart['colors'];
}

/** The material or texture that the submeshes of one draw call share. */
export type BatchMaterial = LevelMaterial | Texture | undefined;

export const batchMaterialOf = ({ material, texture }: Submesh): BatchMaterial => texture ?? material;

export interface PlacedSubmesh {
  part: Submesh;
  mesh: LevelMesh;
}

/** What one draw call draws: instances of one part, or small parts of one material merged. */
export interface BatchPlan {
  /** The part or material that the members share. */
  key: Submesh | BatchMaterial;
  isInstanced: boolean;
  members: PlacedSubmesh[];
}

/** A part is worth a draw call of its own once its copies have this many vertices in all. */
const OWN_BATCH_VERTICES = 8192;
/** The limit is low enough that a batch can be merged again within a frame when one mesh moves. */
const MERGED_VERTICES = 32_768;

export const KEEP_OUT_MATERIAL: LevelMaterial = { color: [1, 0.07, 0.03, 0.3], alphaMode: 'blend' };

const [partCache, keepOutCache] = [new WeakMap<Geometry, Submesh[]>(), new WeakMap<Geometry, Submesh[]>()];

function extractSubmesh(
  { positions, indices, uvs }: Geometry,
  { start, count, material }: SubMesh,
  places: Int32Array,
): Submesh {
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

function cutIntoParts(geometry: Geometry): Submesh[] {
  const { positions, indices, uvs, surfaces = [] } = geometry;
  if (surfaces.length <= 1) return [{ positions, indices, uvs, material: surfaces.at(0)?.material }];
  const places = new Int32Array(positions.length / 3).fill(-1);
  return surfaces.map((surface) => extractSubmesh(geometry, surface, places));
}

function partsOf({ geometry, type, generated }: LevelMesh): readonly Submesh[] {
  if (generated && type !== KEEP_OUT) return generated.look().parts;
  const cache = type === KEEP_OUT ? keepOutCache : partCache;
  if (!cache.has(geometry)) {
    const { positions, indices } = geometry;
    cache.set(
      geometry,
      type === KEEP_OUT ? [{ positions, indices, material: KEEP_OUT_MATERIAL }] : cutIntoParts(geometry),
    );
  }
  return cache.get(geometry)!;
}

const verticesOf = ({ positions }: Submesh): number => positions.length / 3;

/** Groups a level so that its draw calls grow with its vertices and materials, and not with its nodes. */
export function planBatches(meshes: readonly LevelMesh[]): BatchPlan[] {
  const copies = new Map<Geometry, number>();
  for (const { geometry } of meshes) copies.set(geometry, (copies.get(geometry) ?? 0) + 1);
  const plans: BatchPlan[] = [];
  const open = new Map<BatchPlan['key'], { plan: BatchPlan; vertices: number }>();
  for (const mesh of meshes) {
    for (const part of partsOf(mesh)) {
      const isInstanced = verticesOf(part) * copies.get(mesh.geometry)! >= OWN_BATCH_VERTICES;
      const key = isInstanced ? part : batchMaterialOf(part);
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

/** The tint of the vertex colours of a submesh in a generated level. */
export const tintOfMember = ({ part, mesh }: PlacedSubmesh): Vec3 => tintOf(mesh.generated!.look(), part as LitPart);

function tintColors(from: Float32Array, [red, green, blue]: Vec3, into: Float32Array, offset: number): void {
  for (let i = 0; i < from.length; i += 3) {
    into[offset + i] = from[i] * red;
    into[offset + i + 1] = from[i + 1] * green;
    into[offset + i + 2] = from[i + 2] * blue;
  }
}

/** Merges submeshes in world space. Levels are drawn double-sided, so mirrored ones keep their winding. */
export function mergeMembers(members: readonly PlacedSubmesh[]): Submesh {
  const total = (sizeOf: (part: Submesh) => number): number => members.reduce((sum, { part }) => sum + sizeOf(part), 0);
  const { material, texture } = members[0].part;
  const positions = new Float32Array(total(verticesOf) * 3);
  const indices = new Uint32Array(total((part) => part.indices.length));
  const uvs = (material?.image ?? texture) && new Float32Array(total(verticesOf) * 2);
  const colors = texture && new Float32Array(positions.length);
  let [vertex, index] = [0, 0];
  for (const { part, mesh } of members) {
    placePositions(part.positions, mesh.matrix, positions, vertex * 3);
    if (part.uvs) uvs?.set(part.uvs, vertex * 2);
    if (colors) tintColors(part.colors!, tintOfMember({ part, mesh }), colors, vertex * 3);
    for (const own of part.indices) indices[index++] = vertex + own;
    vertex += verticesOf(part);
  }
  return { positions, indices, uvs, material, texture, colors };
}
