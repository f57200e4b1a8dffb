import type { Vec3 } from '../math/vec3.js';
import type { Fix } from './fix.js';

/** Something that could not be done as the project asks. It is plain data, so it can leave a worker. */
export interface Problem {
  /** Such as `no-route`. The manual lists the kinds. */
  kind: string;
  /** An error stops its pipe from being baked to a file. A warning stops nothing. */
  severity: 'error' | 'warning';
  /** Whole sentences about the pipe or the level. */
  message: string;
  /** The name of the pipe that has the problem. */
  pipe?: string;
  /** Where to look on that pipe, in world space. */
  place?: Vec3;
  /** For a problem of a level: its index in the project's `levels`. */
  level?: number;
  fix?: Fix;
}

export const isError = ({ severity }: Problem): boolean => severity === 'error';

export const errorsFirst = (problems: readonly Problem[]): Problem[] =>
  problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));

/** One line for a terminal or a log. */
export function formatProblem({ severity, pipe, level, message }: Problem): string {
  return `${severity}: ${pipe === undefined ? `levels[${level}]` : JSON.stringify(pipe)}: ${message}`;
}
