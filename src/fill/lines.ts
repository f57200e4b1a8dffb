import type { Service } from '../project/dress-settings.js';
import type { ThemeName } from '../project/generate-settings.js';
import { resolvePipe } from '../project/pipe.js';
import type { Preset } from '../project/presets.js';
import { sectionOf, type Section } from '../project/section.js';

/** One kind of pipe, tray or duct. */
export interface Line {
  /** In lower case, for names. */
  title: string;
  look: Preset;
  section: Section;
}

const line = (title: string, look: Preset): Line => ({
  title,
  look,
  section: sectionOf(resolvePipe({ name: title, ...look })),
});

const painted = (service: Service, diameter: number, color: string): Preset => ({
  style: 'painted',
  service,
  diameter,
  color,
});

const STEAM = line('steam', { service: 'steam', diameter: 0.168, insulated: true, flangeEvery: 9 });
const WATER = line('water', painted('water', 0.114, '#2f7d4f'));
const FIRE_WATER = line('fire water', painted('fire-water', 0.114, '#b3231f'));
const CHILLED_WATER = line('chilled water', painted('chilled-water', 0.114, '#2e68a8'));
const HOT_WATER = line('hot water', { style: 'copper', service: 'hot-water', diameter: 0.089 });
const GAS = line('gas', { ...painted('gas', 0.06, '#dba617'), valveType: 'ball' });
const OIL = line('oil', { style: 'rusted', service: 'oil', diameter: 0.089, wear: 0.6 });
const AIR = line('air', { service: 'air', diameter: 0.06, valveType: 'ball' });
const TRAY = line('cable tray', { style: 'tray', width: 0.3 });
const DUCT = line('air duct', { style: 'duct', width: 0.45, height: 0.3, label: 'SUPPLY AIR' });
const HEATING = line('heating', { service: 'hot-water', diameter: 0.06, insulated: true, insulationThickness: 0.03 });
const PLUMBING = line('plumbing', { style: 'copper', service: 'hot-water', diameter: 0.042 });
const DRAIN = line('drain', { style: 'pvc', service: 'sewer', diameter: 0.11 });

const UNLABELLED = { labelEvery: 0, valveType: 'gate' } as const;
const OLD_WATER = line('water', { style: 'copper', service: 'water', diameter: 0.076, wear: 0.5, ...UNLABELLED });
const OLD_STEAM = line('steam', { style: 'rusted', service: 'steam', diameter: 0.114, ...UNLABELLED });
const OLD_GAS = line('gas', { ...painted('gas', 0.042, '#26231f'), wear: 0.5, ...UNLABELLED });

export interface ThemeLines {
  /** Every main, in its order across a hallway. */
  mains: Line[];
  /** The mains that a hallway may have though no port needs them, commonest first. */
  extras: Line[];
  /** The main that feeds sprinklers, if there are any. */
  sprinklers?: Line;
  /** The look of a pipe from a port that no main serves. */
  stray: Preset;
}

export const THEME_LINES: Record<ThemeName, ThemeLines> = {
  industrial: {
    mains: [DUCT, STEAM, HOT_WATER, WATER, FIRE_WATER, CHILLED_WATER, OIL, GAS, AIR, TRAY],
    extras: [FIRE_WATER, TRAY, WATER, STEAM, DUCT, GAS, CHILLED_WATER, HOT_WATER, AIR, OIL],
    sprinklers: FIRE_WATER,
    stray: {},
  },
  torchlit: {
    mains: [OLD_STEAM, OLD_WATER, OLD_GAS],
    extras: [OLD_WATER, OLD_STEAM, OLD_GAS],
    stray: { style: 'rusted', ...UNLABELLED },
  },
};

export const LINES = { STEAM, WATER, FIRE_WATER, CHILLED_WATER, GAS, OIL, AIR, TRAY, DUCT, HEATING, PLUMBING, DRAIN };

/** What a round main carries besides its labels. */
export const MAIN_EQUIPMENT: Preset = { valveEvery: 14, gaugeChance: 0.3, labelEvery: 6 };

export const SPRINKLERS = {
  range: { ...FIRE_WATER.look, service: 'sprinkler', diameter: 0.048, endFitting: 'cap' },
  head: { ...FIRE_WATER.look, service: 'sprinkler', diameter: 0.028, endFitting: 'sprinkler-head', labelEvery: 0 },
  /** Metres from a range's centreline to the tip of a head. */
  drop: 0.22,
  /** Metres between heads. */
  spacing: (density: number): number => 5 - 2.5 * density,
} as const;

export const capitalized = (words: string): string => words[0].toUpperCase() + words.slice(1);
