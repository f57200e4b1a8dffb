import { SHADING_FIELDS } from '../src/look/shading-inputs.js';

/** What the material reads of each thin instance, besides its matrix. */
// prettier-ignore
export const INSTANCE_FIELDS = [
  'scaleX', 'scaleY', 'scaleZ', 'bendAngle',
  // These map the mesh's UVs to the units of its tile.
  'xScale', 'xOffset', 'yScale', 'yOffset',
  // These map the tile to a picture: its mask, or its decal.
  'uPerX', 'pictureLeft', 'vPerY', 'pictureTop',
  ...SHADING_FIELDS, 'pulsesPerSecond', 'selected',
  'bendToward',
  // `girth` is the height of a tile that wraps round a pipe.
  'girth', 'reliefScale',
  // 1 lays the tile's X along the mesh's V.
  'crosswise',
] as const;

export type InstanceField = (typeof INSTANCE_FIELDS)[number];

/** The vertex attributes that carry those fields, four in each. */
export const INSTANCE_ATTRIBUTES = Array.from(
  { length: Math.ceil(INSTANCE_FIELDS.length / 4) },
  (_, index) => `piece${'ABCDEFGHI'[index]}`,
);
