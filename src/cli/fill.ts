import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import { fillPipes } from '../fill/fill.js';
import { kitsAmong } from '../kit/read-asset.js';
import { LevelPlacer } from '../level/place-levels.js';
import { gatherProject } from '../level/project-archive.js';
import { finish } from '../math/steps.js';
import { loadHavok } from '../node/havok.js';
import { folderSource, openProject, pathOnDisk, readModels } from '../node/load-project.js';
import { counted } from '../project/counted.js';
import type { FillOptions } from '../project/fill-settings.js';
import { InputError } from '../project/input-error.js';
import type { LevelEntry } from '../project/level-entry.js';
import { baseName, extensionOf, isArchivePath } from '../project/paths.js';
import { emptyProject } from '../project/project.js';
import { isAmong, writeOutputs } from './outputs.js';
import { derivedProject, updatedProject } from './project-output.js';

export interface FillFlags extends Omit<FillOptions, 'level'> {
  output: string;
  level?: string;
  replace?: boolean;
  json?: boolean;
}

const isProjectPath = (path: string): boolean => extensionOf(path) === 'json' || isArchivePath(path);

function open(path: string): ReturnType<typeof openProject> {
  if (isProjectPath(path)) return openProject(path);
  const project = { ...emptyProject(), levels: [{ file: basename(path) }] };
  return Promise.resolve({ project, source: folderSource(dirname(path)) });
}

function findLevel(path: string, levels: LevelEntry[], wanted: string): number {
  const named = levels.flatMap(({ name, file }, index) =>
    [name, file, file && baseName(file)].includes(wanted) ? [index] : [],
  );
  if (named.length === 1) return named[0];
  if (named.length > 1)
    throw new InputError(
      `${path}: levels ${named.map((index) => index + 1).join(' and ')} are called "${wanted}"; give a number`,
    );
  if (/^[1-9]\d*$/.test(wanted) && Number(wanted) <= levels.length) return Number(wanted) - 1;
  throw new InputError(`${path}: there is no level "${wanted}"; it has ${counted(levels.length, 'level')}`);
}

/** Rewrites a level's path, which is relative to `home`, for a project that is saved in `folder`. */
function relativeTo(folder: string, home: string, entry: LevelEntry): LevelEntry {
  if (entry.file === undefined || isAbsolute(entry.file) || relative(folder, home) === '') return entry;
  return { ...entry, file: relative(folder, pathOnDisk(home, entry.file)).replaceAll(sep, '/') };
}

export async function fillProject(
  path: string,
  { output, level, replace, json, ...settings }: FillFlags,
): Promise<void> {
  if (!isProjectPath(output)) throw new InputError(`${output}: the name must end in .json or .pipewright`);
  const packs = isArchivePath(output);
  if (isArchivePath(path) && !packs)
    throw new InputError(`${output}: the levels of ${path} are inside it, so the name must end in .pipewright`);
  const { project, source } = await open(path);
  const options = { ...settings, level: level === undefined ? undefined : findLevel(path, project.levels, level) };
  const models = await readModels(project, source, { materials: packs });
  const meshes = new LevelPlacer().place(project.levels, models);
  const added = finish(fillPipes(await loadHavok(), { project, meshes, kits: kitsAmong(project, models), options }));

  const filled = { ...project, pipes: [...project.pipes, ...added] };
  const levels = project.levels.map((entry) => relativeTo(dirname(output), dirname(path), entry));
  const kits =
    project.kits &&
    Object.fromEntries(
      Object.entries(project.kits).map(([name, file]) => [
        name,
        relativeTo(dirname(output), dirname(path), { file }).file!,
      ]),
    );
  const content = packs
    ? await gatherProject(filled, models, source)
    : { project: { ...filled, levels, ...(kits && { kits }) } };
  const isInPlace = await isAmong(output, [path]);
  await writeOutputs([isInPlace ? updatedProject(output, content) : derivedProject(output, content, [path])], {
    replace,
  });
  const report = { project: output, added: added.map(({ name }) => name) };
  console.log(json ? JSON.stringify(report) : `Wrote ${output}: ${counted(added.length, 'pipe')} added`);
}
