import { freeze } from 'immer';
import type { FillJob } from '../../fill/fill.js';
import { isOfRoom } from '../../fill/generated/room-pipes.js';
import { counted } from '../../project/counted.js';
import { FILL_SETTINGS, type FillOptions } from '../../project/fill-settings.js';
import { findFill, pipesOfFill, replaceablePipes, withFill, type FillResult } from '../../project/fills.js';
import { InputError } from '../../project/input-error.js';
import type { Project } from '../../project/project.js';
import { fillInWorker } from '../worker/fill-in-worker.js';
import type { Editor } from './editor.js';
import { runTask } from './tasks.js';

type Request = Pick<FillJob, 'options' | 'redo' | 'room'>;

/** Fills in a worker. Refuses the result if the project has changed meanwhile. */
async function fillAside({ state, panels, workspace }: Editor, request: Request): Promise<FillResult> {
  const { missing, faults } = workspace.library;
  if (missing.value.length + faults.value.length > 0)
    throw new InputError('A level is not loaded, so pipes might run through it. See Problems.');
  const [project, meshes] = [state.project.value, state.levelMeshes.value];
  const label = 'Filling with pipes';
  const result = await runTask(panels, label, ({ signal, report }) =>
    fillInWorker(
      { project, meshes, kits: state.kits.value, ...request },
      { signal, onProgress: (fraction) => report(label, fraction) },
    ),
  );
  if (state.project.value.pipes !== project.pipes || state.levelMeshes.value !== meshes)
    throw new InputError('The project changed while it was being filled, so no pipes were added. Fill it again.');
  return result;
}

function apply({ state, viewport }: Editor, label: string, result: FillResult): void {
  const { pipes, fills } = withFill(state.project.value, result);
  const gone = new Set(result.removed);
  viewport.cancelTool();
  state.selection.value = state.selection.value.filter((item) => !('pipe' in item && gone.has(item.pipe)));
  state.history.edit(label, (draft) => Object.assign(draft, { pipes, fills }));
}

/** Adds a fill, as one undo step. */
export async function fillWithPipes(editor: Editor, options: FillOptions): Promise<void> {
  const result = await fillAside(editor, { options });
  apply(editor, 'Fill with pipes', result);
  editor.state.notify(
    `Added ${counted(result.added.length, 'pipe')}. For another set, re-roll ${result.name} in the outliner.`,
  );
}

/** Makes a fill again in the level as it is now, with any settings changed. Pipes that the user has edited stay. */
export async function redoFill(editor: Editor, name: string, options: FillOptions = {}, verb = 'Redo'): Promise<void> {
  const result = await fillAside(editor, { redo: name, options });
  apply(editor, `${verb} ${name}`, result);
  const { added, kept } = result;
  const keeping =
    kept.length > 0 ? ` Kept ${counted(kept.length, 'pipe')} that you edited, or that those rest on.` : '';
  editor.state.notify(`${name} has ${counted(added.length, 'new pipe')}.${keeping}`);
}

export function rerollFill(editor: Editor, name: string): Promise<void> {
  const seed = (findFill(editor.state.project.value, name)?.seed ?? FILL_SETTINGS.seed.default) + 1;
  return redoFill(editor, name, { seed: seed % 2 ** 32 }, 'Re-roll');
}

/** The fills that have pipes and may have filled a level. */
export const fillsOfLevel = (project: Project, level: number): string[] =>
  Object.entries(project.fills ?? {}).flatMap(([name, record]) =>
    (record.level ?? level) === level && pipesOfFill(project, record).length > 0 ? name : [],
  );

/** Removes the pipes that fills made for a room of a generated level, but for those that the user has edited. */
export function clearRoomPipes(project: Project, level: number, room: number): void {
  for (const name of fillsOfLevel(project, level)) {
    const record = project.fills![name];
    const gone = replaceablePipes(project, record, isOfRoom(project.levels[level], room));
    project.pipes = project.pipes.filter((pipe) => !gone.has(pipe.name));
    for (const pipe of gone) delete record.pipes[pipe];
  }
}

/** Joins a room that was just re-rolled to the mains of its fill, within the same undo step if that is still the last. */
export async function refillRoom(editor: Editor, level: number, room: number): Promise<void> {
  const { project, history } = editor.state;
  const [before, [redo]] = [project.value, fillsOfLevel(project.value, level)];
  if (redo === undefined) return;
  const result = await fillAside(editor, { redo, room: { level, number: room } });
  if (project.value === before) history.amend(freeze(withFill(before, result), true));
  else apply(editor, `Fill room ${room}`, result);
}
