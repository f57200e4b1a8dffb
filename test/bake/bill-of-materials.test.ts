import Papa from 'papaparse';
import { billOfMaterials, billToCsv } from '../../src/bake/bill-of-materials.js';
import { bakeInPlace } from '../../src/bake/in-place.js';
import { formatProject, parseProject } from '../../src/project/parse-project.js';
import { emptyProject } from '../../src/project/project.js';
import { build, pointsIn } from '../paths/support.js';
import { BARE, dressed, unrouted } from './fixtures.js';

const point = [0, 0, 0];
const listing = (spec, ...items) => ({ ...dressed(spec), dressing: { pieces: [], solids: [], items } });
const [valve, run] = [{ name: 'gate valve', point }, (length) => ({ name: 'pipe', point, length })];

test('items add up by part, size and service, and a pipe with no route is left out', () => {
  const rows = billOfMaterials([
    listing({ name: 'a' }, run(2), valve, run(1.5), valve),
    listing({ name: 'b' }, run(4)),
    listing({ name: 'c', service: 'steam' }, run(1)),
    listing({ name: 'd', diameter: 0.025 }, run(7)),
    listing({ name: 'e', style: 'duct', width: 0.4, height: 0.25 }, { name: '90° bend', point }),
    unrouted(listing({ name: 'f' }, run(100))),
  ]);
  expect(
    rows.map(({ part, size, service, count, length, pipes }) => [part, size, service, count, length, pipes]),
  ).toEqual([
    ['90° bend', '400 × 250 mm', expect.any(String), 1, undefined, ['e']],
    ['gate valve', '100 mm', 'water', 2, undefined, ['a']],
    ['pipe', '25 mm', 'water', 1, 7, ['d']],
    ['pipe', '100 mm', 'steam', 1, 1, ['c']],
    ['pipe', '100 mm', 'water', 3, 7.5, ['a', 'b']],
  ]);
});

test('a dressed run is listed at its length, with its elbow', () => {
  const rows = billOfMaterials([dressed({ ...BARE, path: [[0, 0, 0], [2, 0, 0], [2, 3, 0]] })]); // prettier-ignore
  expect(rows.find(({ part }) => part.includes('elbow')).count).toBe(1);
  expect(rows.reduce((total, { length = 0 }) => total + length, 0)).toBeCloseTo(5 - 2 * 0.15, 3);
});

test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', '\t=1', ' =1', '=A1\n+1'])('the name %j stays text', (name) => {
  const { data } = Papa.parse(billToCsv(billOfMaterials([listing({ name }, run(1))])), { header: true });
  expect(data[0].Pipes).toBe(`'${name}`);
});

test('the CSV is one that Excel reads as UTF-8', () => {
  expect(billToCsv(billOfMaterials([listing({ name: 'a "b", c' }, run(1.23456), valve)]))).toBe(
    '\ufeffPart,Size,Style,Service,Count,Length (m),Pipes\r\n' +
      'gate valve,100 mm,steel,water,1,,"a ""b"", c"\r\n' +
      'pipe,100 mm,steel,water,1,1.235,"a ""b"", c"\r\n',
  );
});

test('bends are made from the pipe, so their length is ordered with it', () => {
  const path = Array.from({ length: 21 }, (_, i) => [2 * Math.cos((i * Math.PI) / 20), 1, 2 * Math.sin((i * Math.PI) / 20)]); // prettier-ignore
  const rows = billOfMaterials([
    dressed({ ...BARE, endFitting: 'flange', path, diameter: 0.3, elbowType: 'bent', bendRadius: 0.6 }),
  ]);
  expect(rows.filter(({ length }) => length)).toMatchObject([{ part: 'pipe', length: expect.closeTo(6.273, 2) }]);
  expect(rows.find(({ part }) => part.endsWith('bend')).count).toBe(19);
});

test('reducing fittings are listed by all their sizes, also once baked in place', async () => {
  const pipes = [
    { name: 'main', diameter: 0.2, path: pointsIn('0,1,0 9,1,0') },
    { name: 'a', diameter: 0.1, path: pointsIn('3,1,0 3,1,3') },
    { name: 'b', diameter: 0.05, path: pointsIn('6,1,0 6,1,3') },
    { name: 'c', diameter: 0.15, path: pointsIn('9,1,0 12,1,0') },
  ];
  const fittingsOf = (built) =>
    billOfMaterials(built).flatMap(({ part, size }) => (part.startsWith('reduc') ? `${part} ${size}` : []));
  const built = await build({ ...emptyProject(), pipes });
  const expected = ['reducer 200 × 150 mm', 'reducing tee 200 × 50 mm', 'reducing tee 200 × 100 mm'];
  expect(fittingsOf(built)).toEqual(expected);
  const baked = { ...emptyProject(), pipes: pipes.map((pipe, i) => ({ ...pipe, baked: bakeInPlace(built[i]) })) };
  expect(fittingsOf(await build(parseProject(formatProject(baked), 'p.json')))).toEqual(expected);
});

test.each([
  ['tray', 'electrical'],
  ['conduit', 'electrical'],
  ['duct', 'air'],
])('a %s is listed under %s', (style, service) => {
  expect(new Set(billOfMaterials([dressed({ style })]).map((row) => row.service))).toEqual(new Set([service]));
});
