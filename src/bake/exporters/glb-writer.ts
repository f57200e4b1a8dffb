import type { GLTF } from '@gltf-transform/core';
import { boundsOfPositions } from '../../math/bounds.js';

const [FLOAT, UNSIGNED_SHORT, UNSIGNED_INT] = [5126, 5123, 5125] as const;
const [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER] = [34962, 34963];
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const SPACE = 0x20;

const padded = (bytes: number): number => Math.ceil(bytes / 4) * 4;

/**
 * Collects the binary data of a GLB, and copies each array once, straight into the file. glTF-Transform's writer makes
 * several copies, one element at a time, which takes five times the file's size in memory.
 */
export class GlbWriter {
  /** By buffer view: writes its content to its part of the file. */
  private readonly fills: ((bytes: Uint8Array) => void)[] = [];
  private readonly bufferViews: GLTF.IBufferView[] = [];
  private readonly accessors: GLTF.IAccessor[] = [];
  private byteLength = 0;

  /** Returns the index of a new buffer view. */
  addView(array: ArrayBufferView, target?: number): number {
    const source = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    return this.reserve(source.length, (bytes) => bytes.set(source), target);
  }

  /** Returns the index of a new accessor. Positions must state their bounds. */
  addAttribute(array: Float32Array, type: keyof typeof COMPONENTS, hasBounds = false): number {
    const [bufferView, count] = [this.addView(array, ARRAY_BUFFER), array.length / COMPONENTS[type]];
    const bounds = hasBounds ? boundsOfPositions(array) : {};
    return this.accessors.push({ bufferView, componentType: FLOAT, count, type, ...bounds }) - 1;
  }

  /** As `addAttribute`, for one that is worked out straight into the file, which saves its size in memory. */
  addComputed(count: number, type: keyof typeof COMPONENTS, compute: (zeros: Float32Array) => void): number {
    const floats = count * COMPONENTS[type];
    const fill = ({ buffer, byteOffset }: Uint8Array): void => compute(new Float32Array(buffer, byteOffset, floats));
    const bufferView = this.reserve(floats * Float32Array.BYTES_PER_ELEMENT, fill, ARRAY_BUFFER);
    return this.accessors.push({ bufferView, componentType: FLOAT, count, type }) - 1;
  }

  addIndices(array: Uint16Array | Uint32Array): number {
    const bufferView = this.addView(array, ELEMENT_ARRAY_BUFFER);
    const componentType = array.BYTES_PER_ELEMENT === 2 ? UNSIGNED_SHORT : UNSIGNED_INT;
    return this.accessors.push({ bufferView, componentType, count: array.length, type: 'SCALAR' }) - 1;
  }

  write(document: GLTF.IGLTF): Uint8Array<ArrayBuffer> {
    const { accessors, bufferViews, byteLength } = this;
    // glTF forbids an empty list.
    const entries = Object.entries({ ...document, accessors, bufferViews, buffers: [{ byteLength }] });
    const filled = entries.filter(([, value]) => !Array.isArray(value) || value.length > 0);
    const json = new TextEncoder().encode(JSON.stringify(Object.fromEntries(filled)));
    const binaryStart = 20 + padded(json.length) + 8;
    const file = new Uint8Array(binaryStart + byteLength);
    const words = new Uint32Array(file.buffer);
    words.set([MAGIC, 2, file.length, padded(json.length), JSON_CHUNK]);
    file.fill(SPACE, 20, binaryStart).set(json, 20);
    words.set([byteLength, BINARY_CHUNK], binaryStart / 4 - 2);
    bufferViews.forEach(({ byteOffset = 0 }, view) => this.fills[view](file.subarray(binaryStart + byteOffset)));
    return file;
  }

  private reserve(byteLength: number, fill: (bytes: Uint8Array) => void, target?: number): number {
    this.bufferViews.push({ buffer: 0, byteOffset: this.byteLength, byteLength, target });
    this.byteLength += padded(byteLength);
    return this.fills.push(fill) - 1;
  }
}
