import type { Solid } from '../collision/solid.js';
import type { Vec3 } from '../math/vec3.js';
import { Volume } from './volume.js';

export interface SurfaceHit {
  point: Vec3;
  /** A unit vector that faces the ray's origin. */
  normal: Vec3;
  distance: number;
  /** Triangles of the surface that lie in the point's plane. They save asking about other points on them. */
  patch?: readonly (readonly Vec3[])[];
}

/** What lies round the pipe being dressed. Its own run and pieces are not part of it. */
export interface Surroundings {
  isClearOfLevel(solid: Solid): boolean;
  /** Whether a volume touches no other solid pipe, and no piece of a solid pipe dressed earlier. */
  isClearOfPipes(volume: Volume, exceptPipes?: readonly string[]): boolean;
  /** The first thing that a ray meets, if that is a level mesh of one of the pipe's `supportTypes`. */
  findSurface(from: Vec3, to: Vec3): SurfaceHit | undefined;
}

/** Whether a solid touches neither the level nor other pipes. */
export const isClear = (surroundings: Surroundings, solid: Solid, exceptPipes?: readonly string[]): boolean =>
  surroundings.isClearOfLevel(solid) && surroundings.isClearOfPipes(new Volume([solid]), exceptPipes);
