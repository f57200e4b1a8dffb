import * as z from 'zod';
import { vectorSchema } from './setting.js';

const bundleSchema = z
  .strictObject({
    ends: z.array(vectorSchema).describe("The start and the end of each pipe, in the first pipe's space."),
    up: vectorSchema.describe("The top of the trunk's section on its first straight."),
    offsets: z.array(z.tuple([z.number(), z.number()])).describe("Each pipe's metres across and above the trunk."),
    fans: z
      .strictObject({ sides: z.array(z.int().min(0).max(1)), roominess: z.number().min(0).max(10) })
      .describe('The ends, 0 for the start, that each pipe reaches by a search of its own, and the room kept for that.')
      .optional(),
  })
  .describe('For the first pipe of a bundle, whose legs are those of the trunk: how the pipes lie along it.');

export const shapedRouteSchema = z
  .strictObject({
    legs: z
      .array(z.array(vectorSchema).min(2))
      .describe("The corners from the start to the first via, from there to the next, and so on, in the pipe's space."),
    settings: z
      .record(z.string(), z.unknown())
      .describe(
        'The routing settings that differed from their defaults. If these change, every leg is searched again.',
      ),
    bundle: bundleSchema.optional(),
  })
  .describe('The route as it was last steered by hand. A leg is kept while its two ends stay put and it is clear.');

export type ShapedRoute = z.infer<typeof shapedRouteSchema>;
