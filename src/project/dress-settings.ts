import { SETTINGS_OF_EQUIPMENT } from './equipment.js';
import {
  choiceSetting,
  colorSetting,
  fractionSetting,
  lengthSetting,
  numberSetting,
  spacingSetting,
  textSetting,
  toggleSetting,
  wordsSetting,
} from './setting.js';
import { isFlexible, STYLE_TABLE, type Style } from './styles.js';

const ALL_STYLES = Object.keys(STYLE_TABLE) as Style[];
/** The styles of rigid pipes. */
export const STYLES = ALL_STYLES.filter((style) => !isFlexible({ style }));

export const SERVICES = [
  'water',
  'steam',
  'gas',
  'oil',
  'fire-water',
  'air',
  'chilled-water',
  'hot-water',
  'nitrogen',
  'fuel',
  'sewer',
  'sprinkler',
  'chemical',
  'reclaimed-water',
] as const;
export type Service = (typeof SERVICES)[number];

const END_FITTINGS = [
  'flange',
  'cap',
  'none',
  'grille',
  'diffuser',
  'sprinkler-head',
  'floor-drain',
  'tap',
  'electrical-box',
  'broken',
] as const;

/** What the pipe is made of, and its size. */
export const BODY_SETTINGS = {
  style: choiceSetting(
    'What the pipe is made of. A tray and a duct are rectangular. A cable, a hose and a chain hang.',
    ALL_STYLES,
    'steel',
  ),
  kit: textSetting("The name of one of the project's kits, whose parts or textures the pipe is made of.", 100),
  diameter: lengthSetting('The outside diameter of a round pipe.', { default: 0.1, min: 0.005, max: 10 }),
  width: lengthSetting('The width of a tray or duct.', { default: 0.4, min: 0.02, max: 10, step: 0.05 }),
  height: lengthSetting('The height of a tray or duct.', { default: 0.25, min: 0.02, max: 10, step: 0.05 }),
  elbowType: choiceSetting(
    'A long elbow has a radius of 1.5 diameters, a short one of 1, and a bent corner has the bend radius.',
    ['long', 'short', 'bent'],
    'long',
  ),
  bendRadius: lengthSetting('The radius of bent corners.', { default: 0.3, min: 0.005, max: 50, step: 0.05 }),
  sides: numberSetting('The sides of a round pipe when baked. Below 3, the allowed error decides.', {
    default: 0,
    min: 0,
    max: 128,
    first: 8,
    whole: true,
  }),
  insulated: toggleSetting('Wraps the pipe in an aluminium-clad jacket with bands.', false),
  insulationThickness: lengthSetting('How thick the jacket is.', { default: 0.04, min: 0.005, max: 0.5, step: 0.005 }),
  collision: toggleSetting('The pipe is solid: other pipes keep clear of it, and exports give it a collider.', true),
};

export const LOOK_SETTINGS = {
  color: colorSetting('The paint, the plastic or the glow.', '#3d6b8c'),
  kitTint: fractionSetting("How strongly a kit's materials are tinted.", 0),
  kitTintBy: choiceSetting(
    "Whether that tint is the pipe's colour or that of its service.",
    ['color', 'service'],
    'color',
  ),
  kitWear: toggleSetting("Lays the pipe's wear over its kit's parts, which doubles their triangles.", false),
  service: choiceSetting(
    'What the pipe carries. It sets the legend and ASME A13.1 colours of labels.',
    SERVICES,
    'water',
  ),
  wear: fractionSetting('How far rust and dirt have spread.', 0.15),
  flowSpeed: numberSetting("How fast a conduit's glow runs. A negative speed runs toward the start.", {
    default: 1.5,
    min: -100,
    max: 100,
    step: 0.25,
    unit: 'm/s',
  }),
};

export const FITTING_SETTINGS = {
  flangeEvery: spacingSetting('The space between joints: flanges, or couplings, glowing bands or frames by style.', 4),
  weldEvery: spacingSetting('The space between butt welds on steel.', 0, 2),
  startFitting: choiceSetting('What closes the start.', END_FITTINGS, 'flange'),
  endFitting: choiceSetting('What closes the end.', END_FITTINGS, 'flange'),
  expansionLoopEvery: spacingSetting('The space between expansion loops on level runs.', 0, 10),
  expansionLoopSize: lengthSetting('How far an expansion loop reaches out.', {
    default: 1,
    min: 0.05,
    max: 50,
    step: 0.1,
  }),
};

export const EQUIPMENT_SETTINGS = {
  seed: numberSetting('Picks the random equipment.', { default: 1, min: 0, max: 2 ** 31 - 1, whole: true }),
  ...SETTINGS_OF_EQUIPMENT,
};

export const SUPPORT_SETTINGS = {
  supports: choiceSetting(
    'What holds the pipe up. Auto tries the floor, then the ceiling, then a wall; overhead, it tries the floor last.',
    ['auto', 'floor', 'ceiling', 'wall', 'none'],
    'auto',
  ),
  supportSpacing: lengthSetting('The most space between supports.', { default: 3, min: 0.2, max: 100, step: 0.25 }),
  supportReach: lengthSetting(
    'How far a support looks for a surface. Left alone, a hanger looks 10 m, and a post outdoors 15 m.',
    {
      default: 3,
      min: 0.05,
      max: 100,
      step: 0.25,
    },
  ),
  supportTypes: wordsSetting('The types of level mesh that a support may stand on.', ['static']),
  trunnions: toggleSetting('Puts a leg to the floor under the elbow at the foot of each riser.', false),
};

/** Everything that a preset may set. */
export const DRESS_SETTINGS = {
  ...BODY_SETTINGS,
  ...LOOK_SETTINGS,
  ...FITTING_SETTINGS,
  ...EQUIPMENT_SETTINGS,
  ...SUPPORT_SETTINGS,
};
