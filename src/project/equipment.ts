import { choiceSetting, fractionSetting, spacingSetting, textSetting, toggleSetting } from './setting.js';
import type { Settings } from './setting.js';

/** What the editor needs to know of a kind of item that can be placed by hand. */
export interface Editable {
  /** Its name in a sentence. */
  noun: string;
  /** The straights that can carry it. A `level` one is also round. */
  fitsOn: 'any' | 'round' | 'level';
  /** What the `type` of one item may be. */
  types?: readonly string[];
  /** Gives it a tool of its own. `icon` is an SVG path in a 24 × 24 box. */
  tool?: { key: string; icon: string };
}

/** One kind of equipment. Its settings, inspector rows, tool and placing follow from this. `dress` has its model. */
export interface Equipment<Own extends Settings = Settings, Key = keyof Own> extends Editable {
  settings: Own;
  /** The toggle that puts one just after the start. */
  atStart?: Key;
  /** The spacing setting. `phase` is a share of it, so that kinds with equal spacings want different places. */
  every?: { setting: Key; phase: number };
  /** The setting with the chance on each straight. `salt` keeps the random draw apart from those of other kinds. */
  chance?: { setting: Key; salt: string };
}

/** Has the compiler check that a kind is placed by its own settings. */
const define = <Own extends Settings, const Kind extends Equipment<Own>>(kind: Kind & { settings: Own }): Kind => kind;

export const MAX_LABEL_LENGTH = 60;

/** Earlier kinds are placed first, and later ones make way for them. */
export const EQUIPMENT = {
  valve: define({
    noun: 'valve',
    types: ['gate', 'ball', 'butterfly'],
    settings: {
      valveType: choiceSetting(
        'The kind of valve. Conduits get ball valves.',
        ['gate', 'ball', 'butterfly', 'random'],
        'gate',
      ),
      valveAtStart: toggleSetting('Puts a valve just after the start.', false),
      valveEvery: spacingSetting('The space between valves.', 0, 8),
      valveChance: fractionSetting('The chance of a valve on each straight.', 0),
      hazardStripes: toggleSetting('Puts yellow and black stripes on both sides of each valve.', false),
    },
    fitsOn: 'round',
    atStart: 'valveAtStart',
    every: { setting: 'valveEvery', phase: 0.41 },
    chance: { setting: 'valveChance', salt: 'valve' },
    tool: { key: 'Shift+V', icon: 'M3 10v10l18-10v10zM12 15V5M8 5h8' },
  }),
  checkValve: define({
    noun: 'check valve',
    settings: { checkValveChance: fractionSetting('The chance of a check valve on each straight.', 0) },
    fitsOn: 'round',
    chance: { setting: 'checkValveChance', salt: 'check' },
  }),
  gauge: define({
    noun: 'gauge',
    settings: {
      gaugeEvery: spacingSetting('The space between pressure gauges.', 0, 8),
      gaugeChance: fractionSetting('The chance of a gauge on each straight.', 0),
    },
    fitsOn: 'round',
    every: { setting: 'gaugeEvery', phase: 0.53 },
    chance: { setting: 'gaugeChance', salt: 'gauge' },
    tool: { key: 'Shift+G', icon: 'M12 17a7 7 0 0 0 0-14 7 7 0 0 0 0 14v4M6 21h12M12 10l3-3' },
  }),
  drainOrVent: define({
    noun: 'drain or vent',
    types: ['drain', 'vent'],
    settings: { drainVentChance: fractionSetting('The chance of a drain or a vent on each level straight.', 0) },
    fitsOn: 'level',
    chance: { setting: 'drainVentChance', salt: 'tap' },
  }),
  label: define({
    noun: 'label',
    types: ['wrap', 'plate'],
    settings: {
      labelEvery: spacingSetting('The space between labels.', 8),
      label: textSetting("The text of a plate. Left empty, it is the service's name.", MAX_LABEL_LENGTH),
      labelStyle: choiceSetting(
        "A plate with free text, or a wrap with the service's legend. Auto is a wrap unless there is text.",
        ['auto', 'plate', 'wrap'],
        'auto',
      ),
    },
    fitsOn: 'any',
    every: { setting: 'labelEvery', phase: 0.23 },
    tool: { key: 'Shift+L', icon: 'M3 6h13l6 6-6 6H3zM7 12h8' },
  }),
};

export type EquipmentName = keyof typeof EQUIPMENT;
type Intersection<Union> = (Union extends unknown ? (all: Union) => 0 : never) extends (all: infer A) => 0 ? A : never;
type AllSettings = Intersection<(typeof EQUIPMENT)[EquipmentName]['settings']>;

export const ALL_EQUIPMENT = Object.entries(EQUIPMENT) as [EquipmentName, Equipment<Settings, keyof AllSettings>][];
export const SETTINGS_OF_EQUIPMENT = Object.assign(
  {},
  ...ALL_EQUIPMENT.map(([, kind]) => kind.settings),
) as AllSettings;
