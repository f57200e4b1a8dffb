import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { near } from '../ends/support.js';
import { box } from '../support/scenes.js';
import { User } from './panels/user.js';
import { openEditor, type Editor } from './support/editor.js';

const folder = mkdtempSync(join(tmpdir(), 'pipewright-ends-'));
let editor: Editor;
let user: User;

/** Writes a floor, a wall and a boiler with a socket on its front. */
function exportLevel({ wall = 0, boiler = 0, wallName = 'Wall' } = {}): string {
  const { positions, indices } = box([0, 0, 0], [1, 1, 1]).geometry;
  const data = Buffer.concat([Buffer.from(positions.buffer), Buffer.from(indices.buffer)]);
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [
      { name: 'Floor', mesh: 0, translation: [0, -0.1, 0], scale: [12, 0.2, 8] },
      { name: wallName, mesh: 0, translation: [0, 1.5, wall - 3.1], scale: [12, 3, 0.2] },
      { name: 'Boiler', mesh: 0, translation: [boiler - 2, 0.5, 0], children: [3] },
      { name: 'Outlet', translation: [0.13, 0.11, 0.5] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: 'VEC3' },
      { bufferView: 0, byteOffset: positions.byteLength, componentType: 5125, count: 36, type: 'SCALAR' },
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString('base64')}` }],
  };
  writeFileSync(join(folder, 'hall.gltf'), JSON.stringify(gltf));
  return join(folder, 'hall.gltf');
}

async function importLevel(changes = {}): Promise<void> {
  await user.drop(exportLevel(changes));
  await user.confirmImport();
  await editor.settle();
}

async function ends(): Promise<number[][]> {
  const { points } = (await editor.route((await user.pipeNames())[0])).centreline;
  return [points[0], points.at(-1)!];
}

const card = () => editor.page.getByRole('region', { name: 'Changed pipes' });

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  user = new User(editor);
  await importLevel();
  await editor.lookFrom([0, 4, 8], [0, 1, 0]);
});
afterEach(() => editor.expectNoFaults());
afterAll(async () => {
  await editor.close();
  rmSync(folder, { recursive: true });
});

test('a new pipe snaps to a socket, and is fixed to it and to the wall', async () => {
  await user.button('Add pipe').click();
  await editor.click([-1.9, 0.65, 0.5]);
  await editor.click([2, 2, -3]);
  expect((await editor.project()).pipes).toMatchObject([
    { start: [-1.87, 0.61, 0.5], startAt: 'Outlet', endAt: 'Wall' },
  ]);
  expect(await user.choice('Start fixed to').inputValue()).toBe('Outlet');
});

test('a re-import moves the ends and says so, and an undo puts all back', async () => {
  await importLevel({ wall: 0.1, boiler: -1 });
  await card().getByText('1 pipe changed').waitFor();
  expect(await ends()).toEqual([near([-2.87, 0.61, 0.5]), near([2, 2, -2.9])]);
  await user.press('Control+z');
  await card().waitFor({ state: 'detached' });
  expect(await ends()).toEqual([near([-1.87, 0.61, 0.5]), near([2, 2, -3])]);
});

test('an end that is dragged takes hold of its new surface', async () => {
  await editor.drag([-1.87, 0.61, 0.5], [-3.5, 0, 2]);
  expect((await editor.project()).pipes[0].startAt).toBe('Floor');
  await user.choice('Start fixed to').selectOption('Outlet');
  expect((await ends())[0]).toEqual(near([-1.87, 0.61, 0.5]));
});

test('a wall that is gone is a problem, and one click fixes the end to the new one', async () => {
  await importLevel({ wall: -0.5, wallName: 'Gable' });
  await user.button('Fix it to Gable').click();
  expect((await ends())[1]).toEqual(near([2, 2, -3.5]));
  await editor.page.getByRole('region', { name: 'Problems' }).getByText('None').waitFor();
});
