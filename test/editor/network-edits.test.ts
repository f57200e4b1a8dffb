import { bakeSelectionInPlace, toggleRouteLock, unbake, unbundle } from '../../src/editor/actions/route-actions.js';
import { deleteSelection } from '../../src/editor/actions/selection-actions.js';
import { selectPipes } from '../../src/editor/actions/selection.js';
import { openTools } from '../viewport/tools-without-canvas.js';

const MAIN = { name: 'main', start: [-5, 2, 0], end: [5, 2, 0] };
const branch = (name, x, rest) => ({ name, startOn: 'main', start: [x, 2, 0], end: [x, 2, 3], ...rest });

async function open(...pipes) {
  const tools = await openTools({ pipes });
  const namesOf = (isWanted) => tools.state.project.value.pipes.filter(isWanted).map(({ name }) => name);
  return {
    ...tools,
    names: () => namesOf(() => true),
    locked: () => namesOf(({ locked }) => locked),
    select: (...names) => (tools.state.selection.value = selectPipes(names)),
  };
}

describe('deleting a main', () => {
  test('takes its branches and theirs with it, says so, and is one undo step', async () => {
    const twig = { name: 'twig', startOn: 'a', end: [3, 2, 2] };
    const tools = await open(MAIN, branch('a', 1), twig, { ...MAIN, name: 'other', position: [0, 3, 0] });
    const before = tools.state.project.value;
    tools.select('main');
    deleteSelection(tools.state);
    expect([tools.names(), tools.state.notices.value[0].text]).toEqual([
      ['other'],
      expect.stringMatching(/2 branches/),
    ]);
    tools.state.history.undo();
    expect(tools.state.project.value).toBe(before);
  });

  test('spares a padlocked branch', async () => {
    const tools = await open(MAIN, branch('a', 1), branch('b', -2, { frozen: true }));
    tools.select('main');
    deleteSelection(tools.state);
    expect([tools.names(), tools.failures()]).toEqual([['b'], []]);
  });
});

test.each([deleteSelection, unbundle])("a bundle keeps its first pipe's vias and settings after %p", async (edit) => {
  const member = (name, z, rest) => ({ name, bundle: 'rack', start: [-6, 2, z], end: [6, 2, z], ...rest });
  const first = member('first', 0, { via: [[0, 3, 4]], position: [0, 1, 0], bendCost: 5 });
  const tools = await open(first, member('second', 0.4), member('third', 0.8));
  tools.select('first');
  edit(tools.state);
  expect(tools.state.project.value.pipes.at(-2)).toMatchObject({ name: 'second', via: [[0, 4, 4]], bendCost: 5 });
  const { centreline } = tools.state.built.value.get('third').route;
  expect(Math.max(...centreline.points.map(([, , z]) => z))).toBeGreaterThan(3.5);
});

describe('the main that baking a branch locked', () => {
  test('is released when its last baked branch is unbaked or deleted', async () => {
    const tools = await open(MAIN, branch('a', 1), branch('b', -2));
    tools.select('a', 'b');
    await bakeSelectionInPlace(tools.editor);
    tools.select('a');
    unbake(tools.state);
    expect(tools.locked()).toEqual(['main']);
    for (const release of [unbake, deleteSelection]) {
      tools.select('b');
      release(tools.state);
      expect(tools.pipe(0)).toEqual(MAIN);
      tools.state.history.undo();
    }
  });

  test('stays locked if the user had locked it', async () => {
    const tools = await open(MAIN, branch('a', 1));
    tools.select('main');
    await toggleRouteLock(tools.editor);
    tools.select('a');
    await bakeSelectionInPlace(tools.editor);
    unbake(tools.state);
    expect(tools.locked()).toEqual(['main']);
  });
});

test('Add valve on a duct is refused, and stores nothing', async () => {
  const tools = await open({ ...MAIN, style: 'duct' });
  tools.state.tool.value = 'valve';
  tools.click([0, 2, 0]);
  expect([tools.pipe().added, tools.state.selection.value]).toEqual([undefined, []]);
  expect(tools.state.notices.value[0].text).toBe('main is a duct, which cannot carry a valve.');
});
