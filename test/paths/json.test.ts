import { add, distance } from '../../src/math/vec3.js';
import { near } from '../level/fixtures.js';
import { feature, geoJson, imported, pathsOf, pipesOf, pointsIn, polylines } from './support.js';

const LINE = '0,1,0 4,1,2';
const points = pointsIn(LINE);
const objects = points.map(([x, y, z]) => ({ x, y, Z: z }));

test.each([
  ['one polyline', points],
  ['a list of them', [points]],
  ['points as objects', objects],
  ['objects with points', [{ points: objects }]],
  ['one such object', { name: 'A', vertices: points }],
  ['a list under a key', { Pipes: [{ path: points }] }],
  ['nodes and links', { nodes: objects.map((point, id) => ({ id, ...point })), links: [{ source: 0, target: 1 }] }],
  ['its own units and axis', { units: 'cm', up: 'Z', lines: [pointsIn('0,0,100 400,-200,100')] }],
])('JSON may be %s', async (_, json) => expect(await pathsOf({ 'a.json': json })).toEqual([LINE]));

test('what is assumed is said, and options override it', async () => {
  const files = { 'a.json': [{ points, diameter: 0.5, service: 'Brine' }] };
  const { notes, project } = await imported(files);
  expect(notes.join('\n')).toMatch(/taken to be in metres[^]*Y is taken as up[^]*"diameter" is taken to be in metres/);
  expect(project.pipes[0]).toMatchObject({ name: 'a 1', label: 'Brine' });
  expect(await pipesOf(files, { units: 'ft', up: 'z', diameterUnits: 'in' })).toMatchObject([
    { path: pointsIn('0,0,-0.3048 1.2192,0.6096,-0.3048'), diameter: 0.0127 },
  ]);
});

test.each([
  ['[\n[[0,0,0],\n[1,"x",0]]]', 'a.json, line 3, [0][1]: y must be a number, not "x"'],
  ['[[[0,0,0],[1,0]]]', "two coordinates, unlike the file's first"],
  ['{"units":"yd","points":[[0,0],[1,0]]}', 'line 1, units: must be one of m,'],
  ['{"things":[]}', 'expected polylines'],
  ['[[0,0],\n[1,0]', 'line 2, column 6: the file is cut short'],
  ['{"type":"Point","coordinates":[0,0]}', 'there are no lines'],
  ['{"type":"Feature","geometry":\n{"type":"LineString","coordinates":[[0,0]]}}', 'line 2, geometry: a line needs'],
])('%j is refused', (text, message) => expect(imported({ 'a.json': text })).rejects.toThrow(message));

describe('GeoJSON', () => {
  test('lines are found in every kind of container, and the rest is counted', async () => {
    const multi = { type: 'MultiLineString', coordinates: ['0,0 1,0', '0,5 1,5'].map(pointsIn) };
    const geometry = { type: 'GeometryCollection', geometries: [{ type: 'Point', coordinates: [0, 0] }, multi] };
    const features = [
      { type: 'Feature', id: 7, properties: { DIAMETER: '8"', System: 'Sanitary' }, geometry },
      { type: 'Feature', properties: null, geometry: null },
    ];
    const { project, notes } = await imported(geoJson(features, 'EPSG:27700'));
    expect(project.pipes).toMatchObject([
      { name: '7', diameter: 0.2032, service: 'sewer' },
      { name: '7 2', path: pointsIn('0,0,-5 1,0,-5') },
    ]);
    expect(notes.join()).toContain('Left out 2 features with no line');
  });

  test('map coordinates in the millions keep their millimetres, in the units of their system', async () => {
    const line = feature('4971350.001,3905604.002,10 4971450.003,3905604.002,10');
    const { origin, pipes } = (await imported(geoJson([line], 'urn:ogc:def:crs:EPSG::2263'))).project;
    const foot = 1200 / 3937;
    expect(add(origin, pipes[0].path[0])).toEqual(near([4971350.001 * foot, 10 * foot, -3905604.002 * foot], 5));
    expect(Math.hypot(...pipes[0].path[0])).toBeLessThan(100);
  });

  test('longitude and latitude are projected, with north along -Z', async () => {
    const { origin, pipes } = (await imported(geoJson([feature('9,45,3 9,45.001,3')]))).project;
    // The middle meridian of zone 32, along which 45° is 4,984,944.378 m, at UTM's scale of 0.9996.
    expect(add(origin, pipes[0].path[0])).toEqual(near([500_000, 3, -4_984_944.378 * 0.9996], 2));
    expect(pipes[0].path[1][2] - pipes[0].path[0][2]).toBeCloseTo(-111.09, 1);
  });

  test('Web Mercator gets its true size', async () => {
    const [{ path }] = await pipesOf(geoJson([feature('1000000,8399738 1000200,8399738')], 'EPSG:3857'));
    expect(distance(path[0], path[1])).toBeCloseTo(100.2, 0);
  });

  test('a second import over the edge of a zone still meets the first', async () => {
    const first = await imported(geoJson([feature('11.999,45 12.001,45')]));
    const second = await imported(geoJson([feature('12.001,45 12.002,45.001')]), {}, first.project);
    expect([second.project.origin, second.junctions]).toEqual([first.project.origin, 1]);
  });

  test('coordinates that could be several things are refused until an option settles it', async () => {
    await expect(imported(geoJson([feature('0,0 30,10')]))).rejects.toThrow('may be degrees or metres');
    await expect(imported(geoJson([feature('0,0 30,10')], 'Site grid'))).rejects.toThrow('"Site grid" is not one');
    await expect(imported(geoJson([feature('35,139 35.1,139')], 'EPSG:4326'))).rejects.toThrow('not a longitude');
    expect(await pathsOf(geoJson([feature('0,0 30,10')]), { units: 'm' })).toEqual(['0,0,0 30,0,-10']);
  });
});

describe('the origin', () => {
  const far = polylines('500000,4000000,5 500010,4000000,5');

  test('is used again by a later import, but not by local data or data from elsewhere', async () => {
    const { project } = await imported(far);
    expect(project.origin).toEqual([500_000, 0, -4_000_000]);
    const pathAdded = async (line) => (await imported(polylines(line), {}, project)).project.pipes[1].path.join(' ');
    expect(await pathAdded('503000,4000000,5 503010,4000000,5')).toBe('3000,5,0 3010,5,0');
    expect(await pathAdded(LINE)).toBe(LINE);
    await expect(pathAdded('500000,9000000,5 500010,9000000,5')).rejects.toThrow("km from the project's origin");
  });

  test('is not set where the data may line up with what the project has', async () => {
    const project = { version: 1, levels: [{ file: 'site.glb' }], pipes: [] };
    expect((await imported(polylines('5000,0,0 5010,0,0'), {}, project)).project.origin).toBeUndefined();
  });
});
