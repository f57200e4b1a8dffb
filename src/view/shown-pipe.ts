import type { Decal, Piece } from '../dress/piece.js';
import type { Bounds } from '../math/bounds.js';
import type { Tier } from '../project/bake-settings.js';
import type { Viewpoint } from './viewpoints.js';

export interface PipeState {
  hidden: boolean;
  selected: boolean;
  /** The tier of the bake to preview, if any. */
  tier?: Tier;
}

/** One pipe in a view, drawn either as instances or as a merged mesh. */
export interface ShownPipe {
  readonly bounds: Bounds;
  /** Brings what is drawn up to date. */
  show(state: PipeState, viewpoints: readonly Viewpoint[]): void;
  /** Takes new matrices for some rigid pieces, at little cost. It says false if one is in a merged mesh. */
  move(moved: ReadonlyMap<Piece, Piece>): boolean;
  dispose(): void;
}

/** A mirrored scene flips decals to keep their text readable, so the arrow must be reversed too. */
export const forMirror = (decal: Decal): Decal =>
  decal.kind === 'legend' ? { ...decal, arrow: decal.arrow === 'left' ? 'right' : 'left' } : decal;
