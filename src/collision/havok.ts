import type { HavokPhysicsWithBindings, HP_ShapeId, Quaternion } from '@babylonjs/havok';

export type Havok = HavokPhysicsWithBindings;

/** A convex shape in the pose in which it is swept. */
export interface Probe {
  shape: HP_ShapeId;
  rotation: Quaternion;
  /** No part of it is farther than this from its centre. */
  reach: number;
}

export const UNTURNED: Quaternion = [0, 0, 0, 1];

/** Havok marks the end of a sweep that met nothing with no hit; we mark it with this fraction. */
export const NO_HIT = Infinity;

/**
 * A copy of a vector for Havok's bindings. They read every kind of array with the same code, so V8 boxes the numbers of
 * an array that it gives them, and soon those of all our vectors. That would take a third of the time to dress a pipe.
 */
export const copyForHavok = <Vector extends number[]>(vector: Vector): Vector => vector.slice() as Vector;
