import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import HavokPhysics from '@babylonjs/havok';
import type { Havok } from '../collision/havok.js';

export const readHavokWasm = (): Uint8Array<ArrayBuffer> =>
  readFileSync(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));

export function instantiateHavok(module: WebAssembly.Module): Promise<Havok> {
  return HavokPhysics({
    instantiateWasm(imports, receive) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance);
      return instance.exports;
    },
    // Its warnings would otherwise go to standard output, among a program's results.
    print: console.warn,
  });
}

/** Starts Havok in Node. */
export const loadHavok = async (): Promise<Havok> => instantiateHavok(await WebAssembly.compile(readHavokWasm()));
