import { batch } from '@preact/signals';
import { scale } from '../../math/vec3.js';
import type { Project } from '../../project/project.js';
import type { EditorState, Selected } from '../state.js';
import { copyOf, pasteInto } from './copy-edits.js';
import { copyOffset } from './copy-offset.js';
import type { Editor } from './editor.js';
import { counted } from './format.js';
import { findPipe, pipeNames } from './pipe-edits.js';
import { deleteSelected, setSwitch, type Switch } from './selection-edits.js';
import { ownerKey, selectedMeshes, selectPipes } from './selection.js';

/** One undo step that also changes the selection, to what the recipe returns. */
export function editAndSelect(state: EditorState, label: string, recipe: (project: Project) => Selected[]): void {
  batch(() => {
    let selection: Selected[] = [];
    state.history.edit(label, (project) => (selection = recipe(project)));
    state.selection.value = selection;
  });
}

export const canCopy = ({ project, selection }: EditorState): boolean =>
  selection.value.some((item) => item.kind !== 'mesh' || project.value.levels[item.level]?.box);

export function deleteSelection(state: EditorState): void {
  const selection = state.selection.value;
  if (canCopy(state)) editAndSelect(state, 'Delete', (project) => selectPipes(deleteSelected(project, selection)));
  else if (selectedMeshes(state.project.value, selection).size > 0)
    state.notify("A mesh belongs to its level's file. Hide it, or tag it PipeIgnore so that pipes pass through.");
}

export function duplicate(state: EditorState): void {
  const copy = copyOf(state.project.value, state.selection.value);
  editAndSelect(state, 'Duplicate', (project) => pasteInto(project, copy, copyOffset(copy)));
}

export function copy({ state, panels }: Pick<Editor, 'state' | 'panels'>): void {
  const copied = copyOf(state.project.value, state.selection.value);
  panels.clipboard.value = copied;
  state.notify(`Copied ${counted(copied.pipes.length + copied.levels.length, 'item')}.`);
}

/** Pastes in place, or at the first step aside where nothing that was pasted before lies. */
export function paste({ state, panels }: Pick<Editor, 'state' | 'panels'>): void {
  const copied = panels.clipboard.value;
  if (!copied) return;
  const placesOf = ({ pipes, levels }: Project): string[] => [
    ...pipes.map(({ position, start, path }) => String([position ?? [0, 0, 0], start ?? path?.[0]])),
    ...levels.map(({ position, file, box }) => String([position ?? [0, 0, 0], file ?? box])),
  ];
  const taken = new Set(placesOf(state.project.value));
  for (let steps = 0; ; steps++) {
    const offset = steps > 0 ? scale(copyOffset(copied), steps) : undefined;
    const trial = { ...copied, pipes: [], levels: [] };
    pasteInto(trial, copied, offset);
    if (placesOf(trial).some((place) => taken.has(place))) continue;
    return editAndSelect(state, 'Paste', (project) => pasteInto(project, copied, offset));
  }
}

const SWITCH_LABELS = { hidden: ['Show', 'Hide'], locked: ['Unlock', 'Lock'] };

export function switchItems(
  { state, panels }: Pick<Editor, 'state' | 'panels'>,
  items: readonly Selected[],
  which: Switch,
  on: boolean,
): void {
  const meshNames = panels.meshNames.value;
  state.history.edit(SWITCH_LABELS[which][Number(on)], (project) => setSwitch(project, items, which, on, meshNames));
}

export const everything = ({ pipes, levels }: Project): Selected[] => [
  ...levels.map((_, level): Selected => ({ kind: 'level', level })),
  ...selectPipes(pipes.map(({ name }) => name)),
];

export function isolate({ state, panels }: Pick<Editor, 'state' | 'panels'>): void {
  const [all, meshNames] = [everything(state.project.value), panels.meshNames.value];
  state.history.edit('Isolate', (project) => {
    setSwitch(project, all, 'hidden', true, meshNames);
    setSwitch(project, state.selection.value, 'hidden', false, meshNames);
  });
}

const LONGEST_NAME = 200;

/** Renames a pipe or a level. A level with no name goes by its file's. */
export function rename(state: EditorState, item: Selected, typed: string): void {
  const name = typed.trim().slice(0, LONGEST_NAME);
  if (!('pipe' in item)) {
    return state.history.edit('Rename', ({ levels }) => {
      if (name) levels[item.level].name = name;
      else delete levels[item.level].name;
    });
  }
  if (name === '' || name === item.pipe) return;
  if (pipeNames(state.project.value).has(name))
    return state.notify(`There is already a pipe called "${name}".`, 'error');
  editAndSelect(state, 'Rename', (project) => {
    findPipe(project, item.pipe)!.name = name;
    return state.selection.value.map((other) =>
      ownerKey(other) === ownerKey(item) ? { ...other, pipe: name } : other,
    );
  });
}
