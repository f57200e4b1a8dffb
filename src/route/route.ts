import type { Vec3 } from '../math/vec3.js';
import type { Centreline } from './centreline.js';

export type FailureCause =
  | 'inside-solid'
  | 'sealed-in'
  | 'too-narrow'
  | 'out-of-margin'
  | 'no-room'
  | 'step-limit'
  | 'missing-drop'
  | 'bad-points'
  | 'bad-joint'
  | 'over-limit'
  | 'too-many-parts';

export interface RouteFailure {
  cause: FailureCause;
  /** Where to look, in world space. */
  place: Vec3;
  /** The solid pipes that stood in the way, if the level alone would have left a route. */
  blockers?: string[];
}

export interface SearchCounts {
  /** Cells taken from the queue. */
  steps: number;
  /** Havok shape casts. */
  casts: number;
  /** The grid that was last searched, after growing, coarsening or refining. */
  gridSize: number;
}

/** The counts that searches add to as they go. */
export type SearchWork = Omit<SearchCounts, 'casts'>;

/** How routing one pipe went. */
export interface Route {
  /** The route; after a failure, straight moves through the pipe's points. */
  centreline: Centreline;
  failure?: RouteFailure;
  /** One sentence for the user: the route's length and bends, or why there is none. */
  message: string;
  counts: SearchCounts;
}

/** What a search did, in world space and in the order that it did it. */
export interface SearchTrace {
  /** x, y, z of each cell tried. */
  cells: Float32Array;
  /** x, y, z of both ends of each step found blocked. */
  blocked: Float32Array;
  /** For each blocked step, how many cells had been tried when it was found. */
  blockedAfter: Uint32Array;
  /** If an end or via is sealed in or inside a solid: outlines of the surfaces round it. */
  seal?: Vec3[][];
  route: Route;
}
