import fc from 'fast-check';
import { bake, forecastBake } from '../../src/bake/bake.js';
import { boundsOfPoints } from '../../src/math/bounds.js';
import { transformDirection } from '../../src/math/matrix.js';
import { dot, length } from '../../src/math/vec3.js';
import { NODE_PAINTER } from '../../src/node/band-painter.js';
import {
  areaVector,
  bakeAndRead as bakeAnySize,
  BARE,
  dressed,
  expectNear,
  runAt,
  trianglesOf,
  triples,
} from './fixtures.js';

const pipes = ['steam-line', 'fire-water', 'cable-tray', 'plumbing'].map((preset, i) =>
  dressed({ name: preset, preset, path: runAt(2 * i), supports: 'floor', valveEvery: 4, collision: true }),
);
const forecast = (options, chosen = pipes) => forecastBake({ name: 'plant', pipes: chosen, options });
// These tests are of triangles, so the textures are as small as can be.
const bakeAndRead = (chosen, options) => bakeAnySize(chosen, { textureSize: 512, ...options });
const trianglesIn = (nodes) => nodes.flatMap(({ primitives }) => primitives.flatMap(trianglesOf));
const areaOf = (nodes) => trianglesIn(nodes).reduce((total, face) => total + length(areaVector(face)) / 2, 0);

describe('a triangle budget', () => {
  // One pipe has coarser steps, because its sides go in fours.
  test.each([
    [0.97, pipes],
    [0.9, [pipes[1]]],
  ])('is met, and over %d of it is used', async (share, chosen) => {
    const [least, most] = await Promise.all(['low', 'high'].map((detail) => forecast({ detail }, chosen)));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: least.triangles, max: most.triangles }), async (maxTriangles) => {
        const { triangles } = await forecast({ maxTriangles }, chosen);
        expect(triangles).toBeLessThanOrEqual(maxTriangles);
        expect(triangles).toBeGreaterThan(share * maxTriangles);
      }),
      { seed: 3, numRuns: 8 },
    );
  });

  test('that is too small names the least, which then bakes', async () => {
    const { message } = await forecast({ maxTriangles: 10 }).catch((error) => error);
    const least = Number(/The least is ([\d,]+),/.exec(message)[1].replaceAll(',', ''));
    expect(trianglesIn((await bakeAndRead(pipes, { maxTriangles: least })).nodes)).toHaveLength(least);
    await expect(forecast({ maxTriangles: least - 1 })).rejects.toThrow('The least is');
  });

  test('never adds detail beyond the tier that is asked for', async () => {
    expect(await forecast({ detail: 'low', maxTriangles: 1e6 })).toEqual(await forecast({ detail: 'low' }));
  });
});

test.each([{ detail: 'high' }, { detail: 'low' }, { maxError: 20 }, { chunk: 4 }, { meshPerPipe: true }])(
  'with %j, each LOD has at most half the triangles of the one before',
  async (options) => {
    const { nodes } = await bakeAndRead(pipes, { ...options, lods: true });
    expect(nodes.some(({ name }) => name.endsWith('_LOD2'))).toBe(true);
    nodes.forEach((node, i) => {
      if (node.name.endsWith('_LOD0')) return;
      expect(trianglesIn([node]).length).toBeLessThanOrEqual(trianglesIn([nodes[i - 1]]).length / 2);
    });
  },
);

describe('chunks', () => {
  /** The edges that only one triangle has, once equal points are welded. */
  function openEdges(nodes) {
    const edges = new Set();
    for (const corners of trianglesIn(nodes)) {
      const [a, b, c] = corners.map((point) => point.map((value) => Math.round(value * 1e4 + 0.123)).join());
      for (const edge of [[a, b], [b, c], [c, a]].map((ends) => ends.sort().join(' '))) if (!edges.delete(edge)) edges.add(edge); // prettier-ignore
    }
    return edges.size;
  }

  test('hold the same surface as one mesh, with no crack and the same materials', async () => {
    const [whole, cut] = [await bakeAndRead(pipes), await bakeAndRead(pipes, { chunk: 3 })];
    expect(areaOf(cut.nodes) / areaOf(whole.nodes)).toBeCloseTo(1, 5);
    expect(openEdges(cut.nodes)).toBe(openEdges(whole.nodes));
    expect(cut.materials).toBe(whole.materials);
  });

  test('each stay near their cell, and have their own colliders', async () => {
    const { nodes } = await bakeAndRead(pipes, { chunk: 4, colliders: 'hulls' });
    expect(new Set(nodes.map(({ name }) => /^(.*)_collider/.exec(name)?.[1])).size).toBeGreaterThan(4);
    for (const { name, points } of nodes) {
      const cell = /_x(-?\d+)_y(-?\d+)_z(-?\d+)/.exec(name).slice(1).map(Number);
      const beyond = points.flatMap((point) => point.map((value, axis) => Math.abs(value - 4 * cell[axis] - 2) - 2));
      expect(beyond.reduce((a, b) => Math.max(a, b))).toBeLessThan(1);
    }
  });

  test('cut a diagonal and a pipe that lies on a border without a crack', async () => {
    const paths = [[[-5, 0, 0], [9, 0, 0]], [[-3, 1, -2], [7, 6, 9]]]; // prettier-ignore
    const bare = paths.map((path, i) => dressed({ ...BARE, weldEvery: 0, name: `${i}`, path }));
    const [whole, cut] = [await bakeAndRead(bare), await bakeAndRead(bare, { chunk: 2 })];
    expect(cut.nodes.length).toBeGreaterThan(12);
    expect(openEdges(cut.nodes)).toBe(openEdges(whole.nodes));
  });
});

test('instances draw the same triangles in the same places from fewer vertices', async () => {
  const [merged, shared] = [await bakeAndRead(pipes), await bakeAndRead(pipes, { instances: true, pivot: 'centre' })];
  expect(shared.root.listMeshes().length).toBeLessThan(shared.nodes.length / 2);
  expect(shared.bytes.length).toBeLessThan(merged.bytes.length);
  expect(trianglesIn(shared.nodes)).toHaveLength(merged.triangles);
  const moments = ({ nodes }) =>
    [0, 1, 2].map(
      (axis) =>
        trianglesIn(nodes)
          .flat()
          .reduce((sum, point) => sum + point[axis] ** 2, 0) / merged.triangles,
    );
  expectNear(moments(shared), moments(merged), 1e-3);
  const { min, max } = boundsOfPoints(merged.nodes[0].points);
  expectNear(
    shared.nodes[0].origin,
    min.map((value, axis) => (value + max[axis]) / 2),
    0.05,
  );
});

test('placements list every item, with +Z along its pipe', async () => {
  const { files } = await bake({ name: 'plant', pipes, options: { placements: true, textures: false } });
  const { items } = JSON.parse(Buffer.from(files.at(-1).bytes).toString());
  expect(items.map(({ part, pipe }) => [part, pipe])).toEqual(
    pipes.flatMap(({ pipe, dressing }) => dressing.items.map(({ name }) => [name, pipe.name])),
  );
  const level = items.filter(({ part, position: [x, y] }) => /valve|joint|stand/.test(part) && y === 0.6 && x < 4.5);
  expect(level.length).toBeGreaterThan(3);
  for (const { matrix, position } of level) {
    expect(Math.abs(dot(transformDirection(matrix, [0, 0, 1]), [1, 0, 0]))).toBeCloseTo(1, 5);
    expect(triples(matrix.slice(12, 15))).toEqual([position]);
  }
});

test.each([
  {},
  { format: 'obj' },
  { engine: 'unreal', lods: true, chunk: 6 },
  { instances: true, materialSlots: true },
])('the forecast of %j has the exact counts, and about the size', async (options) => {
  const { triangles, materials, files } = await bake({ name: 'plant', pipes, options }, { painter: NODE_PAINTER });
  const told = await forecast(options);
  expect(told).toMatchObject({ triangles, materials });
  const ratio = told.bytes / files.reduce((total, { bytes }) => total + bytes.length, 0);
  expect(Math.abs(Math.log(ratio))).toBeLessThan(Math.log(1.5));
});
