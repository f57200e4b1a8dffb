import { dirname } from 'node:path';
import { readProjectArchive } from '../../../src/level/project-archive.js';
import { objOf } from '../../editor/obj-level.js';
import { fileWriter } from '../../node/temporary-folder.js';
import { openEditor, type Editor } from '../support/editor.js';
import { SCENE, User } from './user.js';

const write = fileWriter();
let editor: Editor;
let user: User;

beforeAll(async () => {
  editor = await openEditor({ query: '?empty' });
  user = new User(editor);
});
beforeEach(async () => {
  await user.menu('File', 'New project');
  await user.dismissNotices();
});
afterEach(() => editor.expectNoFaults());
afterAll(() => editor.close());

/** One triangle, whose vertices are in a side file. */
function gltfWithSideFile(folder: string): string[] {
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'ramp', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [4, 1, 4] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'data/ramp.bin', byteLength: 36 }],
  };
  const vertices = new Uint8Array(Float32Array.of(0, 0, 0, 0, 0, 4, 4, 1, 0).buffer);
  return [write(`${folder}/ramp.gltf`, JSON.stringify(gltf)), write(`${folder}/data/ramp.bin`, vertices)];
}

describe('importing', () => {
  test('shows size and triangles, and offers units and the up axis', async () => {
    await user.pick(write('big.obj', objOf(['a', 'b'], 400)), () => user.button('Import level').click());
    expect(await user.dialog('Import').innerText()).toMatch(/800 × 0 × 400 m[^]*Triangles\s+4[^]*very large/);
    await user.choice('Units').selectOption('Centimetres');
    await user.choice('Up axis').selectOption('z');
    await user.sees('8 × 4 × 0 m');
    await user.confirmImport();
    expect((await editor.project()).levels).toEqual([{ file: 'big.obj', scale: 0.01, upAxis: 'z' }]);
  });

  test('finds side files that were picked with a level, or dropped in its folder', async () => {
    const files = gltfWithSideFile('export');
    await user.pick(files, () => user.press('Control+i'));
    await user.confirmImport();
    await user.press('Control+z');
    expect(await user.meshes()).toEqual([]);
    await user.drop(dirname(files[0]));
    await user.confirmImport();
    expect(await user.meshes()).toEqual(['ramp']);
  });

  test('names a bad file and the cause, and leaves the project alone', async () => {
    await editor.load(SCENE);
    const before = await editor.project();
    const bad: [string, RegExp][] = [
      [write('junk.glb', 'not a model at all'), /junk\.glb: /],
      [write('bare.obj', '# nothing'), /bare\.obj: .*no triangles/],
      [gltfWithSideFile('alone')[0], /ramp\.gltf: .*ramp\.bin/],
      [write('notes.pdf', 'hello'), /notes\.pdf: this is not a level/],
      [write('cut.json', '{ "pipes": ['), /cut\.json.*cut short/],
      [write('junk.pipewright', 'no zip'), /junk\.pipewright: /],
    ];
    for (const [file, message] of bad) {
      await user.drop(file);
      await editor.page.getByRole('alert').filter({ hasText: message }).waitFor();
    }
    expect(await editor.project()).toEqual(before);
  });

  test('a changed level keeps the pipes and tags', async () => {
    await editor.load({ pipes: SCENE.pipes });
    await user.drop(write('hall.obj', objOf(['floor', 'wall'])));
    await user.confirmImport();
    await user.row('hall.obj').click();
    for (const key of ['ArrowRight', 'End']) await user.press(key);
    await user.choice('Tag').selectOption('PipeWall');
    await user.drop(write('hall.obj', objOf(['wall', 'roof'])));
    await user.confirmImport();
    expect(await user.meshes()).toEqual(['wall PipeWall', 'roof']);
    await user.row('hall.obj').click();
    await user.pick(write('hall-v3.obj', objOf(['wall'])), () => user.button('Re-import…').click());
    await user.confirmImport();
    expect(await user.meshes()).toEqual(['wall PipeWall']);
    expect(await editor.project()).toMatchObject({ pipes: SCENE.pipes, levels: [{ file: 'hall-v3.obj' }] });
  });

  test('long work can be cancelled', async () => {
    // With its code held back, the worker stays busy for as long as the test needs.
    await editor.page.route('**/*.js', () => undefined);
    await user.drop(write('slow.obj', objOf(['floor'])));
    await user.sees('Reading slow.obj');
    await user.button('Cancel').click();
    await editor.page.getByText('Reading slow.obj').waitFor({ state: 'detached' });
    await editor.page.unrouteAll();
    expect(await editor.page.locator('dialog, [role=alert]').count()).toBe(0);
  });

  test('the outliner draws only the rows in view of 10,000 meshes, and searches them all', async () => {
    const names = Array.from({ length: 10_000 }, (_, index) => `tile-${index}`);
    await user.drop(write('tiles.obj', objOf(names, 0.01)));
    await user.confirmImport();
    await user.row('tiles.obj').click();
    for (const key of ['ArrowRight', 'End']) await user.press(key);
    await user.row('tile-9999').waitFor();
    expect(await editor.page.getByRole('treeitem').count()).toBeLessThan(40);
    const search = editor.page.getByRole('searchbox', { name: 'Search the scene' });
    await search.fill('E-5432');
    await user.row('tile-5432').waitFor();
    await search.clear();
  });
});

describe('opening', () => {
  const project = { version: 1, levels: [{ file: '../art/hall.obj', tags: { wall: 'PipeWall' } }], pipes: SCENE.pipes };

  test('asks for missing levels, and loses nothing meanwhile', async () => {
    await user.pick(write('game/plant.json', JSON.stringify(project)), () => user.press('Control+o'));
    await user.button('Later', user.dialog('Missing level files')).click();
    expect(await editor.project()).toEqual(project);
    await editor.page.getByRole('region', { name: 'Problems' }).getByText('is missing').click();
    await user.pick(write('art/hall.obj', objOf(['wall'])), () => user.button('Choose files…').click());
    await user.dialog('Missing level files').waitFor({ state: 'detached' });
    expect([await user.meshes(), await editor.project(), await user.isUnsaved()]).toEqual([
      ['wall PipeWall'],
      project,
      false,
    ]);
  });

  test('a dropped folder opens its project with its levels', async () => {
    write('whole/game/plant.json', JSON.stringify(project));
    write('whole/art/meta.json', '{}');
    await user.drop(dirname(dirname(write('whole/art/hall.obj', objOf(['wall'])))));
    await user.row('hall.obj').waitFor();
    expect(await user.meshes()).toEqual(['wall PipeWall']);
  });
});

describe('saving', () => {
  test('Ctrl+S writes one file again and again, and asks before it overwrites a change', async () => {
    // No test can work the system's dialog, so it is answered with a real file in the page's private folder.
    await editor.page.evaluate(() => {
      window.showSaveFilePicker = async () => {
        window.showSaveFilePicker = () => Promise.reject(new Error('Asked twice'));
        return (await navigator.storage.getDirectory()).getFileHandle('plant.json', { create: true });
      };
    });
    const onDisk = (replacement?: string) =>
      editor.page.evaluate(async (text) => {
        const handle = await (await navigator.storage.getDirectory()).getFileHandle('plant.json');
        if (text) await new Blob([text]).stream().pipeTo(await handle.createWritable());
        return JSON.parse(await (await handle.getFile()).text());
      }, replacement);
    const saved = () => editor.page.getByRole('banner').getByText('Unsaved').waitFor({ state: 'detached' });

    await editor.load(SCENE);
    expect(await user.isUnsaved()).toBe(true);
    await user.press('Control+s');
    await saved();
    await user.row('feed').click();
    await user.field('Diameter').click();
    await editor.page.keyboard.type('0.3');
    await user.press('Control+s');
    await saved();
    expect((await onDisk()).pipes[0].diameter).toBe(0.3);

    await onDisk('{ "theirs": true }');
    await user.rename('feed', 'main');
    await user.press('Control+s');
    await user.button('Overwrite').click();
    await saved();
    expect(await onDisk()).toEqual(await editor.project());
  });

  test('with levels, it makes one file that opens whole', async () => {
    await editor.page.evaluate(() => (window.showSaveFilePicker = undefined));
    await editor.load(SCENE);
    await user.drop(...gltfWithSideFile('packed'));
    await user.confirmImport();
    const project = await editor.project();
    const { name, bytes } = await user.download(() => user.menu('File', 'Save with levels…'));
    expect([...readProjectArchive(bytes, name).files.keys()].sort()).toEqual(['data/ramp.bin', 'ramp.gltf']);
    await user.menu('File', 'New project');
    await user.drop(write(name, bytes));
    await user.row('ramp.gltf').waitFor();
    expect([await editor.project(), await user.meshes()]).toEqual([project, ['box', 'ramp']]);
  });
});
