import type { Piece, RigidPiece } from '../dress/piece.js';
import type { KitMaterial } from '../kit/kit-mesh.js';
import { withKitMaterials } from '../look/kit-materials.js';
import { buildTrimSheet, type Placement, type SheetMaterial } from '../look/trim-sheet.js';
import { finish, type Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { DEFAULT_TIER, type Tier } from '../project/tiers.js';
import { detailOf } from './detail.js';
import { MeshWriter, totalSize, type FlatMesh } from './flat-mesh.js';
import { PatchPlanner, type Patch } from './patches.js';
import { PartWriter } from './part-writer.js';
import { writeBands, writeRings } from './strip.js';

/** The triangles of one material. */
export interface Primitive extends FlatMesh {
  /** An index into the materials that come with it. */
  material: number;
}

export interface MergeOptions {
  /** The world point that positions are measured from. */
  origin: Vec3;
  materialOf: (patch: Patch) => number;
  /** Keeps each patch's own UVs in `lightmapUvs`, for the lightmap to be laid out from. */
  unrolled?: boolean;
}

export const VERTICES_PER_YIELD = 50_000;

const sheetOf = ({ placement }: Patch): number => placement.material;

function placeUvs(uvs: Float32Array, from: number, to: number, { uu, uv, u0, vu, vv, v0 }: Placement): void {
  for (let at = from; at < to; at += 2) {
    const u = uvs[at];
    const v = uvs[at + 1];
    uvs[at] = uu * u + uv * v + u0;
    uvs[at + 1] = vu * u + vv * v + v0;
  }
}

function writePatch(
  writer: MeshWriter,
  partWriter: PartWriter,
  { piece, placement, source }: Patch,
  origin: Vec3,
): void {
  const { uvs, lightmapUvs, colors, sways } = writer.mesh;
  const from = writer.vertexCount * 2;
  if ('sweeps' in source) {
    writeBands(writer, source);
    writeRings(writer, source, origin);
  } else partWriter.write(source, piece.matrix);
  const to = writer.vertexCount * 2;
  if (piece.sway && 'part' in piece) sways!.fill(piece.sway[0], from / 2, to / 2);
  lightmapUvs?.set(uvs.subarray(from, to), from);
  if (placement.unwrap) uvs.set(placement.unwrap(source as PartMesh, piece as RigidPiece), from);
  placeUvs(uvs, from, to, placement);
  for (let vertex = from / 2; colors && vertex < to / 2; vertex++) colors.set(placement.color!, vertex * 3);
}

/** Writes patches into one primitive for each material, in the order of the materials. */
export function* mergePatches(patches: readonly Patch[], options: MergeOptions): Steps<Primitive[]> {
  const groups = new Map<number, Patch[]>();
  for (const patch of patches) {
    const material = options.materialOf(patch);
    (groups.get(material) ?? groups.set(material, []).get(material)!).push(patch);
  }
  const primitives: Primitive[] = [];
  let sincePause = 0;
  for (const [material, group] of [...groups].sort(([a], [b]) => a - b)) {
    const writer = new MeshWriter(totalSize(group));
    const partWriter = new PartWriter(writer, options.origin);
    if (options.unrolled) writer.mesh.lightmapUvs = new Float32Array(writer.mesh.uvs.length);
    if (group[0].placement.color) writer.mesh.colors = new Float32Array(writer.mesh.positions.length);
    if (group.some(({ piece }) => piece.sway)) writer.mesh.sways = new Float32Array(writer.mesh.uvs.length / 2);
    for (const patch of group) {
      writePatch(writer, partWriter, patch, options.origin);
      for (sincePause += patch.vertices; sincePause >= VERTICES_PER_YIELD; sincePause -= VERTICES_PER_YIELD) yield;
    }
    primitives.push({ ...writer.mesh, material });
  }
  return primitives;
}

export interface MergedPipes {
  primitives: Primitive[];
  /** Their textures are painted only on request. */
  materials: (SheetMaterial | KitMaterial)[];
}

/**
 * The pieces of some pipes as one mesh, for showing: the triangles and materials that a plain bake would write.
 * `maxError` is in millimetres, and positions are measured from the world point `origin`.
 */
export function mergePieces(
  pipes: readonly (readonly Piece[])[],
  assets: AssetLibrary,
  { tier = DEFAULT_TIER, maxError, origin = [0, 0, 0] }: { tier?: Tier; maxError?: number; origin?: Vec3 } = {},
): MergedPipes {
  const { materials, placements } = withKitMaterials(pipes, assets, (own) =>
    buildTrimSheet(own, assets, { cuts: tier !== 'low' }),
  );
  const [planner, detail] = [new PatchPlanner(assets), detailOf(tier, maxError)];
  const patches = pipes.flatMap((pieces, pipe) => planner.patchesOf({ pieces, placements: placements[pipe] }, detail));
  return { materials, primitives: finish(mergePatches(patches, { origin, materialOf: sheetOf })) };
}
