import { UnroutedError } from '../../src/bake/dressed-pipe.js';
import { bakedDressing, bakeInPlace } from '../../src/bake/in-place.js';
import { mergePieces } from '../../src/mesh/merge.js';
import { add } from '../../src/math/vec3.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { bakedPipeSchema } from '../../src/project/baked-pipe.js';
import { InputError } from '../../src/project/input-error.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { dressed, expectNear, faultsOf, runAt, unrouted } from './fixtures.js';

const assets = new AssetLibrary();

const throughAFile = (baked) => bakedPipeSchema.parse(JSON.parse(JSON.stringify(baked)));
const positionsOf = ({ pieces }) => mergePieces([pieces], assets).primitives.flatMap(({ positions }) => [...positions]);

test.each(Object.keys(BUILT_IN_PRESETS))('%s comes back from a file as the same mesh and items', (preset) => {
  const built = dressed({ preset, position: [3, 0, -2], rotation: [0, 30, 0] });
  const baked = throughAFile(bakeInPlace(built));
  expect(baked.points).toEqual(runAt());
  const dressing = bakedDressing({ ...built.pipe, baked });
  const [before, after] = [built.dressing, dressing].map(positionsOf);
  expect(after).toHaveLength(before.length);
  expect(after.findIndex((value, i) => Math.abs(value - before[i]) > 1e-5)).toBe(-1);
  expect(dressing.items.map(({ name }) => name)).toEqual(built.dressing.items.map(({ name }) => name));
  expect(dressing.solids).toHaveLength(built.dressing.solids.length);
  dressing.solids.forEach(({ from }, i) => expectNear(from, built.dressing.solids[i].from));
});

test("a baked pipe moves with the pipe's space and ignores its other settings", () => {
  const built = dressed();
  const { pieces } = bakedDressing({ ...built.pipe, baked: bakeInPlace(built), position: [1, 2, 3], diameter: 1 });
  pieces.forEach(({ matrix }, i) =>
    expectNear(matrix.slice(12), add(built.dressing.pieces[i].matrix.slice(12), [1, 2, 3])),
  );
});

test('a pipe with no route cannot be baked in place', () => {
  expect(() => bakeInPlace(unrouted(dressed()))).toThrow(UnroutedError);
});

const finish = { surface: 'steel', color: '#3d6b8c', wear: 0.15, flowSpeed: 0 };

/** As the first release saves it. Every later one must read it. */
const SAVED = {
  points: [[0, 0, 0], [0, 0, 2], [0, 0.15, 2]], // prettier-ignore
  kinds: [
    { profile: 'round', width: 0.1, height: 0.1, finish },
    { part: 'flange-pair', scale: [0.2, 0.2, 0.05], finish },
  ],
  pieces: [
    { kind: 0, at: [0, 0, 0], turn: [0, 0, 0, 1], distance: 0, length: 1.85 },
    {
      kind: 0,
      at: [0, 0, 1.85],
      turn: [0, 0, 0, 1],
      distance: 1.85,
      length: 0.235619,
      bend: [1.570796327, 1.570796327],
    },
    { kind: 1, at: [0, 0, 1], turn: [0, 0, 0, 1], distance: 1 },
  ],
  items: [{ name: 'pipe', at: [0, 0, 0.925], length: 1.85 }],
  solids: [{ kind: 'cylinder', from: [0, 0, 0.97], to: [0, 0, 1.03], radius: 0.1 }],
};

const load = (baked) => bakedDressing({ ...dressed({ name: 'old' }).pipe, baked: throughAFile(baked) });

test('a pipe that the first release saved still opens', () => {
  const [mesh] = mergePieces([load(SAVED).pieces], assets).primitives;
  expect(faultsOf(mesh)).toEqual([]);
  expect(Math.max(...mesh.positions.filter((_, i) => i % 3 === 1))).toBeCloseTo(0.15, 5);
});

test.each([
  [{ kind: 2 }, 'kind'],
  [{ length: undefined }, 'length'],
  [{ turn: [0, 0, 0, 0] }, 'turn'],
])('a piece with %j is refused by its place', (change, key) => {
  const { error } = bakedPipeSchema.safeParse({ ...SAVED, pieces: [{ ...SAVED.pieces[0], ...change }] });
  expect(error.issues[0].path).toEqual(['pieces', 0, key]);
});

test.each([
  [0, { profile: 'oval' }],
  [1, { part: 'toString' }],
])('an unknown name is refused with its pipe', (index, change) => {
  const open = () => load({ ...SAVED, kinds: SAVED.kinds.with(index, { ...SAVED.kinds[index], ...change }) });
  expect(open).toThrow(InputError);
  expect(open).toThrow(new RegExp(`"old".*"${Object.values(change)[0]}"`));
});

test('a pipe with no pieces is refused, since its project would not open again', () => {
  const built = dressed();
  expect(() => bakeInPlace({ ...built, dressing: { ...built.dressing, pieces: [] } })).toThrow('too short to bake');
});
