import * as z from 'zod';
import { checkOptions } from './check-options.js';
import {
  defaultsOf,
  fractionSetting,
  numberSetting,
  optionalShape,
  textSetting,
  vectorSchema,
  type ValuesOf,
} from './setting.js';

export const FILL_SETTINGS = {
  seed: numberSetting('The same seed, level and settings always give the same pipes.', {
    default: 1,
    min: 0,
    max: 2 ** 32 - 1,
    whole: true,
  }),
  density: fractionSetting('How many pipes there are, from a few at 0 to a crowded plant at 1.', 0.5),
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
  const { seed, density, kit } = defaultsOf(FILL_SETTINGS);
  return { ...given, seed: given.seed ?? seed, density: given.density ?? density, kit: given.kit ?? kit };
}
