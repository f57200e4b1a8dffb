import { SHADING_FIELDS } from '../src/look/shading-inputs.js';

/** What the material reads of each thin instance, besides its matrix. */
// prettier-ignore
export const INSTANCE_FIELDS = [
  'scaleX', 'scaleY', 'scaleZ', 'bendAngle',
  // These map the mesh's UVs to the patterns.
  'uScale', 'uOffset', 'vScale', 'vOffset',
  // These map the mesh's UVs to a page of decals.
  'decalWidth', 'decalLeft', 'decalHeight', 'decalTop',
  ...SHADING_FIELDS, 'pulsesPerSecond', 'selected',
  // `jointReach` is the share of a swept piece, at each end, in which wear gathers.
  'bendToward', 'jointReach',
  // 1 lays the pattern's length along the mesh's V.
  'crosswise',
] as const;

export type InstanceField = (typeof INSTANCE_FIELDS)[number];

/** The vertex attributes that carry those fields, four in each. */
export const INSTANCE_ATTRIBUTES = Array.from(
  { length: Math.ceil(INSTANCE_FIELDS.length / 4) },
  (_, index) => `piece${'ABCDEFGHI'[index]}`,
);
