import { loadHavok } from '../../src/node/havok.js';
import { finish } from '../../src/math/steps.js';
import { Plant } from '../../src/plant/plant.js';
import { effectsOn } from '../../src/plant/setting-effects.js';
import { PIPE_SETTINGS, resolvePipe } from '../../src/project/pipe.js';
import { STYLE_TABLE } from '../../src/project/styles.js';
import { HALL, TOUR } from '../dress/fixtures.js';
import { kitOf } from '../kit/fixtures.js';
import { FLANGED } from '../kit/generated-kit.js';

const PLACES = ['start', 'end', 'startDir', 'endDir', 'via', 'path', 'closed', 'position', 'rotation', 'bundle', 'kit'];
const KEYS = Object.keys(PIPE_SETTINGS).filter((key) => !PLACES.includes(key));
const RUNS = { path: { path: TOUR }, ends: { start: [0, 1, 4], end: [14, 2.7, 6] } };
const EQUIPPED = { valveEvery: 4, labelEvery: 5, insulated: true, heightWeight: 1, trunnions: true };

let plant;
const kits = new Map();
beforeAll(async () => {
  plant = new Plant(await loadHavok());
  plant.setLevel(HALL);
  plant.setKits(kits.set('flanged', await kitOf(FLANGED)));
});
afterAll(() => plant.dispose());

const piecesOf = (spec) => JSON.stringify(finish(plant.build({ pipes: [spec] }))[0].dressing.pieces);
const effectsOf = (spec) => effectsOn(resolvePipe(spec), { kit: kits.get(spec.kit), hasKits: true });

/** A value that differs well from the one that a setting has. */
function another(key, value) {
  const { control } = PIPE_SETTINGS[key];
  if (control.kind === 'number') return value === 0 ? (control.first ?? 1) : Math.min(control.max, 2 * value);
  if (control.kind === 'choice') return control.choices.find((choice) => choice !== value && choice !== 'auto');
  return { toggle: !value, text: 'Other', color: '#2a7d3a', words: ['other'] }[control.kind];
}

const CASES = Object.keys(STYLE_TABLE).flatMap((style, index) => [
  { style, ...RUNS.path, ...(index % 2 ? EQUIPPED : { supports: 'none' }) },
  { style, ...RUNS.ends, ...(index % 2 ? { supports: 'none' } : EQUIPPED) },
]);

test.each([...CASES, { kit: 'flanged', ...RUNS.path, ...EQUIPPED }])(
  'what is not offered changes nothing: %j',
  (own) => {
    const spec = { name: 'a', ...own };
    const [pipe, effectOf] = [resolvePipe(spec), effectsOf(spec)];
    const changes = KEYS.filter((key) => effectOf(key) !== 'live').map((key) => [key, another(key, pipe[key])]);
    const before = piecesOf(spec);
    const isSameWith = (entries) => piecesOf({ ...spec, ...Object.fromEntries(entries) }) === before;
    // One build tries them all, and only a failure needs one for each.
    expect(isSameWith(changes) ? [] : changes.filter((change) => !isSameWith([change]))).toEqual([]);
  },
);

test.each([
  [{ style: 'copper' }, 'color', 'none'],
  [{ style: 'steel' }, 'color', 'dormant'],
  [{ style: 'steel', valveEvery: 5 }, 'color', 'live'],
  [{ style: 'duct' }, 'diameter', 'none'],
  [{ style: 'duct' }, 'width', 'live'],
  [{ style: 'tray' }, 'valveEvery', 'none'],
  [{ style: 'chain' }, 'color', 'none'],
  [{ style: 'cable' }, 'slack', 'live'],
  [{ startOn: 'main' }, 'startFitting', 'none'],
  [{ kit: 'flanged' }, 'insulated', 'none'],
  [{ kit: 'flanged' }, 'kitTint', 'live'],
  [RUNS.path, 'gridSize', 'none'],
])('for %j, %s is %s', (own, key, effect) => expect(effectsOf({ name: 'a', ...own })(key)).toBe(effect));

test('every spacing that can be off has a usual value to begin with', () => {
  const spacings = Object.entries(PIPE_SETTINGS).filter(([key]) => key.endsWith('Every'));
  expect(spacings.filter(([, { control }]) => !(control.first >= 1)).map(([key]) => key)).toEqual([]);
});
