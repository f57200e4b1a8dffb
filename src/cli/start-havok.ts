import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Havok } from '../collision/havok.js';
import { instantiateHavok } from '../node/havok.js';
import { havokWasm } from './launch/havok-wasm.js';

// It is loaded at once, because V8 refuses saved code after a flag has been set.
const saved = havokWasm.load();

function compile(): Promise<WebAssembly.Module> {
  // V8 compiles Havok on four threads however few cores there are, and they would compete with the search.
  setFlagsFromString(`--wasm-num-compilation-tasks=${Math.max(availableParallelism() - 1, 1)}`);
  return WebAssembly.compile(havokWasm.bytes);
}

/** Starts Havok with process-wide V8 flags, which the library must not set in someone else's program. */
export const startHavok = async (): Promise<Havok> => instantiateHavok(saved ?? (await compile()));
