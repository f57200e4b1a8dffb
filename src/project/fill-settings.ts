import * as z from 'zod';
import { checkOptions } from './check-options.js';
import {
  choiceSetting,
  defaultsOf,
  fractionSetting,
  numberSetting,
  optionalShape,
  textSetting,
  vectorSchema,
  type ValuesOf,
} from './setting.js';

export const MOOD_NAMES = ['clean-plant', 'derelict', 'office', 'sci-fi'] as const;
export type MoodName = (typeof MOOD_NAMES)[number];

export const FILL_SETTINGS = {
  mood: choiceSetting('Which services are laid, and how they look.', MOOD_NAMES, 'clean-plant'),
  seed: numberSetting('The same seed, level and settings always give the same pipes.', {
    default: 1,
    min: 0,
    max: 2 ** 32 - 1,
    whole: true,
  }),
  density: fractionSetting('How many pipes there are, from a few at 0 to a crowded plant at 1.', 0.5),
  maxTriangles: numberSetting('The most triangles that the pipes may have in a default bake. 0 for no limit.', {
    default: 0,
    min: 0,
    max: 100_000_000,
    step: 10_000,
    whole: true,
  }),
  kit: textSetting("The name of one of the project's kits, to make the round pipes of.", 100),
};

const optionsSchema = z.strictObject({
  ...optionalShape(FILL_SETTINGS),
  /** No added pipe leaves this part of the world. */
  box: z
    .strictObject({ min: vectorSchema, max: vectorSchema })
    .refine(({ min, max }) => min.every((low, axis) => low < max[axis]), 'must have a size along every axis')
    .optional(),
  /** An index into the project's `levels`. Without it, all are filled. */
  level: z.int().min(0).optional(),
});

export type FillOptions = z.infer<typeof optionsSchema>;
export type FillSettings = FillOptions & ValuesOf<typeof FILL_SETTINGS>;

/** Checks options, and fills in what is left out. */
export function resolveFillOptions(given: FillOptions): FillSettings {
  checkOptions(optionsSchema, given, 'The level cannot be filled');
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...defaultsOf(FILL_SETTINGS), ...Object.fromEntries(set) };
}

/** What a project remembers of a fill, so that it can be made again. */
export const fillRecordSchema = optionsSchema.extend({
  pipes: z
    .record(z.string(), z.string())
    .describe('A checksum of each pipe as it was made, by name. A pipe that no longer matches has been edited.'),
});

export type FillRecord = z.infer<typeof fillRecordSchema>;
