import { dequal } from 'dequal';
import { User } from './panels/user.js';
import { openEditor, type Editor } from './support/editor.js';

let editor: Editor;
let user: User;

beforeAll(async () => {
  editor = await openEditor({ query: '', size: { width: 900, height: 560 } });
  user = new User(editor);
});
afterAll(() => editor.close());

const countFound = () =>
  editor.page.evaluate(
    () => [...window.pipewright.state.built.value.values()].filter(({ route }) => !route.failure).length,
  );

async function expectAllFound(least: number) {
  const { length } = await user.pipeNames();
  expect(length).toBeGreaterThan(least);
  expect(await countFound()).toBe(length);
}

async function fill(verb = 'Fill') {
  await user.button('Fill with pipes').click();
  await user.button(verb, user.dialog('Fill with pipes')).click();
}

test('a first visit opens inside a plant full of pipes, one click from the four blocks', async () => {
  await expectAllFound(50);
  await user.button('Open the four-block demo').click();
  await editor.settle();
  expect(await user.pipeNames()).toHaveLength(1);
});

test('the button fills a level in one undo step, within the section box, and can be cancelled', async () => {
  await editor.load({ levels: [{ generate: { seed: 3, width: 21, depth: 13 } }] });
  const before = await editor.project();
  await fill();
  await user.sees(/Added \d+ pipes/);
  await editor.settle();
  await expectAllFound(20);
  await user.press('Control+z');
  expect(await editor.project()).toEqual(before);

  await editor.page.evaluate(() => (window.pipewright.state.section.value = { min: [-1, -1, -1], max: [12, 9, 20] }));
  await fill('Fill the box');
  await editor.page.waitForFunction(() => window.pipewright.state.project.value.pipes.length > 0);
  const { pipes } = await editor.project();
  expect(pipes.filter(({ start, end = start }) => Math.max(start![0], end![0]) > 12)).toEqual([]);

  await editor.page.evaluate(() => (window.pipewright.state.section.value = undefined));
  await editor.load({ levels: [{ generate: { seed: 3, width: 64, depth: 48 } }] });
  await fill();
  await user.button(/^Cancel/).click();
  await editor.page.getByText('Filling with pipes').waitFor({ state: 'detached' });
  expect(await user.pipeNames()).toEqual([]);
});

test('a fill is a group that is re-rolled round an edited pipe, and a re-rolled room takes its pipes along', async () => {
  await editor.load({ levels: [{ name: 'Works', generate: { seed: 3, width: 21, depth: 13 } }] });
  await fill();
  await user.sees(/Added \d+ pipes/);
  const group = editor.page.getByRole('treeitem', { name: /^Fill \d+$/ });
  await group.getByText(/^Fill/).click();
  const first = await editor.project();
  expect(await editor.selection()).toHaveLength(first.pipes.length);

  const { name } = first.pipes.find(({ endOn, valveAtStart }) => endOn && valveAtStart)!;
  await editor.page.evaluate((mine) => {
    const { history } = window.pipewright.state;
    history.edit('Paint', ({ pipes }) => void (pipes.find((pipe) => pipe.name === mine)!.wear = 0.77));
  }, name);
  await user.button(/^Re-roll Fill/).click();
  await user.sees(/Kept \d+ pipes/);
  await editor.settle();
  await expectAllFound(20);
  const second = await editor.project();
  expect(second.pipes.find((pipe) => pipe.name === name)!.wear).toBe(0.77);
  expect(second.pipes.filter((pipe) => first.pipes.some((old) => dequal(old, pipe))).length).toBeLessThan(8);

  const roomOf = (pipe: string) => /\d+/.exec(pipe)![0];
  const number = roomOf(second.pipes.find((pipe) => pipe.valveAtStart && roomOf(pipe.name) !== roomOf(name))!.name);
  await editor.page.getByLabel('Search the scene').fill('Works');
  await editor.page.getByRole('treeitem', { name: 'Works', exact: true }).click();
  await user.button(`Re-roll room ${number}`).click();
  await editor.page.getByText('Filling with pipes').waitFor({ state: 'detached' });
  await editor.settle();
  await expectAllFound(20);
  expect(
    await editor.page.evaluate(() => window.pipewright.state.pipeProblems.value.map(({ kind }) => kind)),
  ).not.toContain('loose-end');
  await user.button(/^Undo/).click();
  expect(await editor.project()).toEqual(second);
});
