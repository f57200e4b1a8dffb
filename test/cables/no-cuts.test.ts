import fc from 'fast-check';
import { placement, multiply, transformPoint } from '../../src/math/matrix.js';
import { add, distance } from '../../src/math/vec3.js';
import { mergePieces } from '../../src/mesh/merge.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { trianglesOf } from '../bake/fixtures.js';
import { bodyOf, bodyOfLevel, cuts, soupOfPiece } from '../dress/inspection.js';
import { box } from '../support/scenes.js';
import { buildAll, lengthOf, metres, pointIn, PRESETS, ROOM, SEEDED } from './support.js';

const assets = new AssetLibrary();

const crate = fc
  .tuple(
    pointIn([1.8, 0, 1], [5, 1.5, 4]),
    pointIn([0.02, 0.02, 0.02], [1, 1.2, 2]),
    pointIn([-15, 0, -15], [15, 90, 15]),
  )
  .map(([corner, size, rotation]) => box(corner, add(corner, size), { rotation }));

const scenes = fc.record({
  crates: fc.array(crate, { maxLength: 5 }),
  turn: metres(0, 90),
  pipeHeight: metres(0.3, 3),
  tier: fc.constantFrom('low', 'medium'),
  cable: fc.record({
    preset: fc.constantFrom(...PRESETS),
    strands: fc.constantFrom(1, 1, 4),
    clipEvery: fc.constantFrom(0, 0, 0, 0.9),
    slack: fc.constantFrom(0, 0.02, 0.1, 0.4, 1),
    start: fc.oneof(pointIn([0, 0.3, 1], [0, 3.5, 5]), pointIn([0.3, 0, 1], [0.5, 0, 5])),
    end: fc.oneof(pointIn([8, 0.3, 1], [8, 3.5, 5]), pointIn([7.3, 4, 1], [7.7, 4, 5])),
  }),
});

test('in a turned room with crates and a dressed pipe, no triangle of a cable cuts anything', () => {
  const property = fc.property(scenes, ({ crates, turn, pipeHeight, tier, cable }) => {
    const toWorld = placement([0, 0, 0], [0, turn, 0]);
    const meshes = [...ROOM, ...crates].map((mesh) => ({ ...mesh, matrix: multiply(toWorld, mesh.matrix) }));
    const path = [0, 6].map((z) => transformPoint(toWorld, [6.8, pipeHeight, z]));
    const [built, pipe] = buildAll(meshes, [
      { ...cable, rotation: [0, turn, 0] },
      { path, preset: 'fire-water' },
    ]);
    expect(built.route.message).toMatch(/^[\d.]+ m of/);
    const { primitives } = mergePieces([built.dressing.pieces], assets, { tier });
    const body = bodyOf(primitives.flatMap(trianglesOf).flat(2));
    expect(cuts(body, bodyOfLevel(meshes), 0.002)).toBe(false);
    expect(cuts(body, bodyOf(pipe.dressing.pieces.flatMap(soupOfPiece)), 0.002)).toBe(false);
    const wanted = (1 + cable.slack) * distance(cable.start, cable.end);
    if (cable.slack <= 0.4 && cable.clipEvery === 0) expect(lengthOf(built)).toBeGreaterThan(0.97 * wanted);
  });
  fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 2), endOnFailure: true });
});
