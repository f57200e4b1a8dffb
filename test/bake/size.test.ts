import { countVertices } from '../../src/bake/bake.js';
import { refuseHugeBake } from '../../src/cli/bake-size.js';
import { loadHavok } from '../../src/node/havok.js';
import { resolveBakeOptions } from '../../src/project/bake-settings.js';
import { emptyProject } from '../../src/project/project.js';
import { dressed } from './fixtures.js';

let havok;
beforeAll(async () => (havok = await loadHavok()));

const pipeAt = (i, length = 5) => ({ name: `${i}`, path: [[0, 1, i], [length, 1, i]], flangeEvery: 0, labelEvery: 0, supports: 'none' }); // prettier-ignore
const row = (count) => Array.from({ length: count }, (_, i) => pipeAt(i));
const vet = (pipes, options) => () =>
  refuseHugeBake({ project: { ...emptyProject(), pipes }, kits: new Map() }, havok, options);
const OBJ = { format: 'obj' };
const fitting = Math.floor(5e6 / countVertices({ name: '', pipes: [dressed(pipeAt(0))] }, resolveBakeOptions(OBJ)));

test('a bake far past the limit on vertices is refused from a sample, and one just within it is not', () => {
  expect(fitting).toBeGreaterThan(5000);
  expect(vet(row(2 * fitting), OBJ)).toThrow(/over 8,000,000 vertices, and the limit for OBJ is 5,000,000/);
  expect(vet(row(fitting), OBJ)).not.toThrow();
});

test.each([{ pipes: ['1'] }, { detail: 'low' }, { maxTriangles: 1e6 }])('%j brings it within the limit', (options) => {
  expect(vet(row(2 * fitting), { ...OBJ, ...options })).not.toThrow();
});
