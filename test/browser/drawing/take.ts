import type { Vec3 } from '../../../src/math/vec3.js';
import type { Tier } from '../../../src/project/bake-settings.js';
import type { PipeSpec } from '../../../src/project/pipe.js';
import type { EffectName } from './effects.js';

export const SIZE = { width: 192, height: 128 };

/** One picture of a game's scene, which has a floor, a sun and pipes. */
export interface Take {
  pipes: PipeSpec[];
  from: Vec3;
  to: Vec3;
  /** It is set up before the pipes are added. */
  effect?: EffectName;
  /** Bakes the pipes in place, so that they are plain meshes with Babylon's own material. */
  baked?: boolean;
  tier?: Tier;
  /** Default true. */
  culling?: boolean;
  /** Shows the first pipe's search. */
  search?: boolean;
}

export interface Result {
  /** A PNG as a data URL. */
  url: string;
  triangles: number;
}
