import { pasteInto } from '../../src/editor/actions/copy-edits.js';
import { moveLevel } from '../../src/editor/actions/level-edits.js';
import { movePipe } from '../../src/editor/actions/pipe-edits.js';
import { holdEnds } from '../../src/editor/hold-ends.js';
import { EditorState } from '../../src/editor/state.js';
import { LevelLibrary } from '../../src/editor/storage/level-library.js';
import { Gesture } from '../../src/editor/viewport/tools/gesture.js';
import { placeOfEnd } from '../../src/plant/ends/end-place.js';
import { wallToWall } from './support.js';

const wall = (name, x) => ({ name, box: [0.2, 4, 8], position: [x, 2, 4] });

function open(...pipes) {
  const state = new EditorState();
  const followed = [];
  holdEnds(state, new LevelLibrary(state).meshes, (_, after) => followed.push(after));
  const project = { version: 1, levels: [wall('west', -0.1), wall('east', 10.1)], pipes };
  state.history.reset(project, []);
  return {
    state,
    project,
    followed,
    edit: (recipe) => state.history.edit('Edit', recipe),
    pipe: (index = 0) => state.project.value.pipes[index],
    end: (index = 0) => placeOfEnd(state.project.value.pipes[index], 'end').point,
  };
}

test('an end that is put on a surface is fixed to it, and freed when it is taken off', () => {
  const { edit, pipe } = open();
  edit(({ pipes }) => pipes.push(wallToWall()));
  expect(pipe()).toMatchObject({ startAt: 'west', endAt: 'east' });
  edit(({ pipes }) => movePipe(pipes[0], [0, -1, 0]));
  expect(pipe()).toMatchObject({ startAt: 'west', endAt: 'east', position: [0, -1, 0] });
  edit(({ pipes }) => (pipes[0].end[0] = 9));
  expect([pipe().end[0], pipe().endAt, pipe().endAtPose]).toEqual([9, undefined, undefined]);
});

test('an older project opens unchanged, and its ends follow a wall in one undo step', () => {
  const { state, project, edit, end } = open(wallToWall(), wallToWall({ name: 'free', endAt: '' }));
  expect(state.project.value).toBe(project);
  edit(({ levels }) => moveLevel(levels[1], [0.3, 0, 1]));
  expect([end(0), end(1)]).toEqual([[10.3, 3, 7], [10, 3, 6]]); // prettier-ignore
  state.history.undo();
  expect(state.project.value).toBe(project);
});

test('a drag takes along the ends that were on the wall, and none that it passes', () => {
  const { state, project, end } = open(wallToWall(), wallToWall({ name: 'short', end: [9, 1, 6] }));
  const drag = new Gesture(state, 'Move', ({ levels }, x) => moveLevel(levels[1], [x, 0, 0]));
  for (const x of [-0.5, -1, 2]) drag.set(x);
  expect([end(0), end(1)]).toEqual([[12, 3, 6], [9, 1, 6]]); // prettier-ignore
  drag.cancel();
  expect(state.project.value).toBe(project);
});

test('a scrubbed end leaves its wall, and a pipe that moves with its wall moves once', () => {
  const { state, edit, pipe, end } = open();
  edit(({ pipes }) => pipes.push(wallToWall()));
  state.history.beginGesture('Scrub');
  for (const x of [9.5, 10, 9]) edit(({ pipes }) => (pipes[0].end[0] = x));
  expect(end()).toEqual([9, 3, 6]);
  state.history.cancelGesture();
  edit(({ pipes, levels }) => [movePipe(pipes[0], [1, 0, 0]), moveLevel(levels[1], [1, 0, 0])]);
  expect([end(), pipe().startAt, pipe().endAt]).toEqual([[11, 3, 6], undefined, 'east']);
});

test('a renamed box keeps its pipes, and a copy holds on to what it lands on', () => {
  const { state, edit, pipe } = open();
  edit(({ pipes }) => pipes.push(wallToWall()));
  edit(({ levels }) => (levels[1].name = 'gable'));
  for (const offset of [[0, 0, 1], [0, 0, 9]]) edit((draft) => pasteInto(draft, { pipes: [pipe()], levels: [] }, offset)); // prettier-ignore
  expect(state.project.value.pipes.map(({ endAt }) => endAt)).toEqual(['gable', 'gable', undefined]);
});

test('ends follow on opening, with nothing to undo', () => {
  const { state, followed, end } = open(wallToWall({ end: [9, 3, 6], endAt: 'east' }));
  expect([end(), followed, state.history.undoLabel]).toEqual([[10, 3, 6], [state.project.value], undefined]);
});
