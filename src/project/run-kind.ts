import type { Vec3 } from '../math/vec3.js';
import type { PipeSpec } from './pipe.js';
import { isFlexible } from './styles.js';

/** How a pipe gets its centreline: by a search, by hanging, from its path, or from what locking or baking in place saved. */
export type RunKind = 'routed' | 'hanging' | 'path' | 'locked' | 'baked';

/** Only a resolved pipe is sure to have its style, and so to tell `hanging` from `routed`. */
type Run = Pick<PipeSpec, 'style' | 'path' | 'locked' | 'baked'>;

/** The only place that tells a pipe's kind from its keys. Everything else looks the kind up in a table. */
export const kindOf = ({ baked, locked, path, style }: Run): RunKind =>
  baked ? 'baked' : locked ? 'locked' : path?.length ? 'path' : style && isFlexible({ style }) ? 'hanging' : 'routed';

const FIXED_POINTS: Record<RunKind, (run: Run) => Vec3[] | undefined> = {
  routed: () => undefined,
  hanging: () => undefined,
  path: ({ path }) => path,
  locked: ({ locked }) => locked,
  baked: ({ baked }) => baked?.points,
};

/** The centreline that a pipe has in place of a search, in its own space. */
export const fixedPointsOf = (run: Run): Vec3[] | undefined => FIXED_POINTS[kindOf(run)](run);

/** Whether the project holds the pipe's pieces, so that it is not dressed again. */
export const hasSavedPieces = (run: Run): boolean => kindOf(run) === 'baked';
