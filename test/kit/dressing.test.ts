import { decode, encode } from 'fast-png';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { bake } from '../../src/bake/bake.js';
import { bakeInPlace } from '../../src/bake/in-place.js';
import { joinShapes } from '../../src/kit/kit-mesh.js';
import { finish } from '../../src/math/steps.js';
import { length, rotateAbout } from '../../src/math/vec3.js';
import { mergePieces } from '../../src/mesh/merge.js';
import { loadHavok } from '../../src/node/havok.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { Plant } from '../../src/plant/plant.js';
import { kitProblems } from '../../src/problems/validators/missing-kits.js';
import { projectSchema } from '../../src/project/project.js';
import { spansOf, stationAt } from '../../src/route/spans.js';
import { bakeAndRead, BARE, faultsOf } from '../bake/fixtures.js';
import { column, HALL, itemsNamed } from '../dress/fixtures.js';
import { brushesObj } from '../level/fixtures.js';
import { kitFrom, kitOf } from './fixtures.js';
import { FLANGED, HEXAGONAL, kitObj, modelKit } from './generated-kit.js';

const PICTURE = encode({ width: 1, height: 1, data: Uint8Array.of(200, 20, 20), channels: 3 });
const PATH = [[1, 1, 1], [5.3, 1, 1], [5.3, 1, 4], [5.3, 2.6, 4], [8, 2.6, 4], [10, 2.6, 6], [13, 2.6, 6.4]]; // prettier-ignore
const kits = new Map();
let plant;

beforeAll(async () => {
  kits.set('flanged', await kitOf(FLANGED));
  kits.set('no elbows', await kitOf(FLANGED, 'elbow', 'half-elbow'));
  kits.set('hexagonal', await kitOf(HEXAGONAL));
  kits.set('texture', await kitFrom({ 'rust_color.png': PICTURE }));
  kits.set('grille', await kitFrom({ 'vent.obj': brushesObj({ name: 'a', min: [0, 0, 0], max: [2, 1, 0.1] }) }));
  kits.set('square', await kitOf({ ...FLANGED, sides: 4, flange: 1.2 }));
  kits.set('elbow', await kitFrom({ 'bend.obj': kitObj(modelKit(FLANGED).filter(({ name }) => name === 'elbow')) }));
  const block = (...max) => brushesObj({ name: 'a', min: [0, 0, 0], max });
  const loose = { 'saddle.obj': block(1, 0.6, 0.3), 'sign.obj': block(3, 1, 0.1), 'nozzle.obj': block(1, 1, 0.9) };
  kits.set('loose', await kitFrom(loose, { saddle: 'support', sign: 'label', nozzle: 'end-piece' }));
  plant = new Plant(await loadHavok());
  plant.setLevel(HALL);
  plant.setKits(kits);
});
afterAll(() => plant.dispose());

const projectOf = (...pipes) =>
  projectSchema.parse({ version: 1, pipes: pipes.map((pipe, i) => ({ name: `${i}`, diameter: 0.2, ...pipe })) });
const build = (...pipes) => finish(plant.build(projectOf(...pipes)));
const namesOf = ({ dressing }) => new Set(dressing.items.map(({ name }) => name));

/** How far the outermost surface is from the centreline, all along a run, toward its top and five other ways. */
function wallsOf({ route, dressing }) {
  const { positions, indices } = joinShapes(
    mergePieces([dressing.pieces], new AssetLibrary({ kits }), { tier: 'high' }).primitives,
  );
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  const tree = new MeshBVH(geometry.setIndex(new BufferAttribute(indices, 1)));
  return spansOf(route.centreline).flatMap((span) =>
    Array.from({ length: Math.floor(span.length / 0.013) }, (_, step) => {
      const { point, forward, up } = stationAt(span, 0.013 * (step + 0.37));
      const ray = new Ray(new Vector3(...point), new Vector3(...rotateAbout(up, forward, (step * Math.PI) / 3)));
      return Math.max(0, ...tree.raycast(ray, DoubleSide, 0, 0.3).map(({ distance }) => distance));
    }),
  );
}

test.each(['flanged', 'no elbows'])(
  'a run of the %s kit has no gap, and keeps within the room that was routed',
  (kit) => {
    const [built] = build({ kit, path: PATH, ...BARE });
    expect(built.pipe.kitRoom.width).toBeCloseTo(0.3, 1);
    const walls = wallsOf(built);
    // The kit's elbow has straight ends, so it lies a little off the arc.
    expect(Math.min(...walls)).toBeGreaterThan(kit === 'flanged' ? 0.03 : 0.075);
    expect(Math.max(...walls)).toBeLessThan(built.pipe.kitRoom.width / 2 + 0.001);
    expect(built.dressing.pieces.every(({ part }) => part.startsWith('kit:'))).toBe(true);
    expect([...namesOf(built)]).toEqual(
      expect.arrayContaining(['long', 'short', kit === 'flanged' ? 'elbow' : 'long, bent 90°']),
    );
  },
);

test('a hexagonal section keeps its roll, so its elbow serves only where the flats meet', () => {
  const [built] = build({ kit: 'hexagonal', path: PATH, ...BARE });
  expect([...namesOf(built)]).toEqual(expect.arrayContaining(['elbow', 'long, bent 90°']));
  const onStraights = wallsOf(built).filter((wall) => Math.abs(wall - 0.1 * Math.cos(Math.PI / 6)) < 1e-4);
  expect(onStraights.length / wallsOf(built).length).toBeGreaterThan(0.85);
});

test('only plain middles are stretched, and the seed picks the straights', () => {
  const assets = new AssetLibrary({ kits });
  const piecesFor = (seed) => build({ kit: 'flanged', path: [[1, 1, 1], [19.03, 1, 1]], seed, ...BARE })[0].dressing.pieces; // prettier-ignore
  const stretched = piecesFor(1).filter((piece) => Math.abs(length(column(piece, 2)) - 0.2) > 1e-6);
  expect(stretched.length).toBeGreaterThan(0);
  for (const { part } of stretched) expect(assets.part(part).extent.radius).toBeLessThan(0.501);
  expect(new Set([1, 2, 3, 4].map((seed) => JSON.stringify(piecesFor(seed)))).size).toBeGreaterThan(1);
});

test('no flange lies under a clamp', () => {
  const assets = new AssetLibrary({ kits });
  const [{ dressing }] = build({ kit: 'flanged', path: [[1, 1, 1], [19, 1, 1]], supportSpacing: 0.67, labelEvery: 0 }); // prettier-ignore
  const flanges = mergePieces(
    [dressing.pieces.filter(({ part }) => part.startsWith('kit:'))],
    assets,
  ).primitives.flatMap(({ positions }) =>
    [...positions].filter((_, i) => i % 3 === 0 && Math.hypot(positions[i + 1] - 1, positions[i + 2] - 1) > 0.12),
  );
  expect(dressing.supportedAt.length).toBeGreaterThan(20);
  for (const at of dressing.supportedAt)
    expect(Math.min(...flanges.map((x) => Math.abs(x - 1 - at)))).toBeGreaterThan(0.03);
});

const network = (kit) =>
  build(
    { kit, start: [1, 1.5, 4], end: [15, 1.5, 4], valveEvery: 6 },
    { kit, startOn: '0', end: [5, 1.5, 7] },
    { kit, startOn: '0', end: [11, 2.5, 1], diameter: 0.12 },
  );

test("a main with branches takes the kit's tees, reducer, valve and cap", () => {
  const pipes = network('flanged');
  expect(pipes.map(({ route }) => route.failure)).toEqual([undefined, undefined, undefined]);
  expect(
    ['tee', 'reducer', 'valve', 'cap'].map((name) => itemsNamed(pipes[0], new RegExp(`^${name}$`)).length),
  ).toEqual([2, 1, 3, 2]);
});

test.each([
  {},
  { detail: 'low', lods: true },
  { chunk: 4, instances: true, lightmapUvs: true },
  { materialSlots: true },
])('a kit bakes to a valid file with %j', async (options) => {
  const { nodes, root } = await bakeAndRead(network('no elbows'), { textureSize: 512, ...options }, { kits });
  const ofKit = nodes.flatMap(({ primitives }) => primitives).filter(({ material }) => /kit/.test(material.getName()));
  expect(ofKit.length).toBeGreaterThan(0);
  if (!options.instances) expect(ofKit.flatMap(faultsOf)).toEqual([]);
  expect(root.listMaterials().filter((material) => /kit/.test(material.getName()))).toHaveLength(1);
});

test('tiling textures lie on built-in shapes in metres, and are baked as they came, with the tint', async () => {
  const pipes = build({ kit: 'texture', path: [[1, 1, 1], [9, 1, 1]], color: '#ff0000', kitTint: 1, ...BARE }); // prettier-ignore
  const { nodes } = await bakeAndRead(pipes, {}, { kits });
  const [{ material, uvs }] = nodes[0].primitives;
  expect(material.getBaseColorTexture().getImage()).toEqual(PICTURE);
  expect(material.getBaseColorFactor()).toEqual([1, 0, 0, 1]);
  const along = uvs.filter((_, i) => i % 2 === 0);
  expect(Math.max(...along) - Math.min(...along)).toBeCloseTo(8, 1);
  const { files } = await bake({ name: 'a', pipes, kits, options: { format: 'obj' } });
  expect(files.find(({ name }) => name === 'a-kit-1.png').bytes).toEqual(PICTURE);
});

test('a kit with one loose mesh replaces only that part', () => {
  const [duct, pipe] = build(
    { kit: 'grille', style: 'duct', path: PATH.slice(0, 2) },
    { kit: 'grille', path: PATH.slice(3) },
  );
  expect([itemsNamed(duct, /^vent$/).length, itemsNamed(pipe, /^vent$/).length]).toEqual([2, 0]);
  expect(namesOf(duct)).toContain('duct');
});

test('a kit of one elbow replaces only the square corners', () => {
  const [built] = build({ kit: 'elbow', path: PATH, ...BARE });
  expect([itemsNamed(built, /^bend$/).length, itemsNamed(built, /^45° /).length]).toEqual([3, 1]);
  expect(Math.min(...wallsOf(built))).toBeGreaterThan(0.03);
});

test('a kit of rectangular parts makes a duct', () => {
  const [built] = build({ kit: 'square', path: PATH.slice(0, 4) });
  expect(built.pipe).toMatchObject({ style: 'duct', width: 0.2, height: expect.closeTo(0.2, 3) });
  expect(built.pipe.kitRoom.width).toBeGreaterThanOrEqual(0.24);
  expect([itemsNamed(built, /^elbow$/).length, itemsNamed(built, /^trapeze/).length > 0]).toEqual([2, true]);
});

test('loose meshes serve as supports, labels and the outlet', () => {
  const [built] = build({ kit: 'loose', path: [[1, 1, 1], [19, 1, 1]] }); // prettier-ignore
  expect(itemsNamed(built, /^saddle$/)).toHaveLength(built.dressing.supportedAt.length);
  expect([namesOf(built).has('sign'), namesOf(built).has('pipe marker')]).toEqual([true, false]);
  expect(itemsNamed(built, /^nozzle$/).map(({ point }) => point)).toEqual([[19, 1, 1]]);
});

test('wear is a blended skin over the parts, which covers more as it grows', async () => {
  async function coverAt(wear, kitWear = true) {
    const { root } = await bakeAndRead(
      build({ kit: 'flanged', path: PATH.slice(0, 2), ...BARE, wear, kitWear }),
      {},
      { kits },
    );
    const skin = root.listMaterials().find((material) => material.getAlphaMode() === 'BLEND');
    const data = skin ? decode(skin.getBaseColorTexture().getImage()).data : [0];
    return data.reduce((sum, byte, i) => sum + (i % 4 === 3 ? byte : 0), 0);
  }
  const [none, little, much] = [await coverAt(0.8, false), await coverAt(0.2), await coverAt(0.8)];
  expect([none, little > 0, much > 2 * little]).toEqual([0, true, true]);
});

test('a budget can take a kit down to bare tubes', async () => {
  const pipes = build({ kit: 'no elbows', path: PATH, ...BARE });
  const triangles = async (options) =>
    (await bake({ name: 'a', pipes, kits, options: { textures: false, ...options } })).triangles;
  const maxTriangles = Math.round((await triangles({ detail: 'high' })) / 4);
  expect(await triangles({ maxTriangles })).toBeLessThanOrEqual(maxTriangles);
});

test('a pipe that is baked in place keeps its kit parts, and a lost kit is a problem that loses nothing', () => {
  const spec = { kit: 'no elbows', path: PATH };
  const [built] = build(spec);
  const project = { ...projectOf({ ...spec, baked: bakeInPlace(built) }), kits: { 'no elbows': 'art/old.kit.json' } };
  const partsOf = () => finish(plant.build(project))[0].dressing.pieces.map(({ part }) => part);
  const before = built.dressing.pieces.map(({ part }) => part);
  expect([partsOf(), kitProblems(project, kits)]).toEqual([before, []]);
  plant.setKits(new Map());
  expect(partsOf()).not.toEqual(before);
  expect(kitProblems(project, new Map())).toMatchObject([
    { severity: 'error', message: expect.stringContaining('art/old.kit.json') },
  ]);
  plant.setKits(kits);
  expect(partsOf()).toEqual(before);
});

test("a kit's valve can be slid, turned and swapped by hand, and the run closes behind it", () => {
  const pipe = { path: PATH.slice(0, 2), kit: 'flanged', valveAtStart: true, labelEvery: 0 };
  const valvesOf = ({ dressing }) => dressing.items.filter(({ editable }) => editable?.kind === 'valve');
  const [{ point, editable }] = valvesOf(build(pipe)[0]);
  const [built] = build({
    ...pipe,
    added: [
      {
        kind: 'valve',
        at: [3, 1, 1],
        part: editable.part,
        turn: 90,
        flip: true,
        replaces: { kind: 'valve', at: point },
      },
      { kind: 'valve', at: [4.2, 1, 1], type: 'ball' },
    ],
  });
  expect(valvesOf(built)).toMatchObject([
    { name: editable.part, point: [expect.closeTo(3), 1, 1], top: [0, 0, 1].map((value) => expect.closeTo(value)) },
    { name: 'ball valve', point: [expect.closeTo(4.2), 1, 1] },
  ]);
  const stem = built.dressing.solids[valvesOf(built)[0].solids[0]];
  expect(stem.from[2]).toBeGreaterThan(1.01);
  expect(Math.min(...wallsOf(built).slice(10, -10))).toBeGreaterThan(0.05);
});
