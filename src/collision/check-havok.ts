import { InputError } from '../project/input-error.js';
import type { Havok } from './havok.js';

/** The oldest release that is known to work. */
const OLDEST = '1.3.8';

/** Havok does not tell its version, so it is judged by the queries that earlier releases lack. */
const NEEDED = [
  'HP_World_PointProximityWithCollector',
  'HP_QueryCollector_GetPointProximityResult',
  '_HP_World_ShapeCastWithCollector',
  '_HP_World_ShapeProximityWithCollector',
  '_HP_QueryCollector_GetShapeCastResult',
];

/** Throws an InputError unless this is a started Havok that has all that routing needs. */
export function checkHavok(havok: unknown): asserts havok is Havok {
  const has = (name: string): boolean => typeof (havok as Record<string, unknown> | undefined)?.[name] === 'function';
  if (!has('HP_World_Create')) throw new InputError('Pipewright needs the Havok that `await HavokPhysics()` gives.');
  const missing = NEEDED.find((name) => !has(name));
  if (missing)
    throw new InputError(`This Havok is too old: it has no ${missing}. Install @babylonjs/havok ${OLDEST} or later.`);
}
