import { batch } from '@preact/signals';
import { proxy } from 'comlink';
import type { ImportResult } from '../../paths/import-paths.js';
import type { ImportOptions } from '../../paths/path-data.js';
import { PATH_EXTENSIONS, pathFilesAmong } from '../../paths/detect-format.js';
import { InputError } from '../../project/input-error.js';
import { baseName } from '../../project/paths.js';
import { emptyProject, type Project } from '../../project/project.js';
import { pickFiles, sourceBeside, type GivenFiles } from '../storage/browser-files.js';
import { FilesWorker } from '../storage/files-worker.js';
import type { Editor } from './editor.js';
import { counted } from '../../project/counted.js';
import { openProject } from './open-actions.js';

export function offerPaths({ panels }: Editor, given: GivenFiles): void {
  if (pathFilesAmong(given.keys()).length === 0) {
    throw new InputError(`${[...given.keys()][0]}: path data must end in .${PATH_EXTENSIONS.join(', .')}`);
  }
  panels.dialog.value = { kind: 'paths', given };
}

/** Asks for files and takes them as path data, even a mesh that would otherwise be a level. */
export async function choosePaths(editor: Editor): Promise<void> {
  const given = await pickFiles();
  if (given.size > 0) offerPaths(editor, given);
}

/** Works out, off the main thread, what importing the files into a project would give. */
export function previewPaths(
  given: GivenFiles,
  options: ImportOptions,
  project: Project,
  signal: AbortSignal,
): Promise<ImportResult> {
  const source = proxy(sourceBeside(given, 'data'));
  return new FilesWorker(signal).call((api) => api.importPaths(pathFilesAmong(given.keys()), source, options, project));
}

/** Takes a previewed import into the open project as one undo step, or into a new project. */
export async function addPaths(
  editor: Editor,
  given: GivenFiles,
  { project, added, updated, junctions }: ImportResult,
  asNewProject: boolean,
): Promise<void> {
  const { state, panels, viewport } = editor;
  const name = baseName(pathFilesAmong(given.keys())[0]).replace(/\.\w+$/, '');
  if (asNewProject && !(await openProject(editor, { name, project: emptyProject() }))) return;
  batch(() => {
    state.history.edit('Import', (draft) => {
      draft.pipes = project.pipes;
      if (project.origin) draft.origin = project.origin;
    });
    panels.dialog.value = undefined;
  });
  viewport.frameAll();
  const updates = updated > 0 ? ` and updated ${updated}` : '';
  state.notify(`Imported ${counted(added, 'pipe')}${updates}, with ${counted(junctions, 'junction')}.`);
}
