import { batch } from '@preact/signals';
import { parseProject } from '../../project/parse-project.js';
import type { ServeClient, ServedChange } from '../serve-client.js';
import { filesOf } from '../storage/level-library.js';
import type { Session } from '../storage/session-store.js';
import { attempt } from './action.js';
import type { Editor } from './editor.js';
import { finderIn, loadLevels } from './load-levels.js';
import { openProject, openSession } from './open-actions.js';

/** Opens the file that `pipewright serve` has, with any unsaved work that was based on it as it still is. */
export async function openServed(editor: Editor, serve: ServeClient, sessions: Session[]): Promise<void> {
  const { name, text, revision } = await serve.loadProject();
  const alike = sessions.filter((session) => session.target?.kind === 'served' && session.name === name);
  const current = alike.find(({ target }) => target?.kind === 'served' && target.revision === revision);
  const find = finderIn(serve.readFile);
  if (current) return openSession(editor, current, find);
  const project = parseProject(text, name);
  const levels = await loadLevels(editor, filesOf(project.levels), find);
  await openProject(editor, { name, project, levels, target: { kind: 'served', revision } });
  if (alike.at(0)?.unsaved)
    editor.state.notify(`${name} has changed on disk. Your unsaved work is under File, Recent work.`);
}

async function reloadLevel(editor: Editor, serve: ServeClient, file: string): Promise<void> {
  const levels = await loadLevels(editor, [file], finderIn(serve.readFile));
  if (levels.size === 0 || !editor.workspace.server) return;
  editor.workspace.library.add(levels);
  editor.state.notify(`${file} changed on disk and was reloaded.`);
}

/** Takes the file as it is on disk, as an undo step. Unless the user `asked`, unsaved work stays instead. */
export async function reloadProject(editor: Editor, serve: ServeClient, asked = false): Promise<void> {
  const { state, workspace } = editor;
  await workspace.saving;
  const { name, text, revision } = await serve.loadProject();
  const isNews = (): boolean =>
    workspace.target.value?.kind === 'served' && (asked || workspace.target.value.revision !== revision);
  if (!isNews()) return;
  const project = parseProject(text, name);
  const wanted = filesOf(project.levels).filter((file) => !workspace.library.inUse.value.has(file));
  const levels = await loadLevels(editor, wanted, finderIn(serve.readFile));
  if (!isNews()) return;
  if (workspace.unsaved.value && !asked)
    return state.notify(`${name} changed on disk. Your unsaved work is kept, and Save will ask.`);
  editor.viewport.cancelTool();
  batch(() => {
    workspace.library.add(levels);
    state.history.edit('Reload from disk', (draft) => {
      for (const key of Object.keys(draft)) delete draft[key as keyof typeof draft];
      Object.assign(draft, project);
    });
    state.selection.value = [];
    workspace.markSaved(state.project.value, name, { kind: 'served', revision });
  });
  if (!asked) state.notify(`${name} changed on disk and was reloaded.`);
}

/** Follows the served project and its levels as they change on disk, one change at a time. */
export function followDisk(editor: Editor, serve: ServeClient, opened: Promise<unknown>): void {
  const follow = (change: ServedChange): unknown =>
    editor.workspace.server &&
    (change.kind === 'level' ? reloadLevel(editor, serve, change.file) : reloadProject(editor, serve));
  let last = opened;
  serve.watch((change) => void (last = last.then(() => attempt(editor, () => follow(change)))));
}
