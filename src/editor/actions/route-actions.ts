import { computed, type ReadonlySignal } from '@preact/signals';
import { bakeInPlace } from '../../bake/in-place.js';
import { invert, transformPoint } from '../../math/matrix.js';
import type { Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { InputError } from '../../project/input-error.js';
import { PIPE_SETTINGS, pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import type { EditorState } from '../state.js';
import type { Editor } from './editor.js';
import { isFixed } from './pipe-edits.js';
import { pipesNamed } from './selection-edits.js';
import { selectedPipes } from './selection.js';

const specsOf = new WeakMap<EditorState, ReadonlySignal<PipeSpec[]>>();

/** The selected pipes, in the project's order. Many controls ask in each frame of a drag, so they share one answer. */
export function selectedSpecs(state: EditorState): PipeSpec[] {
  if (!specsOf.has(state))
    specsOf.set(
      state,
      computed(() => pipesNamed(state.project.value, selectedPipes(state.selection.value))),
    );
  return specsOf.get(state)!.value;
}

export function editSelectedPipes(state: EditorState, label: string, edit: (pipe: PipeSpec) => void): void {
  const names = selectedPipes(state.selection.value);
  state.history.edit(label, (project) => pipesNamed(project, names).forEach(edit));
}

/** Waits for the routes of some pipes, and then saves something of each in the project. */
async function fixPipes(
  { state, worker }: Editor,
  label: string,
  specs: PipeSpec[],
  fix: (pipe: PipeSpec, built: BuiltPipe) => void,
): Promise<void> {
  const names = new Set(specs.map(({ name }) => name));
  await worker.settled();
  const built = state.built.value;
  const failed = [...names].find((name) => !built.get(name) || built.get(name)!.route.failure);
  if (failed !== undefined) throw new InputError(`"${failed}" has no route yet. See Problems for the cause.`);
  state.history.edit(label, (project) => {
    for (const pipe of pipesNamed(project, names)) fix(pipe, built.get(pipe.name)!);
  });
}

/** A path has no search to stop, and a baked pipe has stopped already. */
export const lockable = (state: EditorState): PipeSpec[] =>
  selectedSpecs(state).filter(({ path, baked }) => !path && !baked);

export function allLocked(state: EditorState): boolean {
  const pipes = lockable(state);
  return pipes.length > 0 && pipes.every(({ locked }) => locked);
}

/** Finer than the points that users place, so that a sloped or turned straight stays straight. */
const LOCK_DIGITS = 7;

export async function toggleRouteLock(editor: Editor): Promise<void> {
  const { state } = editor;
  if (allLocked(state)) return editSelectedPipes(state, 'Unlock route', (pipe) => delete pipe.locked);
  const unlocked = lockable(state).filter(({ locked }) => !locked);
  await fixPipes(editor, 'Lock route', unlocked, (pipe, built) => {
    const toPipe = invert(pipeToWorld(built.pipe));
    pipe.locked = built.route.centreline.points.map(
      (point) => transformPoint(toPipe, point).map((value) => Number(value.toFixed(LOCK_DIGITS)) + 0) as Vec3,
    );
  });
}

export function bakeSelectionInPlace(editor: Editor): Promise<void> {
  const unbaked = selectedSpecs(editor.state).filter(({ baked }) => !baked);
  return fixPipes(editor, 'Bake in place', unbaked, (pipe, built) => (pipe.baked = bakeInPlace(built)));
}

export const unbake = (state: EditorState): void => editSelectedPipes(state, 'Unbake', (pipe) => delete pipe.baked);

export const searches = (pipe: PipeSpec): boolean => !pipe.path && !isFixed(pipe);

const { control } = PIPE_SETTINGS.alternative;
export const ALTERNATIVES = (control.kind === 'number' ? control.max : 0) + 1;

/** Steps to the next or the previous distinct route, and round again after the last. */
export function stepAlternative(state: EditorState, by: 1 | -1): void {
  editSelectedPipes(state, 'Alternative route', (pipe) => {
    if (!searches(pipe)) return;
    const alternative = ((pipe.alternative ?? 0) + by + ALTERNATIVES) % ALTERNATIVES;
    if (alternative > 0) pipe.alternative = alternative;
    else delete pipe.alternative;
  });
}
