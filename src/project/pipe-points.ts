import type { Vec3 } from '../math/vec3.js';
import type { Pipe } from './pipe.js';
import { fixedPointsOf } from './run-kind.js';

/** The points that the user gave a pipe, in order and in its own space. */
export const controlPointsOf = (pipe: Pipe): Vec3[] =>
  fixedPointsOf(pipe) ?? [
    ...(pipe.adaptive.start ? [] : [pipe.start]),
    ...pipe.via,
    ...(pipe.adaptive.end ? [] : [pipe.end]),
  ];

/** The names of the pipes that a pipe starts or ends on. */
export function hostsOf({ startOn, endOn }: Pipe): string[] {
  if (startOn === undefined) return endOn === undefined ? [] : [endOn];
  return endOn === undefined ? [startOn] : [startOn, endOn];
}

export const isBranch = ({ startOn, endOn }: Pipe): boolean => startOn !== undefined || endOn !== undefined;
