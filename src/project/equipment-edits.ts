import * as z from 'zod';
import { ALL_EQUIPMENT, type EQUIPMENT, type EquipmentName } from './equipment.js';
import { vectorSchema } from './setting.js';

/** The equipment that has a tool, and so can be edited by hand. */
export type EquipmentKind = {
  [Name in EquipmentName]: (typeof EQUIPMENT)[Name] extends { tool: object } ? Name : never;
}[EquipmentName];
export const EQUIPMENT_KINDS = ALL_EQUIPMENT.flatMap(([name, { tool }]) => (tool ? name : [])) as EquipmentKind[];

/** Makes an object with one value for each kind. */
export const byEquipmentKind = <Value>(valueOf: (kind: EquipmentKind) => Value): Record<EquipmentKind, Value> =>
  Object.fromEntries(EQUIPMENT_KINDS.map((kind) => [kind, valueOf(kind)])) as Record<EquipmentKind, Value>;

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
