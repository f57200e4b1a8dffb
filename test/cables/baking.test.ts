import { WebIO } from '@gltf-transform/core';
import { bake } from '../../src/bake/bake.js';
import { billOfMaterials } from '../../src/bake/bill-of-materials.js';
import { bakeInPlace } from '../../src/bake/in-place.js';
import { bakeAndRead, triples } from '../bake/fixtures.js';
import { box } from '../support/scenes.js';
import { ACROSS, buildAll, hang, lengthOf, namesOf, ROOM } from './support.js';

const PLAIN = { textures: false };

/** Every vertex that has a weight for sway. */
async function swayingVertices({ files }) {
  const document = await new WebIO().readBinary(files[0].bytes);
  const primitives = document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());
  return primitives.flatMap((primitive) => {
    const [positions, sways, colors] = ['POSITION', '_SWAY', 'COLOR_0'].map((name) => primitive.getAttribute(name));
    return Array.from({ length: sways?.getCount() ?? 0 }, (_, i) => ({
      point: positions.getElement(i, []),
      sway: sways.getScalar(i),
      alpha: colors.getElement(i, [])[3],
    }));
  });
}

test('a plain 5 m cable bakes to about 150 triangles', async () => {
  const pipes = [hang(ROOM, { start: [1, 3, 0], end: [5, 4, 3] })];
  const { triangles } = await bake({ name: 'cable', pipes, options: PLAIN });
  expect(triangles).toBeGreaterThan(80);
  expect(triangles).toBeLessThanOrEqual(160);
});

test.each([
  {},
  { materialSlots: true },
  { engine: 'godot', lods: true },
  { chunk: 2, instances: true, meshPerPipe: true },
  { maxTriangles: 2500 },
])(
  'the weight for sway is 0 at the ends, on a beam and on pipes, and greatest in mid-span, with %j',
  async (options) => {
    const pipes = buildAll(
      [...ROOM, box([5.9, 1, 0], [6.1, 2, 6])],
      [
        { preset: 'hanging-cable', ...ACROSS, strands: 2 },
        { path: [[1, 3.5, 0], [1, 3.5, 6]], style: 'pvc', supports: 'none' }, // prettier-ignore
      ],
    );
    const vertices = await swayingVertices(await bakeAndRead(pipes, { ...PLAIN, ...options }));
    const swaysWhere = (test) => vertices.filter(({ point }) => test(...point)).map(({ sway }) => sway);
    expect(Math.max(...swaysWhere((x, y) => x < 0.01 || x > 7.99 || Math.abs(x - 6) < 0.1 || y > 3))).toBe(0);
    expect(Math.min(...swaysWhere((x) => Math.abs(x - 3) < 0.7))).toBeGreaterThan(0.85);
    expect(Math.max(...vertices.map(({ sway, alpha }) => Math.abs(sway + alpha - 1)))).toBeLessThan(1e-6);
  },
);

test('a chain reaches from end to end in every LOD, and a solid hose gets few colliders', async () => {
  const { files } = await bake({
    name: 'chain',
    pipes: [hang(ROOM, { preset: 'chain', ...ACROSS })],
    options: { lods: true, ...PLAIN },
  });
  const meshes = (await new WebIO().readBinary(files[0].bytes)).getRoot().listMeshes();
  const tenthsCovered = (mesh) =>
    new Set(
      mesh
        .listPrimitives()
        .flatMap((one) => triples(one.getAttribute('POSITION').getArray()).map(([x]) => Math.floor(10 * x))),
    );
  expect(meshes.map((mesh) => tenthsCovered(mesh).size >= 80)).toEqual([true, true, true]);
  const { nodes } = await bakeAndRead([hang(ROOM, { preset: 'hose', collision: true, ...ACROSS })], {
    colliders: 'hulls',
    ...PLAIN,
  });
  expect(nodes.length).toBeLessThan(20);
});

test('the bill has cables, hoses and chains by the metre, and counts their hardware', () => {
  const pipes = buildAll(ROOM, [
    { preset: 'hanging-cable', start: [1, 2, 0], end: [4, 2, 0], clipEvery: 1 },
    { preset: 'hose', start: [0, 2, 2], end: [8, 2, 2] },
    { preset: 'chain', ...ACROSS },
  ]);
  const rows = Object.fromEntries(billOfMaterials(pipes).map((row) => [row.part, row]));
  ['cable', 'hose', 'chain'].forEach((item, i) => expect(rows[item].length).toBeCloseTo(lengthOf(pipes[i]), 1));
  expect(['plug', 'clip', 'coupling', 'eye plate'].map((item) => rows[item].count)).toEqual([2, 2, 2, 2]);
});

test('locked or baked in place, a cable keeps its shape, its clips and its sway when its slack changes', () => {
  const cable = { start: [1, 2, 0], end: [7, 3, 5], clipEvery: 1, via: [[4, 3, 3]], strands: 3 };
  const free = hang(ROOM, cable);
  const swaysOf = ({ dressing }) => dressing.pieces.map(({ sway }) => sway);
  for (const saved of [{ locked: free.route.centreline.points }, { baked: bakeInPlace(free) }]) {
    const fixed = hang(ROOM, { ...cable, ...saved, slack: 0.5 });
    expect(lengthOf(fixed)).toBeCloseTo(lengthOf(free), 3);
    expect(namesOf(fixed)).toEqual(namesOf(free));
    expect(swaysOf(fixed)).toEqual(swaysOf(free));
  }
});
