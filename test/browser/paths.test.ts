import { fileWriter } from '../node/temporary-folder.js';
import { User } from './panels/user.js';
import { openEditor } from './support/editor.js';

const write = fileWriter();
const NODES = 'id,easting,northing,elevation\nA,500000,4000000,1\nB,500008,4000000,1\nC,500008,4000006,1\n';
const LINKS = 'id,from,to,diameter\nMain,A,B,8\nSpur,B,C,6\n';

test('dropped tables become pipes in one undo step, once their units are settled', async () => {
  const editor = await openEditor({ query: '?empty' });
  try {
    const user = new User(editor);
    const before = await editor.project();
    await user.drop(write('nodes.csv', NODES), write('links.csv', LINKS));
    await user.sees(/links.csv, line 2: .* may be in inches/);
    expect(await user.button('Import', user.dialog('Import pipes')).isDisabled()).toBe(true);

    await user.choice('Size units').selectOption('in');
    await user.confirmImport();
    expect(await editor.project()).toMatchObject({
      origin: [500_000, 0, -4_000_000],
      pipes: [
        { name: 'Main', diameter: 0.2032, endFitting: 'none' },
        { name: 'Spur', diameter: 0.1524, startFitting: 'none' },
      ],
    });
    expect((await editor.route('Spur')).centreline.points).toEqual([
      [8, 1, 0],
      [8, 1, -6],
    ]);

    const corrected = Buffer.from(
      '\uFEFFid\tx1\ty1\tx2\ty2\televation\r\nSpur\t500008\t4000000\t500008\t4000006\t2,5',
      'utf16le',
    );
    await user.drop(write('corrected.txt', corrected));
    await user.sees(/Updated 1 pipe by name/);
    await user.confirmImport();
    expect((await editor.project()).pipes.map(({ name, path }) => [name, path[0][1]])).toEqual([['Main', 1], ['Spur', 2.5]]); // prettier-ignore

    await user.press('Control+z');
    await user.press('Control+z');
    expect(await editor.project()).toEqual(before);
  } finally {
    await editor.close();
  }
});
