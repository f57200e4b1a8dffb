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
