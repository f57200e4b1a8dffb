import { openEditor, type Editor } from './support/editor.js';

const FLOOR = { box: [20, 1, 12], position: [0, -0.5, 0] };
const MAIN = { name: 'main', start: [-4, 1.25, 0], end: [4, 1.25, 0], diameter: 0.15, valveEvery: 4, labelEvery: 0 };

let editor: Editor;
beforeAll(async () => {
  editor = await openEditor({ query: '?empty&light' });
  await editor.load({ levels: [FLOOR], pipes: [MAIN] });
  await editor.lookFrom([-1, 2.5, 7], [-1, 1, 0]);
});
afterAll(() => editor.close());

async function items(kind) {
  await editor.settle();
  const all = await editor.page.evaluate(() => window.pipewright.state.built.value.get('main').dressing.items);
  return all.filter(({ editable }) => editable?.kind === kind);
}

const field = (label) => editor.page.getByLabel(label, { exact: true });

test('items are changed, slid, deleted and added by hand, and stay so on a new route', async () => {
  const [[first, second], supports] = [await items('valve'), await items('support')];
  await editor.click([second.point[0], 1.7, 0]);
  await field('Kind').selectOption('Ball valve');
  await editor.page.getByRole('button', { name: 'Quarter turn' }).click();
  await editor.click([first.point[0], 1.7, 0]);
  await editor.page.keyboard.press('Delete');
  const [x] = supports[2].point;
  await editor.drag([x, 0.4, 0], [2, 0.4, 0]);

  await editor.page.getByRole('button', { name: 'Add item' }).click();
  await editor.page.getByRole('button', { name: 'Add label' }).click();
  await editor.click([-1, 1.25, 0]);
  await field('Text').fill('To pump 2');
  await field('Text').press('Enter');

  const [pipe] = (await editor.project()).pipes;
  await editor.load({ levels: [FLOOR], pipes: [{ ...pipe, start: [-4, 1.25, -0.75], end: [4, 1.25, -0.75] }] });
  const near = (point) => point.map((value) => expect.closeTo(value));
  expect(await items('valve')).toMatchObject([
    { name: 'ball valve', point: near([second.point[0], 1.25, -0.75]), top: near([0, 0, 1]) },
  ]);
  expect(await items('support')).toHaveLength(supports.length);
  expect((await items('support'))[0].point).toEqual(near([2, 1.25, -0.75]));
  expect(pipe.added.at(-1)).toEqual({ kind: 'label', at: [-1, 1.25, 0], text: 'To pump 2' });
});
