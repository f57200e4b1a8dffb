import { closest } from 'fastest-levenshtein';
import type { Dressing } from '../dress/piece.js';
import { InputError } from '../project/input-error.js';
import type { Pipe } from '../project/pipe.js';
import type { Route } from '../route/route.js';

/** A routed and dressed pipe, such as `Plant.build` returns. */
export interface DressedPipe {
  pipe: Pipe;
  route: Pick<Route, 'centreline' | 'failure' | 'message'>;
  dressing: Dressing;
}

/** Thrown when a pipe that is to be baked or listed has no route. */
export class UnroutedError extends InputError {}

const FAILURES_SHOWN = 20;

function describeFailure({ pipe, route }: DressedPipe): string {
  return `${JSON.stringify(pipe.name)} ${route.failure?.cause === 'too-many-parts' ? 'cannot be dressed' : 'has no route'}. ${route.message}`;
}

export function requireRoutes(pipes: readonly DressedPipe[]): void {
  const failures = pipes.filter(({ route }) => route.failure);
  if (failures.length === 0) return;
  const lines = failures.slice(0, FAILURES_SHOWN).map(describeFailure);
  if (failures.length > FAILURES_SHOWN) lines.push(`and ${failures.length - FAILURES_SHOWN} more`);
  throw new UnroutedError(lines.join('\n'));
}

/** The named pipes in file order, or all of them. There is at least one, and each has a route. */
export function choosePipes(pipes: readonly DressedPipe[], names: readonly string[]): DressedPipe[] {
  if (pipes.length === 0) throw new InputError('The project has no pipes.');
  const known = new Set(pipes.map(({ pipe }) => pipe.name));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw new InputError(`There is no pipe named "${unknown}". Did you mean "${closest(unknown, [...known])}"?`);
  }
  const wanted = names.length > 0 ? new Set(names) : known;
  const chosen = pipes.filter(({ pipe }) => wanted.has(pipe.name));
  requireRoutes(chosen);
  return chosen;
}
