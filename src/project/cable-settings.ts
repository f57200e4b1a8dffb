import { lengthSetting, numberSetting, spacingSetting, toggleSetting } from './setting.js';

/** Metres. */
export const MAX_CABLE_LENGTH = 2000;
export const MAX_SLACK = 10;

/** How a cable, hose or chain hangs. A preset may set these. */
export const CABLE_LOOK_SETTINGS = {
  slack: numberSetting('The extra length of a hanging cable, as a share of the straight distance.', {
    default: 0.05,
    min: 0,
    max: MAX_SLACK,
    step: 0.01,
  }),
  strands: numberSetting('The cables in a bunch. The seed varies their slack, size and colour.', {
    default: 1,
    min: 1,
    max: 12,
    whole: true,
  }),
  tieEvery: spacingSetting('The space between the ties round a bunch.', 1.5),
  clipEvery: spacingSetting('The space between clips, wherever a surface is within 0.4 m of the straight line.', 0, 1),
  plugs: toggleSetting('Ends a cable in plugs, a hose in couplings and a chain in eye plates.', true),
};

export const CABLE_SETTINGS = {
  length: lengthSetting('The whole length of a hanging cable. With 0, the slack decides.', {
    default: 0,
    min: 0,
    max: MAX_CABLE_LENGTH,
    step: 0.1,
  }),
  ...CABLE_LOOK_SETTINGS,
};
