import fc from 'fast-check';
import { detailOf } from '../../src/mesh/detail.js';
import { mergePatches, mergePieces } from '../../src/mesh/merge.js';
import { PatchPlanner } from '../../src/mesh/patches.js';
import { finish as runSteps } from '../../src/math/steps.js';
import { buildTrimSheet, GLOW_PERIOD } from '../../src/look/trim-sheet.js';
import { boundsOfPositions } from '../../src/math/bounds.js';
import { frame, placement, transformPoint } from '../../src/math/matrix.js';
import { distance, dot, normalize } from '../../src/math/vec3.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { STYLES } from '../../src/project/dress-settings.js';
import { areaVector, bakeAndRead, BARE, dressed, expectNear, faultsOf } from '../bake/fixtures.js';
import { sweepsOf, trianglesOf, triples, withPieces } from '../bake/fixtures.js';

const assets = new AssetLibrary();

const finish = { surface: 'paint', color: '#336699', wear: 0, flowSpeed: 0 };
const partAt = (part, matrix) => ({ part, matrix, finish, distance: 0 });
const straight = (from, length, rest = {}) => {
  const matrix = frame([0, 0, from], [0, 0, 1], [0, 1, 0]);
  return { profile: 'round', width: 0.1, height: 0.1, sides: 16, matrix, finish, distance: from, length, ...rest };
};
const merged = (pieces, options = {}) => mergePieces([pieces], assets, options).primitives;
const vertexCount = ({ positions }) => positions.length / 3;

test('straights that meet end to end are two rings in all', () => {
  const [mesh] = merged([straight(0, 1), straight(1, 2), straight(3, 1)]);
  expect([vertexCount(mesh), mesh.indices.length / 3]).toEqual([2 * 17, 32]);
});

test('a gap, another size or another finish starts a new strip', () => {
  const others = [straight(1.5, 1), straight(1, 1, { width: 0.2, height: 0.2 }), straight(1, 1, { finish: { ...finish, color: '#ff0000' } })]; // prettier-ignore
  for (const other of others) expect(vertexCount(merged([straight(0, 1), other])[0])).toBe(4 * 17);
});

test('a run shares its rings: only the seam has a vertex twice', () => {
  const [mesh] = merged(sweepsOf(dressed({ ...BARE, style: 'painted', sides: 12 })));
  const places = new Set(triples(mesh.positions).map((point) => point.map((value) => Math.round(value * 1e4)).join()));
  expect(places.size / vertexCount(mesh)).toBeCloseTo(12 / 13, 6);
});

test('a bend tighter than its pipe leaves out the faces that fold inside it', () => {
  const bendOf = (radius) => merged([straight(0, radius * 2, { bend: { angle: 2, toward: 0.3 } })])[0];
  expect(faultsOf(bendOf(0.02))).toEqual([]);
  expect(bendOf(0.02).indices.length / 6).toBeLessThan((vertexCount(bendOf(0.02)) / 17 - 1) * 16);
});

test('a duct has hard edges and flat faces', () => {
  const [mesh] = merged([straight(0, 1, { profile: 'duct', width: 0.4, height: 0.2 })]);
  const normals = triples(mesh.normals);
  trianglesOf(mesh).forEach((triangle, i) => {
    for (const index of triples(mesh.indices)[i]) expectNear(normals[index], normalize(areaVector(triangle)));
  });
});

describe.each([0, 1, 2])('a duct round a 64-point circle about axis %i', (axis) => {
  const path = Array.from({ length: 64 }, (_, i) => {
    const angle = (i * Math.PI) / 32;
    return [4 * Math.cos(angle), 4 * Math.sin(angle)].toSpliced(axis, 0, 0);
  });

  test.each([false, true])('does not roll (closed: %s)', (closed) => {
    const [mesh] = merged(sweepsOf(dressed({ ...BARE, style: 'duct', path, closed })));
    const points = triples(mesh.positions);
    const offPlane = points.map((point) => Math.abs(point[axis])).filter((value) => value > 1e-4);
    expect(Math.max(...offPlane) - Math.min(...offPlane)).toBeLessThan(1e-4);
    expect(faultsOf(mesh)).toEqual([]);
    const perRing = mesh.uvs.findIndex((value, i) => i % 2 === 0 && value !== mesh.uvs[0]) / 2;
    if (closed) points.slice(-perRing).forEach((point, i) => expectNear(point, points[i], 1e-4));
  });
});

test('three flanges bake to three flanges, in place', async () => {
  const places = [[0, 0, 0], [100, 5, 0], [-3, 0, 40]]; // prettier-ignore
  const pieces = places.map((place) => partAt('flange-pair', placement(place, [10, 20, 30], [0.2, 0.2, 0.05])));
  const { nodes } = await bakeAndRead([withPieces(dressed(), pieces)]);
  const { points } = nodes[0];
  expect(points.length).toBeGreaterThan(0);
  for (const place of places)
    expect(points.filter((point) => distance(point, place) < 0.12)).toHaveLength(points.length / 3);
});

test('a stretched part keeps its normals square to its faces', () => {
  const matrix = placement([1, 2, 3], [30, 40, 50], [0.1, 0.5, 2]);
  const [mesh] = merged([partAt('nut', matrix)], { tier: 'high' });
  triples(assets.part('nut').mesh(0).positions).forEach((point, i) =>
    expectNear(triples(mesh.positions)[i], transformPoint(matrix, point)),
  );
  trianglesOf(mesh).forEach((triangle, i) => {
    expect(dot(triples(mesh.normals)[mesh.indices[i * 3]], normalize(areaVector(triangle)))).toBeCloseTo(1, 3);
  });
});

test.each([...assets.parts.keys()])('%s is sound alone, and on a run of few or odd sides', (part) => {
  for (const sides of [0, 3, 6, 13]) {
    const pieces = [straight(0, 1, { sides }), partAt(part, placement([0, 0, 2], [0, 0, 0], [0.1, 0.1, 0.05]))];
    expect(merged(pieces).flatMap(faultsOf)).toEqual([]);
  }
});

test.each([1, 4, 16])('a run does not show through its label at an error of %i mm', (maxError) => {
  const wrap = {
    ...partAt('wrap', placement([0, 0, 0.5], [0, 0, 17], [0.101, 0.101, 0.3])),
    decal: { kind: 'hazard' },
  };
  const [, label] = merged([straight(0, 1, { sides: 0 }), wrap], { maxError });
  const faces = trianglesOf(label).filter((triangle) => triangle.every(([x, y]) => Math.hypot(x, y) > 0.0504));
  expect(faces.length).toBeGreaterThan(0);
  for (const face of faces) expect(dot(normalize(areaVector(face)), face[0])).toBeGreaterThan(0.05);
});

test('U on a glowing run is its distance less whole pulses, so that an engine can scroll it', () => {
  const glowing = { finish: { ...finish, surface: 'conduit' } };
  const [{ positions, uvs }] = merged([straight(3, 7, glowing)]);
  triples(positions).forEach(([, , z], i) => expect((uvs[i * 2] + 3) * GLOW_PERIOD).toBeCloseTo(z, 4));
});

test('positions are measured from the origin before they lose precision', () => {
  const [mesh] = merged([straight(900_000, 1)], { origin: [0, 0, 900_000] });
  expectNear(boundsOfPositions(mesh.positions).max, [0.05, 0.05, 1], 1e-7);
});

test.each([
  [65_535, Uint16Array],
  [65_536, Uint32Array],
  [65_537, Uint32Array],
])('a bake of %i vertices is valid', async (count, IndexArray) => {
  // A straight of three sides has 8 vertices, and one with a one-step bend of four sides has 15.
  const nudge = (from) => straight(from, 0.01, { sides: 4, bend: { angle: 0.001, toward: 0 } });
  const odd = [0, 1, 2, 3, 4, 5, 6, 7].find((bent) => (count - 15 * bent) % 8 === 0);
  const pieces = Array.from({ length: odd + (count - 15 * odd) / 8 }, (_, i) =>
    i < odd ? [straight(i, 0.5, { sides: 4 }), nudge(i + 0.5)] : [straight(i, 0.5, { sides: 3 })],
  );
  const [mesh] = (await bakeAndRead([withPieces(dressed(), pieces.flat())])).nodes[0].primitives;
  expect(vertexCount(mesh)).toBe(count);
  expect(mesh.indices).toBeInstanceOf(IndexArray);
  expect(mesh.indices.includes(count - 1)).toBe(true);
});

test('any style, size and error gives sound triangles, and uses all the room that was counted', () => {
  const settings = fc.record({
    style: fc.constantFrom(...STYLES),
    diameter: fc.constantFrom(0.015, 0.1, 0.3),
    elbowType: fc.constantFrom('long', 'short', 'bent'),
    insulated: fc.boolean(),
    valveEvery: fc.constantFrom(0, 4),
    rotation: fc.constantFrom([0, 0, 0], [10, 35, 5]),
  });
  fc.assert(
    fc.property(settings, fc.constantFrom(0.5, 1, 20), (spec, maxError) => {
      expect(merged(dressed(spec).dressing.pieces, { maxError }).flatMap(faultsOf)).toEqual([]);
    }),
    { seed: 11, numRuns: 25 },
  );
});

test('a part that repeats an earlier one’s turn and size gets the normals and tangents that it would have alone', () => {
  const turns = fc.constantFrom([0, 0, 0], [0, 90, 0], [0, 90, 1e-3], [30, 0, 0]);
  const sizes = fc.constantFrom([0.2, 0.2, 0.05], [0.2, 0.2, 0.0501], [0.05, 0.3, 0.1]);
  const place = fc.tuple(fc.nat(99), fc.nat(99), fc.nat(99));
  const parts = fc.array(fc.tuple(fc.constantFrom('collar', 'box', 'ball'), place, turns, sizes), { size: 'medium' });
  const shadingOf = (patches) => {
    const options = { origin: [0, 0, 0], materialOf: () => 0, hasTangents: () => true };
    const [{ normals, tangents } = { normals: [], tangents: [] }] = runSteps(mergePatches(patches, options));
    return { normals: [...normals], tangents: [...tangents] };
  };
  fc.assert(
    fc.property(parts, (list) => {
      const pieces = list.map(([name, ...pose]) => partAt(name, placement(...pose)));
      const [placements] = buildTrimSheet([pieces], assets).placements;
      const patches = new PatchPlanner(assets).patchesOf({ pieces, placements }, detailOf('medium'));
      const [together, alone] = [shadingOf(patches), patches.map((patch) => shadingOf([patch]))];
      for (const key of ['normals', 'tangents']) {
        const wanted = alone.flatMap((own) => own[key]);
        expect(together[key].filter((value, i) => Math.abs(value - wanted[i]) > 1e-6)).toEqual([]);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
