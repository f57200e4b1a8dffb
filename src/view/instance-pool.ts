import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { INSTANCE_ATTRIBUTES } from '../../shaders/instance-fields.js';
import { emptyBounds, include, type Bounds } from '../math/bounds.js';
import { MATRIX_FLOATS } from './instance-record.js';

/** One thin instance. Its index changes as others leave. */
export interface Slot {
  pool: InstancePool;
  index: number;
  record: Float32Array;
  glows: boolean;
}

const MIN_CAPACITY = 16;
/** Sending this many unchanged instances to the GPU costs less than another call to skip them. */
const MAX_UPLOAD_GAP = 256;

const BUFFERS = [
  { kind: 'matrix', stride: MATRIX_FLOATS, from: 0 },
  ...INSTANCE_ATTRIBUTES.map((kind, i) => ({ kind, stride: 4, from: MATRIX_FLOATS + 4 * i })),
];

/** The thin instances of one mesh, for all pipes. Adding or removing one takes the same time however many there are. */
export class InstancePool {
  /** How many of its instances glow. */
  glowing = 0;
  private readonly slots: Slot[] = [];
  private arrays: Float32Array[] = [];
  private capacity = 0;
  /** The indices of the slots that the GPU does not have yet. */
  private readonly changed = new Set<number>();
  /** The bounds of all instances. They shrink only when the pool empties, to avoid measuring them all again. */
  private bounds = emptyBounds();

  constructor(readonly mesh: Mesh) {
    // Babylon would measure every instance whenever the mesh moves, and would not know of their bends.
    mesh.doNotSyncBoundingInfo = true;
    mesh.onAfterWorldMatrixUpdateObservable.add(() => mesh.getBoundingInfo().update(mesh.worldMatrixFromCache));
  }

  /** `bounds` holds the instance. */
  add(record: Float32Array, bounds: Bounds, glows: boolean): Slot {
    const slot = { pool: this, index: this.slots.length, record, glows };
    this.slots.push(slot);
    this.glowing += Number(glows);
    include(this.bounds, bounds);
    this.touch(slot);
    return slot;
  }

  remove(slot: Slot): void {
    const last = this.slots.pop()!;
    last.index = slot.index;
    if (last !== slot) this.slots[slot.index] = last;
    this.glowing -= Number(slot.glows);
    if (this.slots.length === 0) this.bounds = emptyBounds();
    this.touch(last);
  }

  /** Marks a slot's record for upload. */
  touch({ index }: Slot): void {
    this.changed.add(index);
  }

  /** Makes the next upload send everything, as is needed after the WebGL context is lost. */
  forget(): void {
    this.capacity = 0;
    this.changed.add(0);
  }

  upload(): void {
    if (this.changed.size === 0) return;
    const { mesh, slots } = this;
    if (slots.length > this.capacity) this.allocate();
    else this.uploadChanges();
    this.changed.clear();
    mesh.thinInstanceCount = slots.length;
    // With no instances, Babylon would draw the bare mesh at the origin.
    mesh.setEnabled(slots.length > 0);
    if (slots.length === 0) return;
    const { min, max } = this.bounds;
    mesh.buildBoundingInfo(Vector3.FromArray(min), Vector3.FromArray(max), mesh.getWorldMatrix());
  }

  private copy(indices: number[]): void {
    BUFFERS.forEach(({ stride, from }, buffer) => {
      const array = this.arrays[buffer];
      for (const index of indices) {
        const { record } = this.slots[index];
        for (let i = 0; i < stride; i++) array[index * stride + i] = record[from + i];
      }
    });
  }

  /** Sends each cluster of changed instances at once. */
  private uploadChanges(): void {
    const indices = [...this.changed].filter((index) => index < this.slots.length).sort((a, b) => a - b);
    this.copy(indices);
    let start = indices[0];
    for (const [at, index] of indices.entries()) {
      if (indices[at + 1] - index <= MAX_UPLOAD_GAP) continue;
      for (const { kind } of BUFFERS) this.mesh.thinInstancePartialBufferUpdate(kind, index + 1 - start, start);
      start = indices[at + 1];
    }
  }

  private allocate(): void {
    this.capacity = Math.max(MIN_CAPACITY, 2 * this.slots.length);
    this.arrays = BUFFERS.map(({ stride }) => new Float32Array(this.capacity * stride));
    this.copy([...this.slots.keys()]);
    BUFFERS.forEach(({ kind, stride }, i) => this.mesh.thinInstanceSetBuffer(kind, this.arrays[i], stride, false));
  }
}
