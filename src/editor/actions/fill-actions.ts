import type { FillOptions } from '../../project/fill-settings.js';
import { InputError } from '../../project/input-error.js';
import { fillInWorker } from '../worker/fill-in-worker.js';
import type { Editor } from './editor.js';
import { counted } from '../../project/counted.js';
import { runTask } from './tasks.js';

/** Fills in a worker, and adds the pipes as one undo step. */
export async function fillWithPipes(
  { state, panels, workspace, viewport }: Editor,
  options: FillOptions,
): Promise<void> {
  const { missing, faults } = workspace.library;
  if (missing.value.length + faults.value.length > 0)
    throw new InputError('A level is not loaded, so pipes might run through it. See Problems.');
  const [project, meshes] = [state.project.value, state.levelMeshes.value];
  const label = 'Filling with pipes';
  const added = await runTask(panels, label, ({ signal, report }) =>
    fillInWorker(
      { project, meshes, kits: state.kits.value, options },
      { signal, onProgress: (fraction) => report(label, fraction) },
    ),
  );
  if (state.project.value.pipes !== project.pipes || state.levelMeshes.value !== meshes)
    throw new InputError('The project changed while it was being filled, so no pipes were added. Fill it again.');
  viewport.cancelTool();
  state.history.edit('Fill with pipes', (draft) => void (draft.pipes = [...project.pipes, ...added]));
  state.notify(`Added ${counted(added.length, 'pipe')}. For another set, undo and change the seed.`);
}
