import { decode } from 'fast-png';
import { bake } from '../../src/bake/bake.js';
import { add } from '../../src/math/vec3.js';
import { box } from '../support/scenes.js';
import { bakeAndRead, dressed, expectNear, runAt, trianglesOf } from './fixtures.js';

const pipes = [dressed({ name: 'feed\nv 9 9 9', path: runAt().slice(0, 3) }), dressed({ name: 'glow', style: 'conduit', path: runAt(2).slice(0, 2) })]; // prettier-ignore
const level = [box([0, -1, 0], [9, 0, 9])];

async function bakeObj(options = {}) {
  const { files, notes } = await bake({ name: 'boiler room', pipes, level, options: { ...options, format: 'obj' } });
  const linesOf = ({ bytes }) => new TextDecoder().decode(bytes).split('\n').map((line) => line.split(' ')); // prettier-ignore
  const lines = [...linesOf(files[0]), ...linesOf(files[1])];
  const all = (keyword) => lines.filter(([first]) => first === keyword).map((words) => words.slice(1));
  const tables = ['v', 'vt', 'vn'].map((keyword) => all(keyword).map((words) => words.map(Number)));
  const corners = all('f').flatMap((face) => face.map((corner) => corner.split('/').map((index, kind) => tables[kind][index - 1]))); // prettier-ignore
  return { files, notes, lines, all, corners };
}

test('an OBJ holds the same triangles, UVs and normals as the GLB', async () => {
  const options = { meshPerPipe: true, colliders: 'boxes', includeLevel: true };
  const { all, corners } = await bakeObj(options);
  const { nodes } = await bakeAndRead(pipes, options, { name: 'boiler room', level });
  expect(all('o').flat()).toEqual(nodes.map(({ name }) => name));
  const expected = nodes
    .flatMap(({ primitives }) => primitives)
    .flatMap(({ indices, positions, uvs, normals }) =>
      [...indices].flatMap((i) => [
        ...positions.subarray(i * 3, i * 3 + 3),
        ...(uvs ? [uvs[i * 2], 1 - uvs[i * 2 + 1]] : []),
        ...(normals?.subarray(i * 3, i * 3 + 3) ?? []),
      ]),
    );
  const actual = corners.flat(2).filter((value) => value !== undefined);
  expect(actual).toHaveLength(expected.length);
  expect(actual.findIndex((value, i) => !(Math.abs(value - expected[i]) < 1e-6))).toBe(-1);
});

test('every file and material that is named is there, and no name holds a space', async () => {
  const { files, lines, all } = await bakeObj();
  expect(files[0].name).toBe('boiler room.obj');
  const named = lines.filter(([keyword]) => /^(mtllib|map_)/.test(keyword)).map((words) => words.slice(1).join(' '));
  expect(named).toEqual(files.slice(1).map(({ name }) => name));
  expect(named.join('')).not.toContain(' ');
  expect(all('usemtl')).toEqual(all('newmtl'));
  expect(all('map_Ke')).toHaveLength(1);
  expect(decode(files.find(({ name }) => name === all('map_Pm')[0][0]).bytes).channels).toBe(1);
});

test('a pivot becomes the origin of the file, and a note gives its place', async () => {
  const { corners, notes } = await bakeObj({ pivot: 'start' });
  const [first] = trianglesOf((await bakeAndRead(pipes)).nodes[0].primitives[0]);
  expectNear(add(corners[0][0], runAt()[0]), first[0]);
  expect(notes).toEqual([expect.stringContaining('(0, 0.6, 0)')]);
});

test("a project's origin on a map is noted in both formats, and moves nothing", async () => {
  const origin = [4_000_000.125, 0, -500_000];
  const { root, nodes } = await bakeAndRead([pipes[1]], {}, { origin });
  expect([root.getDefaultScene().getExtras(), nodes[0].origin]).toEqual([{ origin }, [0, 0, 0]]);
  const { files } = await bake({ name: 'map', pipes: [pipes[1]], origin, options: { format: 'obj' } });
  expect(new TextDecoder().decode(files[0].bytes.subarray(0, 200))).toContain('# origin 4000000.125 0 -500000\n');
});
