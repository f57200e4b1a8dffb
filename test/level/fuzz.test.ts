import fc from 'fast-check';
import { readProjectArchive, writeProjectArchive } from '../../src/level/project-archive.js';
import { summarize } from '../../src/level/summarize.js';
import { InputError } from '../../src/project/input-error.js';
import { parseProject } from '../../src/project/parse-project.js';
import { binaryStl, bytesOf, read, SLAB_FBX, textStl, TRIANGLE, triangleGltf } from './fixtures.js';

const OBJ =
  'mtllib a.mtl\no A\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 .5 0\nv 0 2e0 0\nvt 0 1\nusemtl m\nf 1/1 2/1/1 3 4 -1\ng B\nf 1 2 3\n';
const MTL = 'newmtl m\nKd 1 0 0\nd 0.5\nmap_Kd -s 1 1 1 a.png\n';
const PROJECT =
  '{"version":1,"levels":[{"file":"a.obj","tags":{"A":["PipeWall"]}}],"pipes":[{"name":"a","start":[0,0,0],"end":[1,2,3],"startDir":"+x"}]}';

const likelyByte = fc.constantFrom(...bytesOf('0123456789-+.e/ \n\r\\#"[]{},fv'));
const edit = fc.record({
  at: fc.nat(),
  remove: fc.nat(3),
  insert: fc.array(fc.oneof(likelyByte, fc.nat(255)), { maxLength: 3 }),
});

const damaged = (content) =>
  fc
    .tuple(fc.array(edit, { maxLength: 3 }), fc.option(fc.nat(), { freq: 2 }), fc.boolean())
    .map(([edits, cut, keepsLength]) => {
      const bytes = [...bytesOf(content)];
      for (const { at, remove, insert } of edits)
        bytes.splice(at % bytes.length, keepsLength ? insert.length : remove, ...insert);
      return Uint8Array.from(cut !== null && !keepsLength ? bytes.slice(0, cut % bytes.length) : bytes);
    });

async function expectResultOrInputError(name, content, use) {
  const property = fc.asyncProperty(damaged(content), async (bytes) => {
    try {
      await use(bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toContain(name);
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 400 });
}

test.each([
  ['a.obj', OBJ],
  ['text.stl', textStl(TRIANGLE)],
  ['binary.stl', binaryStl(TRIANGLE)],
  ['a.glb', triangleGltf().glb()],
  ['a.gltf', triangleGltf().text()],
  ['a.fbx', SLAB_FBX],
])('a damaged %s gives finite triangles or an error that names it', (name, content) =>
  expectResultOrInputError(name, content, async (bytes) => {
    const { min, max, triangles } = summarize(
      (await read({ [name]: bytes, 'a.mtl': MTL }, { materials: true })).meshes,
    );
    expect([...min, ...max].every(Number.isFinite) && Number.isInteger(triangles) && triangles > 0).toBe(true);
  }),
);

test('a damaged .mtl never refuses its level', async () => {
  const property = fc.asyncProperty(damaged(MTL), async (bytes) => {
    expect((await read({ 'a.obj': OBJ, 'a.mtl': bytes }, { materials: true })).meshes).toHaveLength(2);
  });
  await fc.assert(property, { seed: 5 });
});

test('a damaged project gives a project or an error that names it', () =>
  expectResultOrInputError('p.json', PROJECT, (bytes) => parseProject(bytes, 'p.json')));

test('a damaged archive gives the same content or an error that names it', () => {
  const original = { project: parseProject(PROJECT, 'p.json'), files: new Map([['a.obj', bytesOf(OBJ)]]) };
  return expectResultOrInputError('p.pipewright', writeProjectArchive(original), (bytes) => {
    const { project, files } = readProjectArchive(bytes, 'p.pipewright');
    expect(project).toEqual(original.project);
    expect(files.get('a.obj') ?? bytesOf(OBJ)).toEqual(bytesOf(OBJ));
  });
});
