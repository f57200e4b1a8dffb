import { boundsOfPoints, expand, intersects } from '../../src/math/bounds.js';
import { placement } from '../../src/math/matrix.js';
import { length } from '../../src/math/vec3.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { STYLES } from '../../src/project/dress-settings.js';
import {
  areaVector,
  bakeAndRead,
  BARE,
  dressed,
  runAt,
  sweepsOf,
  trianglesOf,
  triples,
  withPieces,
} from '../bake/fixtures.js';

const assets = new AssetLibrary();

const twiceArea = ([a, b, c]) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** The triangles of the second UV set in texels, each with a number for the island that it is part of. */
function layoutOf({ primitives }, size) {
  return primitives.flatMap(({ indices, lightmapUvs }, primitive) => {
    const parents = Array.from({ length: lightmapUvs.length / 2 }, (_, vertex) => vertex);
    const rootOf = (vertex) => (parents[vertex] === vertex ? vertex : (parents[vertex] = rootOf(parents[vertex])));
    for (const [a, b, c] of triples(indices)) parents[rootOf(b)] = parents[rootOf(c)] = rootOf(a);
    return triples(indices).map((corners) => ({
      island: `${primitive} ${rootOf(corners[0])}`,
      corners: corners.map((index) => [lightmapUvs[index * 2] * size, lightmapUvs[index * 2 + 1] * size]),
    }));
  });
}

const { min, max } = Math;

/** Whether an axis or an edge's normal parts two triangles by `gap`. */
function areApart(first, second, gap) {
  const partedAlong = (x, y) => {
    const [a, b] = [first, second].map((corners) => corners.map(([u, v]) => u * x + v * y));
    return max(min(...a) - max(...b), min(...b) - max(...a)) >= gap * (x * x + y * y) ** 0.5;
  };
  const partedByEdge = (corners) =>
    corners.some(([x, y], i) => partedAlong(corners[(i + 1) % 3][1] - y, x - corners[(i + 1) % 3][0]));
  return partedAlong(1, 0) || partedAlong(0, 1) || partedByEdge(first) || partedByEdge(second);
}

const CELL = 8;

/** For each triangle, the earlier ones whose bounds come within two texels of its own. */
function neighboursOf(triangles) {
  const cells = new Map();
  return triangles.map((triangle) => {
    const bounds = expand(boundsOfPoints(triangle.corners.map(([u, v]) => [u, v, 0])), 1);
    const [entry, near] = [{ ...triangle, bounds }, new Set()];
    for (let x = (bounds.min[0] / CELL) | 0; x <= bounds.max[0] / CELL; x++) {
      for (let y = (bounds.min[1] / CELL) | 0; y <= bounds.max[1] / CELL; y++) {
        const cell = cells.get(x * 1e4 + y) ?? [];
        for (const other of cell) if (intersects(bounds, other.bounds)) near.add(other);
        cells.set(x * 1e4 + y, [...cell, entry]);
      }
    }
    return near;
  });
}

function expectSoundLayout(node, size) {
  const triangles = layoutOf(node, size);
  const faults = { outside: 0, flat: 0, overlapping: 0, unpadded: 0 };
  neighboursOf(triangles).forEach((neighbours, i) => {
    const { corners, island } = triangles[i];
    if (!corners.flat().every((texel) => texel > 0.99 && texel < size - 0.99)) faults.outside++;
    if (twiceArea(corners) === 0) faults.flat++;
    for (const other of neighbours) {
      if (other.island === island) faults.overlapping += !areApart(corners, other.corners, -0.001);
      else faults.unpadded += !areApart(corners, other.corners, 1.99);
    }
  });
  expect(faults).toEqual({ outside: 0, flat: 0, overlapping: 0, unpadded: 0 });
  return triangles;
}

test('every part lies in 0..1, padded, with no overlap', async () => {
  const built = dressed(BARE);
  const { finish } = built.dressing.pieces[0];
  const pieces = [...assets.parts.keys()].map((part, i) => ({ part, finish, distance: 0, matrix: placement([i, 0, 0], [0, 0, 0], [0.2, 0.2, 0.2]) })); // prettier-ignore
  const { nodes } = await bakeAndRead([withPieces(built, pieces)], { lightmapUvs: true });
  expectSoundLayout(nodes[0], 1024);
});

test('all styles share one sound layout across their materials', async () => {
  const pipes = STYLES.map((style, i) => dressed({ name: style, style, path: runAt(i * 2).slice(0, 3) }));
  const { nodes, notes } = await bakeAndRead(pipes, { lightmapUvs: true, maxError: 4 });
  expect(notes).toEqual([]);
  expectSoundLayout(nodes[0], 1024);
});

test('a long run is cut to fill the lightmap evenly', async () => {
  const built = dressed({ ...BARE, path: [[0, 0, 0], [300, 0, 0], [300, 2, 0]] }); // prettier-ignore
  const [node] = (await bakeAndRead([withPieces(built, sweepsOf(built))], { lightmapUvs: true })).nodes;
  const texels = expectSoundLayout(node, 1024).map(({ corners }) => Math.abs(twiceArea(corners)) / 2);
  expect(texels.reduce((a, b) => a + b)).toBeGreaterThan(0.5 * 1024 ** 2);
  const densities = trianglesOf(node.primitives[0]).map((triangle, i) => texels[i] / length(areaVector(triangle)));
  expect(Math.max(...densities) / Math.min(...densities)).toBeLessThan(3);
});

test('too small a lightmap is doubled until the padding holds, and a note says so', async () => {
  const { nodes, notes } = await bakeAndRead([dressed({ flangeEvery: 1 })], { lightmapUvs: true, lightmapSize: 64 });
  const size = Number(/padded for one of (\d+)/.exec(notes[0])[1]);
  expect(size).toBeGreaterThan(64);
  expectSoundLayout(nodes[0], size);
});
