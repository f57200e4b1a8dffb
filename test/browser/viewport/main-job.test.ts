import { WebIO } from '@gltf-transform/core';
import { transformPoint } from '../../../src/math/matrix.js';
import { boundsOfPoints } from '../../../src/math/bounds.js';
import { distance } from '../../../src/math/vec3.js';
import { fileWriter } from '../../node/temporary-folder.js';
import { User } from '../panels/user.js';
import { BROWSERS } from '../support/browsers.js';
import { openEditor } from '../support/editor.js';
import { hallGlb } from '../support/hall.js';
import { isBlue, isRed, pictureOf } from './picture.js';

const write = fileWriter();

describe.each(Object.entries(BROWSERS))('in %s', (_, launch) => {
  let editor;

  beforeAll(async () => (editor = await openEditor({ query: '?empty', launch })));
  afterAll(() => editor.close());

  test('import a level, add a pipe, drag its gizmo, show the search and bake', async () => {
    const user = new User(editor);
    await user.pick(write('hall.glb', await hallGlb(1)), () => user.button('Import level').click());
    await user.confirmImport();
    await user.dismissNotices();
    await editor.lookFrom([5.5, 7, 13], [4, 1, 3]);
    const hall = await pictureOf(editor);
    expect([isRed(await hall.colorAt([2, 3, 0.05])), isBlue(await hall.colorAt([2, 2, 0.05]))]).toEqual([true, true]);

    await user.button('Add pipe').click();
    await editor.click([4, 0, 7]);
    await editor.click([6, 2, 0]);
    expect((await editor.project()).pipes).toMatchObject([
      { name: 'Pipe 1', start: [4, 0, 7], startDir: '+y', end: [6, 2, 0], endDir: '+z' },
    ]);

    await editor.click([6, 2, 0]);
    await editor.dragGizmo('x', -2);
    const { centreline, failure } = await editor.route('Pipe 1');
    expect([failure, centreline.points.at(-1)]).toEqual([undefined, [4, 2, 0]]);

    await user.button('Show Search').click();
    await editor.settle();
    expect(Number((await editor.guiText('Steps blocked')).replace(',', ''))).toBeGreaterThan(0);

    const { name, bytes } = await user.download(() => user.button('Bake to GLB').click());
    const nodes = (await new WebIO().readBinary(new Uint8Array(bytes)))
      .getRoot()
      .listNodes()
      .filter((node) => node.getMesh());
    expect([name.endsWith('.glb'), nodes.length]).toEqual([true, 1]);
    const vertices = nodes[0]
      .getMesh()
      .listPrimitives()
      .flatMap((primitive) => {
        const positions = primitive.getAttribute('POSITION');
        return Array.from({ length: positions.getCount() }, (_, i) =>
          transformPoint(nodes[0].getWorldMatrix(), positions.getElement(i, [])),
        );
      });
    for (const corner of centreline.points)
      expect(Math.min(...vertices.map((vertex) => distance(vertex, corner)))).toBeLessThan(0.1);
    expect(vertices.filter(([x, , z]) => Math.abs(x - 4) < 0.499 && Math.abs(z - 4) < 0.499)).toEqual([]);
    const { min } = boundsOfPoints(vertices);
    expect(Math.min(...min)).toBeGreaterThan(-0.01);
  });

  test('a mesh of the level moves once it is unlocked, and the pipe follows', async () => {
    const before = (await editor.route('Pipe 1')).centreline.points.length;
    await editor.page.keyboard.press('t');
    await editor.page.keyboard.press('Escape');
    await editor.settle();
    await editor.click([4.5, 3.5, 4]);
    expect(await editor.selection()).toEqual([]);
    await editor.page.evaluate(() =>
      window.pipewright.state.history.edit('Unlock', (draft) => (draft.levels[0].unlocked = true)),
    );
    await editor.click([4.25, 3.7, 4.5]);
    await editor.dragGizmo('x', 2);
    expect((await editor.project()).levels[0].moved).toEqual({ 'pillar 1': { position: [2, 0, 0] } });
    expect((await editor.route('Pipe 1')).centreline.points.length).toBeLessThan(before);
  });
});
