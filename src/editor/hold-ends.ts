import { batch, effect, untracked, type ReadonlySignal } from '@preact/signals';
import { dequal } from 'dequal';
import { freeze } from 'immer';
import { meshBounds } from '../level/mesh-bounds.js';
import { boundsOfPoints, expand, intersects } from '../math/bounds.js';
import { memoize } from '../math/memoize.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import { placeOfEnd } from '../plant/ends/end-place.js';
import { fixToLevel } from '../plant/ends/fix-to-level.js';
import { followLevel } from '../plant/ends/follow-level.js';
import { END_REACH } from '../plant/ends/follow-nearby.js';
import type { Meshes } from '../plant/ends/holders.js';
import { pipeNameUnder } from '../plant/ends/on-pipes.js';
import { anchorOf, ENDS, setAnchor, type End } from '../project/end-anchor.js';
import { renewedFills } from '../project/fills.js';
import type { PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { hangs } from './run-kinds.js';
import type { EditorState } from './state.js';
import { worldPointsOfPipe } from './viewport/picking/handles.js';
import { boundsOfAll } from './viewport/tools/selected-objects.js';

/** A project, with its level as it was placed then. */
interface Moment {
  project: Project;
  meshes: Meshes;
}

/** Hears when pipes follow a newer export just as the saved project would by itself, on opening or reloading. */
export type OnFollow = (before: Project, after: Project) => void;

const pipesByName = memoize((pipes: PipeSpec[]) => new Map(pipes.map((pipe) => [pipe.name, pipe])));
/** A drag starts from the same pipes and the same level in every frame. */
const fixerFor = memoize((meshes: Meshes) => memoize((pipe: PipeSpec) => fixToLevel(meshes, pipe)));

const endOf = (pipe: PipeSpec, end: End): unknown[] => [placeOfEnd(pipe, end), pipe[`${end}On`], pipe[`${end}At`]];
const shapeOf = (pipe: PipeSpec): unknown[] => [ENDS.map((end) => endOf(pipe, end)), pipe.via, pipe.position];

/** A pipe that an edit made or changed, fixed to what it now lies on. `olds` are its forms before the edit. */
function refixed(meshes: Meshes, pipe: PipeSpec, olds: PipeSpec[]): PipeSpec {
  if (olds.some((old) => dequal(shapeOf(old), shapeOf(pipe)))) return pipe;
  const loosened = { ...pipe };
  for (const end of ENDS) {
    const isMoved = !olds.some((old) => dequal(endOf(old, end), endOf(pipe, end)));
    // An edit that names another holder means it. One that only moves the end takes it off its holder.
    const keptHolder = olds.some((old) => dequal(anchorOf(old, end), anchorOf(pipe, end)));
    if (isMoved && keptHolder && pipe[`${end}At`] !== '') setAnchor(loosened, end, undefined);
  }
  if (olds.length > 0 && !olds.some((old) => dequal([old.position, old.rotation], [pipe.position, pipe.rotation])))
    delete loosened.nearby;
  return fixToLevel(meshes, loosened);
}

/** A cable with each end that is on no mesh fixed to the pipe that it lies on. */
function fixedToPipes(cable: PipeSpec, built: ReadonlyMap<string, BuiltPipe>): PipeSpec {
  const names = ENDS.flatMap((end) => {
    const place = cable[`${end}At`] === undefined && placeOfEnd(cable, end);
    const name = place && pipeNameUnder(built.values(), place);
    return name ? [[`${end}At`, name] as const] : [];
  });
  return names.length > 0 ? { ...cable, ...Object.fromEntries(names) } : cable;
}

/** Makes the pipes near the meshes that are about to change take hold of the level as it was, if they had not yet. */
function withHoldOn(was: Moment, meshes: Meshes, pipes: PipeSpec[]): PipeSpec[] {
  const staying = new Set(meshes);
  const changed = boundsOfAll(was.meshes.filter((mesh) => !staying.has(mesh)).map(meshBounds));
  if (!changed) return pipes;
  const olds = pipesByName(was.project.pipes);
  return pipes.map((pipe) => {
    const points = olds.get(pipe.name) === pipe ? worldPointsOfPipe(pipe) : [];
    const isNear = points.length > 0 && intersects(expand(boundsOfPoints(points), END_REACH), changed);
    return isNear ? fixerFor(was.meshes)(pipe) : pipe;
  });
}

/** The project with what holding on to the level has made of its pipes. None of that is the user's own change. */
const withPipes = (project: Project, pipes: PipeSpec[]): Project =>
  pipes.every((pipe, index) => pipe === project.pipes[index])
    ? project
    : freeze({ ...project, pipes, ...renewedFills(project, pipes) }, true);

/**
 * Keeps the project's pipes holding on to the level. An end that an edit puts on a surface is fixed to it, and what is
 * fixed follows the level, both within the edit's own undo step.
 */
export function holdEnds({ history, built }: EditorState, placed: ReadonlySignal<Meshes>, onFollow: OnFollow): void {
  let last: Moment = { project: history.document.peek(), meshes: placed.peek() };
  let [start, settled] = [last, last];
  const seen = new WeakSet<Project>();

  history.completeEdit = (edited, before, gestureStart = before) => {
    const meshes = placed.peek();
    if (gestureStart === before) start = settled.project === before ? settled : { ...last, project: before };
    const earlier = [gestureStart, before].map(({ pipes }) => pipesByName(pipes));
    const held = meshes === start.meshes ? edited.pipes : withHoldOn(start, meshes, edited.pipes);
    const touched: PipeSpec[] = [];
    const pipes = edited.pipes.map((pipe, index) => {
      const olds = earlier.flatMap((byName) => byName.get(pipe.name) ?? []);
      // Pipes that arrive with their own level say for themselves what they are fixed to.
      if (olds.includes(pipe) || (olds.length === 0 && edited.levels !== before.levels)) return held[index];
      const fixed = refixed(meshes, pipe, olds);
      touched.push(hangs(fixed, edited) ? fixedToPipes(fixed, built.peek()) : fixed);
      return touched.at(-1)!;
    });
    const isHeld = meshes === start.meshes && followLevel(meshes, touched) === touched;
    settled = { project: withPipes(edited, isHeld ? pipes : followLevel(meshes, pipes)), meshes };
    return settled.project;
  };

  effect(() => {
    const [project, meshes, was] = [history.document.value, placed.value, last];
    last = { project, meshes };
    const isUndone = project !== was.project && seen.has(project);
    seen.add(project);
    if (project === settled.project && meshes === settled.meshes) return;
    const isNewLevel = !isUndone && meshes !== was.meshes && project.pipes === was.project.pipes;
    const held = isNewLevel ? withHoldOn(was, meshes, project.pipes) : project.pipes;
    last = settled = { project: withPipes(project, followLevel(meshes, held)), meshes };
    if (settled.project === project) return;
    seen.add(settled.project);
    untracked(() =>
      batch(() => {
        history.amend(settled.project);
        if (!isUndone && withPipes(project, held) === project) onFollow(project, settled.project);
      }),
    );
  });
}
