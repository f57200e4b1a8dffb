import type { LevelMesh } from '../level/level.js';
import { finish } from '../math/steps.js';
import { totalSize, type Allocate } from '../mesh/flat-mesh.js';
import { VERTICES_PER_YIELD } from '../mesh/merge.js';
import { AssetLibrary, BUILT_IN_ASSETS } from '../parts/asset-library.js';
import { resolveBakeOptions, type BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import type { BakeControls, BakeForecast, BakeJob, BakeResult, FileInParts } from './bake-job.js';
import { buildScene, collidersByMesh } from './build-scene.js';
import { joinBytes } from './bytes.js';
import { bakeablePipes } from './dressed-pipe.js';
import { EXPORTERS } from './exporters/index.js';
import { endingOf, kitImagesOf } from './exporters/kit-materials.js';
import { checkSheets, checkVertices } from './limits.js';
import { fileStem, Names } from './names.js';
import { paintTextures } from './paint-textures.js';
import { placementsFile } from './placements.js';
import { LOD_COUNT, planBake, storedPatches, type Plan } from './plan.js';
import { Progress } from './progress.js';
import { SceneMaterials } from './scene-materials.js';
import type { Scene } from './scene.js';
import { PNG_BYTES_PER_TEXEL, sheetsOf, type SheetPainter } from './textures.js';

interface PreparedBake {
  options: BakeOptions;
  plan: Plan;
  level: readonly LevelMesh[];
  levelVertices: number;
  vertices: number;
  skipped: string[];
  notes: string[];
}

const assetsOf = ({ assets, kits }: BakeJob): AssetLibrary =>
  assets ?? (kits?.size ? new AssetLibrary({ kits }) : BUILT_IN_ASSETS);

/** The vertices of the merged meshes of a job's pipes, which must have routes. Shared meshes are not counted. */
export function countVertices(job: BakeJob, options: BakeOptions): number {
  const { meshes } = finish(planBake(job.name, [...job.pipes], options, assetsOf(job)));
  return totalSize(meshes.flatMap(({ lods }) => lods.map(({ patches }) => totalSize(patches)))).vertices;
}

/** Checks a job and plans it, without generating anything. */
async function prepare(job: BakeJob, progress: Progress, painter?: SheetPainter): Promise<PreparedBake> {
  const options = resolveBakeOptions(job.options);
  const notes: string[] = [];
  for (const [key, note] of Object.entries(EXPORTERS[options.format].lacks) as ['instances', string][]) {
    if (job.options?.[key]) notes.push(note);
    options[key] = false;
  }
  const { pipes, errors } = bakeablePipes(job.pipes, job.problems, options);
  const skipped = [...errors.keys()].map(({ pipe }) => pipe.name);
  notes.unshift(...[...errors.values()].map((error) => `Left out: ${error}`));
  const steps = planBake(job.name, pipes, options, assetsOf(job), (materials) => {
    const sheets = materials.filter((material) => 'paint' in material).map(({ layout }) => layout);
    checkSheets(sheets.length);
    painter?.paintAhead?.(sheets, EXPORTERS[options.format].maps);
  });
  const plan = await progress.run('Planning', pipes.length, steps);
  if (plan.triangles === 0) throw new InputError('The pipes are too short to have any triangles.');
  const level = options.includeLevel ? (job.level ?? []) : [];
  const levelVertices = level.reduce((total, { geometry }) => total + geometry.indices.length, 0);
  const vertices = totalSize(storedPatches(plan).map(totalSize)).vertices + levelVertices;
  checkVertices(vertices, options.format);
  return { options, plan, level, levelVertices, vertices, skipped, notes };
}

/** The materials that a plan's triangles use. */
function materialsOf(plan: Plan, { engine }: BakeOptions): SceneMaterials {
  const materials = new SceneMaterials(plan.materials, new Names(engine));
  for (const patches of storedPatches(plan)) for (const patch of patches) materials.ofPatch(patch);
  return materials;
}

function notesOn({ meshes, materials }: Scene, { options, plan }: PreparedBake, asked: BakeJob['options']): string[] {
  const lightmapSize = meshes.reduce((most, mesh) => Math.max(most, mesh.lightmapSize ?? 0), 0);
  const unhalved = options.lods ? plan.meshes.filter(({ lods }) => lods.length < LOD_COUNT).length : 0;
  return [
    lightmapSize > options.lightmapSize &&
      `There are too many faces for a lightmap of ${options.lightmapSize} texels, so the second UV set is padded for ` +
        `one of ${lightmapSize}. Chunks need less.`,
    asked?.maxError !== undefined &&
      plan.detail.error > asked.maxError / 1000 &&
      `The triangle budget needs a larger error than ${asked.maxError} mm.`,
    !kitImagesOf(materials).every(endingOf) && 'Some textures of a kit are not PNG or JPEG files, and are left out.',
    unhalved > 0 &&
      `${unhalved} of ${plan.meshes.length} meshes cannot be halved twice, and have fewer than ${LOD_COUNT} LODs.`,
    options.engine === 'unreal' &&
      options.lods &&
      options.instances &&
      'The import script folds the LODs of merged meshes alone. In Unreal, instances are better left to Nanite, without LODs.',
  ].filter((note) => note !== false);
}

export interface PartsControls extends BakeControls {
  /** Gives the memory of the meshes, which the parts of a GLB then lie in. */
  allocate?: Allocate;
}

/** As `bake`, for a caller that writes the files out. */
export async function bakeInParts(job: BakeJob, controls: PartsControls = {}): Promise<BakeResult<FileInParts>> {
  const progress = new Progress(controls);
  const prepared = await prepare(job, progress, controls.painter);
  const { options, plan, level, vertices } = prepared;
  const exporter = EXPORTERS[options.format];
  const stem = fileStem(job.fileName ?? job.name);

  // Painting comes first, so that the textures are compressed while the meshes are made.
  const sheets = sheetsOf({ materials: materialsOf(plan, options).list });
  const painting = paintTextures(sheets, exporter.maps, controls.painter);
  const textures = await progress.run('Painting', sheets.length, painting);
  const merging = buildScene(plan, level, options, controls.allocate);
  const scene = await progress.run('Merging', vertices / VERTICES_PER_YIELD, merging);
  scene.mapOrigin = job.origin;
  const { files, notes } = await exporter.write({ stem, scene, textures, vertices, options, progress });
  if (options.placements)
    files.push({ name: `${stem}.placements.json`, parts: [placementsFile(plan.pipes, job.origin)] });
  return {
    files,
    pipes: plan.pipes.length,
    triangles: plan.triangles,
    materials: scene.materials.length,
    skipped: prepared.skipped,
    notes: [...prepared.notes, ...notesOn(scene, prepared, job.options), ...notes],
  };
}

/**
 * Turns dressed pipes into the files of a bake. The same job gives the same bytes.
 * Rejects with an InputError when there are no pipes, and an UnroutedError when a chosen pipe has an error.
 */
export async function bake(job: BakeJob, controls?: BakeControls): Promise<BakeResult> {
  const result = await bakeInParts(job, controls);
  return { ...result, files: result.files.map(({ name, parts }) => ({ name, bytes: joinBytes(parts) })) };
}

/** The size of a hull, as if it had the attributes of a pipe's vertices. */
const COLLIDER_SIZE = { vertices: 6, indices: 84 };
const NO_MESH = { vertices: 0, indices: 0 };

/** Says what `bake` would write, in a small part of its time. It rejects where `bake` would. */
export async function forecastBake(job: BakeJob, controls: BakeControls = {}): Promise<BakeForecast> {
  const { options, plan, levelVertices } = await prepare(job, new Progress(controls));
  const stored = storedPatches(plan);
  const materials = materialsOf(plan, options);
  const colliders = [...collidersByMesh(plan, options).values()].flat();
  if (colliders.length > 0) materials.plain('collider');
  if (levelVertices > 0) materials.plain('level');
  const sizes = [
    ...stored.map(totalSize),
    ...colliders.map(() => COLLIDER_SIZE),
    ...plan.meshes.flatMap(({ lods }) => lods.flatMap(({ instances }) => instances.map(() => NO_MESH))),
    { vertices: levelVertices, indices: levelVertices },
  ];
  const meshBytes = sizes.reduce((total, size) => total + EXPORTERS[options.format].meshBytes(size, options), 0);
  const sheets = sheetsOf({ materials: materials.list });
  const pngBytes = sheets.reduce((total, { texels, kind }) => total + texels * PNG_BYTES_PER_TEXEL[kind], 0);
  const kitBytes = kitImagesOf(materials.list).reduce((total, { bytes }) => total + bytes.length, 0);
  const bytes = Math.round(meshBytes + kitBytes + pngBytes);
  return { triangles: plan.triangles, materials: materials.list.length, meshes: plan.meshes.length, bytes };
}
