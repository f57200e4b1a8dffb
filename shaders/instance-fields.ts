import { SHADING_FIELDS } from '../src/look/shading-inputs.js';

/** What the material reads of each thin instance, besides its matrix. */
// prettier-ignore
export const INSTANCE_FIELDS = [
  // `placePoint` reads these two rows. A `crosswise` of 1 lays the tile's X along the mesh's V.
  'scaleX', 'scaleY', 'scaleZ', 'crosswise',
  'bendAngle', 'bendToward', 'xScale', 'xOffset',
  // With `xScale` and `xOffset`, these map the mesh's UVs to the units of its tile.
  'yScale', 'yOffset',
  // These map the tile to a picture: its mask, or its decal.
  'uPerX', 'pictureLeft', 'vPerY', 'pictureTop',
  // `finish` is a place in the table of finishes, and `girth` the height of a tile that wraps round a pipe.
  'finish', 'girth', 'reliefScale', 'selected',
  // 1 takes the mesh's UVs from the first or the second half of `CHART_UVS`, in place of its own.
  'onRim', 'onFaces',
] as const;

export type InstanceField = (typeof INSTANCE_FIELDS)[number];

/** A vertex's UVs on a chart that is a rim alone, and on one with faces. With these, one pool serves all its charts. */
export const CHART_UVS = 'chartUvs';

/** The vertex attributes that carry those fields, four in each. */
export const INSTANCE_ATTRIBUTES = Array.from(
  { length: Math.ceil(INSTANCE_FIELDS.length / 4) },
  (_, index) => `piece${'ABCDE'[index]}`,
);

/**
 * What the material reads of a finish. It comes from a texture, because WebGPU passes only 16 values from vertex to
 * fragment, and cascaded shadows take nine of them.
 */
export const FINISH_FIELDS = [...SHADING_FIELDS, 'pulsesPerSecond'] as const;

export type FinishField = (typeof FINISH_FIELDS)[number];

export const FIELD_TEXELS = Math.ceil(FINISH_FIELDS.length / 4);
/** After the fields come three rows of a matrix. It gives the way from a point to where it was in the last frame. */
export const TEXELS_PER_FINISH = FIELD_TEXELS + 3;
export const FINISHES_PER_ROW = 32;
