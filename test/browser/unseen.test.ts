import { brushesObj } from '../level/fixtures.js';
import { fileWriter } from '../node/temporary-folder.js';
import { User } from './panels/user.js';
import { openEditor } from './support/editor.js';

const write = fileWriter();
const HALL = brushesObj(
  { name: 'Hall', min: [-6, -0.2, -6], max: [6, 0, 6] },
  { name: 'Hall', material: 'glass', min: [-6, 0, -6], max: [6, 3, -5.8] },
  { name: 'UCX_Hall_00', min: [-1, 0, -2], max: [1, 3, 2] },
  { name: 'UCX_Hall_01', min: [3, 0, 3], max: [4, 1, 4] },
  { name: 'Exit', material: 'common/trigger', min: [-5, 0, 3], max: [-3, 2, 5] },
);

test('what nobody sees is listed and left out, can be brought back, and materials take labels', async () => {
  const editor = await openEditor({ query: '?empty' });
  try {
    const user = new User(editor);
    const tick = (name: string) => editor.page.getByRole('checkbox', { name, exact: true });
    const level = async () => (await editor.project()).levels[0];
    await user.drop(write('hall.obj', HALL));
    await tick('Triggers').check();
    await user.button('List Collision proxies').click();
    await user.confirmImport();
    expect(await user.meshes()).toEqual(['Hall', 'Exit']);

    await user.row('hall.obj').click();
    await user.button('List Collision proxies').click();
    await tick('UCX_Hall_00').check();
    expect((await level()).include).toEqual(['UCX_Hall_00', 'Exit']);
    expect(await user.meshes()).toEqual(['Hall', 'UCX_Hall_00', 'Exit']);
    await user.press('Control+z');
    expect((await level()).include).toEqual(['Exit']);
    await tick('Triggers').uncheck();
    expect(await level()).toEqual({ file: 'hall.obj' });

    await user.choice('Material').selectOption('glass');
    await user.choice('Material tag').selectOption('PipeWall');
    expect(await level()).toEqual({ file: 'hall.obj', materialTags: { glass: 'PipeWall' } });
    expect(await user.meshes()).toEqual(['Hall', 'Hall (glass) PipeWall']);
    editor.expectNoFaults();
  } finally {
    await editor.close();
  }
});
