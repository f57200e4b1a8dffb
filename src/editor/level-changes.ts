import type { Vec3 } from '../math/vec3.js';
import type { Centreline } from '../route/centreline.js';

/** A pipe that a change of the level has moved. */
export interface ChangedPipe {
  name: string;
  /** Its route before, if the editor had it. */
  line?: Centreline;
  /** Its ends and vias that moved, in the world. */
  moves: { from: Vec3; to: Vec3 }[];
}

/** What a newer export of a level did to the pipes. */
export interface LevelChanges {
  /** A sentence that says what happened to the level. */
  cause: string;
  pipes: ChangedPipe[];
  /** The files that it is about. It goes when they do, as on an undo. */
  levels: ReadonlyMap<string, unknown>;
  /** Whether the viewport shows where they were. */
  isShown: boolean;
}
