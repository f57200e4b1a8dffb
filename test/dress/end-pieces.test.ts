import { HALL, itemsNamed, usePlant } from './fixtures.js';
import { faultsOf } from './inspection.js';

const build = usePlant();
const LEVEL = { path: [[2, 1.5, 4], [6, 1.5, 4]] }; // prettier-ignore
const DOWN_A_WALL = { path: [[2, 3, -0.88], [2, 1.2, -0.88]] }; // prettier-ignore
const INTO_FLOOR = { start: [2, 2, 4], startDir: [0, -1, 0], end: [2, 0, 4], endDir: [0, 1, 0] };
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
])('%s is drawn and listed as a %s, and cuts nothing (%#)', (endFitting, name, pipe) => {
  const built = build([{ ...pipe, endFitting }]);
  expect(itemsNamed(built[0], new RegExp(`^${name}$`))).toHaveLength(1);
  expect(faultsOf(built, HALL)).toEqual([]);
});

test.each([
  ['floor-drain', LEVEL],
  ['grille', INTO_FLOOR],
  ['tap', { ...LEVEL, style: 'duct' }],
])('%s gives way to a cap where it makes no sense', (endFitting, pipe) => {
  const piecesWith = (fitting) => build([{ ...pipe, endFitting: fitting }])[0].dressing.pieces;
  expect(piecesWith(endFitting)).toEqual(piecesWith('cap'));
});
