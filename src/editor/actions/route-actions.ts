import { computed } from '@preact/signals';
import { bakeInPlace } from '../../bake/in-place.js';
import { invert, transformPoint } from '../../math/matrix.js';
import type { Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { InputError } from '../../project/input-error.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import { releaseAutoLocks, unlockRoute } from '../../project/route-locks.js';
import type { EditorState } from '../state.js';
import { freeKindOf, isBaked, isFixed, isRouted, searches } from '../run-kinds.js';
import { memoize } from '../../math/memoize.js';
import { bundleOf, bundlePipes, handOverBundles } from './bundle-edits.js';
import type { Editor } from './editor.js';
import { counted } from '../../project/counted.js';
import { carrierOf, ENDS, type BuiltPipes } from './joints.js';
import { mainsOf, reachedFrom, withFollowers } from '../../project/branches.js';
import { pipesNamed } from './selection-edits.js';
import { selectedPipes, selectPipes } from './selection.js';

const specsOf = memoize((state: EditorState) =>
  computed(() => pipesNamed(state.project.value, selectedPipes(state.selection.value))),
);

/** The selected pipes, in the project's order. Many controls ask in each frame of a drag, so they share one answer. */
export const selectedSpecs = (state: EditorState): PipeSpec[] => specsOf(state).value;

/** The selected pipes that the router finds a way for. */
export const selectedRouted = (state: EditorState): PipeSpec[] =>
  selectedSpecs(state).filter((pipe) => isRouted(pipe, state.project.value));

export function editSelectedPipes(state: EditorState, label: string, edit: (pipe: PipeSpec) => void): void {
  const names = selectedPipes(state.selection.value);
  state.history.edit(label, (project) => pipesNamed(project, names).forEach(edit));
}

/** Locked routes keep more decimals than the points that users place, so that a sloped or turned straight stays straight. */
const LOCK_DIGITS = 7;

function lock(pipe: PipeSpec, built: BuiltPipe): void {
  const toPipe = invert(pipeToWorld(built.pipe));
  pipe.locked = built.route.centreline.points.map(
    (point) => transformPoint(toPipe, point).map((value) => Number(value.toFixed(LOCK_DIGITS)) + 0) as Vec3,
  );
}

/** Adds the pipes' mains and bundles, which would leave them stranded if they were routed again. */
function withSupporters(project: Project, built: BuiltPipes, names: ReadonlySet<string>): Set<string> {
  const specs = new Map(project.pipes.map((pipe) => [pipe.name, pipe]));
  return reachedFrom(names, (name) => {
    const pipe = specs.get(name);
    if (!pipe) return [];
    const mates = bundleOf(project, pipe).map((mate) => mate.name);
    return [...mates, ...mainsOf(pipe), ...ENDS.flatMap((end) => carrierOf(built, pipe, end) ?? [])];
  });
}

/** Waits for the routes of some pipes, and then saves something of each in the project. What they rest on is locked. */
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
  const held = withSupporters(state.project.value, built, names);
  let alsoLocked = 0;
  state.history.edit(label, (project) => {
    for (const pipe of pipesNamed(project, held)) {
      if (names.has(pipe.name)) fix(pipe, built.get(pipe.name)!);
      else if (searches(pipe) && !built.get(pipe.name)!.route.failure) {
        lock(pipe, built.get(pipe.name)!);
        pipe.autoLocked = true;
        alsoLocked++;
      }
    }
  });
  if (alsoLocked > 0) state.notify(`Also locked ${counted(alsoLocked, 'pipe')} that it joins or runs beside.`);
}

/** A path has no search to stop, and a baked pipe has stopped already. */
export const lockable = (state: EditorState): PipeSpec[] =>
  selectedSpecs(state).filter((pipe) => freeKindOf(pipe).searches && !isBaked(pipe));

export function allLocked(state: EditorState): boolean {
  const pipes = lockable(state);
  return pipes.length > 0 && pipes.every(isFixed);
}

export async function toggleRouteLock(editor: Editor): Promise<void> {
  const { state } = editor;
  const unlocked = lockable(state).filter(searches);
  if (unlocked.length > 0) return fixPipes(editor, 'Lock route', unlocked, lock);
  const names = withFollowers(state.project.value, selectedSpecs(state));
  state.history.edit('Unlock route', (project) => {
    pipesNamed(project, names).forEach(unlockRoute);
    releaseAutoLocks(project);
  });
}

export function bakeSelectionInPlace(editor: Editor): Promise<void> {
  const unbaked = selectedSpecs(editor.state).filter((pipe) => !isBaked(pipe));
  return fixPipes(editor, 'Bake in place', unbaked, (pipe, built) => (pipe.baked = bakeInPlace(built)));
}

export function unbake(state: EditorState): void {
  state.history.edit('Unbake', (project) => {
    for (const pipe of pipesNamed(project, selectedPipes(state.selection.value))) delete pipe.baked;
    releaseAutoLocks(project);
  });
}

export function canBundle(state: EditorState): boolean {
  const pipes = selectedRouted(state);
  return pipes.length > 1 && pipes.some(({ bundle }) => !bundle || bundle !== pipes[0].bundle);
}

export function bundleSelection(state: EditorState): void {
  const names = new Set(selectedRouted(state).map(({ name }) => name));
  state.history.edit('Bundle', (project) => bundlePipes(project, pipesNamed(project, names)));
}

export function unbundle(state: EditorState): void {
  const names = selectedPipes(state.selection.value);
  state.history.edit('Unbundle', (project) => {
    handOverBundles(project, names);
    for (const pipe of pipesNamed(project, names)) delete pipe.bundle;
  });
}

export function selectNetwork(state: EditorState): void {
  state.selection.value = selectPipes(withFollowers(state.project.value, selectedSpecs(state)));
}
