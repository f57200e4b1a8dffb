import { setFlagsFromString } from 'node:v8';
import type { Allocate } from '../mesh/flat-mesh.js';

/** Smaller buffers add up to little, and plain ones are quicker to make. */
const LARGE_BYTES = 2 ** 20;

/**
 * Puts off V8's full collections, for a process that ends with its one bake and keeps nearly all that they would visit.
 * The heap may grow twice as far as usual between them. Every 64 MB of plain buffers would start one too, so it returns
 * a source of shared ones, which V8 does not count.
 */
export function collectLater(): Allocate {
  setFlagsFromString('--heap-growing-percent=700');
  // Nothing detaches or resizes a mesh's buffer, which is where the two kinds differ.
  return (bytes) => new (bytes < LARGE_BYTES ? ArrayBuffer : SharedArrayBuffer)(bytes) as ArrayBuffer;
}
