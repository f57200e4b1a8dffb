import { generateLevel } from '../../src/generate/generate-level.js';
import { lerp, type Vec3 } from '../../src/math/vec3.js';
import { User } from './panels/user.js';
import { openEditor, type Editor } from './support/editor.js';
import { isRed, pictureOf } from './viewport/picture.js';

const SMALL = { seed: 7, theme: 'torchlit', width: 20, depth: 14 } as const;
const [HALLWAY] = generateLevel(SMALL).plan.hallways;
const onCarpet = (along: number, y = 0) => lerp(HALLWAY.start, HALLWAY.end, along).with(1, y) as Vec3;

let editor: Editor;
let user: User;

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  user = new User(editor);
});
afterEach(() => editor.expectNoFaults());
afterAll(() => editor.close());

const settings = async () => (await editor.project()).levels[0].generate;
const namesOf = (spec) =>
  generateLevel(spec).meshes.map(({ name, isPipeWall }) => (isPipeWall ? `${name} PipeWall` : name));

async function loadSmall() {
  await editor.load({ levels: [{ generate: SMALL }] });
  await user.row('Generated level').click();
}

test('Generate level adds the level that the library builds, and undo takes it away', async () => {
  await user.menu('File', 'Generate level');
  await editor.settle();
  expect(await user.meshes()).toEqual(namesOf({ seed: 1 }));
  await user.field('Seed').waitFor();
  await user.press('Control+z');
  expect(await user.meshes()).toEqual([]);
});

test('the level changes while a setting is dragged, as one undo step, and an impossible one is refused', async () => {
  await loadSmall();
  const { x, y, height } = (await user.field('Width').boundingBox())!;
  await editor.page.mouse.move(x + 10, y + height / 2);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x + 60, y + height / 2, { steps: 3 });
  const dragged = await settings();
  expect(dragged!.width).toBeGreaterThan(SMALL.width);
  expect(await user.meshes()).toEqual(namesOf(dragged));
  await editor.page.mouse.up();
  await user.press('Control+z');
  expect(await settings()).toEqual(SMALL);

  await user.type('Room size', '12');
  await user.sees('cannot hold two rooms of 12');
  expect(await settings()).toEqual(SMALL);
  await user.type('Width', '30');
  await editor.page.getByText('cannot hold two rooms').waitFor({ state: 'detached' });
});

test('one room is rolled again, and is the same after a reload', async () => {
  await loadSmall();
  await user.button('Re-roll room 2').click();
  await user.autosaved();
  await user.reload();
  expect(await user.meshes()).toEqual(namesOf({ ...SMALL, rerolls: { 2: 1 } }));
});

test('ceilings are out of the way of the eye and the mouse from above, and there from inside', async () => {
  await editor.load({ levels: [{ generate: SMALL }] });
  await editor.lookFrom(onCarpet(0.45, 18), onCarpet(0.5));
  expect(isRed(await (await pictureOf(editor)).colorAt(onCarpet(0.3)))).toBe(true);
  await user.press('p');
  await editor.click(onCarpet(0.3));
  await editor.click(onCarpet(0.7));
  const [{ start, end }] = (await editor.project()).pipes;
  expect([start![1], end![1]]).toEqual([0, 0]);

  await editor.lookFrom(onCarpet(0.1, 1.7), onCarpet(0.4, HALLWAY.ceiling));
  const [red, , blue] = await (await pictureOf(editor)).colorAt(onCarpet(0.25, HALLWAY.ceiling));
  expect(red).toBeGreaterThan(blue + 15);
});

test('a generated level is baked along with the pipes', async () => {
  await editor.load({
    levels: [{ generate: SMALL }],
    pipes: [{ name: 'main', start: onCarpet(0.1, 3.3), end: onCarpet(0.9, 3.3) }],
  });
  const [bare, whole] = await editor.page.evaluate(async () => {
    const bake = (includeLevel) => window.pipewright.worker.bake({ name: 'hall', options: { includeLevel } });
    return [await bake(false), await bake(true)].map(({ files }) => files[0].bytes.length);
  });
  expect(whole).toBeGreaterThan(bare + 100_000);
});
