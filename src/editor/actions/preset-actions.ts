import { effect } from '@preact/signals';
import { dequal } from 'dequal';
import { InputError } from '../../project/input-error.js';
import { findPreset, resolvePipe, type PipeSpec } from '../../project/pipe.js';
import { applyPreset, BUILT_IN_PRESETS, presetFrom, type Preset } from '../../project/presets.js';
import type { Project } from '../../project/project.js';
import { FIRST_CABLE_PRESET, type EditorState } from '../state.js';
import { hangs, isBaked } from '../run-kinds.js';
import { inWords } from './names.js';
import { selectedSpecs } from './route-actions.js';
import { selectedPipes } from './selection.js';

/** Changes each pipe for which `change` gives another. */
function replacePipes(draft: Project, { pipes }: Project, change: (pipe: PipeSpec) => PipeSpec | false): void {
  pipes.forEach((pipe, index) => {
    const changed = change(pipe);
    if (changed) draft.pipes[index] = changed;
  });
}

/** Gives the selected pipes a preset, and the next pipe too. With none, they go back to the defaults. `created` is a preset that the project gains under that name. */
export function choosePreset(state: EditorState, name: string | undefined, created?: Preset): void {
  const [before, names] = [state.project.value, selectedPipes(state.selection.value)];
  state.history.edit('Apply preset', (draft) => {
    if (created) draft.presets = { ...before.presets, [name!]: created };
    replacePipes(draft, before, (pipe) => names.has(pipe.name) && !isBaked(pipe) && applyPreset(pipe, name ?? {}));
  });
  if (name !== undefined && hangs({ preset: name }, state.project.value)) state.newCablePreset.value = name;
  else state.newPipePreset.value = name;
}

/** A pipe that has its preset's settings as its own, so that it no longer follows the preset. */
function unlinked(pipe: PipeSpec, preset: Preset): PipeSpec {
  const own = { ...preset, ...pipe };
  delete own.preset;
  return own;
}

/** Whether a name is a built-in preset's, as a project file spells it or as the inspector does. */
export const isBuiltInName = (name: string): boolean =>
  ['plain steel', ...Object.keys(BUILT_IN_PRESETS)].some((key) => inWords(key) === inWords(name.toLowerCase()));

/** The look that the selected pipes would be saved with: the active one's. With it come the pipes that have just that look. */
export function selectedLook(state: EditorState): { model: PipeSpec; look: Preset; alike: Set<PipeSpec> } {
  const specs = selectedSpecs(state);
  const lookOf = (pipe: PipeSpec): Preset => presetFrom(resolvePipe(pipe, state.project.value.presets));
  const model = specs.find(({ name }) => name === state.activePipe.value) ?? specs[0];
  const look = lookOf(model);
  return { model, look, alike: new Set(specs.filter((pipe) => dequal(lookOf(pipe), look))) };
}

/** Saves the selected pipes' look as a preset of the project. Other pipes with that preset follow, unless baked. */
export function savePreset(state: EditorState, name: string): void {
  const [before, { look, alike }] = [state.project.value, selectedLook(state)];
  if (isBuiltInName(name) && !Object.hasOwn(before.presets ?? {}, name))
    throw new InputError(`"${name}" is a built-in preset. Choose another name.`);
  state.history.edit('Save preset', (draft) => {
    draft.presets = { ...before.presets, [name]: look };
    replacePipes(draft, before, (pipe) => {
      if (alike.has(pipe)) return applyPreset(pipe, name);
      return pipe.preset === name && isBaked(pipe) && unlinked(pipe, before.presets![name]);
    });
  });
}

/** Pipes that used the preset keep its look, as settings of their own. */
export function deletePreset(state: EditorState, name: string): void {
  const before = state.project.value;
  const { [name]: deleted, ...kept } = before.presets!;
  state.history.edit('Delete preset', (draft) => {
    replacePipes(draft, before, (pipe) => pipe.preset === name && unlinked(pipe, deleted));
    if (Object.keys(kept).length > 0) draft.presets = kept;
    else delete draft.presets;
  });
}

/** Keeps the next pipe from naming a preset that was deleted, undone, or left behind in another project. */
export function forgetLostPreset({ newPipePreset, newCablePreset, project }: EditorState): void {
  effect(() => {
    const name = newPipePreset.value;
    if (name !== undefined && !findPreset(name, project.value.presets)) newPipePreset.value = undefined;
    if (!hangs({ preset: newCablePreset.value }, project.value)) newCablePreset.value = FIRST_CABLE_PRESET;
  });
}
