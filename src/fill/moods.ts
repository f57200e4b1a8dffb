import type { Service } from '../project/dress-settings.js';
import type { MoodName } from '../project/fill-settings.js';
import type { Preset } from '../project/presets.js';
import { LINES, type Line } from './lines.js';

/** What a fill lays, and how it looks. */
export interface Mood {
  /** The lines that hang side by side from a ceiling. A tray or a duct is outermost, as it branches sideways. */
  rows: Line[][];
  /** The lines that lie one above the other on a wall, lowest first. */
  stacks: Line[][];
  /** The settings that change a pipe's finish. They never make it larger. */
  restyle(look: Preset): Preset;
  /** Cables to a hundred square metres at a density of 1: clipped along walls, and slung across rooms. */
  cables: { along: number; across: number; look: Preset };
  /** The share of branches that are broken off. */
  breaks: number;
}

const { STEAM, WATER, FIRE_WATER, CHILLED_WATER, GAS, OIL, AIR, TRAY, DUCT, HEATING, PLUMBING, DRAIN } = LINES;

const isPlainPipe = ({ style = 'steel' }: Preset): boolean => style === 'steel' || style === 'painted';
const isForFire = ({ service }: Preset): boolean => service === 'fire-water' || service === 'sprinkler';
const isHanging = ({ style }: Preset): boolean => style === 'cable';

const GLOWS: Partial<Record<Service, string>> = {
  water: '#19e3ff',
  'chilled-water': '#4d7dff',
  'hot-water': '#ff4fa3',
  gas: '#ffb020',
  oil: '#7dff4d',
};

export const MOODS: Record<MoodName, Mood> = {
  'clean-plant': {
    rows: [
      [TRAY, FIRE_WATER, WATER, AIR, DUCT],
      [TRAY, WATER, FIRE_WATER, CHILLED_WATER, CHILLED_WATER],
      [STEAM, FIRE_WATER, WATER, GAS, TRAY],
    ],
    stacks: [
      [WATER, CHILLED_WATER, HEATING, FIRE_WATER],
      [AIR, WATER, GAS, STEAM],
      [GAS, WATER, AIR, FIRE_WATER],
    ],
    restyle: () => ({}),
    cables: { along: 1, across: 0, look: { slack: 0.015, clipEvery: 1.5, strands: 2 } },
    breaks: 0,
  },
  derelict: {
    rows: [
      [TRAY, WATER, STEAM, OIL, DUCT],
      [DRAIN, WATER, FIRE_WATER, GAS, TRAY],
    ],
    stacks: [
      [WATER, OIL, GAS, STEAM],
      [GAS, WATER, DRAIN, FIRE_WATER],
    ],
    restyle: (look) => ({
      ...(isPlainPipe(look) && !isForFire(look) && look.service !== 'water' && { style: 'rusted' }),
      wear: 0.85,
      labelEvery: 0,
    }),
    cables: { along: 2, across: 2, look: { slack: 0.06, clipEvery: 2.5, strands: 3 } },
    breaks: 0.35,
  },
  office: {
    rows: [
      [TRAY, FIRE_WATER, PLUMBING, DUCT],
      [TRAY, HEATING, FIRE_WATER, DUCT],
    ],
    stacks: [[PLUMBING, HEATING, HEATING, FIRE_WATER]],
    restyle: (look) =>
      isHanging(look)
        ? { color: '#c9ccd1', wear: 0 }
        : {
            ...(isPlainPipe(look) && !isForFire(look) && { style: 'painted', color: '#e4e2dc' }),
            wear: 0,
            gaugeChance: 0,
            valveEvery: 0,
          },
    cables: { along: 0.6, across: 0, look: { slack: 0.004, clipEvery: 1 } },
    breaks: 0,
  },
  'sci-fi': {
    rows: [
      [TRAY, WATER, STEAM, CHILLED_WATER, DUCT],
      [WATER, STEAM, STEAM, GAS, TRAY],
    ],
    stacks: [
      [GAS, AIR, WATER, STEAM],
      [WATER, OIL, AIR, CHILLED_WATER],
    ],
    restyle(look) {
      const { style, service = 'water', insulated } = look;
      if (style === 'tray' || style === 'duct' || isHanging(look)) return { wear: 0 };
      const glow = insulated ? undefined : GLOWS[service];
      return { style: glow ? 'conduit' : 'painted', color: glow ?? '#2b3038', wear: 0.03, labelEvery: 0 };
    },
    cables: { along: 1.2, across: 0.8, look: { slack: 0.03, clipEvery: 2, strands: 4 } },
    breaks: 0,
  },
};
