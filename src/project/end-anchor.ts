import * as z from 'zod';
import { vectorSchema } from './setting.js';

export const ENDS = ['start', 'end'] as const;
export type End = (typeof ENDS)[number];

const name = z.string().min(1);

const posedAnchorSchema = z.strictObject({
  name,
  centre: vectorSchema.describe('Where its middle was in the world when the end was where the pipe says.'),
  rotation: vectorSchema.describe('How it was turned then, in degrees about X, then Y, then Z.').optional(),
  size: vectorSchema.describe('Its size then, along its own axes. A socket has none.').optional(),
});

/** What an end is fixed to, and how that stood, so that the end can go along with it. */
export type PosedAnchor = z.infer<typeof posedAnchorSchema>;
export type Anchor = string | PosedAnchor;

export const anchorSchema = (end: End): z.ZodOptional<z.ZodType<Anchor>> =>
  z
    .union([name, posedAnchorSchema], { error: 'must be a name, or an object with "name" and "centre"' })
    .describe(`The mesh, empty node or port that the ${end} is fixed to. The ${end} follows it.`)
    .optional();

export const anchorName = (anchor: Anchor): string => (typeof anchor === 'string' ? anchor : anchor.name);
