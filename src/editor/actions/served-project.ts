import { batch } from '@preact/signals';
import { dequal } from 'dequal';
import { assetFilesOf } from '../../kit/read-asset.js';
import { parseProject } from '../../project/parse-project.js';
import type { ServeClient, ServedChange } from '../serve-client.js';
import type { Session } from '../storage/session-store.js';
import { attempt } from './action.js';
import type { Editor } from './editor.js';
import { changeLevel } from './level-changes.js';
import { finderIn, loadLevels } from './load-levels.js';
import { openProject, openSession } from './open-actions.js';

/** The revision of the served file that a session is based on, or nothing if it belongs to another file. */
const baseRevisionOf = ({ target }: Session, serve: ServeClient): string | undefined =>
  target?.kind === 'served' && target.projectId === serve.projectId ? target.revision : undefined;

/** Opens the file that `pipewright serve` has, with any unsaved work that is based on its present content. */
export async function openServed(editor: Editor, serve: ServeClient, sessions: Session[]): Promise<void> {
  const { name, text, revision } = await serve.loadProject();
  const own = sessions.filter((session) => baseRevisionOf(session, serve));
  const current = own.find((session) => baseRevisionOf(session, serve) === revision);
  const find = finderIn(serve.readFile);
  if (current) return openSession(editor, current, find);
  const project = parseProject(text, name);
  const levels = await loadLevels(editor, assetFilesOf(project), find);
  await openProject(editor, { name, project, levels, target: serve.targetAt(revision) });
  if (own.at(0)?.unsaved)
    editor.state.notify(`${name} has changed on disk. Your unsaved work is under File, Recent work.`);
}

/** Opens a copy from Recent work. A copy of the served project goes on saving to its file. */
export async function openRecent(editor: Editor, session: Session): Promise<void> {
  const { serve } = editor.workspace;
  const revision = serve && baseRevisionOf(session, serve);
  if (!serve || !revision) return openSession(editor, session);
  const onDisk = await serve.loadProject().catch(() => undefined);
  const unsaved = session.unsaved || onDisk?.revision !== revision;
  await openSession(editor, { ...session, unsaved }, finderIn(serve.readFile));
}

/** Brings a level up to date with the disk. The user hears of it only if the open project changes. */
async function reloadLevel(editor: Editor, serve: ServeClient, file: string): Promise<void> {
  const { state, workspace } = editor;
  const { library, opened } = workspace;
  // A restarted server refuses a level that was imported and not yet saved, so that one stays as it is.
  const source = await Promise.resolve(finderIn(serve.readFile)(file)).catch(() => 'refused' as const);
  if (source === 'refused') return;
  const level = source && (await loadLevels(editor, [file], () => source)).get(file);
  const isUnreadable = source && !level;
  if (isUnreadable || opened !== workspace.opened) return;
  if (dequal(level?.content, library.loaded.value.get(file)?.content)) return;
  const isInUse = assetFilesOf(state.project.value).includes(file);
  if (level) {
    const add = (): void => library.add(new Map([[file, level]]));
    return isInUse ? void changeLevel(editor, `${file} changed on disk and was reloaded.`, add) : add();
  }
  library.loaded.value = new Map([...library.loaded.value].filter(([other]) => other !== file));
  if (isInUse) state.notify(`${file} is no longer on disk. See Problems.`);
}

/** Takes the file as it is on disk, as an undo step. Unless the user `asked`, unsaved work stays instead. */
export async function reloadProject(editor: Editor, serve: ServeClient, asked = false): Promise<void> {
  const { state, workspace } = editor;
  await workspace.saving;
  const { name, text, revision } = await serve.loadProject();
  const needsReload = (): boolean =>
    workspace.target.value?.kind === 'served' && (asked || workspace.target.value.revision !== revision);
  if (!needsReload()) return;
  const project = parseProject(text, name);
  const wanted = assetFilesOf(project).filter((file) => !workspace.library.inUse.value.has(file));
  const levels = await loadLevels(editor, wanted, finderIn(serve.readFile));
  if (!needsReload()) return;
  if (workspace.unsaved.value && !asked)
    return state.notify(`${name} changed on disk. Your unsaved work is kept, and Save will ask.`);
  editor.viewport.cancelTool();
  batch(() => {
    workspace.library.add(levels);
    // Undoing the reload goes back to the older revision too, so that Save asks before it erases the newer one.
    state.history.editAndSwap(
      'Reload from disk',
      (draft) => {
        for (const key of Object.keys(draft)) delete draft[key as keyof typeof draft];
        Object.assign(draft, project);
      },
      workspace.targetSwapper(serve.targetAt(revision)),
      { isSmall: true },
    );
    state.selection.value = [];
    workspace.saved.value = state.project.value;
  });
  if (!asked) state.notify(`${name} changed on disk and was reloaded.`);
}

/** Reads everything again, as any file may have changed while the server was down. */
async function catchUp(editor: Editor, serve: ServeClient): Promise<void> {
  const { library } = editor.workspace;
  for (const file of [...library.loaded.value.keys(), ...library.missing.value]) await reloadLevel(editor, serve, file);
  await reloadProject(editor, serve);
}

/** Follows the served project and its levels as they change on disk, one change at a time. */
export function followDisk(editor: Editor, serve: ServeClient, opened: Promise<unknown>): void {
  let last = opened;
  const enqueue = (work: () => Promise<void>): void =>
    void (last = last.then(() => attempt(editor, () => editor.workspace.server && work())));
  const follow = (change: ServedChange): Promise<void> =>
    change.kind === 'level' ? reloadLevel(editor, serve, change.file) : reloadProject(editor, serve);
  serve.watch({
    onChange: (change) => enqueue(() => follow(change)),
    onReconnect: () => enqueue(() => catchUp(editor, serve)),
  });
}
