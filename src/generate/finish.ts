import type { Vec3 } from '../math/vec3.js';

/** The tiling pictures that give surfaces their detail, with the metres after which each repeats. */
export const PATTERN_SIZES = {
  ashlar: 3,
  brick: 2,
  flagstones: 3,
  cobbles: 2,
  plaster: 3,
  planks: 2.4,
  panelling: 2.4,
  tiles: 2,
  concrete: 4,
  formwork: 3.6,
  blockwork: 2.4,
  treadplate: 1.5,
  corrugated: 2,
  grain: 1.2,
  worn: 2,
  rock: 1.5,
  cloth: 0.6,
};

export type Pattern = keyof typeof PATTERN_SIZES;

/** A tiling pattern, a plain colour, or an emissive colour (`glow`). */
export type Texture = Pattern | 'plain' | 'glow';

export interface Finish {
  texture: Texture;
  /** Red, green and blue from 0 to 1, as a screen shows them (sRGB). */
  color: Vec3;
}

export function finish(texture: Texture, hex: string): Finish {
  const bytes = Number.parseInt(hex.slice(1), 16);
  return { texture, color: [16, 8, 0].map((shift) => ((bytes >> shift) & 255) / 255) as Vec3 };
}

export const hasPattern = (texture: Texture): texture is Pattern => texture in PATTERN_SIZES;

export const repeatsPerMetre = (texture: Texture): number => (hasPattern(texture) ? 1 / PATTERN_SIZES[texture] : 0);

/** Triangles of one texture. Their vertex colours (sRGB, three a vertex) hold both paint and light, and may exceed 1. */
export interface LitPart {
  texture: Texture;
  positions: Float32Array;
  colors: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array;
}

/** The render mesh: the collision shape, subdivided so that its vertex colours can hold the baked light. */
export interface MeshLook {
  /** Copies of one piece of furniture share these. */
  parts: readonly LitPart[];
  /** The light at one instance. It multiplies every colour except `glow`, and may exceed 1. */
  tint?: Vec3;
}

export interface Triangles {
  positions: Float32Array;
  indices: Uint32Array;
}

const UNTINTED: Vec3 = [1, 1, 1];

export const tintOf = ({ tint = UNTINTED }: MeshLook, { texture }: LitPart): Vec3 =>
  texture === 'glow' ? UNTINTED : tint;
