import { distance } from '../../src/math/vec3.js';
import { feature, geoJson, imported, pathsOf, pipesOf } from './support.js';

const notesOf = async (files) => (await imported(files)).notes.join('\n');
const heightsOf = async (files) => (await pipesOf(files)).map(({ path }) => path.map(([, y]) => y));
const NODES = 'node,x,y\nA,0,0\nB,8,0';

describe('a line drawn in plan', () => {
  test.each([
    ['id,x1,y1,x2,y2,elevation\nP,0,0,8,0,2', '0,2,0 8,2,0'],
    ['id,x1,y1,x2,y2,z\nP,0,0,8,1,2', '0,2,0 8,2,-1'],
    ['id,x1,y1,x2,y2,Height (mm)\nP,0,0,8,0,2500', '0,2.5,0 8,2.5,0'],
    ['id,start_x,start_y,start_elevation,end_x,end_y,end_elevation\nP,0,0,3,8,5,4', '0,3,0 8,4,-5'],
    ['id,Easting1,Northing1,US Invert,Easting2,Northing2,DS Invert\nP,0,0,3,8,0,2', '0,3,0 8,2,0'],
    ['id,x1,y1,x2,y2,start_elev\nP,0,0,8,0,3', '0,3,0 8,3,0'],
    [`${NODES}\nlink,from,to,elevation\nP,A,B,2`, '0,2,0 8,2,0'],
    [`${NODES}\nlink,from,to,from_elev,to_elev\nP,A,B,2,1`, '0,2,0 8,1,0'],
  ])('takes its heights from %j', async (table, path) => {
    expect(await pathsOf({ 'a.csv': table })).toEqual([path]);
    expect(await notesOf({ 'a.csv': table })).not.toContain('not used');
  });

  test('does not join one that it passes over', async () => {
    const table = 'id,x1,y1,x2,y2,elevation\nLow,0,0,8,0,2\nHigh,4,0,4,5,6';
    expect(await imported({ 'a.csv': table })).toMatchObject({ added: 2, junctions: 0 });
  });

  test('takes its heights from its properties, and one that has none is named', async () => {
    const files = geoJson([
      feature('10,50 10.001,50', { elevation: 2 }),
      feature('10,50.001,0 10.001,50.001,0', { Elev_ft: '10' }),
      feature('10,50.002 10.0005,50.002 10.001,50.002', { us_invert: 4, ds_invert: 2 }),
      feature('10,50.003 10.001,50.003', { elevation: null }),
    ]);
    expect(await heightsOf(files)).toEqual([[2, 2], [3.048, 3.048], [4, expect.closeTo(3, 4), 2], [0, 0]]); // prettier-ignore
    expect(await notesOf(files)).toMatch(/Put 1 line with no heights at 0 .*features\[3\]/);
    expect(await heightsOf({ 'a.json': [{ z: 2, points: [[0, 0], [4, 0]] }] })).toEqual([[2, 2]]); // prettier-ignore
  });
});

describe('the corners of a link', () => {
  const nodes = [{ id: 1, x: 0, y: 1, z: 0 }, { id: 2, x: 4, y: 1, z: 4 }]; // prettier-ignore
  // prettier-ignore
  test.each([
    { vertices: [[4, 1, 0]] },
    { points: [{ x: 4, y: 1, z: 0 }] },
    { path: [[4, 1, 4], [4, 1, 0], [0, 1, 0]] },
  ])('are read from %j', async (corners) => {
    const files = { 'a.json': { nodes, links: [{ from: 1, to: 2, ...corners }] } };
    expect(await pathsOf(files)).toEqual(['0,1,0 4,1,0 4,1,4']);
    expect(await notesOf(files)).not.toContain('not used');
  });

  test('may be a table of their own, and fall evenly between the nodes', async () => {
    const files = {
      'nodes.csv': 'node,x,y,elevation\nA,0,0,2\nB,4,4,4',
      'links.csv': 'link,from,to\nP,A,B',
      'vertices.csv': 'link,x,y\nP,4,0',
    };
    expect(await pathsOf(files)).toEqual(['0,2,0 4,3,0 4,4,-4']);
  });
});

test.each([
  [
    { 'a.csv': 'pipe,x,y,z,Depth (m),colour\nP,0,0,0,1,red\nP,4,0,0,1,red' },
    '"Depth (m)" looks like geometry, but is not used',
  ],
  [{ 'a.csv': 'id,x1,y1,x2,y2,width,height\nP,0,0,8,0,0.4,0.2' }, '"height" looks like'],
  [{ 'a.csv': 'pipe,x,y,z,elevation\nP,0,0,0,1\nP,4,0,0,1' }, '"elevation" looks like'],
  [
    geoJson([feature('10,50,1 10.001,50,1', { elevation: 5, cover: 1, depth: null })]),
    '"elevation", "cover" look like',
  ],
])('geometry that is not used gets a note: %#', async (files, note) => {
  expect(await notesOf(files)).toContain(note);
});

describe('a coordinate system', () => {
  test.each([
    ['urn:ogc:def:crs,crs:EPSG::2263,crs:EPSG::5703', 10],
    ['EPSG:2263+5703', 10],
    ['EPSG:2263+6360', 3.048],
    ['EPSG:26918+8228', 3.048],
    ['EPSG:26918+5715', -10],
    ['EPSG:2263', 3.048],
  ])('%s makes 10 units of height %d m', async (crs, rise) => {
    const [[, top]] = await heightsOf(geoJson([feature('985000,200000,0 985100,200000,10')], crs));
    expect(top).toBeCloseTo(rise, 3);
  });

  test.each([
    ['EPSG:3395', 8362699],
    ['EPSG:4087', 6654073],
  ])('%s, which doubles lengths at 60° north, gets its true size', async (crs, north) => {
    const [{ path }] = await pipesOf(geoJson([feature(`1000000,${north} 1000200,${north}`)], crs));
    expect(distance(path[0], path[1])).toBeCloseTo(100.2, 0);
  });

  test.each(['0,0 1.5,0', '12,7 13.5,7 13.5,7.5', '0,0 0.01,0 0.02,0 0.03,0'])(
    'is asked for where %s may be metres',
    (line) => expect(imported(geoJson([feature(line)]))).rejects.toThrow('may be degrees or metres'),
  );

  test('is not asked for where a surveyed main crosses a county', async () => {
    const line = Array.from({ length: 60 }, (_, i) => `${10 + i / 200},50`).join(' ');
    expect(await notesOf(geoJson([feature(line)]))).toContain('UTM zone 32N');
  });
});

test('a height that cannot be read stops the import, but the name of a storey does not', async () => {
  await expect(pathsOf({ 'a.csv': 'id,x1,y1,x2,y2,elevation\nP,0,0,8,0,(6)' })).rejects.toThrow(
    'line 2: elevation must',
  );
  expect(await notesOf({ 'a.csv': 'id,x1,y1,x2,y2,level\nP,0,0,8,0,B1' })).toContain('"level" looks like geometry');
});
