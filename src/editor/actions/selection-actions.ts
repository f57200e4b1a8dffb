import { batch } from '@preact/signals';
import { transformPoint } from '../../math/matrix.js';
import { add, distance, scale, type Vec3 } from '../../math/vec3.js';
import { pipeToWorld } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import type { EditorState, Selected } from '../state.js';
import { copyOf, pasteInto } from './copy-edits.js';
import { copyOffset } from './copy-offset.js';
import type { Editor } from './editor.js';
import { counted } from '../../project/counted.js';
import { renameMains } from './joint-edits.js';
import { withBranches } from '../../project/branches.js';
import { findPipe, pipeNames, pointOf } from './pipe-edits.js';
import { deleteSelected, pipesNamed, setSwitch, type Switch } from './selection-edits.js';
import { ownerKey, selectedMeshes, selectedPipes, selectPipes } from './selection.js';

/** One undo step that also changes the selection, to what the recipe returns. */
function editAndSelect(state: EditorState, label: string, recipe: (project: Project) => Selected[]): void {
  batch(() => {
    let selection: Selected[] = [];
    state.history.edit(label, (project) => (selection = recipe(project)));
    state.selection.value = selection;
  });
}

/** False for a mesh of a level's file, which the project cannot copy or delete. */
const isInProject = ({ levels }: Project, item: Selected): boolean => item.kind !== 'mesh' || !!levels[item.level]?.box;

export const canCopy = ({ project, selection }: EditorState): boolean =>
  selection.value.some((item) => isInProject(project.value, item));

/** Selects the pipes that the viewport could pick, which leaves out the hidden and the padlocked. */
export function selectAll({ project, selection }: EditorState): void {
  selection.value = selectPipes(
    project.value.pipes.flatMap(({ name, hidden, frozen }) => (hidden || frozen ? [] : name)),
  );
}

function deleteItems(state: EditorState, items: Selected[]): void {
  const [before, chosen] = [state.project.value.pipes, selectedPipes(items)];
  editAndSelect(state, 'Delete', (draft) => selectPipes(deleteSelected(draft, items, state.built.value)));
  const left = pipeNames(state.project.value);
  const branches = before.filter(({ name }) => !left.has(name) && !chosen.has(name)).length;
  if (branches > 0) state.notify(`Also deleted ${counted(branches, 'branch')} that had nothing left to join.`);
}

/** Padlocked pipes stay, however they came to be selected. */
export function deleteSelection(state: EditorState): void {
  const { project, selection } = state;
  const padlocked = new Set(
    pipesNamed(project.value, selectedPipes(selection.value)).flatMap(({ name, frozen }) => (frozen ? name : [])),
  );
  const items = selection.value.filter((item) => !('pipe' in item && padlocked.has(item.pipe)));
  if (items.some((item) => isInProject(project.value, item))) deleteItems(state, items);
  else if (selectedMeshes(project.value, items).size > 0)
    state.notify("A mesh belongs to its level's file. Hide it, or tag it PipeIgnore so that pipes pass through.");
  if (padlocked.size > 0)
    state.notify(`Kept ${counted(padlocked.size, 'padlocked pipe')}. Open the padlock in the outliner first.`);
}

/** Metres within which a pasted thing would lie on top of another. */
const SAME_PLACE = 0.2;

/** The kind and position of each pipe and level. A branch whose tees the router picks may have no place of its own. */
function placesOf({ pipes, levels }: Project): { kind: string; at: Vec3 }[] {
  return [
    ...pipes.flatMap((pipe) => {
      const own = pipe.startOn === undefined ? (pipe.start ?? pointOf(pipe, 0)) : pipe.end;
      return own ? { kind: 'pipe', at: transformPoint(pipeToWorld(pipe), own) } : [];
    }),
    ...levels.map(({ position = [0, 0, 0], file, box }) => ({ kind: `level ${String(file ?? box)}`, at: position })),
  ];
}

/** Pastes a copy, offset by as many steps as it takes not to overlap something of the same kind. */
function pasteAside(state: EditorState, label: string, copied: Project, minSteps: number): void {
  const [taken, places, step] = [placesOf(state.project.value), placesOf(copied), copyOffset(copied)];
  const isTaken = (offset: Vec3): boolean =>
    places.some(({ kind, at }) => {
      const place = add(at, offset);
      return taken.some((other) => other.kind === kind && distance(other.at, place) < SAME_PLACE);
    });
  let steps = minSteps;
  while (isTaken(scale(step, steps))) steps++;
  editAndSelect(state, label, (project) => pasteInto(project, copied, steps > 0 ? scale(step, steps) : undefined));
}

export const duplicate = (state: EditorState): void =>
  pasteAside(state, 'Duplicate', copyOf(state.project.value, state.selection.value), 1);

export function copy({ state, panels }: Pick<Editor, 'state' | 'panels'>): void {
  const copied = copyOf(state.project.value, state.selection.value);
  panels.clipboard.value = copied;
  state.notify(`Copied ${counted(copied.pipes.length + copied.levels.length, 'item')}.`);
}

export function paste({ state, panels }: Pick<Editor, 'state' | 'panels'>): void {
  if (panels.clipboard.value) pasteAside(state, 'Paste', panels.clipboard.value, 0);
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

const MAX_NAME_LENGTH = 200;

/** Renames a pipe or a level. A level with no name shows its file's name. */
export function rename(state: EditorState, item: Selected, typed: string): void {
  const name = typed.trim().slice(0, MAX_NAME_LENGTH);
  if (!('pipe' in item)) {
    return state.history.edit('Rename', ({ levels }) => {
      if (name) levels[item.level].name = name;
      else delete levels[item.level].name;
    });
  }
  if (name === '' || name === item.pipe) return;
  if (pipeNames(state.project.value).has(name))
    return state.notify(`There is already a pipe called "${name}".`, 'error');
  if (withBranches(state.project.value, [name]).has(item.pipe))
    return state.notify(`"${item.pipe}" joins a missing pipe called "${name}", and cannot join itself.`, 'error');
  editAndSelect(state, 'Rename', (project) => {
    renameMains(project.pipes, new Map([[item.pipe, name]]));
    findPipe(project, item.pipe)!.name = name;
    return state.selection.value.map((other) =>
      ownerKey(other) === ownerKey(item) ? { ...other, pipe: name } : other,
    );
  });
}
