import { UnroutedError } from '../bake/dressed-pipe.js';
import { InputError } from '../project/input-error.js';
import { EXIT_BAD_INPUT, EXIT_NO_ROUTE } from './exit-codes.js';

/** Why one of several projects could not be done. The others still run. */
export interface Failure {
  message: string;
  exitCode: number;
}

/** Turns an input error into a failure. Any other error is a bug, and is thrown again. */
export function failureOf(project: string, error: unknown): Failure {
  if (!(error instanceof InputError)) throw error;
  return {
    message: error.message.startsWith(project) ? error.message : `${project}: ${error.message}`,
    exitCode: error instanceof UnroutedError ? EXIT_NO_ROUTE : EXIT_BAD_INPUT,
  };
}

export function reportFailure({ message, exitCode }: Failure): void {
  console.error(`error: ${message}`);
  process.exitCode = Math.max(Number(process.exitCode ?? 0), exitCode);
}
