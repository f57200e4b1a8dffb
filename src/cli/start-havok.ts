import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Havok } from '../collision/havok.js';
import { loadHavok } from '../node/havok.js';

/** Starts Havok with a process-wide V8 flag, which the library must not set in someone else's program. */
export function startHavok(): Promise<Havok> {
  // V8 compiles Havok on four threads however few cores there are, and they would compete with the search.
  setFlagsFromString(`--wasm-num-compilation-tasks=${Math.max(availableParallelism() - 1, 1)}`);
  return loadHavok();
}
