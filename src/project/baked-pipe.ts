import * as z from 'zod';
import { vectorSchema } from './setting.js';

/** What Bake in place saves of a pipe. */
export const bakedPipeSchema = z.strictObject({
  points: z.array(vectorSchema).min(2).describe("The centreline's ends and corners, in the pipe's space."),
});
