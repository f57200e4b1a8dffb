import type { GLTF } from '@gltf-transform/core';
import { boundsOfPositions } from '../../math/bounds.js';
import type { FileInParts } from '../bake-job.js';

const [FLOAT, UNSIGNED_SHORT, UNSIGNED_INT] = [5126, 5123, 5125] as const;
const [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER] = [34962, 34963];
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const SPACE = 0x20;

const padded = (bytes: number): number => Math.ceil(bytes / 4) * 4;

/**
 * Collects the binary data of a GLB, and copies none of it. glTF-Transform's writer makes several copies, one element at
 * a time, which takes five times the file's size in memory.
 */
export class GlbWriter {
  private readonly parts: FileInParts['parts'] = [];
  private readonly bufferViews: GLTF.IBufferView[] = [];
  private readonly accessors: GLTF.IAccessor[] = [];
  private byteLength = 0;

  /** Returns the index of a new buffer view. */
  addView({ buffer, byteOffset, byteLength }: ArrayBufferView, target?: number): number {
    this.parts.push(new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength));
    if (padded(byteLength) > byteLength) this.parts.push(new Uint8Array(padded(byteLength) - byteLength));
    this.bufferViews.push({ buffer: 0, byteOffset: this.byteLength, byteLength, target });
    this.byteLength += padded(byteLength);
    return this.bufferViews.length - 1;
  }

  /** Returns the index of a new accessor. Positions must state their bounds. */
  addAttribute(array: Float32Array, type: keyof typeof COMPONENTS, hasBounds = false): number {
    const [bufferView, count] = [this.addView(array, ARRAY_BUFFER), array.length / COMPONENTS[type]];
    const bounds = hasBounds ? boundsOfPositions(array) : {};
    return this.accessors.push({ bufferView, componentType: FLOAT, count, type, ...bounds }) - 1;
  }

  addIndices(array: Uint16Array | Uint32Array): number {
    const bufferView = this.addView(array, ELEMENT_ARRAY_BUFFER);
    const componentType = array.BYTES_PER_ELEMENT === 2 ? UNSIGNED_SHORT : UNSIGNED_INT;
    return this.accessors.push({ bufferView, componentType, count: array.length, type: 'SCALAR' }) - 1;
  }

  write(document: GLTF.IGLTF): FileInParts['parts'] {
    const { accessors, bufferViews, byteLength } = this;
    // glTF forbids an empty list.
    const entries = Object.entries({ ...document, accessors, bufferViews, buffers: [{ byteLength }] });
    const filled = entries.filter(([, value]) => !Array.isArray(value) || value.length > 0);
    const json = new TextEncoder().encode(JSON.stringify(Object.fromEntries(filled)));
    const binaryStart = 20 + padded(json.length) + 8;
    const head = new Uint8Array(binaryStart);
    const words = new Uint32Array(head.buffer);
    words.set([MAGIC, 2, binaryStart + byteLength, padded(json.length), JSON_CHUNK]);
    head.fill(SPACE, 20).set(json, 20);
    words.set([byteLength, BINARY_CHUNK], binaryStart / 4 - 2);
    return [head, ...this.parts];
  }
}
