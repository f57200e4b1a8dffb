import { closest } from 'fastest-levenshtein';
import type { Dressing } from '../dress/piece.js';
import type { BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import type { Pipe } from '../project/pipe.js';
import type { Route, RouteFailure } from '../route/route.js';

/** A routed and dressed pipe, such as `Plant.build` returns. */
export interface DressedPipe {
  pipe: Pipe;
  route: Pick<Route, 'centreline' | 'failure' | 'message'>;
  dressing: Dressing;
}

/** What a bake needs to know of an entry in the list of problems. */
export interface KnownProblem {
  severity: 'error' | 'warning';
  pipe?: string;
  message: string;
}

/** Thrown when a pipe that is to be baked or listed has no route, or another error. */
export class UnroutedError extends InputError {}

const FAILURES_SHOWN = 20;

export const isOverLimit = ({ cause }: RouteFailure): boolean => cause === 'over-limit' || cause === 'too-many-parts';

/** For each pipe that cannot be baked, a sentence that names it and says why. */
function errorsOf(pipes: readonly DressedPipe[], problems: readonly KnownProblem[] = []): Map<DressedPipe, string> {
  const known = new Map(problems.filter(({ severity }) => severity === 'error').map((one) => [one.pipe, one.message]));
  const errors = new Map<DressedPipe, string>();
  for (const dressed of pipes) {
    const { pipe, route } = dressed;
    const name = JSON.stringify(pipe.name);
    if (route.failure)
      errors.set(
        dressed,
        `${name} ${isOverLimit(route.failure) ? 'is over a limit' : 'has no route'}. ${route.message}`,
      );
    else if (known.has(pipe.name)) errors.set(dressed, `${name} has an error. ${known.get(pipe.name)}`);
  }
  return errors;
}

function unroutedError(errors: ReadonlyMap<DressedPipe, string>): UnroutedError {
  const lines = [...errors.values()].slice(0, FAILURES_SHOWN);
  if (errors.size > FAILURES_SHOWN) lines.push(`and ${errors.size - FAILURES_SHOWN} more`);
  return new UnroutedError(lines.join('\n'));
}

export function requireRoutes(pipes: readonly DressedPipe[]): void {
  const errors = errorsOf(pipes);
  if (errors.size > 0) throw unroutedError(errors);
}

/** The named pipes in file order, or all of them. There is at least one. */
function namedPipes(pipes: readonly DressedPipe[], names: readonly string[]): DressedPipe[] {
  if (pipes.length === 0) throw new InputError('The project has no pipes.');
  const known = new Set(pipes.map(({ pipe }) => pipe.name));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw new InputError(`There is no pipe named "${unknown}". Did you mean "${closest(unknown, [...known])}"?`);
  }
  const wanted = names.length > 0 ? new Set(names) : known;
  return pipes.filter(({ pipe }) => wanted.has(pipe.name));
}

/** As `namedPipes`, and each has a route. */
export function choosePipes(pipes: readonly DressedPipe[], names: readonly string[]): DressedPipe[] {
  const chosen = namedPipes(pipes, names);
  requireRoutes(chosen);
  return chosen;
}

/** The chosen pipes that have no error, and why each other one is skipped. Throws unless they may be skipped. */
export function bakeablePipes(
  all: readonly DressedPipe[],
  problems: readonly KnownProblem[] | undefined,
  { pipes: names, skipFailed }: Pick<BakeOptions, 'pipes' | 'skipFailed'>,
): { pipes: DressedPipe[]; errors: Map<DressedPipe, string> } {
  const chosen = namedPipes(all, names);
  const errors = errorsOf(chosen, problems);
  if (errors.size > 0 && (!skipFailed || errors.size === chosen.length)) throw unroutedError(errors);
  return { pipes: chosen.filter((pipe) => !errors.has(pipe)), errors };
}
