import type { CollisionWorld } from '../collision/collision-world.js';
import type { LevelMesh } from '../level/level.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import type { Pipe } from '../project/pipe.js';
import type { Fix } from './fix.js';
import type { Problem } from './problem.js';

/** What a validator looks at. A pipe or a mesh that did not change is the same object as last time. */
export interface BuiltScene {
  /** In file order. */
  pipes: readonly BuiltPipe[];
  meshes: readonly LevelMesh[];
  /** It holds those meshes. */
  world: CollisionWorld;
}

/** Finds one kind of problem. It may remember results between calls, so each plant has its own. */
export type Validator = (scene: BuiltScene) => Problem[];

/** A validator that looks at each pipe alone, and only once for as long as the pipe stays the same. */
export function eachPipe(check: (built: BuiltPipe) => Problem[]): Validator {
  const known = new WeakMap<BuiltPipe, Problem[]>();
  return ({ pipes }) => pipes.flatMap((built) => known.get(built) ?? known.set(built, check(built)).get(built)!);
}

/** Whether the router found this pipe's route, and the user then locked or baked it. */
export const hasSavedRoute = ({ locked, baked, path }: Pipe): boolean => path.length === 0 && !!(locked ?? baked);

/** A path has no search to go back to, so it has no such fix. */
export function routeAgainFix(pipe: Pipe): Fix | undefined {
  if (!hasSavedRoute(pipe)) return undefined;
  return { label: pipe.baked ? 'Unbake' : 'Unlock route', action: 'route-again', pipe: pipe.name };
}
