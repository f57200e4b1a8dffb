import { assetFilesOf } from '../../kit/read-asset.js';
import { memorySource } from '../../level/project-archive.js';
import { parseProject } from '../../project/parse-project.js';
import { ARCHIVE_EXTENSION, baseName } from '../../project/paths.js';
import { emptyProject } from '../../project/project.js';
import { bytesOf, fileFinder, projectFormatOf, sourceBeside, type PickedFiles } from '../storage/browser-files.js';
import { FilesWorker } from '../storage/files-worker.js';
import { lockSession, type SessionLock } from '../storage/session-lock.js';
import type { Session } from '../storage/session-store.js';
import type { OpenedProject } from '../storage/workspace.js';
import { confirm } from './confirm.js';
import type { Editor } from './editor.js';
import { withExtension } from './names.js';
import { finderIn, loadLevels, type LevelFinder } from './load-levels.js';
import { runTask } from './tasks.js';

export const DEMO_NAME = 'Demo';
export const UNTITLED = 'Untitled';

/** Puts another project in the editor. Returns false if the user would rather keep work that has no recovery copy. */
export async function openProject(editor: Editor, opened: OpenedProject): Promise<boolean> {
  const { state, panels, workspace, viewport } = editor;
  const [last, hadWork] = [workspace.name.value, workspace.unsaved.value];
  const wouldLose = hadWork && workspace.autosave.status.value === 'failed';
  const text = `"${last}" has changes that are in no file and could not be autosaved.`;
  if (wouldLose && !(await confirm(panels, { title: 'Lose unsaved work?', text, verb: 'Lose it' }))) return false;
  viewport.cancelTool();
  workspace.open(opened);
  viewport.frameAll();
  panels.dialog.value = workspace.library.missing.value.length > 0 ? { kind: 'missing' } : undefined;
  if (hadWork && !wouldLose) state.notify(`Your unsaved work on "${last}" is kept under File, Recent work.`);
  return true;
}

export const openEmpty = (editor: Editor): Promise<boolean> =>
  openProject(editor, { name: UNTITLED, project: emptyProject() });

export const openDemo = (editor: Editor): Promise<boolean> =>
  openProject(editor, { name: DEMO_NAME, project: editor.demo });

export async function openPlantDemo(editor: Editor): Promise<void> {
  const { plantProject, PLANT_VIEW } = await import('../demo/plant-demo.js');
  if (await openProject(editor, { name: DEMO_NAME, project: plantProject() }))
    editor.viewport.lookFrom(PLANT_VIEW.eye, PLANT_VIEW.focus);
}

/** Opens a project file, with whichever of its levels were picked with it or are inside it. */
export async function openProjectFile(editor: Editor, path: string, picked: PickedFiles): Promise<void> {
  const file = picked.get(path)!;
  const [bytes, format = 'json'] = [await bytesOf(file), await projectFormatOf(file)];
  const name = baseName(path);
  const { project, files } =
    format === ARCHIVE_EXTENSION
      ? await runTask(editor.panels, `Unpacking ${name}`, ({ signal }) =>
          new FilesWorker(signal).call((api) => api.readProjectArchive(bytes, name)),
        )
      : { project: parseProject(bytes, name), files: undefined };
  const findPath = fileFinder(picked);
  const findPicked: LevelFinder = (file) => {
    const found = findPath(`${path}/../${file}`);
    return found === undefined ? undefined : sourceBeside(picked, found);
  };
  const levels = await loadLevels(editor, assetFilesOf(project), files ? finderIn(memorySource(files)) : findPicked);
  await openProject(editor, { name: withExtension(name, format), project, levels, target: { kind: 'copy' } });
}

const storedLevels =
  ({ workspace }: Editor, id: string): LevelFinder =>
  async (file) => {
    const content = await workspace.autosave.store.getLevel(id, file);
    return content && ((path) => (path === baseName(file) ? content.bytes : content.sideFiles.get(path)));
  };

/** After a reload, the old page may hold the session's lock for a moment. */
const HANDOVER_MS = 300;

async function lockSoon(id: string): Promise<SessionLock | undefined> {
  return (await lockSession(id)) ?? new Promise((resolve) => setTimeout(() => resolve(lockSession(id)), HANDOVER_MS));
}

/**
 * Opens a recovery copy. If another tab has it, this tab works on a copy of that, which is not linked to its file.
 * `servedLevels` is given when the session belongs to the project that is being served.
 */
export async function openSession(editor: Editor, session: Session, servedLevels?: LevelFinder): Promise<void> {
  const { id, name, project, unsaved } = session;
  const lock = await lockSoon(id);
  const findStored = storedLevels(editor, id);
  // The server cannot give a level if it is down, or was restarted before the import was saved.
  const findServed: LevelFinder = (file) => Promise.resolve(servedLevels!(file)).catch(() => findStored(file));
  try {
    const levels = await loadLevels(editor, assetFilesOf(project), servedLevels ? findServed : findStored);
    const stored = new Map(servedLevels ? [] : [...levels].map(([file, { content }]) => [file, content]));
    const keepsTarget = servedLevels ?? (lock && session.target?.kind === 'file');
    const target = keepsTarget ? session.target : session.target && ({ kind: 'copy' } as const);
    const claim = lock && { id, lock, stored };
    if (!(await openProject(editor, { name, project, levels, unsaved, target, claim, borrowed: !claim })))
      lock?.release();
    else if (!claim && unsaved)
      editor.state.notify(`"${name}" is open in another tab. This tab works on a copy of it.`);
  } catch (error) {
    lock?.release();
    throw error;
  }
}
