import { dequal } from 'dequal';
import { distance, type Vec3 } from '../../math/vec3.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import { HELD_WITHIN } from '../../plant/ends/end-place.js';
import type { Project } from '../../project/project.js';
import type { Centreline } from '../../route/centreline.js';
import type { LoadedLevels } from '../storage/level-library.js';
import { worldPointsOfPipe } from '../viewport/picking/handles.js';
import type { Editor } from './editor.js';

/** A pipe that a change of the level has moved. */
export interface ChangedPipe {
  name: string;
  /** Its route before, if the editor had it. */
  line?: Centreline;
  /** Its ends and vias that moved, in the world. */
  moves: { from: Vec3; to: Vec3 }[];
}

/** What a newer export of a level did to the pipes. */
export interface LevelChanges {
  /** A sentence that says what happened to the level. */
  cause: string;
  pipes: ChangedPipe[];
  /** The files that it is about. It goes when they do, as on an undo. */
  levels: LoadedLevels;
  /** Whether the viewport shows where they were. */
  isShown: boolean;
}

const isSameLine = ({ points: a }: Centreline, { points: b }: Centreline): boolean =>
  a.length === b.length && a.every((point, index) => distance(point, b[index]) < HELD_WITHIN);

/** The pipes whose ends or vias are elsewhere in the second project. */
export function movedPipes(before: Project, after: Project): ChangedPipe[] {
  const olds = new Map(before.pipes.map((pipe) => [pipe.name, pipe]));
  return after.pipes.flatMap((pipe) => {
    const old = olds.get(pipe.name) ?? pipe;
    const [was, now] = old === pipe ? [[], []] : [worldPointsOfPipe(old), worldPointsOfPipe(pipe)];
    const moves = was.length === now.length ? was.map((from, index) => ({ from, to: now[index] })) : [];
    const moved = moves.filter(({ from, to }) => distance(from, to) > HELD_WITHIN);
    return moved.length > 0 ? { name: pipe.name, moves: moved } : [];
  });
}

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
  else state.notify(project.pipes.length > 0 ? `${cause} No pipe changed.` : cause);
}
