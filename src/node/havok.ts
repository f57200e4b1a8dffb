import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import HavokPhysics, { type HavokPhysicsWithBindings } from '@babylonjs/havok';

export async function loadHavok(): Promise<HavokPhysicsWithBindings> {
  const bytes = await readFile(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));
  return HavokPhysics({ wasmBinary: new Uint8Array(bytes).buffer });
}
