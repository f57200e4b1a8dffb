import type { Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import type { Dressing } from '../piece.js';

/** One way out of a junction. A pipe that ends there has one arm, and one that passes through has two. */
export interface Arm {
  pipe: Pipe;
  outward: Vec3;
  up: Vec3;
  /** 1 where the pipe's run leaves the junction by this arm, and -1 where it arrives. */
  way: 1 | -1;
  isEnd: boolean;
  /** Metres along the pipe's run to the junction. */
  distance: number;
  /** Metres of straight that the fitting may take. */
  room: number;
}

/** A point where pipes meet. */
export interface Junction {
  point: Vec3;
  arms: Arm[];
}

/** A `compact` fitting has no joints, flares or rounded corners, and takes hardly more room than its pipes. */
export type FittingForm = 'standard' | 'compact';

/** How much of one arm a fitting replaces, in metres from the junction. */
export interface Take {
  arm: Arm;
  /** Where the pipe's own run begins. */
  cut: number;
  /** Where other items may begin. */
  keep: number;
  /** Set where the fitting is a kit's, and ends in a port for the run's own flange to meet. */
  hasPort?: true;
}

/** The one fitting that joins all of a junction's arms. Its pieces' distances count from the junction. */
export interface Fitting extends Dressing {
  takes: Take[];
  /** The arm whose size and style it is listed under. */
  lead: Arm;
}
