import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import { makeFill } from '../fill/fill.js';
import { kitsAmong } from '../kit/read-asset.js';
import { LevelPlacer } from '../level/place-levels.js';
import { gatherProject } from '../level/project-archive.js';
import { finish } from '../math/steps.js';

import { folderSource, openProject, pathOnDisk, readModels } from '../node/load-project.js';
import { counted } from '../project/counted.js';
import type { FillOptions } from '../project/fill-settings.js';
import { findFill, withFill } from '../project/fills.js';
import { InputError } from '../project/input-error.js';
import type { LevelEntry } from '../project/level-entry.js';
import { baseName, extensionOf, isArchivePath } from '../project/paths.js';
import { emptyProject, type Project } from '../project/project.js';
import { isAmong, writeOutputs } from './outputs.js';
import { derivedProject, updatedProject } from './project-output.js';
import { startHavok } from './start-havok.js';
import { optimiseLess } from './tune-v8.js';

export interface FillFlags extends Omit<FillOptions, 'level'> {
  output: string;
  level?: string;
  redo?: string | true;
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

/** The name of the fill that `--redo` means. It may be left out where there is only one. */
function fillNamed(path: string, project: Project, wanted: string | true): string {
  const names = Object.keys(project.fills ?? {});
  if (wanted === true ? names.length === 1 : findFill(project, wanted)) return wanted === true ? names[0] : wanted;
  if (names.length === 0) throw new InputError(`${path}: it has no fill to redo`);
  const problem = wanted === true ? 'say which fill to redo' : `there is no fill "${wanted}"`;
  throw new InputError(`${path}: ${problem}; it has ${names.map((name) => `"${name}"`).join(', ')}`);
}

/** Rewrites a level's path, which is relative to `home`, for a project that is saved in `folder`. */
function relativeTo(folder: string, home: string, entry: LevelEntry): LevelEntry {
  if (entry.file === undefined || isAbsolute(entry.file) || relative(folder, home) === '') return entry;
  return { ...entry, file: relative(folder, pathOnDisk(home, entry.file)).replaceAll(sep, '/') };
}

export async function fillProject(
  path: string,
  { output, level, redo, replace, json, ...settings }: FillFlags,
): Promise<void> {
  if (!isProjectPath(output)) throw new InputError(`${output}: the name must end in .json or .pipewright`);
  const packs = isArchivePath(output);
  if (isArchivePath(path) && !packs)
    throw new InputError(`${output}: the levels of ${path} are inside it, so the name must end in .pipewright`);
  optimiseLess();
  const [{ project, source }, havok] = await Promise.all([open(path), startHavok()]);
  const options = { ...settings, level: level === undefined ? undefined : findLevel(path, project.levels, level) };
  const again = redo === undefined ? undefined : fillNamed(path, project, redo);
  const models = await readModels(project, source, { materials: packs });
  const meshes = new LevelPlacer().place(project.levels, models);
  const job = { project, meshes, kits: kitsAmong(project, models), options, redo: again };
  const result = finish(makeFill(havok, job));

  const filled = withFill(project, result);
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
  const { name, added, removed, kept } = result;
  const report = { project: output, fill: name, added: added.map((pipe) => pipe.name), removed, kept };
  const changes = again === undefined ? '' : `, ${removed.length} removed and ${kept.length} kept`;
  console.log(
    json ? JSON.stringify(report) : `Wrote ${output}: ${counted(added.length, 'pipe')} added to "${name}"${changes}`,
  );
}
