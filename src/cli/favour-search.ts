import { readdirSync } from 'node:fs';
import { availableParallelism, getPriority, setPriority } from 'node:os';
import { setFlagsFromString } from 'node:v8';

/** How many threads V8 compiles on, however few cores there are. */
const COMPILER_THREADS = 4;
const LOWER_BY = 5;
const LOWEST = 19;

/**
 * Suits V8 to a command that spends its time in the search. It notes types from a function's first call, and on few
 * cores its compiler gives way to the search. Both are process-wide, so the library must not do this.
 */
export function favourSearch(): void {
  setFlagsFromString('--no-lazy-feedback-allocation');
  // Only Linux gives each thread a priority of its own.
  if (process.platform !== 'linux' || availableParallelism() > COMPILER_THREADS) return;
  try {
    const others = readdirSync('/proc/self/task')
      .map(Number)
      .filter((thread) => thread !== process.pid);
    for (const thread of others) setPriority(thread, Math.min(getPriority() + LOWER_BY, LOWEST));
  } catch {
    // A sandbox may forbid either call, which only costs a little time.
  }
}
