// Havok reads the clock. Node's saved code for that is refused too once a flag has been set.
import 'node:perf_hooks';
import type { Havok } from '../collision/havok.js';
import { instantiateHavok } from '../node/havok.js';
import { havokWasm } from './launch/havok-wasm.js';
import { compileWasmOnSpareCores } from './tune-v8.js';

// It is loaded at once, because V8 refuses saved code after a flag has been set.
const saved = havokWasm.load();

function compile(): Promise<WebAssembly.Module> {
  compileWasmOnSpareCores();
  return WebAssembly.compile(havokWasm.bytes);
}

/** Starts Havok with process-wide V8 flags, which the library must not set in someone else's program. */
export const startHavok = async (): Promise<Havok> => instantiateHavok(saved ?? (await compile()));
