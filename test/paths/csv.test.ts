import { PATH_LIMITS } from '../../src/paths/path-data.js';
import { imported, pathsOf, pipesOf } from './support.js';

const CLEAN = 'pipe,x,y,z,diameter,service\nA,0,1.5,0,0.15,steam\nA,1200.5,1.5,-2,0.15,steam\n';
const csv = (text) => ({ 'a.csv': text });

test('points are grouped by pipe, and come bare', async () => {
  expect(await pipesOf(csv(CLEAN))).toEqual([
    {
      name: 'A',
      path: [
        [0, 1.5, 0],
        [1200.5, 1.5, -2],
      ],
      diameter: 0.15,
      service: 'steam',
      elbowType: 'bent',
      bendRadius: 0.225,
      flangeEvery: 0,
      labelEvery: 0,
      supports: 'none',
    },
  ]);
});

test.each([
  ['a BOM, CRLF and empty rows', `\uFEFF${CLEAN.replaceAll('\n', '\r\n,,,,,\r\n\r\n')}`],
  ['a title and a comment', `Pipes, as built\n\n${CLEAN}# checked\n`],
  ['a rule under the header', CLEAN.replace('\n', '\n---,-,-,-,,===\n')],
  ['tabs', CLEAN.replaceAll(',', '\t')],
  ['semicolons and decimal commas', `sep=;\n${CLEAN.replaceAll(',', ';').replaceAll('.', ',')}`],
  ['grouped thousands', CLEAN.replace('1200.5', '"1,200.5"')],
  ['other names', CLEAN.replace(/.*/, ' Line ID , X , Y , Z , PIPE_SZ , Fluid ')],
  ['merged cells', 'pipe,x,y,z,diameter,service\nA,0,1.5,0,0.15,steam\n,1200.5,1.5,−2\n'],
  ['rows out of order', 'pipe,seq,x,y,z,DN,service\nA,10,1200.5,1.5,-2,150,steam\nA,9,0,1.5,0,150,Steam\n'],
  ['units in the header', 'pipe,x (cm),y (cm),z (cm),radius_mm,service\nA,0,150,0,75,steam\nA,120050,150,-200,,\n'],
  ['a row of units', 'pipe,x,y,z,size,service\n,[cm],[cm],[cm],[cm]\nA,0,150,0,15,steam\nA,120050,150,-200,,\n'],
  ['units in both', 'pipe,x,y,z,MAIN_DIAM_MM,service\n-,m,m,m,mm,-\nA,0,1.5,0,150,steam\nA,1200.5,1.5,-2\n'],
  ['a segment a row', 'id,x1,y1,z1,x2,y2,z2,size,service\nA,0,1.5,0,1200.5,1.5,-2,DN150,steam\n'],
  [
    'nodes above links',
    'Nodes\nid,x,y,z\nx,0,1.5,0\ny,1200.5,1.5,-2\n\nLinks\nid,from,to,size,service\nA,x,y,15 cm,steam',
  ],
  ['nodes among links', 'id,x,y,z,from,to,size,service\nA,,,,1,2,0.15,steam\n1,0,1.5,0\n2,1200.5,1.5,-2\n'],
])('%s give the same pipes', async (_, text) => {
  expect(await pipesOf(csv(text))).toEqual(await pipesOf(csv(CLEAN)));
});

test('nodes and links may be in files of their own, beside another of points', async () => {
  const files = {
    'links.csv': 'link,US Node ID,DS Node ID\nL1,a,B\n',
    'more.csv': 'pipe,x,y\nM,9,9\nM,9,8\n',
    'nodes.csv': 'node,easting,northing,elevation_ft\nA,0,0,10\nB,3,4,10\n',
  };
  expect(await pathsOf(files)).toEqual(['0,3.048,0 3,3.048,-4', '9,0,-9 9,0,-8']);
});

test.each([
  ['6"', 0.1524],
  ['1 1/2', 0.0381],
  ['NPS 2', 0.0508],
  ['Ø 110 mm', 0.11],
  ['250', 0.25],
  ['0', undefined],
  ['unknown', undefined],
])('a size of %s is %s m', async (size, metres) => {
  expect((await pipesOf(csv(`x\ty\tsize\n0\t0\t${size}\n9\t0\n`)))[0].diameter).toBe(metres);
});

test('what reads two ways is refused until an option settles it', async () => {
  const inches = csv('x,y,diameter\n0,0,6\n9,0,6\n');
  await expect(imported(inches)).rejects.toThrow(/line 2: .*--diameter-units/);
  expect((await pipesOf(inches, { diameterUnits: 'in' }))[0].diameter).toBe(0.1524);

  for (const number of ['1,250', '1.250']) {
    await expect(imported(csv(`x;y\n0;0\n${number};0\n`))).rejects.toThrow(/line 3: x .* may be 1.250 or 1250/);
  }
  expect(await pathsOf(csv('x;y\n0;0\n1,250;0\n'), { decimal: 'comma' })).toEqual(['0,0,0 1.25,0,0']);
  expect(await pathsOf(csv('x;y\n0,5;0\n1.250;0\n'))).toEqual(['0.5,0,0 1250,0,0']);
});

test('bad rows are named together, by the lines that an editor shows', async () => {
  await expect(imported(csv('pipe,x,y,note\n\nA,0,0,"two\nlines"\nA,abc,0\nA,1,\n'))).rejects.toThrow(
    'a.csv, line 5: x must be a number, not "abc"\na.csv, line 6: y is missing',
  );
});

test.each([
  ['0,0,0\n1,0,0\n', 'no row names the columns'],
  ['x,y\n0,0\n1,5,2,5\n', 'line 3: this row has 4 cells'],
  ['x,y,size_mm\nm,m,in\n0,0,6\n1,0,6\n', 'line 2: "in" cannot be the unit of "size_mm"'],
  ['x,y,X\n0,0,0\n1,1,1\n', 'two columns are called "x"'],
  ['id,x,y\n1,0,0\n2,1,1\n', 'nothing joins these points'],
  ['from,to\n1,2\n', 'links need their nodes'],
  ['id,x,y\n1,0,0\nfrom,to\n1,2\n', 'line 4: there is no node "2"'],
  ['id,x,y\n1,0,0\n1,5,0\nfrom,to\n1,1\n', 'line 3: an earlier node is called "1" too'],
  ['pipe,x,y\nA,0,0\nA,1,0\nB,1,1\n', 'line 4: this is the only point of "B"'],
  ['pipe,x,y,size\nA,0,0,0.1\nA,1,0,0.2\n', 'line 3: the size differs'],
  ['x,y,size\n0,0,20 m\n1,0\n', 'line 2: a diameter of 20 m is not from 5 mm to 10 m'],
  ['x,y\n0,0\n"1,0\n', 'line 3: a quote is not closed'],
  ['x,y\n1,1\n1,1\n', 'no line has any length'],
])('%j is refused', (text, message) => expect(imported(csv(text))).rejects.toThrow(message));

test('stops reading at the limit on rows', async () => {
  jest.replaceProperty(PATH_LIMITS, 'rows', 2);
  await expect(pipesOf({ 'a.csv': 'x,y\n0,0\n1,0\n' })).rejects.toThrow('a.csv: has more than the limit of 2 rows');
  jest.restoreAllMocks();
});

test('a row of totals is no pipe', async () => {
  const table = 'id,x1,y1,z1,x2,y2,z2\nA,0,1,0,4,1,0\nB,0,1,2,4,1,2\nTotal,0,2,2,8,2,2';
  expect(await pathsOf({ 'a.csv': table })).toEqual(['0,1,0 4,1,0', '0,1,2 4,1,2']);
});
