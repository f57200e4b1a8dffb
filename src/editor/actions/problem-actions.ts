import { applyFix, type Fix } from '../../problems/fix.js';
import type { Problem } from '../../problems/problem.js';
import type { EditorState } from '../state.js';
import type { Editor } from './editor.js';

/** The project's problems, errors first. Those of a pipe that is only a preview, or was just deleted, are left out. */
export function problemsOf({ state, panels, workspace }: Editor): Problem[] {
  const ofPipes = state.pipeProblems.value.filter(({ pipe }) => panels.pipesByName.value.has(pipe!));
  return [...ofPipes, ...workspace.library.problems.value];
}

/** Selects the pipe or the level that has the problem, and frames its place. */
export function showProblem({ state, viewport }: Editor, { pipe, level, place }: Problem): void {
  state.selection.value = [pipe === undefined ? { kind: 'level', level: level! } : { kind: 'pipe', pipe }];
  if (place) viewport.framePlace(place);
}

export function fixProblem({ history }: EditorState, fix: Fix): void {
  history.edit(fix.label, (project) => applyFix(project, fix));
}
