import * as z from 'zod';
import { vectorSchema } from './setting.js';

export const EQUIPMENT_KINDS = ['valve', 'gauge', 'label'] as const;
export type EquipmentKind = (typeof EQUIPMENT_KINDS)[number];

const spotSchema = z.strictObject({
  kind: z.enum(EQUIPMENT_KINDS),
  at: vectorSchema.describe("A point in the pipe's space, on or near the run."),
});

/** One valve, gauge or label, known by its place so that it stays put when the route changes elsewhere. */
export type EquipmentSpot = z.infer<typeof spotSchema>;

export const equipmentEditsShape = {
  added: z.array(spotSchema).describe('Equipment placed by hand, at the nearest spot on the run that fits.').optional(),
  removed: z.array(spotSchema).describe('Automatic equipment that is left out.').optional(),
};
