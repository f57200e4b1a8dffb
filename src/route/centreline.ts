import type { Vec3 } from '../math/vec3.js';

/** Where a pipe passes through a PipeWall. The two points are the same for a wall with no thickness. */
export interface WallCrossing {
  entry: Vec3;
  exit: Vec3;
}

/** A hook or a clip that a cable passes through. */
export interface CableHold {
  kind: 'hook' | 'clip';
  point: Vec3;
  /** The unit vector toward the surface beside it, if there is one. */
  toward?: Vec3;
}

/** The line that a pipe follows, in world space. */
export interface Centreline {
  /** Ends and corners: no two alike, no three in line. A ring does not repeat its first point. */
  points: Vec3[];
  /** The bend radius at each point; 0 at an open end. Bends never overlap. */
  radii: number[];
  closed: boolean;
  /** Where the top of the section points on the first straight; it is carried from there without twisting. */
  up: Vec3;
  crossings: WallCrossing[];
  /** The normal of the surface that an end lies on, if it lies on one. */
  startSurface?: Vec3;
  endSurface?: Vec3;
  holds?: CableHold[];
  /** For a pipe of a bundle: the line that all its pipes follow, and this one's metres across (up × forward) and above it. */
  trunk?: {
    points: Vec3[];
    up: Vec3;
    offset: [across: number, above: number];
    /** The ends, 0 for the start, at which the pipes were searched to their lanes, and with how much room. */
    fans?: { sides: number[]; roominess: number };
  };
}
