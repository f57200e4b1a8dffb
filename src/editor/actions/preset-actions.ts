import { effect } from '@preact/signals';
import { findPreset, type PipeSpec } from '../../project/pipe.js';
import { PRESET_SETTINGS, type Preset } from '../../project/presets.js';
import type { Project } from '../../project/project.js';
import type { EditorState } from '../state.js';
import { findPipe } from './pipe-edits.js';
import { editSelectedPipes, selectedSpecs } from './route-actions.js';

function applyPreset(pipe: PipeSpec, name: string): void {
  for (const key of Object.keys(PRESET_SETTINGS)) delete pipe[key as keyof Preset];
  pipe.preset = name;
}

/** Gives the selected pipes a preset, and the next pipe too. With none, they go back to the defaults. */
export function choosePreset(state: EditorState, name: string | undefined): void {
  state.newPipePreset.value = name;
  editSelectedPipes(state, 'Apply preset', (pipe) => {
    applyPreset(pipe, name ?? '');
    if (name === undefined) delete pipe.preset;
  });
}

/** What a pipe's preset and its own settings add up to. */
function lookOf(pipe: PipeSpec, { presets }: Project): Preset {
  const given = { ...(pipe.preset !== undefined && findPreset(pipe.preset, presets)), ...pipe };
  return Object.fromEntries(Object.entries(given).filter(([key]) => Object.hasOwn(PRESET_SETTINGS, key)));
}

/** Saves the selected pipe's look as a preset of the project, which the pipe then uses. */
export function savePreset(state: EditorState, name: string): void {
  const [pipe] = selectedSpecs(state);
  const look = lookOf(pipe, state.project.value);
  state.history.edit('Save preset', (project) => {
    project.presets = { ...project.presets, [name]: look };
    applyPreset(findPipe(project, pipe.name)!, name);
  });
}

/** Pipes that used the preset keep its look, as settings of their own. */
export function deletePreset(state: EditorState, name: string): void {
  const before = state.project.value;
  state.history.edit('Delete preset', (project) => {
    before.pipes.forEach((pipe, index) => {
      if (pipe.preset === name) delete Object.assign(project.pipes[index], lookOf(pipe, before)).preset;
    });
    delete project.presets![name];
    if (Object.keys(project.presets!).length === 0) delete project.presets;
  });
}

/** Keeps the next pipe from naming a preset that was deleted, undone, or left behind in another project. */
export function forgetLostPreset({ newPipePreset, project }: EditorState): void {
  effect(() => {
    const name = newPipePreset.value;
    if (name !== undefined && !findPreset(name, project.value.presets)) newPipePreset.value = undefined;
  });
}
