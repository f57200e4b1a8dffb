import { readLevelFile } from '../../src/level/read-level-file.js';
import { isPathData } from '../../src/paths/detect-format.js';
import { sourceOf } from '../level/fixtures.js';
import { pipesOf } from './support.js';

const NAME = 'Tubería Ø150 – Süd';
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const ENCODERS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a byte order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'Windows-1252': (text) => Buffer.from(text.replaceAll('–', '\x96'), 'latin1'),
  'UTF-16 LE': utf16,
  'UTF-16 BE': (text) => utf16(text).swap16(),
};

describe.each(Object.entries(ENCODERS))('text in %s', (_, encode) => {
  test.each([
    ['a.csv', `name;x;y;z\r\n${NAME};0;0;2,5\r\n${NAME};4;0;2,5`],
    ['a.txt', `name\tx\ty\tz\r\n${NAME}\t0\t0\t2.5\r\n${NAME}\t4\t0\t2.5\r\n`],
    ['a.json', `[{ "name": "${NAME}", "points": [[0, 0, 2.5], [4, 0, 2.5]] }]`],
    ['a.obj', `o ${NAME}\nv 0 0 2,5\nv 4 0 2,5\nl 1 2\n`],
  ])('is read as path data in %s', async (file, text) => {
    expect(await pipesOf({ [file]: encode(text) })).toMatchObject([{ name: NAME, path: [[0, 0, 2.5], [4, 0, 2.5]] }]); // prettier-ignore
    expect(await isPathData(new Map([[file, new Blob([encode(text)])]]))).toBe(true);
  });

  const corners = ['0 0 0', '4,5 0 0', '0 0 3,25'];
  test.each([
    ['a.obj', `o ${NAME}\nv ${corners.join('\nv ')}\nf 1 2 3\n`],
    [
      'a.stl',
      `solid ${NAME}\nfacet normal 0 1 0\nouter loop\nvertex ${corners.join('\nvertex ')}\nendloop\nendfacet\nendsolid\n`,
    ],
  ])('is read as a level in %s, with decimal commas', async (file, text) => {
    const [{ name, geometry }] = (await readLevelFile(file, sourceOf({ [file]: encode(text) }))).meshes;
    expect([name, [...geometry.positions]]).toEqual([NAME, [0, 0, 0, 4.5, 0, 0, 0, 0, 3.25]]);
  });
});
