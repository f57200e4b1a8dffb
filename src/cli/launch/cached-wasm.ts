import { setFlagsFromString } from 'node:v8';
import { callV8, CAN_CALL_V8 } from './call-v8.js';
import { SavedCode } from './saved-code.js';

/** A WebAssembly module whose optimised machine code can be saved. */
export class CachedWasm {
  private readonly saved: SavedCode;

  constructor(
    stem: string,
    readonly bytes: Uint8Array<ArrayBuffer>,
  ) {
    this.saved = new SavedCode(stem, bytes);
  }

  /** Gives nothing if no code is saved, or if it is for another kind of processor or other flags of V8. */
  load(): WebAssembly.Module | undefined {
    const code = this.saved.read();
    if (!code) return undefined;
    return callV8('DeserializeWasmModule', new Uint8Array(code).buffer, this.bytes) as WebAssembly.Module | undefined;
  }

  /** Saves the functions that `work` runs, in any instance: V8 shares code between modules of the same bytes. */
  async saveWhatRuns(work: () => Promise<void>): Promise<void> {
    if (!CAN_CALL_V8) return work();
    // Only optimised code is saved, so the quick compiler is turned off.
    setFlagsFromString('--no-liftoff');
    const module = new WebAssembly.Module(this.bytes);
    await work();
    // Turning it off turned the other two off too.
    setFlagsFromString('--liftoff --wasm-tier-up --wasm-dynamic-tiering');
    this.saved.write(new Uint8Array(callV8('SerializeWasmModule', module) as ArrayBuffer));
  }
}
