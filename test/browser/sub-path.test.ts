import { objOf } from '../editor/obj-level.js';
import { fileWriter } from '../node/temporary-folder.js';
import { SCENE, User } from './panels/user.js';
import { openEditor } from './support/editor.js';
import { serveEditor } from './support/site.js';

const write = fileWriter();

// Anything asked of the site's root is not found, which the browser logs and `settle` reports.
test('the built editor imports, routes, bakes and reloads from a folder of a site', async () => {
  const site = await serveEditor('/tools/pipes/');
  const editor = await openEditor({ url: site.url, query: '?empty' });
  try {
    const user = new User(editor);
    await editor.load({ pipes: SCENE.pipes });
    await user.drop(write('hall.obj', objOf(['floor'])));
    await user.confirmImport();
    const baked = await user.download(() => user.button('Bake to GLB').click());
    expect(baked.bytes.subarray(0, 4).toString()).toBe('glTF');
    await user.autosaved();
    await user.reload();
    expect([editor.page.url(), await user.meshes()]).toEqual([site.url, ['floor']]);
    const pictures = await editor.page.evaluate(() => [...document.images].map(({ naturalWidth }) => naturalWidth));
    expect(pictures).not.toContain(0);
  } finally {
    await editor.close().finally(() => site.close());
  }
});
