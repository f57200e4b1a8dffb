import { Document, WebIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { loadKit } from '../../src/kit/load-kit.js';
import { placement } from '../../src/math/matrix.js';
import { distance, dot } from '../../src/math/vec3.js';
import { formatJson } from '../../src/project/format-project.js';
import { brushesObj } from '../level/fixtures.js';
import { kitFrom, recognise, sourceOf } from './fixtures.js';
import { FLANGED, HEXAGONAL, kitObj, modelKit, movePart, solidBar } from './generated-kit.js';

const between = (min, max) =>
  fc.integer({ min: Math.round(min * 100), max: Math.round(max * 100) }).map((value) => value / 100);
const vector = (limit) => fc.tuple(between(-limit, limit), between(-limit, limit), between(-limit, limit));
const designs = fc
  .record({
    sides: fc.constantFrom(4, 6, 8, 12, 16, 20),
    ends: fc.constantFrom('open', 'walled', 'solid'),
    flange: fc.oneof(fc.constant(1), between(1.1, 1.8)),
    radius: between(1, 3),
  })
  .filter(({ sides, ends }) => sides > 4 || ends !== 'solid');
const poses = fc.record({
  at: vector(20),
  turn: vector(180),
  size: fc.constantFrom(0.05, 1, 40),
  mirrored: fc.boolean(),
});

test('every part is recognised, whatever its design, pivot, turn, scale and name', async () => {
  const property = fc.asyncProperty(
    designs,
    fc.array(poses, { minLength: 11, maxLength: 11 }),
    async (design, placed) => {
      const parts = modelKit(design).map((part, i) => {
        const { at, turn, size, mirrored } = placed[i];
        // A small part that pierced a large one would be its bolt, so each has its own place.
        const matrix = placement(at.map((value, axis) => (value + (axis === 0 ? 70 * (i + 1) : 0)) * size), turn, [mirrored ? -size : size, size, size]); // prettier-ignore
        return { ...movePart(part, matrix), name: `Mesh.${i}` };
      });
      const kit = await recognise({ 'all.obj': kitObj(parts) });
      expect(kit.parts.map(({ role }) => role)).toEqual(parts.map(({ role }) => role));
      kit.parts.forEach(({ ports }, i) => {
        const { size } = placed[i];
        for (const { at, facing } of parts[i].ports) {
          const found = ports.find((port) => distance(port.at, at) < 0.005 * size);
          expect(dot(found.facing, facing)).toBeGreaterThan(0.9999);
          expect(found.symmetry).toBe(design.sides <= 8 ? design.sides : undefined);
        }
        expect(Math.hypot(ports[0].diameter, ports[0].height ?? 0) / size).toBeCloseTo(1, 1);
      });
    },
  );
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 15),
    endOnFailure: true,
  });
});

const rolesOf = async (parts) => (await recognise({ 'all.obj': kitObj(parts) })).parts.map(({ role }) => role);
const inARow = (parts) => parts.map((part, i) => movePart(part, placement([14 * i, 0, 0], [20 * i, 35, 0])));

test.each(['open', 'walled', 'solid'])('parts with %s ends may all lie at the origin, or be one mesh', async (ends) => {
  const parts = modelKit({ ...FLANGED, ends });
  const roles = parts.map(({ role }) => role);
  expect(await rolesOf(parts)).toEqual(roles);
  const merged = kitObj([{ name: 'All', tubes: inARow(parts).flatMap(({ tubes }) => tubes) }]);
  const kit = await kitFrom({ 'all.obj': merged });
  expect(kit.parts.map(({ role }) => role)).toEqual(roles);
  expect(kit.parts[1]).toMatchObject({ name: 'All (piece 2)', length: expect.closeTo(4, 1) });
});

test('a part may be a mesh for each tube, flange and bolt', async () => {
  const bar = (radius, from, to, x = 0) => ({ name: '', tubes: [solidBar(radius, from, to)], ports: [], x });
  const bolted = (z) => [
    bar(0.8, z, z + 0.15),
    bar(0.06, z - 0.05, z + 0.2, 0.65),
    bar(0.06, z - 0.05, z + 0.2, -0.65),
  ];
  const run = (span) => [bar(0.5, 0.05, span - 0.05), ...bolted(0), ...bolted(span - 0.15)];
  const moved = (bars, ...pose) =>
    bars.map((one) => movePart(movePart(one, placement([one.x, 0, 0])), placement(...pose)));
  const branch = moved([bar(0.5, 0, 1.45), ...bolted(1.35)], [5, 0, 1.5], [0, 90, 0]);
  const meshes = [...moved(run(8), [0, 0, 0]), ...moved(run(3), [5, 0, 0]), ...branch];
  const { parts } = await recognise({ 'a.obj': kitObj(meshes.map((one, i) => ({ ...one, name: `Cylinder.${i}` }))) });
  expect(parts.map(({ role, meshes }) => [role, meshes.length])).toEqual([['straight', 7], ['tee', 11]]); // prettier-ignore
  expect(parts[0].ports.map(({ at }) => at[2]).sort()).toEqual([0, 8]);
});

test('a band makes a short tube a collar, but leaves a long one a straight', async () => {
  const banded = (span) => ({
    name: 'a',
    tubes: [solidBar(0.5, 0, span), solidBar(0.7, span / 2 - 0.2, span / 2 + 0.2)],
  });
  expect([await rolesOf([banded(1.5)]), await rolesOf([banded(8)])]).toEqual([['in-line'], ['straight']]);
});

test('a broken part, a damaged file and a mesh that is no pipe are named and left out', async () => {
  const [long, short] = modelKit(FLANGED);
  const files = {
    'pipes.obj': kitObj([long, movePart(short, placement([0, 0, 0], [0, 0, 0], [0, 0, 0]))]),
    'junk.glb': 'junk',
    'crate.obj': brushesObj({ name: 'Cube', min: [0, 0, 0], max: [1, 1, 1] }),
  };
  expect((await recognise(files)).parts.map(({ name, role, note }) => [name, role, note])).toEqual([
    ['long', 'straight', undefined],
    ['short', 'unused', expect.stringContaining('broken')],
    ['junk', 'unused', expect.stringContaining('junk.glb')],
    ['crate', 'unused', expect.stringContaining('no opening')],
  ]);
  expect((await kitFrom(files)).parts.map(({ name }) => name)).toEqual(['long']);
});

test('LODs and colliders are not parts, and a loose wheel joins the part that it sits on', async () => {
  const valve = modelKit(FLANGED).find(({ role }) => role === 'valve');
  const [coarse] = modelKit(HEXAGONAL);
  const apart = (part) => movePart(part, placement([9, 0, 0]));
  const wheel = brushesObj({ name: 'Wheel', min: [-0.4, 0.4, 1], max: [0.4, 1.8, 1.8] });
  const pipes = kitObj([
    { ...valve, tubes: valve.tubes.slice(0, 1) },
    ...[[modelKit(FLANGED)[0], 'A_LOD0'], [coarse, 'A_LOD1'], [coarse, 'UCX_A_00']].map(([part, name]) => apart({ ...part, name })), // prettier-ignore
  ]);
  const offset = pipes.match(/^v /gm).length;
  const shifted = wheel.replace(/^f .*/gm, (face) =>
    face.replace(/ (\d+)/g, (_, index) => ` ${Number(index) + offset}`),
  );
  const kit = await kitFrom({ 'a.obj': pipes + shifted });
  expect(kit.parts.map(({ name, role }) => [name, role])).toEqual([['valve', 'valve'], ['A', 'straight']]); // prettier-ignore
  expect(kit.parts[1].tiers[1][0].indices.length / 3).toBe(84);
});

test('empty nodes that are named as ports overrule the geometry', async () => {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const corners = [0, 4].flatMap((z) => [-1, -1, z, 1, -1, z, 1, 1, z, -1, 1, z]);
  const quads = [[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7], [3, 2, 1, 0], [4, 5, 6, 7]]; // prettier-ignore
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(corners)))
    .setIndices(accessor('SCALAR', new Uint16Array(quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]))));
  const node = document
    .createNode('Bar')
    .setMesh(document.createMesh().addPrimitive(primitive))
    .setTranslation([5, 0, 0]);
  document.createScene().addChild(node);
  const partOf = async () => (await recognise({ 'bar.glb': await new WebIO().writeBinary(document) })).parts[0];
  expect((await partOf()).role).toBe('unused');
  for (const z of [0, 4]) node.addChild(document.createNode(`Port.00${z}`).setTranslation([0, 0, z]));
  expect(await partOf()).toMatchObject({
    role: 'straight',
    ports: [
      { at: [5, 0, 0], facing: [0, 0, -1], symmetry: 4 },
      { at: [5, 0, 4], facing: [0, 0, 1] },
    ],
  });
});

test('a kit file that no longer matches its models says which part is lost, and a bad one where it is wrong', async () => {
  const [long, short] = modelKit(FLANGED);
  const file = await recognise({ 'a.obj': kitObj([long, short]) });
  const load = (kit, files) => loadKit('a.kit.json', sourceOf({ 'a.kit.json': formatJson(kit), ...files }));
  expect((await load(file, { 'a.obj': kitObj([long]) })).warnings).toEqual([
    'a.kit.json: "short" is left out, as a.obj has no mesh "short"',
  ]);
  await expect(load(file, {})).rejects.toThrow('a.obj: there is no such file');
  await expect(load({ ...file, parts: [{ ...file.parts[0], role: 'tee' }] }, {})).rejects.toThrow(
    'a.kit.json, parts[0]: has the wrong number of ports',
  );
});
