import type { Piece, RigidPiece } from '../dress/piece.js';
import type { KitMaterial } from '../kit/kit-mesh.js';
import { withKitMaterials } from '../look/kit-materials.js';
import { buildTrimSheet, type SheetMaterial } from '../look/trim-sheet.js';
import { finish, type Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { DEFAULT_TIER, type Tier } from '../project/tiers.js';
import { detailOf } from './detail.js';
import { MeshWriter, type Allocate, type FlatMesh, type MeshSize } from './flat-mesh.js';
import { PatchPlanner, type Patch } from './patches.js';
import { writePart } from './part-writer.js';
import { writeStrip } from './strip.js';

/** The triangles of one material. */
export interface Primitive extends FlatMesh {
  /** An index into the materials that come with it. */
  material: number;
}

export interface MergeOptions {
  /** The world point that positions are measured from. */
  origin: Vec3;
  materialOf: (patch: Patch) => number;
  /** Which materials' triangles get tangents. By default none do. */
  hasTangents?: (material: number) => boolean;
  /** Keeps each patch's own UVs in `lightmapUvs`, for the lightmap to be laid out from. */
  unrolled?: boolean;
  allocate?: Allocate;
}

export const VERTICES_PER_YIELD = 50_000;

const sheetOf = ({ placement }: Patch): number => placement.material;

function writePatch(writer: MeshWriter, { piece, placement, source }: Patch, origin: Vec3): void {
  const { colors, sways } = writer.mesh;
  const first = writer.vertexCount;
  if ('sweeps' in source) writeStrip(writer, source, origin, placement);
  else {
    const uvs = placement.unwrap?.(source, piece as RigidPiece) ?? source.uvs;
    writePart(writer, source, piece.matrix, origin, uvs, placement);
    if (sways && piece.sway) sways.fill(piece.sway[0], first, writer.vertexCount);
  }
  for (let vertex = first; colors && vertex < writer.vertexCount; vertex++) colors.set(placement.color!, vertex * 3);
}

/** The patches of one material. */
interface Group extends MeshSize {
  patches: Patch[];
  sways: boolean;
}

function groupByMaterial(patches: readonly Patch[], materialOf: MergeOptions['materialOf']): Map<number, Group> {
  const groups = new Map<number, Group>();
  patches.forEach((patch) => {
    const material = materialOf(patch);
    let group = groups.get(material);
    if (!group) groups.set(material, (group = { vertices: 0, indices: 0, patches: [], sways: false }));
    group.vertices += patch.vertices;
    group.indices += patch.indices;
    group.patches.push(patch);
    if (patch.piece.sway) group.sways = true;
  });
  return groups;
}

/** Writes patches from the index `next` until the mesh has `vertices`, and returns the index of the first one left. */
function writeUpTo(writer: MeshWriter, patches: Patch[], next: number, vertices: number, origin: Vec3): number {
  while (next < patches.length && writer.vertexCount < vertices) writePatch(writer, patches[next++], origin);
  return next;
}

/** Writes patches into one primitive for each material, in the order of the materials. */
export function* mergePatches(patches: readonly Patch[], options: MergeOptions): Steps<Primitive[]> {
  const primitives: Primitive[] = [];
  let untilPause = VERTICES_PER_YIELD;
  for (const [material, group] of [...groupByMaterial(patches, options.materialOf)].sort(([a], [b]) => a - b)) {
    const extras = {
      tangents: options.hasTangents?.(material),
      lightmapUvs: options.unrolled,
      colors: Boolean(group.patches[0].placement.color),
      sways: group.sways,
    };
    const writer = new MeshWriter(group, extras, options.allocate);
    for (let next = 0; next < group.patches.length;) {
      const before = writer.vertexCount;
      next = writeUpTo(writer, group.patches, next, before + untilPause, options.origin);
      for (untilPause -= writer.vertexCount - before; untilPause <= 0; untilPause += VERTICES_PER_YIELD) yield;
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
