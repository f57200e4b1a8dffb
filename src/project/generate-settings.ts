import * as z from 'zod';
import { checkOptions } from './check-options.js';
import {
  choiceSetting,
  defaultsOf,
  fractionSetting,
  lengthSetting,
  numberSetting,
  optionalShape,
  type Setting,
  type ValuesOf,
} from './setting.js';

export const THEME_NAMES = ['industrial', 'torchlit'] as const;
export type ThemeName = (typeof THEME_NAMES)[number];

/** The most tiles along one side of a level. A tile is a metre square. */
const MAX_TILES = 256;

const tiles = (help: string, value: number, min: number, max: number): Setting<number> =>
  numberSetting(help, { default: value, min, max, unit: 'tiles', whole: true });

/** Every setting of a generated level. A saved level leaves out its defaults, so these must never change. */
export const GENERATE_SETTINGS = {
  seed: numberSetting('The same seed and settings always give the same level.', {
    default: 1,
    min: 0,
    max: 2 ** 32 - 1,
    whole: true,
  }),
  theme: choiceSetting('What the rooms are for, and how they are built and lit.', THEME_NAMES, 'industrial'),
  width: tiles('The size along X. A tile is a metre square.', 42, 5, MAX_TILES),
  depth: tiles('The size along Z.', 30, 5, MAX_TILES),
  roomSize: tiles('The shortest side of a room. Division stops where it would leave less.', 5, 5, 16),
  hallwayWidth: tiles('The width of the dividing lines, which become the hallways.', 3, 2, 6),
  ceilingHeight: lengthSetting('The ceiling of hallways, open halls and most rooms.', {
    default: 4.2,
    min: 3.6,
    max: 8,
    step: 0.1,
  }),
  highCeilings: fractionSetting('The share of walled rooms that have a higher ceiling.', 0.25),
  openHalls: fractionSetting('The share of rooms that lie open to the hallways.', 0.12),
  courtyards: fractionSetting('The share of rooms that lie open to the sky.', 0.15),
  furnishing: fractionSetting('How much is added to the core pieces of each room. 0 leaves only those.', 0.6),
  lampSpacing: lengthSetting('The space between the torches or lamps of a hallway.', {
    default: 4.5,
    min: 2,
    max: 30,
    step: 0.5,
  }),
};

export type GenerateSettings = ValuesOf<typeof GENERATE_SETTINGS> & { rerolls: Record<string, number> };

const DEFAULTS: GenerateSettings = { ...defaultsOf(GENERATE_SETTINGS), rerolls: {} };

/** Fills in what is left out, and checks nothing. */
export const withDefaults = (given: Partial<GenerateSettings>): GenerateSettings => ({
  ...DEFAULTS,
  ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
});

/** The reason why settings that are each in range conflict with one another, if they do. */
export function conflictIn(given: Partial<GenerateSettings>): string | undefined {
  const { width, depth, roomSize, hallwayWidth, openHalls, courtyards } = withDefaults(given);
  const longer = 2 * roomSize + hallwayWidth;
  if (Math.max(width, depth) < longer || Math.min(width, depth) < roomSize) {
    return (
      `${width} x ${depth} tiles cannot hold two rooms of ${roomSize} and a hallway of ${hallwayWidth}; ` +
      `make the level at least ${longer} x ${roomSize}, or the rooms or hallways smaller`
    );
  }
  if (openHalls + courtyards > 1 + 1e-9) {
    return `open halls (${openHalls}) and courtyards (${courtyards}) add up to more than all the rooms; lower one of them`;
  }
  return undefined;
}

export const generateSchema = z
  .strictObject({
    ...optionalShape(GENERATE_SETTINGS),
    rerolls: z
      .record(z.string().regex(/^[1-9]\d*$/, 'must be the number of a room'), z.int().min(0).max(1e6))
      .describe('How often each room has been rolled again, by its number.')
      .optional(),
  })
  .superRefine((given, context) => {
    const message = context.issues.length === 0 && conflictIn(given);
    if (message) context.addIssue({ code: 'custom', message });
  });

/** A generated level as the project file has it: only what the user set. */
export type GenerateSpec = z.infer<typeof generateSchema>;

/** Checks settings, and fills in what is left out. */
export function resolveGenerateSettings(given: GenerateSpec): GenerateSettings {
  checkOptions(generateSchema, given, 'The level cannot be generated');
  return withDefaults(given);
}
