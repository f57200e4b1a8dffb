import fc from 'fast-check';
import { binaryStl, measure, read, textStl, TRIANGLE, trianglesOf } from './fixtures.js';

test('text and binary give the same triangles, in the order and winding of the file', async () => {
  const triangle = fc.array(
    fc.integer({ min: -8000, max: 8000 }).map((value) => value / 8),
    { minLength: 9, maxLength: 9 },
  );
  const property = fc.asyncProperty(fc.array(triangle, { minLength: 1 }), async (triangles) => {
    for (const write of [textStl, binaryStl]) {
      const { meshes } = await read({ 'a.stl': write(triangles.flat()) });
      expect(trianglesOf(meshes[0].geometry).flat(2)).toEqual(triangles.flat());
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test.each([
  ['a binary header that begins with "solid"', binaryStl(TRIANGLE, 'solid part'.padEnd(80))],
  ['bytes after the last binary facet', Uint8Array.of(...binaryStl(TRIANGLE), 0, 0)],
  ['tabs, a BOM and CRLF', `\uFEFF${textStl(TRIANGLE).replaceAll(' ', '\t').replaceAll('\n', '\r\n')}`],
  ['capitals', textStl(TRIANGLE).toUpperCase()],
  ['no name', textStl(TRIANGLE, '')],
  ['normals that are not numbers', textStl(TRIANGLE).replace('0 0 1', 'nan nan nan')],
])('reads a file with %s', async (_, content) => {
  expect(await measure({ 'a.stl': content })).toEqual({ triangles: 1, min: [0, 0, 0], max: [1, 1, 0], area: 0.5 });
});

test('makes a mesh of each solid', async () => {
  const { meshes } = await read({
    'a.stl': textStl(TRIANGLE, 'Left wall') + textStl([], 'None') + textStl(TRIANGLE, 'Roof'),
  });
  expect(meshes.map(({ name }) => name)).toEqual(['Left wall', 'Roof']);
});

test.each([
  [binaryStl([...TRIANGLE, ...TRIANGLE]).subarray(0, 150), 'it should hold 2 triangles, but has room for 1'],
  [binaryStl([NaN, ...TRIANGLE.slice(1)]), 'not a finite number'],
  [binaryStl([]), 'no triangles'],
  [textStl(TRIANGLE).replace(/endsolid.*/, ''), 'cut short'],
  [textStl(TRIANGLE).replace('vertex 1 0 0\n', ''), 'a.stl, line 6: a facet needs three vertices, not 2'],
  ['junk', 'a.stl: this is not an STL file'],
])('refuses bad file %#', async (content, message) => {
  await expect(read({ 'a.stl': content })).rejects.toThrow(message);
});
