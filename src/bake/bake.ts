import { AssetLibrary } from '../parts/asset-library.js';
import { resolveBakeOptions, type BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import type { BakeControls, BakeJob, BakeResult } from './bake-job.js';
import { buildScene, planScene, type BuiltScene } from './build-scene.js';
import { bakeablePipes } from './dressed-pipe.js';
import { totalSize } from '../mesh/flat-mesh.js';
import { EXPORTERS } from './exporters/index.js';
import { VERTICES_PER_YIELD } from '../mesh/merge.js';
import { fileStem } from './names.js';
import { Progress } from './progress.js';
import { paintTextures, YIELDS_PER_SHEET, sheetsOf } from './textures.js';

function checkSize(vertices: number, format: BakeOptions['format']): void {
  if (vertices === 0) throw new InputError('The pipes are too short to have any triangles.');
  if (vertices <= EXPORTERS[format].maxVertices) return;
  const [count, limit] = [vertices, EXPORTERS[format].maxVertices].map((value) => value.toLocaleString('en'));
  throw new InputError(
    `The bake would have ${count} vertices, and the limit for ${format.toUpperCase()} is ${limit}. ` +
      'Bake fewer pipes at once, space their fittings further apart, or allow a larger error.',
  );
}

/** Enough for about 4,000 different labels, or 2,000 looks. */
export const MAX_SHEETS = 256;

function checkSheets(sheets: number): void {
  if (sheets <= MAX_SHEETS) return;
  throw new InputError(
    `The bake would have ${sheets} texture sheets, and the limit is ${MAX_SHEETS}. ` +
      'Bake fewer pipes at once, or give them fewer different colours, amounts of wear and labels.',
  );
}

function lightmapNotes({ lightmapSize }: BuiltScene, options: BakeOptions, wasAsked?: boolean): string[] {
  if (wasAsked && !options.lightmapUvs)
    return [`${options.format.toUpperCase()} holds one UV set, so the bake has no lightmap UVs.`];
  if (lightmapSize <= options.lightmapSize) return [];
  return [
    `There are too many faces for a lightmap of ${options.lightmapSize} texels, so the second UV set is padded for ` +
      `one of ${lightmapSize}. A mesh for each pipe needs less.`,
  ];
}

/**
 * Turns dressed pipes into the files of a bake. The same job gives the same bytes.
 * Rejects with an InputError when there are no pipes, and an UnroutedError when a chosen pipe has an error.
 */
export async function bake(job: BakeJob, controls: BakeControls = {}): Promise<BakeResult> {
  const options = resolveBakeOptions(job.options);
  const exporter = EXPORTERS[options.format];
  options.lightmapUvs &&= exporter.hasLightmapUvs;
  const assets = job.assets ?? new AssetLibrary();
  const { pipes, errors } = bakeablePipes(job.pipes, job.problems, options);
  const level = options.includeLevel ? (job.level ?? []) : [];
  const stem = fileStem(job.fileName ?? job.name);
  const progress = new Progress(controls);

  const plan = await progress.run('Planning', pipes.length, planScene(job.name, pipes, options, assets));
  const levelVertices = level.reduce((total, { geometry }) => total + geometry.indices.length, 0);
  const vertices = totalSize(plan.groups.flatMap(({ lods }) => lods.map(totalSize))).vertices + levelVertices;
  checkSize(vertices, options.format);
  checkSheets(plan.sheets.length);

  const scene = await progress.run('Merging', vertices / VERTICES_PER_YIELD, buildScene(plan, level, options));
  scene.mapOrigin = job.origin;
  const sheets = sheetsOf(scene);
  const textures = await progress.run(
    'Painting',
    sheets.length * YIELDS_PER_SHEET,
    paintTextures(sheets, exporter.maps),
  );
  const { files, notes } = await exporter.write({ stem, scene, textures, vertices, options, progress });
  return {
    files,
    pipes: pipes.length,
    triangles: totalSize(plan.groups.map(({ lods }) => totalSize(lods[0]))).indices / 3,
    materials: scene.materials.length,
    skipped: [...errors.keys()].map(({ pipe }) => pipe.name),
    notes: [
      ...[...errors.values()].map((error) => `Left out: ${error}`),
      ...lightmapNotes(scene, options, job.options?.lightmapUvs),
      ...notes,
    ],
  };
}
