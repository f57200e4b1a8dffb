import type { KitMaterial } from '../kit/kit-mesh.js';
import { withKitMaterials } from '../look/kit-materials.js';
import { buildPlainMaterials, type PlainMaterial } from '../look/plain-materials.js';
import { buildTrimSheet, type SheetMaterial } from '../look/trim-sheet.js';
import type { Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import { coarserDetails, countTriangles, fitToBudget, lodDetails } from '../mesh/budget.js';
import { cutIntoChunks } from '../mesh/chunks.js';
import { detailOf, type Detail } from '../mesh/detail.js';
import { InstanceFinder, type Instance, type Prototype } from '../mesh/instances.js';
import { longestChart } from '../mesh/lightmap.js';
import { PatchPlanner, type Patch, type Segment } from '../mesh/patches.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import type { DressedPipe } from './dressed-pipe.js';

export const LOD_COUNT = 3;
/** How much the error of tubes grows from each LOD of a chunk to the next. */
const LOD_ERROR_GROWTH = 3;
/** A strip that spans this much U can be centred within ±2, where a half float still resolves 1/1024. */
const HALF_FLOAT_U_SPAN = 3;

type PipeSegment = Segment & { owner: DressedPipe; cell?: Vec3 };

export interface PlannedLod {
  /** What is merged. */
  patches: Patch[];
  instances: Instance[];
}

/** What becomes one mesh: all the pipes, one of them, or what lies in one chunk. */
export interface PlannedMesh {
  name: string;
  cell?: Vec3;
  segments: PipeSegment[];
  lods: PlannedLod[];
}

/** A bake whose vertices and triangles are counted, but not yet generated. */
export interface Plan {
  name: string;
  pipes: DressedPipe[];
  meshes: PlannedMesh[];
  /** The items that several instances share. */
  prototypes: Prototype[];
  materials: (SheetMaterial | PlainMaterial | KitMaterial)[];
  /** Of LOD 0, counting every instance. */
  triangles: number;
  /** The coarsest detail of LOD 0. */
  detail: Detail;
}

/** The patches whose vertices a bake has to store. */
export const storedPatches = ({ meshes, prototypes }: Plan): Patch[][] =>
  [...meshes.flatMap(({ lods }) => lods), ...prototypes].map(({ patches }) => patches);

function groupIntoMeshes(name: string, segments: PipeSegment[], options: BakeOptions): PlannedMesh[] {
  const meshes = new Map<string, PlannedMesh>();
  for (const segment of segments) {
    const { owner, cell } = segment;
    const base = options.meshPerPipe ? owner.pipe.name : name;
    const key = `${cell?.join()} ${base}`;
    if (!meshes.has(key)) meshes.set(key, { name: base, cell, segments: [], lods: [] });
    meshes.get(key)!.segments.push(segment);
  }
  for (const mesh of meshes.values()) {
    const maxStripLength = options.lightmapUvs ? longestChart(mesh.segments.map(({ pieces }) => pieces)) : undefined;
    const maxUSpan = options.engine === 'none' ? undefined : HALF_FLOAT_U_SPAN;
    for (const segment of mesh.segments) Object.assign(segment, { maxStripLength, maxUSpan });
  }
  return [...meshes.values()];
}

/** The patches of each further LOD, by segment. It stops early where a mesh is too simple to be halved. */
function* planLods(mesh: PlannedMesh, first: Patch[][], finest: Detail, planner: PatchPlanner): Steps<Patch[][][]> {
  const lods: Patch[][][] = [];
  const groups = mesh.segments.map((segment) => [segment]);
  for (let lod = 1, before = countTriangles(first.flat()); lod < LOD_COUNT; lod++) {
    const details = lodDetails(finest, mesh.cell && finest.tubeError * LOD_ERROR_GROWTH ** lod);
    const { patches, triangles } = yield* fitToBudget(groups, details, before / 2, planner);
    if (triangles === 0 || triangles > before / 2) break;
    lods.push(patches.flat());
    before = triangles;
  }
  return lods;
}

function lodOf({ segments }: PlannedMesh, bySegment: Patch[][], finder?: InstanceFinder): PlannedLod {
  if (!finder) return { patches: bySegment.flat(), instances: [] };
  const split = bySegment.map((own, i) => finder.split(own, (item) => segments[i].owner.dressing.items[item].name));
  return { patches: split.flatMap(({ rest }) => rest), instances: split.flatMap(({ instances }) => instances) };
}

/** Merges back the items that turned out to have no copy, and returns the prototypes of the others. */
function keepRepeated(lods: PlannedLod[]): Prototype[] {
  for (const lod of lods) {
    const single = lod.instances.filter(({ prototype }) => prototype.copies === 1);
    lod.patches = lod.patches.concat(single.flatMap(({ patches }) => patches));
    lod.instances = lod.instances.filter(({ prototype }) => prototype.copies > 1);
  }
  return [...new Set(lods.flatMap(({ instances }) => instances.map(({ prototype }) => prototype)))];
}

/**
 * Lays out the textures, chooses the detail and counts the triangles. It yields about once for each pipe and LOD.
 * `onLaidOut` gets the materials as soon as they are known.
 */
export function* planBake(
  name: string,
  pipes: DressedPipe[],
  options: BakeOptions,
  assets: AssetLibrary,
  onLaidOut?: (materials: Plan['materials']) => void,
): Steps<Plan> {
  const allPieces = pipes.map(({ dressing }) => dressing.pieces);
  const { materials, placements } = withKitMaterials<SheetMaterial | PlainMaterial>(allPieces, assets, (pieces) =>
    options.materialSlots || !options.textures
      ? buildPlainMaterials(pieces, assets, options)
      : buildTrimSheet(pieces, assets, { textureSize: options.textureSize, cuts: options.detail !== 'low' }),
  );
  onLaidOut?.(materials);
  const byPipe = pipes.map((owner, index): PipeSegment[] => {
    const whole = { pieces: owner.dressing.pieces, placements: placements[index] };
    return (options.chunk > 0 ? cutIntoChunks(whole, options.chunk) : [whole]).map((own) => ({ owner, ...own }));
  });
  const all = groupIntoMeshes(name, byPipe.flat(), options);

  const planner = new PatchPlanner(assets);
  const budget = options.maxTriangles || Infinity;
  const details = coarserDetails(detailOf(options.detail, options.maxError));
  const { patches, triangles, detail } = yield* fitToBudget(byPipe, details, budget, planner);
  if (triangles > budget) {
    const [asked, least] = [budget, triangles].map((count) => count.toLocaleString('en'));
    throw new InputError(
      `The pipes cannot be made of ${asked} triangles. The least is ${least}, which keeps every valve and support in ` +
        'outline. Allow that many, or bake fewer pipes or fittings.',
    );
  }

  const patchesOf = new Map(byPipe.flatMap((segments, pipe) => segments.map((own, i) => [own, patches[pipe][i]])));
  const meshes = all.filter(({ segments }) => segments.some((segment) => patchesOf.get(segment)!.length > 0));
  const finder = options.instances ? new InstanceFinder() : undefined;
  for (const mesh of meshes) {
    const first = mesh.segments.map((segment) => patchesOf.get(segment)!);
    const further = options.lods ? yield* planLods(mesh, first, detail, planner) : [];
    mesh.lods = [first, ...further].map((bySegment) => lodOf(mesh, bySegment, finder));
  }
  const prototypes = keepRepeated(meshes.flatMap(({ lods }) => lods));
  return { name, pipes, meshes, prototypes, materials, triangles, detail };
}
