import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import HavokPhysics from '@babylonjs/havok';
import type { Havok } from '../collision/havok.js';

/** Starts Havok in Node. */
export function loadHavok(): Promise<Havok> {
  const bytes = readFileSync(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));
  // Its warnings would otherwise go to standard output, among a program's results.
  return HavokPhysics({ wasmBinary: new Uint8Array(bytes).buffer, print: console.warn });
}
