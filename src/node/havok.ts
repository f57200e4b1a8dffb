import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import HavokPhysics from '@babylonjs/havok';
import type { Havok } from '../collision/havok.js';

/** Starts Havok in Node. */
export async function loadHavok(): Promise<Havok> {
  const bytes = await readFile(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));
  // Not Havok's own asynchronous start: on Node 20 that can wait for ever when a process compiles the module twice.
  const module = new WebAssembly.Module(bytes);
  return HavokPhysics({
    instantiateWasm(imports, receive) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance);
      return instance.exports;
    },
  });
}
