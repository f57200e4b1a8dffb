import fc from 'fast-check';
import { nearestOnPolyline } from '../../src/math/segments.js';
import { InputError } from '../../src/project/input-error.js';
import { formatProject, parseProject } from '../../src/project/parse-project.js';
import { build, feature, geoJson, imported, pathsOf, pipesOf, polylines } from './support.js';

const SEED = 20;
const openEnds = ({ startFitting, endFitting }) => [startFitting === 'none', endFitting === 'none'];

test('ends that nearly meet become one point, and only free ends keep their fittings', async () => {
  const { project, junctions } = await imported(polylines('0,0,0 4,0,0', '4.001,0,0 4,3,0', '4.01,0,0 9,0,0'));
  expect(project.pipes.map(({ path }) => path.join(' '))).toEqual(['0,0,0 4,0,0', '4,0,0 4,3,0', '4.01,0,0 9,0,0']);
  expect(project.pipes.flatMap(openEnds)).toEqual([false, true, true, false, false, false]);
  expect(junctions).toBe(1);
});

test('a line is split where another ends on a straight or a corner, but not where it is crossed', async () => {
  const paths = await pathsOf(polylines('0,0,0 8,0,0 8,0,8', '3,0.001,0 3,2,0', '8,0,0 8,2,0', '5,0,-1 5,0,1'));
  expect(paths.slice(0, 3)).toEqual(['0,0,0 3,0.001,0', '3,0.001,0 8,0,0', '8,0,0 8,0,8']);
  expect(paths).toHaveLength(6);
});

test('a link joins only at its nodes', async () => {
  const links = [feature('0,0 8,0', { from: 1, to: 2 }), feature('3,0 3,5', { from: 3, to: 4 })];
  expect(await imported(geoJson(links), { units: 'm' })).toMatchObject({ added: 2, junctions: 0 });
});

test('a loop is a ring, or starts at its tee', async () => {
  const loop = '0,0,0 4,0,0 4,0,4 0,0,0';
  expect(await pipesOf(polylines(loop))).toMatchObject([{ closed: true, path: { length: 3 } }]);
  expect(await pathsOf(polylines(loop, '2,0,0 2,3,0'))).toEqual(['2,0,0 4,0,0 4,0,4 0,0,0 2,0,0', '2,0,0 2,3,0']);
});

test('a path is split at a corner that its pipe cannot bend round, and nowhere else', async () => {
  expect(await pathsOf(polylines('0,5,0 0,0,0 5,0,0 1,0,0.01'))).toEqual(['0,5,0 0,0,0 5,0,0', '5,0,0 1,0,0.01']);
});

test("new pipes join the project's paths, take free names, and are not added twice", async () => {
  const { project } = await imported(polylines('0,0,0 4,0,0'));
  const before = structuredClone(project);
  const second = await imported(polylines('4,0,0.001 4,3,0'), {}, project);
  expect(second.project.pipes).toMatchObject([
    { name: 'a 1', endFitting: 'none' },
    { name: 'a 1 2', startFitting: 'none' },
  ]);
  expect(project).toEqual(before);
  expect(await imported(polylines('0,0,0 4,0,0'), {}, project)).toMatchObject({ added: 0, project: before });
});

test('pipes are bare unless a preset is asked for', async () => {
  const pieces = async (options) =>
    (await build((await imported(polylines('0,0,0 40,0,0'), options)).project))[0].dressing.pieces.length;
  const [short] = await build((await imported(polylines('0,0,0 2,0,0'))).project);
  expect(await pieces({})).toBe(short.dressing.pieces.length);
  expect(await pieces({ preset: 'fire-water' })).toBeGreaterThan(await pieces({}));
  await expect(pieces({ preset: 'firewatr' })).rejects.toThrow('did you mean "fire-water"?');
});

test('any tangle imports as a valid project that builds, keeps every point, and has fittings at free ends alone', () => {
  const coordinate = fc.oneof(fc.integer({ min: 0, max: 2 }), fc.constantFrom(0.001, 0.003, 0.04, 0.3, 1.999));
  const line = fc.record({
    points: fc.array(fc.tuple(coordinate, coordinate, coordinate), { minLength: 2, maxLength: 7 }),
    diameter: fc.constantFrom(0.01, 0.1, 0.6, 1.5),
    closed: fc.boolean(),
  });
  const anchor = {
    points: [
      [0, 0, 0],
      [2, 0, 0],
    ],
  };
  const presets = fc.constantFrom(undefined, undefined, 'steam-line', 'hvac-duct');
  const holds = async (lines, preset) => {
    const { project } = await imported({ 'a.json': [anchor, ...lines] }, { preset });
    expect(parseProject(formatProject(project), 'p.json')).toEqual(project);
    expect((await build(project)).filter(({ route }) => route.failure).map(({ route }) => route.message)).toEqual([]);

    const drawn = project.pipes.map(({ path, closed }) => (closed ? [...path, path[0]] : path));
    for (const { points } of lines) {
      if (points.every((point) => point.every((value, axis) => Math.abs(value - points[0][axis]) < 0.01))) continue;
      for (const point of points)
        expect(Math.min(...drawn.map((path) => nearestOnPolyline(path, point).gap))).toBeLessThan(0.005);
    }
    const open = project.pipes.filter(({ closed }) => !closed);
    const ends = open.flatMap(({ path }) => [path[0].join(), path.at(-1).join()]);
    expect(open.flatMap(openEnds)).toEqual(ends.map((end) => ends.indexOf(end) !== ends.lastIndexOf(end)));
  };
  return fc.assert(fc.asyncProperty(fc.array(line, { maxLength: 4 }), presets, holds), { seed: SEED, numRuns: 150 });
});

test('stops splitting lines that lie along each other at the limit on pipes', () => {
  const lines = Array.from({ length: 400 }, (_, i) => `${i},0,0 ${400 + i},0,0`);
  return expect(imported(polylines(...lines))).rejects.toThrow('make more than the limit of 100,000 pipes');
});

describe('damaged files give a valid project or an InputError', () => {
  const survives = async (files) => {
    const result = await imported(files).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
    if (result) expect(parseProject(formatProject(result.project), 'p.json').pipes).toHaveLength(result.added);
  };
  const scraps = fc.constantFrom(...',;"\n.-e09[]{}/ ', '', 'null', '1e999', '1e300', '__proto__', 'x,y\n', '1/0');
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), scraps), { minLength: 1, maxLength: 3 });

  test.each([
    ['a.csv', 'pipe,seq,x,y,z,size,closed\nA,1,0,0,0,1/2,no\nA,2,4.5,0,0,1/2,no\n'],
    ['a.csv', 'id,lon,lat\n1,9,45\n2,9.001,45\nid,from,to,size\nA,1,2,DN100\n'],
    ['a.json', '{"units":"m","pipes":[{"name":"A","radius":0.1,"points":[[0,0,0],{"x":1,"y":2,"z":3}]}]}'],
    ['a.geojson', JSON.stringify(geoJson([feature('9,45 9.001,45', { size: 0.1 })], 'EPSG:4326')['a.geojson'])],
    ['a.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\no A\nl 1 2 -1\nf 1 2 3\n'],
  ])('%s %#', (name, sample) => {
    const edit = (text, [at, cut, scrap]) =>
      text.slice(0, at % text.length) + scrap + text.slice((at % text.length) + cut);
    const property = fc.asyncProperty(edits, (changes) => survives({ [name]: changes.reduce(edit, sample) }));
    return fc.assert(property, { seed: SEED, numRuns: 500 });
  });

  test('any JSON in any place', () => {
    const places = [
      (it) => it,
      (it) => [it],
      (it) => ({ nodes: [it], links: [it] }),
      (it) => [
        {
          points: [
            [0, 0],
            [1, 0],
          ],
          name: it,
          service: it,
        },
      ],
      (it) => [{ points: [[0, 0], it], size: it }],
      (it) => ({ type: 'Feature', geometry: it, properties: it }),
      (it) => ({ ...feature('0,0 1,0'), crs: it, id: it }),
    ];
    const property = fc.asyncProperty(fc.constantFrom(...places), fc.jsonValue(), (place, it) =>
      survives({ 'a.json': JSON.stringify(place(it)) }),
    );
    return fc.assert(property, { seed: SEED, numRuns: 1000 });
  });

  test('nesting as deep as a file can hold', () => survives({ 'a.json': '['.repeat(100_000) + ']'.repeat(100_000) }));
});
