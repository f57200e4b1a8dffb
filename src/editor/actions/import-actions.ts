import { batch } from '@preact/signals';
import { imageTypeOf } from '../../level/level-file.js';
import { placeLevel } from '../../level/place-levels.js';
import { isLevelFile, LEVEL_EXTENSIONS } from '../../level/read-level-file.js';
import { isPathData } from '../../paths/detect-format.js';
import { InputError } from '../../project/input-error.js';
import { isKitPath } from '../../project/kit-file.js';
import type { LevelEntry } from '../../project/level-entry.js';
import { ARCHIVE_EXTENSION, baseName, extensionOf, isArchivePath } from '../../project/paths.js';
import { emptyProject } from '../../project/project.js';
import { fileFinder, pickFiles, projectFormatOf, sourceBeside, type PickedFiles } from '../storage/browser-files.js';
import { freePath, pathsOf, type LoadedLevel, type LoadedLevels } from '../storage/level-library.js';
import type { Editor, PendingImport } from './editor.js';
import { offerKit } from './kit-actions.js';
import { changeLevel } from './level-changes.js';
import { loadLevels } from './load-levels.js';
import { openProject, openProjectFile, UNTITLED } from './open-actions.js';
import { offerPaths } from './path-actions.js';
import { SECTION_HINT } from './view-actions.js';

function offerImport(editor: Editor, levels: LoadedLevels, picked: PickedFiles, replaces?: string): void {
  const entries = editor.state.project.value.levels;
  const imports = [...levels].map(([path, level]): PendingImport => {
    const name = baseName(path);
    const old = entries.find(({ file = '' }) => (replaces ? file === replaces : baseName(file) === name));
    return {
      name,
      level,
      replaces: old?.file,
      scale: old?.scale ?? 1,
      upAxis: old?.upAxis ?? 'y',
      include: old?.include,
    };
  });
  if (imports.length > 0) editor.panels.dialog.value = { kind: 'import', imports, picked };
}

const readPicked = (editor: Editor, paths: string[], picked: PickedFiles): Promise<LoadedLevels> =>
  loadLevels(editor, paths, (path) => sourceBeside(picked, path));

/** Loads the missing levels that are among the picked files. Returns whether there were any. */
async function loadMissingLevels(editor: Editor, picked: PickedFiles): Promise<boolean> {
  const { workspace, panels, viewport } = editor;
  const find = fileFinder(picked);
  const endingIn = (file: string): string | undefined => [...picked.keys()].find((path) => path.endsWith(`/${file}`));
  const found = new Map(workspace.library.missing.value.map((file) => [file, find(file) ?? endingIn(file)]));
  const files = [...found.keys()].filter((file) => found.get(file));
  // A served project's levels must be on the server's disk, so they are imported instead.
  if (files.length === 0 || workspace.server) return false;
  const opened = workspace.opened;
  const levels = await loadLevels(editor, files, (file) => sourceBeside(picked, found.get(file)!));
  if (opened !== workspace.opened) return true;
  workspace.library.add(levels);
  if (workspace.library.missing.value.length === 0) panels.dialog.value = undefined;
  viewport.frameAll();
  return true;
}

/** A folder of levels may hold other JSON, which is ignored. */
async function projectsAmong(picked: PickedFiles): Promise<string[]> {
  const projects = [];
  for (const [path, file] of picked) {
    const isJson = extensionOf(path) === 'json';
    const isProject =
      picked.size === 1
        ? !isLevelFile(path) && (await projectFormatOf(file))
        : isArchivePath(path) || (isJson && /"(pipes|levels)"\s*:/.test(await file.text()));
    if (isProject && !isKitPath(path)) projects.push(path);
  }
  return projects;
}

/** Opens a project, finds missing levels or offers to import levels, by what the user picked or dropped. */
export async function receiveFiles(editor: Editor, picked: PickedFiles): Promise<void> {
  if (picked.size === 0) return;
  if (![...picked.keys()].some(isKitPath) && (await isPathData(picked))) return offerPaths(editor, picked);
  const projects = await projectsAmong(picked);
  const isLocating = editor.panels.dialog.value?.kind === 'missing' || projects.length === 0;
  if (isLocating && (await loadMissingLevels(editor, picked))) return;
  if (projects.length > 1) throw new InputError(`${projects.slice(0, 2).join(' and ')} are both projects. Open one.`);
  if (projects.length === 1) return openProjectFile(editor, projects[0], picked);
  const paths = [...picked.keys()];
  if (paths.some(isKitPath) || paths.every(imageTypeOf)) return offerKit(editor, picked);
  offerImport(editor, await readPicked(editor, levelsAmong(picked), picked), picked);
}

function levelsAmong(picked: PickedFiles): string[] {
  const paths = [...picked.keys()].filter(isLevelFile);
  if (paths.length > 0) return paths;
  const [first] = picked.keys();
  throw new InputError(
    `${first}: this is not a level (.${LEVEL_EXTENSIONS.join(', .')}) or a project (.json, .${ARCHIVE_EXTENSION})`,
  );
}

export const chooseFiles = async (editor: Editor): Promise<void> => receiveFiles(editor, await pickFiles());

export const chooseFolder = async (editor: Editor): Promise<void> =>
  receiveFiles(editor, await pickFiles({ folder: true }));

/** Asks for the file that takes the place of a level's, whatever it is called. */
export async function chooseReplacement(editor: Editor, file: string): Promise<void> {
  const picked = await pickFiles();
  if (picked.size > 0)
    offerImport(editor, await readPicked(editor, levelsAmong(picked).slice(0, 1), picked), picked, file);
}

function withChoices(entry: LevelEntry, { scale, upAxis, include }: PendingImport): LevelEntry {
  const placed: LevelEntry = { ...entry, scale, upAxis, include };
  if (!include) delete placed.include;
  if (scale === 1) delete placed.scale;
  if (upAxis === 'y') delete placed.upAxis;
  return placed;
}

/** The entries once a level is imported. Those that it replaces keep their place, tags and types. */
function entriesWith(entries: readonly LevelEntry[], pending: PendingImport, file: string): LevelEntry[] {
  const first = entries.find((entry) => entry.file !== undefined && entry.file === pending.replaces);
  if (!first) return [...entries, withChoices({ file }, pending)];
  return entries.map((entry) => {
    if (entry.file !== first.file) return entry;
    return entry === first ? withChoices({ ...entry, file }, pending) : { ...entry, file };
  });
}

/** Adds levels to the open project as one undo step, or starts a new project with them. */
export async function importLevels(editor: Editor, imports: PendingImport[], asNewProject: boolean): Promise<void> {
  const { state, panels, workspace, viewport } = editor;
  for (const pending of imports) placeLevel(withChoices({ file: pending.name }, pending), pending.level.model);
  const name = imports[0].name.replace(/\.\w+$/, '');
  if (asNewProject && !(await openProject(editor, { name, project: emptyProject() }))) return;

  let project = state.project.value;
  const added = new Map<string, LoadedLevel>();
  for (const pending of imports) {
    const file = workspace.server
      ? await workspace.server.addLevel(pending.name, pathsOf(pending.name, pending.level.content), pending.replaces)
      : freePath(pending, project, new Map([...workspace.library.inUse.value, ...added]));
    added.set(file, pending.level);
    project = { ...project, levels: entriesWith(project.levels, pending, file) };
  }
  const swap = (): void =>
    batch(() => {
      state.history.editAndSwap('Import', (draft) => (draft.levels = project.levels), workspace.library.swapper(added));
      panels.dialog.value = undefined;
      if (workspace.name.value === UNTITLED) workspace.name.value = name;
    });
  const names = imports.map((pending) => pending.name).join(', ');
  if (imports.every(({ replaces }) => replaces !== undefined))
    return void changeLevel(editor, `Imported ${names} again.`, swap);
  swap();
  viewport.frameAll();
  if (project.pipes.length === 0) state.notify(SECTION_HINT);
}
