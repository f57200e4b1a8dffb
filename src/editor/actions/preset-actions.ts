import { effect } from '@preact/signals';
import { findPreset, resolvePipe, type PipeSpec } from '../../project/pipe.js';
import { applyPreset, presetFrom } from '../../project/presets.js';
import type { Project } from '../../project/project.js';
import type { EditorState } from '../state.js';
import { selectedSpecs } from './route-actions.js';
import { selectedPipes } from './selection.js';

/** Changes each pipe for which `change` gives another. */
function replacePipes(draft: Project, { pipes }: Project, change: (pipe: PipeSpec) => PipeSpec | false): void {
  pipes.forEach((pipe, index) => {
    const changed = change(pipe);
    if (changed) draft.pipes[index] = changed;
  });
}

/** Gives the selected pipes a preset, and the next pipe too. With none, they go back to the defaults. */
export function choosePreset(state: EditorState, name: string | undefined): void {
  const [before, names] = [state.project.value, selectedPipes(state.selection.value)];
  state.newPipePreset.value = name;
  state.history.edit('Apply preset', (draft) =>
    replacePipes(draft, before, (pipe) => names.has(pipe.name) && applyPreset(pipe, name ?? {})),
  );
}

/** Saves the selected pipe's look as a preset of the project, which the pipe then uses. */
export function savePreset(state: EditorState, name: string): void {
  const [before, [model]] = [state.project.value, selectedSpecs(state)];
  state.history.edit('Save preset', (draft) => {
    draft.presets = { ...before.presets, [name]: presetFrom(resolvePipe(model, before.presets)) };
    replacePipes(draft, before, (pipe) => pipe === model && applyPreset(pipe, name));
  });
}

/** Pipes that used the preset keep its look, as settings of their own. */
export function deletePreset(state: EditorState, name: string): void {
  const before = state.project.value;
  const { [name]: deleted, ...kept } = before.presets!;
  state.history.edit('Delete preset', (draft) => {
    replacePipes(draft, before, ({ preset, ...pipe }) => preset === name && { ...deleted, ...pipe });
    if (Object.keys(kept).length > 0) draft.presets = kept;
    else delete draft.presets;
  });
}

/** Keeps the next pipe from naming a preset that was deleted, undone, or left behind in another project. */
export function forgetLostPreset({ newPipePreset, project }: EditorState): void {
  effect(() => {
    const name = newPipePreset.value;
    if (name !== undefined && !findPreset(name, project.value.presets)) newPipePreset.value = undefined;
  });
}
