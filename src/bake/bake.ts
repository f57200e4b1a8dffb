import { formatPoint, length, type Vec3 } from '../math/vec3.js';
import { resolveBakeOptions, type BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import type { BakeControls, BakedFile, BakeJob, BakeResult } from './bake-job.js';
import { buildScene, planScene, type BuiltScene } from './build-scene.js';
import { choosePipes } from './dressed-pipe.js';
import { totalSize } from './flat-mesh.js';
import { toDocument, writeGlb } from './glb.js';
import { VERTICES_A_PAUSE } from './merge.js';
import { fileStem } from './names.js';
import { LINES_A_PAUSE, LINES_A_VERTEX, writeObj } from './obj.js';
import { Progress } from './progress.js';
import { paintTextures, PAUSES_A_SHEET, sheetsOf } from './textures.js';

/** Either makes a file of about 700 MB, and takes several times that in memory to write. */
export const MAX_VERTICES = { glb: 16_000_000, obj: 5_000_000 };

function checkSize(vertices: number, format: BakeOptions['format']): void {
  if (vertices === 0) throw new InputError('The pipes are too short to have any triangles.');
  if (vertices <= MAX_VERTICES[format]) return;
  const [count, limit] = [vertices, MAX_VERTICES[format]].map((value) => value.toLocaleString('en'));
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

/** A GLB keeps each pivot's place on its node. An OBJ cannot, so all of it moves with its first mesh. */
const objOrigin = (scene: BuiltScene, { pivot }: BakeOptions): Vec3 =>
  pivot === 'world' ? [0, 0, 0] : scene.meshes[0].origin;

function notesOn(scene: BuiltScene, options: BakeOptions, asked: BakeJob['options']): string[] {
  const { format, pivot, lightmapSize } = options;
  const notes: string[] = [];
  if (scene.lightmapSize > lightmapSize) {
    notes.push(
      `There are too many faces for a lightmap of ${lightmapSize} texels, so the second UV set is padded for one of ` +
        `${scene.lightmapSize}. A mesh for each pipe needs less.`,
    );
  }
  if (format === 'obj' && asked?.lightmapUvs) notes.push('An OBJ holds one UV set, so it has no lightmap UVs.');
  if (format === 'obj' && pivot !== 'world') {
    notes.push(`Place the OBJ at ${formatPoint(objOrigin(scene, options))} for it to lie where the pipes do.`);
  }
  if (format === 'glb' && pivot === 'world' && scene.meshes.some(({ origin }) => length(origin) > 0)) {
    notes.push("Pipes lie too far from the world's origin to keep their shape, so their pivot is at their start.");
  }
  return notes;
}

/**
 * Turns dressed pipes into the files of a bake. The same job gives the same bytes.
 * Rejects with an InputError when there are no pipes, and an UnroutedError when a chosen pipe has no route.
 */
export async function bake(job: BakeJob, controls: BakeControls = {}): Promise<BakeResult> {
  const options = resolveBakeOptions(job.options);
  const pipes = choosePipes(job.pipes, options.pipes);
  const level = options.includeLevel ? (job.level ?? []) : [];
  const stem = fileStem(job.fileName ?? job.name);
  const progress = new Progress(controls);

  const plan = await progress.run('Planning', pipes.length, planScene(job.name, pipes, options));
  const levelVertices = level.reduce((total, { geometry }) => total + geometry.indices.length, 0);
  const vertices = totalSize(plan.groups.flatMap(({ lods }) => lods.map(totalSize))).vertices + levelVertices;
  checkSize(vertices, options.format);
  checkSheets(plan.sheets.length);

  const scene = await progress.run('Merging', vertices / VERTICES_A_PAUSE, buildScene(plan, level, options));
  scene.mapOrigin = job.origin;
  const sheets = sheetsOf(scene);
  const textures = await progress.run(
    'Painting',
    sheets.length * PAUSES_A_SHEET,
    paintTextures(sheets, options.format),
  );

  let files: BakedFile[];
  if (options.format === 'obj') {
    const pauses = (vertices * LINES_A_VERTEX) / LINES_A_PAUSE;
    files = await progress.run('Writing', pauses, writeObj(stem, scene, textures, objOrigin(scene, options)));
  } else {
    const document = await progress.run('Writing', scene.meshes.length, toDocument(scene, textures));
    files = [{ name: `${stem}.glb`, bytes: await writeGlb(document) }];
  }
  return {
    files,
    pipes: pipes.length,
    triangles: totalSize(plan.groups.map(({ lods }) => totalSize(lods[0]))).indices / 3,
    materials: scene.materials.length,
    notes: notesOn(scene, options, job.options),
  };
}
