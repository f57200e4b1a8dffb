import { decode } from 'fast-png';
import { bake } from '../../src/bake/bake.js';
import { UnroutedError } from '../../src/bake/dressed-pipe.js';
import { EXPORTERS } from '../../src/bake/exporters/index.js';
import { MAX_SHEETS } from '../../src/bake/limits.js';
import { boundsOfPoints } from '../../src/math/bounds.js';
import { placement, transformPoint } from '../../src/math/matrix.js';
import { add, dot, lerp, scale, subtract } from '../../src/math/vec3.js';
import { BAKE_SETTINGS } from '../../src/project/bake-settings.js';
import { STYLES } from '../../src/project/dress-settings.js';
import { InputError } from '../../src/project/input-error.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { box } from '../support/scenes.js';
import { areaVector, bakeAndRead, BARE, dressed, expectNear, faultsOf, runAt, sweepsOf } from './fixtures.js';
import { trianglesOf, unrouted, withPieces } from './fixtures.js';

const red = dressed({ name: 'red', style: 'painted', color: '#c0392b', valveAtStart: true });
const copper = dressed({ name: 'copper', style: 'copper', path: runAt(3), collision: false });
const pair = [red, copper];
const bareRun = (spec) => ((built) => withPieces(built, sweepsOf(built)))(dressed({ ...BARE, ...spec }));
const namesOf = ({ nodes }) => nodes.map(({ name }) => name);
const triangleCount = ({ primitives }) => primitives.reduce((total, { indices }) => total + indices.length / 3, 0);

describe('the Khronos validator finds no error or warning', () => {
  test.each(Object.keys(BUILT_IN_PRESETS))('in the preset %s', async (preset) => {
    const { nodes } = await bakeAndRead([dressed({ preset })]);
    expect(nodes[0].primitives.flatMap(faultsOf)).toEqual([]);
  });

  const valuesOf = ({ control, default: value }) =>
    ({ toggle: [true], choice: control.choices, number: [control.min * 4, control.max], words: [['red']] })[
      control.kind
    ].filter((other) => other !== value && other !== 'obj');
  const singles = Object.entries(BAKE_SETTINGS).flatMap(([key, setting]) =>
    valuesOf(setting).map((value) => ({ [key]: value, ...(key === 'lightmapSize' && { lightmapUvs: true }) })),
  );
  const toggles = Object.entries(BAKE_SETTINGS).filter(([, { control }]) => control.kind === 'toggle');
  const everything = {
    ...Object.fromEntries(toggles.map(([key]) => [key, true])),
    colliders: 'boxes',
    pivot: 'bottom',
  };

  test.each([...singles, everything])('with %j', async (options) => {
    const { root } = await bakeAndRead([red], options, { level: [box([0, -1, 0], [9, 0, 9])] });
    expect(root.listExtensionsUsed()).toEqual([]);
  });
});

test('16 looks on 32 pipes are one mesh node at the origin, with at most 3 primitives', async () => {
  const pipes = Array.from({ length: 32 }, (_, i) => {
    const look = { style: STYLES[i % 8], color: i % 16 < 8 ? '#c0392b' : '#27ae60', wear: i % 16 < 8 ? 0.1 : 0.6 };
    return dressed({ name: `pipe ${i}`, path: runAt(i * 2).slice(0, 3), ...look });
  });
  const { nodes, triangles } = await bakeAndRead(pipes);
  expect(nodes).toMatchObject([{ name: 'plant', origin: [0, 0, 0] }]);
  expect(nodes[0].primitives.length).toBeLessThanOrEqual(3);
  expect(triangles).toBe(triangleCount(nodes[0]));
});

test('paint keeps its colour and is not metal, copper is metal, and a conduit glows', async () => {
  const texelOf = async (spec, textureOf) => {
    const [{ uvs, material }] = (await bakeAndRead([bareRun({ wear: 0, ...spec })])).nodes[0].primitives;
    const { width, height, data } = decode(textureOf(material).getImage());
    const row = Math.floor(uvs[9] * height) * width * 3;
    return { texel: [...data.subarray(row, row + 3)], brightest: data.reduce((a, b) => Math.max(a, b)) };
  };
  const paint = { style: 'painted', color: '#c0392b' };
  const metalness = (material) => material.getMetallicRoughnessTexture();
  expectNear((await texelOf(paint, (material) => material.getBaseColorTexture())).texel, [0xc0, 0x39, 0x2b], 30);
  expect((await texelOf(paint, metalness)).texel[2]).toBeLessThan(30);
  expect((await texelOf({ style: 'copper' }, metalness)).texel[2]).toBeGreaterThan(200);
  expect((await texelOf({ style: 'conduit' }, (material) => material.getEmissiveTexture())).brightest).toBeGreaterThan(
    100,
  );
});

test.each(['glb', 'obj'])('baking to %s twice gives the same bytes', async (format) => {
  const run = async () => {
    const options = { format, lods: true, lightmapUvs: true, colliders: 'hulls' };
    const { files } = await bake({ name: 'plant', pipes: structuredClone(pair), options });
    return Buffer.concat(files.map(({ bytes }) => bytes));
  };
  expect((await run()).equals(await run())).toBe(true);
});

test('each LOD is lighter than the one before, in the same place', async () => {
  const baked = await bakeAndRead([red], { lods: true, pivot: 'centre' });
  expect(namesOf(baked)).toEqual(['plant_LOD0', 'plant_LOD1', 'plant_LOD2']);
  const [full, middle, least] = baked.nodes;
  expect(triangleCount(middle)).toBeLessThanOrEqual(0.5 * triangleCount(full));
  expect(triangleCount(least)).toBeLessThanOrEqual(0.5 * triangleCount(middle));
  expect(least.origin).toEqual(full.origin);
  expectNear(boundsOfPoints(least.points).max, boundsOfPoints(full.points).max, 0.05);
});

test('the pivot moves and the pipes do not', async () => {
  const { min, max } = boundsOfPoints((await bakeAndRead([red])).nodes[0].points);
  const pivots = { centre: lerp(min, max, 0.5), bottom: lerp(min, max, 0.5).with(1, min[1]), start: runAt()[0] };
  for (const [pivot, place] of Object.entries(pivots)) {
    const [{ origin, points }] = (await bakeAndRead([red], { pivot })).nodes;
    expectNear(origin, place);
    expectNear(boundsOfPoints(points).min, min);
    expectNear(boundsOfPoints(points).max, max);
  }
});

test('a pipe far from the origin keeps its shape, and a note says how', async () => {
  const { nodes, notes } = await bakeAndRead([bareRun({ path: [[5e5, 0, 5e5], [5e5, 2, 5e5]] })]); // prettier-ignore
  for (const [x, , z] of nodes[0].points) expect(Math.hypot(x - 5e5, z - 5e5)).toBeCloseTo(0.05, 6);
  expect(notes).toEqual([expect.stringContaining('pivot')]);
});

test('a mesh for each pipe shares the materials, and chosen pipes bake alone', async () => {
  const each = await bakeAndRead(pair, { meshPerPipe: true });
  expect(namesOf(each)).toEqual(['red', 'copper']);
  expect(each.nodes[0].primitives[0].material).toBe(each.nodes[1].primitives[0].material);
  const chosen = await bakeAndRead([unrouted(red), copper], { pipes: ['copper'] });
  expect(chosen.nodes[0].points).toEqual(each.nodes[1].points);
});

test('an off-centre level with a mirrored node is included where it lies, facing outward', async () => {
  const [leg, foot] = [box([3, 0, 2], [9, 1, 3]), box([0, 0, 0], [1, 1, 1])];
  const level = [leg, { ...foot, matrix: placement([3.5, 0.5, 5], [0, 0, 0], [-1, 1, 4]) }];
  const { nodes } = await bakeAndRead([red], { includeLevel: true, pivot: 'centre' }, { level });
  expect(nodes[1].name).toBe('plant_level');
  expect(boundsOfPoints(nodes[1].points)).toEqual({ min: [3, 0, 2], max: [9, 1, 7] });
  expect(faultsOf(nodes[1].primitives[0])).toEqual([]);
  trianglesOf(nodes[1].primitives[0]).forEach((triangle, i) => {
    const centre = transformPoint(level[Math.floor(i / 12)].matrix, [0, 0, 0]);
    expect(dot(areaVector(triangle), subtract(triangle[0], centre))).toBeGreaterThan(0);
  });
});

describe('colliders', () => {
  const depthIn = ({ primitives }, point) =>
    Math.min(...trianglesOf(primitives[0]).map((face) => dot(areaVector(face), subtract(face[0], point)) / Math.hypot(...areaVector(face)))); // prettier-ignore

  test.each([
    ['hulls', {}, 4],
    ['boxes', {}, 4],
    ['hulls', { style: 'duct' }, 4],
    ['hulls', { elbowType: 'bent', bendRadius: 0.8 }, 10],
    ['hulls', { closed: true, path: [[0, 1, 0], [3, 1, 0], [3, 1, 3], [0, 1, 3]] }, 4], // prettier-ignore
  ])('%s on %j are %i convex shapes that follow the run', async (colliders, spec, count) => {
    const [mesh, ...shapes] = (await bakeAndRead([bareRun(spec)], { colliders, pivot: 'centre' })).nodes;
    expect(shapes).toHaveLength(count);
    for (const shape of shapes) {
      for (const corner of shape.points) expect(depthIn(shape, corner)).toBeGreaterThan(-1e-5);
      expect(depthIn(shape, scale(shape.points.reduce(add), 1 / shape.points.length))).toBeGreaterThan(0.049);
    }
    const depths = mesh.points.map((point) => Math.max(...shapes.map((shape) => depthIn(shape, point))));
    expect(Math.min(...depths)).toBeGreaterThan(spec.style ? -0.2 : -0.05);
  });

  test('are for solid pipes alone, and are not drawn', async () => {
    const [, ...shapes] = (await bakeAndRead(pair, { colliders: 'hulls' })).nodes;
    expect(Math.max(...shapes.flatMap(({ points }) => points.map(([, , z]) => z)))).toBeLessThan(1);
    expect(shapes[0].primitives[0].material.getAlpha()).toBe(0);
  });
});

test('each engine gets its own names and options', async () => {
  const run = bareRun({ path: runAt().slice(0, 2) });
  expect(namesOf(await bakeAndRead([run], { engine: 'godot' }))).toEqual(['plant', 'plant_collider_00-colonly']);
  expect(namesOf(await bakeAndRead([run], { engine: 'unreal' }))).toEqual(['SM_plant', 'UCX_SM_plant_00']);
  expect(namesOf(await bakeAndRead([run], { engine: 'unreal', colliders: 'none' }))).toEqual(['SM_plant']);
  expect((await bakeAndRead([run], { engine: 'unity' })).nodes[0].primitives[0].lightmapUvs).toBeDefined();
});

describe('a bake is refused', () => {
  test.each([
    ['with no pipes', [], {}, InputError, /no pipes/],
    ['with no triangles', [withPieces(red, [])], {}, InputError, /too short/],
    ['when a route is not found', [copper, unrouted(red)], {}, UnroutedError, /"red" has no route.*sealed in/],
    ['for an unknown pipe', pair, { pipes: ['coper'] }, InputError, /"coper".*"copper"/],
    ['for an option out of range', pair, { maxError: 0 }, InputError, /maxError/],
    ['for a misspelt option', pair, { lod: true }, InputError, /lod/],
  ])('%s', async (_, pipes, options, kind, message) => {
    const error = await bake({ name: 'plant', pipes, options }).catch((reason) => reason);
    expect(error).toBeInstanceOf(kind);
    expect(error.message).toMatch(message);
  });

  test('past the limit on texture sheets', async () => {
    const [piece] = red.dressing.pieces;
    const colored = (i) => ({ ...piece, finish: { ...piece.finish, color: `#${(0x100000 + 64 * i).toString(16)}` } });
    const pipes = Array.from({ length: 16 * MAX_SHEETS + 1 }, (_, i) => withPieces(red, [colored(i)]));
    await expect(bake({ name: 'plant', pipes })).rejects.toThrow(/sheets, and the limit is 256/);
  });

  test('past the limit on vertices, before any is written', async () => {
    const flange = { ...red.dressing.pieces[0], part: 'bolts-16', matrix: placement([0, 0, 0]) };
    const pipes = [withPieces(red, Array(EXPORTERS.glb.maxVertices / 200).fill(flange))];
    await expect(bake({ name: 'plant', pipes, options: { detail: 'high' } })).rejects.toThrow(
      /limit for GLB is 16,000,000/,
    );
  });
});

test('progress only rises, and a bake can be dropped part-way', async () => {
  const seen = [];
  await bake({ name: 'plant', pipes: pair }, { onProgress: (progress) => seen.push(progress) });
  expect([...new Set(seen.map(({ stage }) => stage))]).toEqual(['Planning', 'Painting', 'Merging', 'Writing']);
  expect(seen).toEqual(seen.toSorted((a, b) => a.fraction - b.fraction));

  const controller = new AbortController();
  const onProgress = ({ stage }) => stage === 'Painting' && controller.abort('dropped');
  await expect(bake({ name: 'plant', pipes: pair }, { onProgress, signal: controller.signal })).rejects.toBe('dropped');
});
