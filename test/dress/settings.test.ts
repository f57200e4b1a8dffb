import { DRESS_SETTINGS, SERVICES, STYLES } from '../../src/project/dress-settings.js';
import { resolvePipe } from '../../src/project/pipe.js';
import { applyPreset, BUILT_IN_PRESETS, presetFrom, presetSchema } from '../../src/project/presets.js';
import { isFlexible, STYLE_TABLE } from '../../src/project/styles.js';
import { HALL, TOUR, usePlant } from './fixtures.js';
import { faultsOf } from './inspection.js';

const build = usePlant();
const ROUTED = { path: undefined, start: [0, 1, 4], end: [20, 1, 4] };

/** For each setting: values that must all give different results, and what it needs in order to matter. */
const TRIALS = {
  style: [STYLES],
  diameter: [[0.1, 0.15]],
  width: [[0.3, 0.4], { style: 'duct' }],
  height: [[0.1, 0.15], { style: 'tray' }],
  elbowType: [['long', 'short', 'bent']],
  bendRadius: [[0.3, 0.5], { elbowType: 'bent' }],
  sides: [[0, 6]],
  insulated: [[false, true]],
  insulationThickness: [[0.03, 0.06], { insulated: true }],
  collision: [[true, false], ROUTED],
  color: [['#112233', '#445566'], { style: 'painted' }],
  service: [SERVICES],
  wear: [[0, 0.5]],
  flowSpeed: [[1, -1], { style: 'conduit' }],
  flangeEvery: [[0, 2, 4]],
  weldEvery: [[0, 1, 2]],
  startFitting: [['flange', 'cap', 'none']],
  endFitting: [['flange', 'cap', 'none']],
  expansionLoopEvery: [[0, 8], ROUTED],
  expansionLoopSize: [[1, 1.5], { ...ROUTED, expansionLoopEvery: 8 }],
  seed: [[1, 2, 3], { valveChance: 0.7 }],
  valveType: [['gate', 'ball', 'butterfly', 'random'], { valveEvery: 2 }],
  valveAtStart: [[false, true]],
  valveEvery: [[0, 3, 6]],
  valveChance: [[0, 1]],
  gaugeEvery: [[0, 3, 6]],
  gaugeChance: [[0, 1]],
  checkValveChance: [[0, 1]],
  drainVentChance: [[0, 1]],
  labelEvery: [[0, 3, 8]],
  label: [['', 'Loop A', 'Loop B']],
  labelStyle: [['plate', 'wrap']],
  hazardStripes: [[false, true], { valveEvery: 6 }],
  supports: [['auto', 'floor', 'ceiling', 'wall', 'none']],
  supportSpacing: [[2, 3]],
  supportReach: [[0.5, 3]],
  supportTypes: [[['static'], ['concrete']]],
  trunnions: [[false, true]],
};

// The settings of kits are tried with the kits.
test.each(Object.keys(DRESS_SETTINGS).filter((key) => !key.startsWith('kit')))('%s changes the result', (key) => {
  const [values, needs] = TRIALS[key];
  const crossing = key === 'collision' ? [{ start: [10, 1, 0], end: [10, 1, 8] }] : [];
  const results = values.map((value) => {
    const { dressing } = build([{ path: TOUR, ...needs, [key]: value }, ...crossing]).at(-1);
    return JSON.stringify(dressing.pieces);
  });
  expect(new Set(results).size).toBe(values.length);
});

test.each(STYLES)('each end fitting differs on %s', (style) => {
  const pieces = (startFitting) => JSON.stringify(build([{ path: TOUR, style, startFitting }])[0].dressing.pieces);
  expect(new Set(['flange', 'cap', 'none'].map(pieces)).size).toBe(3);
});

describe('presets', () => {
  test('there are eleven, and they and the style defaults are valid', () => {
    expect(Object.keys(BUILT_IN_PRESETS)).toHaveLength(11);
    for (const { defaults } of Object.values(STYLE_TABLE)) presetSchema.parse(defaults);
    for (const preset of Object.values(BUILT_IN_PRESETS)) presetSchema.parse(preset);
  });

  const rigid = Object.keys(BUILT_IN_PRESETS).filter((preset) => !isFlexible(resolvePipe({ name: '', preset })));
  test.each(rigid)('%s dresses a hall without a fault', (preset) => {
    expect(faultsOf(build([{ path: TOUR, preset }]), HALL)).toEqual([]);
  });

  const spec = { name: 'a', path: TOUR, preset: 'rusty-old', wear: 1, seed: 7, clearance: 0.2, added: [] };
  const kept = { name: 'a', path: TOUR, seed: 7, clearance: 0.2, added: [] };

  test('applying one replaces the look and keeps the rest', () => {
    expect(applyPreset(spec, 'plumbing')).toEqual({ ...kept, preset: 'plumbing' });
    expect(applyPreset(spec, { style: 'pvc' })).toEqual({ ...kept, style: 'pvc' });
  });

  test.each(Object.keys(BUILT_IN_PRESETS))('one made from a %s pipe gives the same pipe', (preset) => {
    const pipe = resolvePipe({ ...spec, preset, flangeEvery: 4 });
    expect(resolvePipe(applyPreset(spec, presetFrom(pipe)))).toEqual({ ...pipe, preset: undefined });
  });
});
