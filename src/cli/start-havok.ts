import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Havok } from '../collision/havok.js';
import { loadHavok } from '../node/havok.js';

/** Starts Havok in a process that is all ours. */
export function startHavok(): Promise<Havok> {
  // V8 optimises Havok on four threads however few cores there are, and so takes turns with the search.
  setFlagsFromString(`--wasm-num-compilation-tasks=${Math.max(availableParallelism() - 1, 1)}`);
  return loadHavok();
}
