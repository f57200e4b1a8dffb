import { batch } from '@preact/signals';
import { proxy } from 'comlink';
import type { ImportResult } from '../../paths/import-paths.js';
import type { ImportOptions } from '../../paths/path-data.js';
import { PATH_EXTENSIONS, pathFilesAmong } from '../../paths/detect-format.js';
import { InputError } from '../../project/input-error.js';
import { baseName } from '../../project/paths.js';
import { emptyProject, type Project } from '../../project/project.js';
import { pickFiles, sourceBeside, type PickedFiles } from '../storage/browser-files.js';
import { FilesWorker } from '../storage/files-worker.js';
import type { Editor } from './editor.js';
import { counted } from '../../project/counted.js';
import { openProject } from './open-actions.js';

export function offerPaths({ panels }: Editor, picked: PickedFiles): void {
  if (pathFilesAmong(picked.keys()).length === 0) {
    throw new InputError(`${[...picked.keys()][0]}: path data must end in .${PATH_EXTENSIONS.join(', .')}`);
  }
  panels.dialog.value = { kind: 'paths', picked };
}

/** Asks for files and takes them as path data, even a mesh that would otherwise be a level. */
export async function choosePaths(editor: Editor): Promise<void> {
  const picked = await pickFiles();
  if (picked.size > 0) offerPaths(editor, picked);
}

/** Works out, off the main thread, what importing the files into a project would give. */
export function previewPaths(
  picked: PickedFiles,
  options: ImportOptions,
  project: Project,
  signal: AbortSignal,
): Promise<ImportResult> {
  const source = proxy(sourceBeside(picked, 'data'));
  return new FilesWorker(signal).call((api) =>
    api.importPaths(pathFilesAmong(picked.keys()), source, options, project),
  );
}

/** Takes a previewed import into the open project as one undo step, or into a new project. */
export async function addPaths(
  editor: Editor,
  picked: PickedFiles,
  { project, added, updated, junctions }: ImportResult,
  asNewProject: boolean,
): Promise<void> {
  const { state, panels, viewport } = editor;
  const name = baseName(pathFilesAmong(picked.keys())[0]).replace(/\.\w+$/, '');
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
