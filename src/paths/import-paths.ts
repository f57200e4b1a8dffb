import type { FileSource } from '../level/model.js';
import { boundsOfPoints, type Bounds } from '../math/bounds.js';
import { formatPoint, subtract, type Vec3 } from '../math/vec3.js';
import { quote, suggestion } from '../project/describe-issue.js';
import { InputError } from '../project/input-error.js';
import { cornersAmong, PROJECT_LIMITS } from '../project/limits.js';
import { baseName } from '../project/paths.js';
import { findPreset } from '../project/pipe.js';
import { BUILT_IN_PRESETS } from '../project/presets.js';
import { emptyProject, type Project } from '../project/project.js';
import { COORDINATE_LIMIT, MAX_MAP_COORDINATE } from '../project/setting.js';
import { conversionOf } from './coordinates.js';
import { diametersOf } from './diameters.js';
import { buildNetwork } from './network.js';
import { originFor } from './origin.js';
import type { ImportOptions, PathData, Polyline } from './path-data.js';
import { RowErrors } from './row-errors.js';
import { readPathFiles, type ReadPathOptions } from './read/read-path-files.js';
import { UtmProjection } from './utm.js';

export interface ImportResult {
  /** The project that was given, with the new pipes after its own. */
  project: Project;
  added: number;
  /** The project's pipes that were changed, or removed, to match a line of the same name. */
  updated: number;
  junctions: number;
  /** Of the data, in the project's space. */
  bounds: Bounds;
  /** What was assumed, split or left out, a sentence each. */
  notes: string[];
}

/** Leaves room for a number within the 200 characters that a name may have. */
const MAX_NAME_LENGTH = 190;
/** Coordinates are saved to the micrometre, which drops the noise of a change of units. */
const STEPS_PER_METRE = 1e6;

async function runsOf(
  data: PathData,
  options: ImportOptions,
  utm: UtmProjection,
  notes: string[],
): Promise<Polyline[]> {
  const { toMetres, metres } = await conversionOf(data, options, utm, notes);
  const diameters = diametersOf(data, options.diameterUnits, metres, notes);
  notes.push(...data.notes);
  const stem = baseName(data.file).replace(/\..*/, '') || 'Pipe';
  return data.lines.map(({ name, points, place, service, closed, isLink, heightColumn }, index) => ({
    name: (name ?? `${stem} ${index + 1}`).slice(0, MAX_NAME_LENGTH),
    isUnnamed: name === undefined,
    points: points.map((point) => toMetres(point, heightColumn?.unit)),
    diameter: diameters[index],
    ...{ place, service, closed, isLink },
  }));
}

function checkWithin(runs: Polyline[], limit: number, cause: string): void {
  const errors = new RowErrors();
  const isWithin = (point: Vec3): boolean => point.every((value) => Math.abs(value) <= limit);
  for (const { points, place } of runs) if (!points.every(isWithin)) errors.add(place, cause);
  errors.throwIfAny();
}

function checkCounts(paths: readonly (readonly Vec3[] | undefined)[], files: readonly string[]): void {
  const lengths = paths.map((path) => path?.length ?? 0);
  const counts: [count: number, limit: number, things: string][] = [
    [paths.length, PROJECT_LIMITS.pipes, 'pipes'],
    [lengths.reduce((sum, length) => sum + cornersAmong(length), 0), PROJECT_LIMITS.corners, 'corners'],
    [
      lengths.reduce((most, length) => Math.max(most, length), 0),
      PROJECT_LIMITS.pathPointsInPipe,
      'points in one pipe',
    ],
  ];
  for (const [count, limit, things] of counts) {
    if (count <= limit) continue;
    throw new InputError(
      `${files.join(', ')}: the project would have ${count.toLocaleString('en')} ${things}; the limit is ${limit.toLocaleString('en')}`,
    );
  }
}

const boundsOf = (runs: Polyline[]): Bounds => boundsOfPoints(runs.flatMap(({ points }) => points));

/** Moves the runs into the project's space, and returns the origin that the project then has. */
function placeRuns(runs: Polyline[], project: Project, notes: string[]): Vec3 | undefined {
  checkWithin(runs, MAX_MAP_COORDINATE, 'a coordinate is too large to be a place');
  const origin = originFor(boundsOf(runs), project);
  if (origin) notes.push(`Coordinates are stored against the project's origin, ${formatPoint(origin)}.`);
  else if (project.origin) notes.push("The data is nowhere near the project's origin, so it is taken as local to it.");
  const rounded = (value: number): number => Math.round(value * STEPS_PER_METRE) / STEPS_PER_METRE + 0;
  for (const run of runs)
    run.points = run.points.map((point) => subtract(point, origin ?? [0, 0, 0]).map(rounded) as Vec3);
  checkWithin(
    runs,
    COORDINATE_LIMIT,
    `this lies over ${COORDINATE_LIMIT / 1000} km from ${project.origin ? "the project's origin" : 'the middle of the data'}; check its coordinates and the units`,
  );
  return origin ?? project.origin;
}

/**
 * Reads CSV, JSON, GeoJSON, OBJ or glTF files from `source`, and adds their lines to a copy of `project` as path pipes.
 * A line that has the name of one of the project's path pipes updates that pipe.
 * Throws an InputError for bad rows, and where the files are ambiguous and no option settles it.
 */
export async function importPaths(
  files: readonly string[],
  source: FileSource,
  options: ImportOptions & ReadPathOptions = {},
  project: Project = emptyProject(),
): Promise<ImportResult> {
  const { preset } = options;
  if (preset !== undefined && !findPreset(preset, project.presets)) {
    const known = Object.keys({ ...BUILT_IN_PRESETS, ...project.presets });
    throw new InputError(
      `there is no preset ${quote(preset)}${suggestion(preset, known) || `; use one of ${known.join(', ')}`}`,
    );
  }
  const all = await readPathFiles(files, source, options);
  checkCounts(
    all.flatMap(({ lines }) => lines.map(({ points }) => points)),
    files,
  );

  const notes: string[] = [];
  const utm = new UtmProjection(project.origin);
  let runs: Polyline[] = [];
  for (const data of all) runs = runs.concat(await runsOf(data, options, utm, notes));
  const origin = placeRuns(runs, project, notes);

  const { pipes, added, updated, junctions, notes: networkNotes } = buildNetwork(runs, project, preset);
  checkCounts(
    pipes.map(({ path, locked, via }) => path ?? locked ?? via),
    files,
  );
  if (pipes.length === 0) throw new InputError(`${files.join(', ')}: no line has any length; check the units`);
  return {
    project: { ...project, ...(origin && { origin }), pipes },
    added,
    updated,
    junctions,
    bounds: boundsOf(runs),
    notes: [...notes, ...networkNotes],
  };
}
