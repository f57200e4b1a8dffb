import type { Decal, Piece } from '../dress/piece.js';
import type { Vec3 } from '../math/vec3.js';
import type { Tier } from '../project/bake-settings.js';

/** Where the pipes are seen from, in their own space. */
export interface Viewpoint {
  position: Vec3;
  /** An orthographic camera sees everything as if from this far. */
  fixedDistance?: number;
}

export interface PipeState {
  hidden: boolean;
  selected: boolean;
  /** The tier of the bake to preview, if any. */
  tier?: Tier;
}

/** One pipe in a view, drawn either as instances or as a merged mesh. */
export interface ShownPipe {
  readonly pieces: readonly Piece[];
  /** Brings what is drawn up to date. */
  show(state: PipeState, viewpoint: Viewpoint): void;
  dispose(): void;
}

/** A mirrored scene flips decals to keep their text readable, so the arrow must be reversed too. */
export const forMirror = (decal: Decal): Decal =>
  decal.kind === 'legend' ? { ...decal, arrow: decal.arrow === 'left' ? 'right' : 'left' } : decal;
