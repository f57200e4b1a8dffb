import fc from 'fast-check';
import { TextScanner } from '../../src/level/text-scanner.js';
import { cross, subtract } from '../../src/math/vec3.js';
import { bytesOf, measure, near, read, TRIANGLE_OBJ, trianglesOf } from './fixtures.js';

const SQUARE = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';

test.each([
  ['plain', `${SQUARE}f 1 2 3 4\n`],
  ['negative indices', `${SQUARE}f -4 -3 -2 -1`],
  ['UVs and normals', `${SQUARE}vt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3/1 4/1/1\n`],
  ['a BOM and CRLF', `\uFEFF${SQUARE}f 1 2 3 4\n`.replaceAll('\n', '\r\n')],
  ['CR alone', `${SQUARE}f 1 2 3 4\n`.replaceAll('\n', '\r')],
  ['tabs, indents and comments', `# a\n\n${SQUARE.replaceAll(' ', '\t')}  f  1 2 3 4 # b\n`],
  ['a continued line', `${SQUARE}f 1 2 \\\r\n 3 4\n`],
  ['capitals', `${SQUARE}f 1 2 3 4\n`.toUpperCase()],
  ['vertex colours and exponents', 'v 0 -0 +0 1 0 0\nv 1e0 0 0\nv 10E-1 1. 0\nv .0 .1e+1 0\nf 1 2 3 4\n'],
  ['lines, points and unused vertices', `${SQUARE}v 9 9 9\nl 1 5\np 5\nf 1 5\nf 1 2 3 4\n`],
  ['a missing .mtl', `mtllib gone.mtl\nusemtl a\n${SQUARE}f 1 2 3 4\n`],
])('reads a square with %s', async (_, text) => {
  expect(await measure({ 'a.OBJ': text })).toEqual({ triangles: 2, min: [0, 0, 0], max: [1, 1, 0], area: 1 });
});

test('cuts any star-shaped polygon, in any plane, into triangles of its area and facing', async () => {
  const radii = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 4, maxLength: 14 });
  const property = fc.asyncProperty(radii, fc.nat(2), fc.constantFrom(1, -1), async (radii, axis, sign) => {
    const step = (2 * Math.PI) / radii.length;
    const points = radii.map((radius, i) => {
      const point = [0, 0, 0];
      point[(axis + 1) % 3] = radius * Math.cos(i * step);
      point[(axis + 2) % 3] = radius * Math.sin(i * step) * sign;
      return point;
    });
    const text = `${points.map((point) => `v ${point.join(' ')}\n`).join('')}f ${points.map((_, i) => i + 1).join(' ')}\n`;
    const areas = trianglesOf((await read({ 'a.obj': text })).meshes[0].geometry).map(
      ([a, b, c]) => (cross(subtract(b, a), subtract(c, a))[axis] * sign) / 2,
    );
    const expected = radii.reduce((sum, radius, i) => sum + (radius * radii.at(i - 1) * Math.sin(step)) / 2, 0);
    expect(Math.min(...areas)).toBeGreaterThan(-1e-4);
    expect(areas.reduce((a, b) => a + b)).toBeCloseTo(expected, 2);
  });
  await fc.assert(property, { seed: 1 });
});

test('reads numbers as JavaScript does', () => {
  const property = fc.property(fc.double({ min: -1e12, max: 1e12, noNaN: true }), (value) => {
    for (const text of [String(value), value.toFixed(6), value.toExponential(8)]) {
      const error = Math.abs(new TextScanner(bytesOf(text), 'a').number() - Number(text));
      expect(error).toBeLessThanOrEqual(Math.abs(value) * 1e-14 + 1e-250);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test('makes a mesh of each object and group, and joins a group that is opened again', async () => {
  const { meshes } = await read({
    'a.obj': `${SQUARE}f 1 2 3\no Hall\ng Wall\nf 1 2 3\ng Tür 1\nf 1 3 4\ng Wall\nf 1 3 4\no Yard\ng Wall\nf 1 2 3\n`,
  });
  expect(
    meshes.map(({ name, geometry }) => [name, geometry.indices.length / 3, geometry.positions.length / 3]),
  ).toEqual([
    ['mesh', 1, 3],
    ['Wall #1', 2, 4],
    ['Tür 1', 1, 3],
    ['Wall #2', 1, 3],
  ]);
});

test('keeps millimetres at survey coordinates', async () => {
  const { min, max } = await measure({ 'a.obj': 'v 500000.001 0 0\nv 500000.004 0 0\nv 500000.001 1 0\nf 1 2 3\n' });
  expect([min[0], max[0]]).toEqual(near([500000.001, 500000.004], 3.5));
});

test.each([
  ['v 0 0 0\nv 1,5,0\n', 'a.obj, line 2: expected a number such as -1.5, but found "1,5,0"'],
  ['v 0 0 0\r\nv 0 NaN 0\r\n', 'line 2: expected a number such as -1.5, but found "NaN"'],
  ['v 1e999 0 0\n', 'found "1e999"'],
  ['v 0 0\nv 1 1 1\n', 'line 1: expected a number such as -1.5, but the line ends'],
  [`${SQUARE}v 0 0`, 'line 5: expected a number such as -1.5, but the file is cut short'],
  [`${SQUARE}f 1 2 3\nf 1 2`, 'line 6: expected three corners, but the file is cut short'],
  [`${SQUARE}f 1 2 5\n`, 'line 5: this face uses vertex 5, but only 4 come before it'],
  [`${SQUARE}f 0 1 2\n`, 'line 5: expected a vertex number, counted from 1, but found "0"'],
  [`${SQUARE}f${' 1 2'.repeat(10_001)}\n`, 'limit of 20,000 corners'],
  [TRIANGLE_OBJ.replace('v 1', 'v 1e60'), 'mesh "mesh" has a coordinate that is not a finite number'],
  [SQUARE, 'a.obj: there are no triangles'],
  ['', 'a.obj: the file is empty'],
  ['version https://git-lfs.github.com/spec/v1\n', 'Git LFS pointer'],
])('refuses bad file %#', async (text, message) => {
  await expect(read({ 'a.obj': text })).rejects.toThrow(message);
});

describe('materials', () => {
  const files = {
    'hall/a.obj': `mtllib my look.mtl gone.mtl\n${SQUARE}vt 0 0\nvt 1 0.25\nusemtl brick\nf 1/1 2/1 3/1\nusemtl glass\nf 1/2 3/1 4/1\n`,
    'hall/my look.mtl':
      'newmtl brick\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on maps\\red brick.png\nnewmtl glass\nKd 0 0.5 1\nd 0.25\n',
    'hall/maps/red brick.png': 'picture',
  };

  test('come with their pictures and UVs, and leave the triangles alone', async () => {
    const { meshes, sideFiles, warnings } = await read(files, { materials: true });
    const { surfaces, uvs, indices } = meshes[0].geometry;
    expect(surfaces).toMatchObject([
      {
        start: 0,
        count: 3,
        material: {
          color: [1, 1, 1, 1],
          alphaMode: 'opaque',
          image: { bytes: bytesOf('picture'), mimeType: 'image/png' },
        },
      },
      { start: 3, count: 3, material: { color: [0, 0.5, 1, 0.25], alphaMode: 'blend' } },
    ]);
    expect([0, 3].map((corner) => [...uvs.subarray(indices[corner] * 2, indices[corner] * 2 + 2)])).toEqual([
      [0, 1],
      [1, 0.75],
    ]);
    expect(sideFiles).toEqual(['hall/maps/red brick.png', 'hall/my look.mtl']);
    expect(warnings).toEqual([expect.stringContaining('"gone.mtl" is not in its folder')]);
    expect(trianglesOf(meshes[0].geometry)).toEqual(trianglesOf((await read(files)).meshes[0].geometry));
  });

  test('are not read unless asked for', async () => {
    const { meshes, sideFiles } = await read(files);
    const { surfaces, uvs } = meshes[0].geometry;
    expect([surfaces.map(({ material }) => material), uvs, sideFiles]).toEqual([[undefined, undefined], undefined, []]);
  });
});
