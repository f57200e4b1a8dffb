import { stepAlternative } from '../../src/editor/actions/alternatives.js';
import { copyOf, pasteInto } from '../../src/editor/actions/copy-edits.js';
import { pinTee } from '../../src/editor/actions/joint-edits.js';
import { nextPoint } from '../../src/editor/actions/next-point.js';
import { bundleSelection, toggleRouteLock } from '../../src/editor/actions/route-actions.js';
import { deleteSelection, duplicate, rename } from '../../src/editor/actions/selection-actions.js';
import { selectPipes } from '../../src/editor/actions/selection.js';
import { emptyProject } from '../../src/project/project.js';
import { near, openTools } from './tools-without-canvas.js';

const BARE = { supports: 'none', labelEvery: 0 };
const MAIN = { name: 'main', start: [-5, 2, 0], end: [5, 2, 0], style: 'copper', ...BARE };
const outlet = (name, end, startOn = 'main') => ({ name, startOn, end, ...BARE });
const NEAR = outlet('near', [1, 2, 9]);
/** The router tees this one off NEAR, which is closer than the main. */
const FAR = outlet('far', [3, 2, 8]);

const select = ({ state }, ...names) => (state.selection.value = selectPipes(names));
const pipes = ({ state }) => state.project.value.pipes;
const teeOf = (tools, index) => tools.route(index).centreline.points[0];

describe('the pipe tool', () => {
  test('pins a branch where its main is clicked, and gives it the look of the main', async () => {
    const tools = await openTools({ pipes: [MAIN] });
    tools.state.tool.value = 'pipe';
    tools.click([1, 2, 0]);
    tools.click([1, 0, 4]);
    expect(tools.pipe(1)).toMatchObject({ startOn: 'main', start: [1, 2, 0], end: [1, 0, 4], style: 'copper' });
    expect([teeOf(tools, 1), tools.failures()]).toEqual([near([1, 2, 0]), []]);
  });

  test('leaves the tee to the router when asked', async () => {
    const tools = await openTools({ pipes: [MAIN] });
    [tools.state.tool.value, tools.state.pinTees.value] = ['pipe', false];
    tools.click([1, 0, 4]);
    tools.click([-3, 2, 0]);
    expect([tools.pipe(1).endOn, tools.pipe(1).end, tools.failures()]).toEqual(['main', undefined, []]);
  });

  test('clicks through a keep-out box, which Select picks', async () => {
    const zone = { box: [4, 2, 4], position: [0, 1, 0], types: { box: 'keep-out' }, unlocked: true };
    const tools = await openTools({ levels: [zone] });
    expect(tools.picker.surfacePointAt(tools.at([0, 0, -3]), 0.25).point).toEqual([0, 0, -3]);
    tools.click([0, 0, -3]);
    expect(tools.state.selection.value).toEqual([{ kind: 'level', level: 0 }]);
  });
});

test('each click of the outlet tool feeds one more place from the main', async () => {
  const tools = await openTools({ pipes: [MAIN] });
  tools.state.tool.value = 'outlets';
  for (const point of [[0, 2, 0], [-3, 0, 3], [2, 0, 4], [2, 0, 4]]) tools.click(point); // prettier-ignore
  expect(pipes(tools).map(({ startOn, start }) => startOn ?? start)).toEqual([MAIN.start, 'main', 'main']);
  expect(tools.failures()).toEqual([]);
});

describe('a tee', () => {
  test('slides along its main, which pins it', async () => {
    const tools = await openTools({ pipes: [MAIN, NEAR] });
    select(tools, 'near');
    tools.drag([1, 2, 0], [-2, 2.3, 0]);
    expect([tools.pipe(1).start, teeOf(tools, 1)]).toEqual([[-2, 2, 0], near([-2, 2, 0])]);
  });

  test('on an earlier branch is pinned to that branch', async () => {
    const tools = await openTools({ pipes: [MAIN, NEAR, FAR] });
    const before = teeOf(tools, 2);
    tools.state.history.edit('Pin', (draft) => pinTee(draft, draft.pipes[2], 'start', tools.state.built.value));
    expect([tools.pipe(2).startOn, teeOf(tools, 2)]).toEqual(['near', near(before)]);
  });
});

describe('joints', () => {
  test('follow a renamed main', async () => {
    const tools = await openTools({ pipes: [MAIN, NEAR] });
    rename(tools.state, { kind: 'pipe', pipe: 'main' }, 'riser');
    expect([tools.pipe(1).startOn, tools.failures()]).toEqual(['riser', []]);
  });

  test('pass to what a deleted main joined', async () => {
    const tools = await openTools({ pipes: [MAIN, NEAR, { ...FAR, startOn: 'near' }] });
    select(tools, 'near');
    deleteSelection(tools.state);
    expect([tools.pipe(1).startOn, tools.failures()]).toEqual(['main', []]);
  });

  test('of a copy go to the copy of the main, else the main, else nowhere', async () => {
    const tools = await openTools({ pipes: [MAIN, NEAR] });
    for (const names of [['main', 'near'], ['near']]) {
      select(tools, ...names);
      duplicate(tools.state);
    }
    expect(pipes(tools).map(({ startOn }) => startOn)).toEqual([undefined, 'main', undefined, 'main 2', 'main']);
    const other = emptyProject();
    pasteInto(other, copyOf(tools.state.project.value, selectPipes(['near'])));
    expect(other.pipes).toEqual([{ ...NEAR, startOn: undefined, start: [1, 3, 9] }]);
  });

  test('hold when a branch is locked, as its main is locked with it', async () => {
    const tools = await openTools({ pipes: [MAIN, NEAR] });
    const locked = () => pipes(tools).map((pipe) => pipe.locked !== undefined);
    select(tools, 'near');
    await toggleRouteLock(tools.editor);
    expect([locked(), tools.failures()]).toEqual([[true, true], []]);
    select(tools, 'main');
    await toggleRouteLock(tools.editor);
    expect(locked()).toEqual([false, false]);
  });

  test('at both ends leave a pipe with no points, which still takes a via and a copy', async () => {
    const other = { ...MAIN, name: 'other', start: [-5, 2, 4], end: [5, 2, 4] };
    const tools = await openTools({ pipes: [MAIN, other, { name: 'link', startOn: 'main', endOn: 'other' }] });
    select(tools, 'link');
    expect([tools.picker.handles.value.filter(({ isTee }) => isTee).length, nextPoint(tools.state)[2]]).toEqual([2, 2]);
    duplicate(tools.state);
    expect([pipes(tools).length, tools.failures()]).toEqual([4, []]);
  });
});

describe('bundles', () => {
  const WALLS = [
    { box: [1, 5, 12], position: [-6.5, 2.5, 0] },
    { box: [14, 5, 1], position: [0, 2.5, -5.5] },
  ];

  test.each([
    ['floor to floor', [-4, 0, 2], [5, 0, 0]],
    ['wall to wall', [-6, 2.5, 3], [4, 3, -5]],
    ['floor to wall', [3, 0, 4], [0, 3, -5]],
  ])('two clicks draw one from %s, whose lanes need no fan', async (_, from, to) => {
    const tools = await openTools({ levels: WALLS });
    [tools.state.tool.value, tools.state.bundleSize.value] = ['bundle', 4];
    tools.click(from);
    tools.click(to);
    expect([pipes(tools).map(({ bundle }) => bundle), tools.failures()]).toEqual([Array(4).fill('Bundle 1'), []]);
    const bends = [0, 1, 2, 3].map((lane) => tools.route(lane).centreline.points.length - 2);
    expect([new Set(bends).size, bends[0] <= 5]).toEqual([1, true]);
  });

  test('a via on any pipe steers the trunk, and a copy is a bundle of its own', async () => {
    const lanes = [0, 1].map((z) => ({ name: `lane ${z + 1}`, start: [-5, 2, z], end: [5, 2, z], ...BARE }));
    const tools = await openTools({ pipes: lanes });
    select(tools, 'lane 1', 'lane 2');
    bundleSelection(tools.state);
    duplicate(tools.state);
    expect(pipes(tools).map(({ bundle }) => bundle.at(-1))).toEqual(['1', '1', '2', '2']);
    tools.state.history.undo();
    tools.state.tool.value = 'via';
    tools.click([0, 2, 0.7]);
    expect([tools.pipe(0).via, tools.pipe(1).via, tools.failures()]).toEqual([[[0, 2, 0.5]], undefined, []]);
  });

  test('refuse a branch', async () => {
    const tools = await openTools({ pipes: [MAIN, NEAR] });
    select(tools, 'main', 'near');
    expect(() => bundleSelection(tools.state)).toThrow('"near" joins another pipe');
    expect(pipes(tools)).toEqual([MAIN, NEAR]);
  });
});

describe('alternatives', () => {
  test('come round again without repeating a route', async () => {
    const tools = await openTools({ levels: [{ box: [1, 3, 1], position: [0, 2, 0] }], pipes: [MAIN] });
    const seen = [];
    select(tools, 'main');
    do {
      seen.push(String(tools.route().centreline.points));
      await stepAlternative(tools.editor, 1);
    } while (tools.pipe().alternative);
    expect([new Set(seen).size, seen.length > 2]).toEqual([seen.length, true]);
  });

  test('are not offered where there is only one way', async () => {
    const tools = await openTools({ pipes: [{ ...MAIN, searchMargin: 0, gridSize: 0.5, end: [-4.8, 2, 0] }] });
    select(tools, 'main');
    await stepAlternative(tools.editor, 1);
    const { history, notices } = tools.state;
    expect([history.undoLabel, history.redoLabel, notices.value.length]).toEqual(['Set up', undefined, 1]);
  });
});

test('a pipe that asks for too many parts fails alone', async () => {
  const long = { name: 'long', path: [[0, 9, 0], [90_000, 9, 0]], weldEvery: 0.5 }; // prettier-ignore
  const tools = await openTools({ pipes: [long, MAIN] });
  expect(tools.failures()).toEqual([expect.stringContaining('repeating parts')]);
  expect(tools.state.built.value.get('main').dressing.pieces.length).toBeGreaterThan(0);
});
