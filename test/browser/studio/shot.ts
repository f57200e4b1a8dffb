import type { Piece } from '../../../src/dress/piece.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import type { Tier } from '../../../src/project/bake-settings.js';

/** What stands in the studio. */
export interface Stage {
  pipes?: { name: string; pieces: Piece[]; baked?: boolean }[];
  /** A GLB, in base 64. */
  glb?: string;
  /** Triangles that stand for a level. */
  level?: { positions: number[]; indices: number[] }[];
  selected?: string[];
  /** Draws live pipes with the triangles of a bake. */
  tier?: Tier;
  seeThrough?: boolean;
  leftHanded?: boolean;
  /** A scene as a game might bring it: one light, no environment and no tone mapping. */
  plain?: boolean;
  shadows?: boolean;
  /** Default true. A GLB has none. */
  halo?: boolean;
  /** Where the glow is held, in seconds. Default 0. */
  time?: number;
}

export interface Framing {
  from: Vec3;
  to: Vec3;
}

export interface Shot extends Framing {
  width: number;
  height: number;
}

export interface FrameCost {
  drawCalls: number;
  triangles: number;
}

/** What the studio's page offers. */
export interface StudioPage {
  set(stage: Stage): Promise<void>;
  /** A data URL. */
  shoot(shot: Shot, type: 'image/jpeg' | 'image/png'): Promise<string>;
  measure(shot: Shot, tier?: Tier): Promise<FrameCost>;
}
