import { dequal } from 'dequal';
import { distance } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { HELD_WITHIN } from '../../plant/ends/end-place.js';

import type { Centreline } from '../../route/centreline.js';
import type { ChangedPipe } from '../level-changes.js';
import { movedPipes } from '../moved-pipes.js';
import type { Editor } from './editor.js';

const isSameLine = ({ points: a }: Centreline, { points: b }: Centreline): boolean =>
  a.length === b.length && a.every((point, index) => distance(point, b[index]) < HELD_WITHIN);

/** Changes a level's file, and once the pipes are routed again says which of them changed. */
export async function changeLevel(
  { state, workspace, worker }: Editor,
  cause: string,
  change: () => void,
): Promise<void> {
  const [project, built, opened] = [state.project.value, state.built.value, workspace.opened];
  change();
  state.levelChanges.value = undefined;
  const [levels, moved] = [workspace.library.inUse.value, movedPipes(project, state.project.value)];
  // Routing that has been stopped says so itself.
  const isRouted = await worker.settled().then(
    () => true,
    () => false,
  );
  if (!isRouted || opened !== workspace.opened || levels !== workspace.library.inUse.value) return;
  const movesOf = new Map(moved.map(({ name, moves }) => [name, moves]));
  const changeOf = ({ pipe: { name }, route }: BuiltPipe): ChangedPipe[] => {
    const old = built.get(name)?.route;
    const isSame = old && dequal(old.failure, route.failure) && isSameLine(old.centreline, route.centreline);
    if (!movesOf.has(name) && (!old || isSame)) return [];
    return [{ name, line: old?.failure ? undefined : old?.centreline, moves: movesOf.get(name) ?? [] }];
  };
  const pipes = [...state.built.value.values()].flatMap(changeOf);
  if (pipes.length > 0) state.levelChanges.value = { cause, pipes, levels, isShown: true };
  else state.notify(project.pipes.length > 0 ? `${cause} No route changed.` : cause);
}
