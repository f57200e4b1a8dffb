import { unplacedEndPieces } from '../../src/problems/validators/unplaced-end-pieces.js';
import { HALL, itemsNamed, usePlant } from './fixtures.js';
import { faultsOf } from './inspection.js';

const build = usePlant();
const LEVEL = { path: [[2, 1.5, 4], [6, 1.5, 4]] }; // prettier-ignore
const DOWN_A_WALL = { path: [[2, 3, -0.88], [2, 1.2, -0.88]] }; // prettier-ignore
const INTO_FLOOR = { start: [2, 2, 4], startDir: [0, -1, 0], end: [2, 0, 4], endDir: [0, 1, 0] };
const OVER_FLOOR = { path: [[2, 2, 4], [2, 0.3, 4]] }; // prettier-ignore
const THIN = { style: 'copper', diameter: 0.028 };

test.each([
  ['grille', 'grille', { ...LEVEL, style: 'duct' }],
  ['grille', 'grille', { ...LEVEL, diameter: 0.3 }],
  ['diffuser', 'diffuser', { ...LEVEL, style: 'duct' }],
  ['sprinkler-head', 'sprinkler head', { ...DOWN_A_WALL, ...THIN }],
  ['tap', 'tap', { ...LEVEL, ...THIN }],
  ['tap', 'tap', { ...DOWN_A_WALL, ...THIN }],
  ['floor-drain', 'floor drain', { ...INTO_FLOOR, style: 'pvc' }],
  ['electrical-box', 'electrical box', { ...DOWN_A_WALL, ...THIN }],
  ['electrical-box', 'electrical box', { ...INTO_FLOOR, ...THIN }],
  ['electrical-box', 'electrical box', { ...LEVEL, style: 'tray' }],
  ['broken', 'broken end', { ...LEVEL, insulated: true }],
  ['broken', 'broken end', { ...LEVEL, style: 'duct' }],
  ['broken', 'broken end', INTO_FLOOR],
  ['broken', 'broken end', { ...INTO_FLOOR, style: 'duct' }],
  ['grille', 'grille', { ...INTO_FLOOR, style: 'duct' }],
  ['tap', 'tap', INTO_FLOOR],
  ['floor-drain', 'floor drain', OVER_FLOOR],
])('%s is drawn and listed as a %s, and cuts nothing (%#)', (endFitting, name, pipe) => {
  const built = build([{ ...pipe, endFitting }]);
  expect(itemsNamed(built[0], new RegExp(`^${name}$`))).toHaveLength(1);
  expect(faultsOf(built, HALL)).toEqual([]);
});

test.each([
  ['floor-drain', LEVEL],
  ['grille', { ...LEVEL, style: 'tray' }],
  ['tap', { ...LEVEL, style: 'duct' }],
])('%s gives way to a cap where it makes no sense, with a warning', (endFitting, pipe) => {
  const piecesWith = (fitting) => build([{ ...pipe, endFitting: fitting }])[0].dressing.pieces;
  expect(piecesWith(endFitting)).toEqual(piecesWith('cap'));
  const problems = unplacedEndPieces()({ pipes: build([{ ...pipe, endFitting }]) });
  expect(problems).toMatchObject([{ message: expect.stringContaining(endFitting), place: pipe.path[1] }]);
});

test.each(['tap', 'sprinkler-head'])('a %s on a wide pipe keeps its own size', (endFitting) => {
  const widthOfBrass = (diameter) => {
    const { pieces } = build([{ ...LEVEL, diameter, endFitting }])[0].dressing;
    return Math.max(
      ...pieces.flatMap(({ finish, matrix }) => (finish.surface === 'brass' ? Math.hypot(...matrix.slice(0, 3)) : [])),
    );
  };
  expect(widthOfBrass(0.3)).toBeCloseTo(widthOfBrass(0.05));
  expect(widthOfBrass(0.3)).toBeLessThan(0.06);
});
