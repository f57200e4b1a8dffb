import type { Vec3 } from '../math/vec3.js';
import type { PipeSpec } from './pipe.js';

/** How a pipe gets its centreline: by a search, from its path, or from what locking or baking in place saved. */
export type RunKind = 'routed' | 'path' | 'locked' | 'baked';

type Run = Pick<PipeSpec, 'path' | 'locked' | 'baked'>;

/** The only place that tells a pipe's kind from its keys. Everything else looks the kind up in a table. */
export const kindOf = ({ baked, locked, path }: Run): RunKind =>
  baked ? 'baked' : locked ? 'locked' : path?.length ? 'path' : 'routed';

const FIXED_POINTS: Record<RunKind, (run: Run) => Vec3[] | undefined> = {
  routed: () => undefined,
  path: ({ path }) => path,
  locked: ({ locked }) => locked,
  baked: ({ baked }) => baked?.points,
};

/** The centreline that a pipe has in place of a search, in its own space. */
export const fixedPointsOf = (run: Run): Vec3[] | undefined => FIXED_POINTS[kindOf(run)](run);

/** Whether the project holds the pipe's pieces, so that it is not dressed again. */
export const hasSavedPieces = (run: Run): boolean => kindOf(run) === 'baked';
