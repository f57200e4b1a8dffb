import type { Bounds } from '../../math/bounds.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Prices } from './cost-bound.js';
import type { Recorder } from './recorder.js';
import type { StepMap } from './step-map.js';
import type { Tolls } from './tolls.js';

/** A cell that a side starts from, heading away from its end, and what it cost to get there. */
export interface Seed {
  cell: number;
  heading: number;
  cost: number;
}

/** One end of a search. */
export interface Side<SeedKind extends Seed = Seed> {
  seeds: SeedKind[];
  /** The ways out whose seeds are made only if a search needs them: where each leaves the end, and at what cost. */
  waiting: Seed[];
  /** Adds the seeds of one of those to the others, once. */
  admit(index: number): void;
  /** Where the seeds come from, and what it costs to arrive there in each direction. */
  source: Bounds;
  arrivals: number[];
}

export interface SearchRules {
  steps: StepMap;
  prices: Prices;
  tolls?: Tolls;
  /** Whether an elbow fits at a cell between two headings, where the two steps' boxes do not settle it. */
  canTurn?: (cell: number, from: number, to: number) => boolean;
  /** Whether one offset may shift the run along two axes at once. */
  rollingOffsets: boolean;
  /** The widest offset in a riser. */
  riserOffset: number;
  /** Counts the steps taken, over all the searches for one route. */
  budget: { used: number; limit: number };
  recorder?: Recorder;
}

export type SearchOutcome =
  /** `points` are the corners between the first side's seed and the second's; `seeds` are their indices. */
  | { kind: 'found'; points: Vec3[]; seeds: [number, number] }
  /** One side has nowhere left to go, or nowhere that could beat the cost given. */
  | {
      kind: 'exhausted';
      side: number;
      metEdge: boolean;
      /** After a flood, a bit for each side by cell. */ reachedBy?: Uint8Array;
    }
  | { kind: 'step-limit' };
