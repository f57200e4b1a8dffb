import fc from 'fast-check';
import { InputError } from '../../src/project/input-error.js';
import { formatProject, parseProject } from '../../src/project/parse-project.js';

const pipe = { name: 'steam', start: [0, 1, 0], end: [12, 3, 8] };
const withPipe = (settings) => ({ pipes: [{ ...pipe, ...settings }] });
const baked = (piece) => ({
  points: [pipe.start, pipe.end],
  kinds: [],
  pieces: [{ at: pipe.start, turn: [0, 0, 0, 1], distance: 0, ...piece }],
  items: [],
  solids: [],
});
const parse = (data) => parseProject(typeof data === 'string' ? data : JSON.stringify(data), 'p.json');

test('accepts a BOM, CRLF and a missing version', () => {
  expect(parse('\uFEFF{\r\n"pipes": []\r\n}\r\n')).toEqual({ version: 1, levels: [], pipes: [] });
});

test.each([
  ['', 'p.json: the file is empty'],
  ['[]', 'p.json: expected a JSON object'],
  ['{\r\n"pipes": [],\r\n}', 'p.json, line 3, column 1: expected a key in double quotes; is there a comma too many?'],
  ['{\n"version": 1\n"pipes": []}', 'line 3, column 1: expected a comma'],
  ['{\n// note\n}', 'line 2, column 1: JSON has no comments'],
  ['{"version": NaN}', 'line 1, column 13: this is not a number'],
  ['{"pipes": [{"name": "a"\n', 'the file is cut short'],
  ['['.repeat(100_000), 'p.json: this is not valid JSON'],
  [`{"pipes":[${'{},'.repeat(8_000_000)}{}]}`, 'has more than the limit of 8,000,000 lists and objects'],
  [{ version: 2, future: true }, 'this project is version 2, and this Pipewright reads up to version 1'],
  [{ version: '1' }, 'p.json, version: must be 1, not "1"'],
  [{ pipe: [] }, 'p.json: unknown key "pipe"; did you mean "pipes"?'],
  [withPipe({ diamter: 1 }), 'p.json, pipes[0] (pipe "steam"): unknown key "diamter"; did you mean "diameter"?'],
  [withPipe({ grid_size: 1 }), 'did you mean "gridSize"?'],
  [withPipe({ style: 'coper' }), 'pipes[0].style (pipe "steam"): "coper" is not a choice; did you mean "copper"?'],
  [withPipe({ elbowType: 'zigzagging' }), '"zigzagging" is not a choice; use one of long, short, bent'],
  [withPipe({ clearance: -1 }), 'must be at least 0, not -1'],
  [withPipe({ clearance: '0.1' }), 'must be a number, not "0.1"'],
  [withPipe({ searchMargin: 1.5 }), 'must be a whole number, not 1.5'],
  [withPipe({ start: [0, 0] }), 'pipes[0].start (pipe "steam"): must be three numbers'],
  [withPipe({ start: [0, 0, 0, 0] }), 'pipes[0].start (pipe "steam"): must be three numbers'],
  [withPipe({ end: [0, 1e9, 0] }), 'pipes[0].end[1] (pipe "steam"): must be at most 1000000'],
  [withPipe({ startDir: 'x' }), 'must be +x, -x'],
  [withPipe({ end: undefined }), 'needs either "start" and "end", or "path"'],
  [withPipe({ name: undefined }), 'pipes[0].name: is missing'],
  [withPipe({ via: Array(1001).fill([0, 0, 0]) }), 'pipes[0].via (pipe "steam"): has 1001 points; the limit is 1000'],
  [{ pipes: Array(100_001).fill(null) }, 'has 100001 pipes; the limit is 100000'],
  [withPipe({ added: Array(10_001).fill(0) }), 'has 10001 items; the limit is 10000'],
  [
    { levels: Array(8).fill({ generate: { width: 256, depth: 256 } }) },
    'has 524288 generated tiles; the limit is 500000',
  ],
  [{ pipes: [{ name: 'a', path: Array(100_000).fill(['0', '0', '0']) }] }, 'path[0][0] (pipe "a"): must be a number'],
  [{ pipes: [{ name: 'a', path: [] }] }, 'needs either "start" and "end", or "path"'],
  [withPipe({ baked: baked({ kind: -1 }) }), 'baked.pieces[0].kind (pipe "steam"): must be at least 0'],
  [{ pipes: Array(3).fill({ path: Array(70_002).fill(0) }) }, 'has 210000 corners; the limit is 200000'],
  [{ origin: [1e308, 0, 0] }, 'origin[0]: must be at most 1000000000'],
  [{ k1: 0, k2: 0, k3: 0, k4: 0, k5: 0, k6: 0, k7: 0 }, 'unknown key "k5" and 2 more'],
  [{ pipes: Array(8).fill(null) }, 'and 3 more'],
  [{ pipes: [pipe, pipe] }, 'pipes[1] (pipe "steam"): pipes[0] has this name too'],
  [{ ...withPipe({ preset: 'mien' }), presets: { mine: {} } }, 'there is no preset "mien"; did you mean "mine"?'],
  [withPipe({ preset: 'toString' }), 'there is no preset "toString"'],
  [
    { levels: [{ file: 'a.obj', tags: { 'Big wall': 'pipewall' } }] },
    'levels[0].tags["Big wall"]: "pipewall" is not a choice; did you mean "PipeWall"?',
  ],
  [{ levels: [{ file: 'a.obj', tags: { a: ['Ignore'] } }] }, '"Ignore" is not a choice'],
  [{ levels: [{}] }, 'levels[0]: needs one of "file", "box" and "generate"'],
])('refuses bad project %#', (data, message) => {
  expect(() => parse(data)).toThrow(InputError);
  expect(() => parse(data)).toThrow(message);
});

test.each([
  ['latin1', ''],
  ['utf16le', '\uFEFF'],
])('reads a file in %s with its names whole', (encoding, mark) => {
  const bytes = Buffer.from(mark + JSON.stringify(withPipe({ label: 'Kühl' })), encoding);
  expect(parseProject(bytes, 'p.json').pipes[0].label).toBe('Kühl');
});

test('a message cannot steer the terminal', () => {
  expect(new InputError('a\u001b[2J\nb').message).toBe('a\uFFFD[2J\nb');
});

test('writes a setting a line and a point a line, with keys in one order', () => {
  const project = { pipes: [{ via: [[6, 3, 0]], closed: undefined, ...pipe }], levels: [], version: 1 };
  expect(formatProject(project)).toBe(`{
  "version": 1,
  "levels": [],
  "pipes": [
    {
      "name": "steam",
      "start": [0, 1, 0],
      "end": [12, 3, 8],
      "via": [
        [6, 3, 0]
      ]
    }
  ]
}
`);
});

test('what is written reads back the same', () => {
  const coordinate = fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((value) => value + 0);
  const name = fc.string({ unit: 'binary', minLength: 1 });
  const pathPipe = fc.record({ name, path: fc.array(fc.tuple(coordinate, coordinate, coordinate), { minLength: 2 }) });
  const project = fc.record({
    version: fc.constant(1),
    levels: fc.array(fc.record({ file: name, types: fc.dictionary(name, name) })),
    pipes: fc.uniqueArray(pathPipe, { selector: ({ name }) => name }),
  });
  fc.assert(
    fc.property(project, (value) => void expect(parse(formatProject(value))).toEqual(value)),
    { seed: 7, numRuns: 50 },
  );
});
