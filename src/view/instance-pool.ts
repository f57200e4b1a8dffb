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

/** Changes are sent to the GPU in blocks of this many instances. */
const BLOCK = 16;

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
  private readonly changedBlocks = new Set<number>();
  /** Holds every instance. It shrinks only when the pool empties, as measuring again would visit them all. */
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

  /** Notes that a slot's record has changed. */
  touch({ index }: Slot): void {
    this.changedBlocks.add(Math.floor(index / BLOCK));
  }

  /** Makes the next upload start afresh, as it must after the GPU has lost its buffers. */
  forget(): void {
    this.capacity = 0;
    this.changedBlocks.add(0);
  }

  upload(): void {
    if (this.changedBlocks.size === 0) return;
    const { mesh, slots } = this;
    if (slots.length > this.capacity) this.allocate();
    else this.uploadChanges();
    this.changedBlocks.clear();
    mesh.thinInstanceCount = slots.length;
    // With no instances, Babylon would draw the bare mesh at the origin.
    mesh.setEnabled(slots.length > 0);
    if (slots.length === 0) return;
    const { min, max } = this.bounds;
    mesh.buildBoundingInfo(Vector3.FromArray(min), Vector3.FromArray(max), mesh.getWorldMatrix());
  }

  private copy(start: number, end: number): void {
    BUFFERS.forEach(({ stride, from }, buffer) => {
      const array = this.arrays[buffer];
      for (let index = start; index < end; index++) {
        const { record } = this.slots[index];
        for (let i = 0; i < stride; i++) array[index * stride + i] = record[from + i];
      }
    });
  }

  /** Sends each unbroken run of changed blocks at once. */
  private uploadChanges(): void {
    for (const first of this.changedBlocks) {
      if (this.changedBlocks.has(first - 1)) continue;
      let next = first + 1;
      while (this.changedBlocks.has(next)) next++;
      const [start, end] = [first * BLOCK, Math.min(next * BLOCK, this.slots.length)];
      if (end <= start) continue;
      this.copy(start, end);
      for (const { kind } of BUFFERS) this.mesh.thinInstancePartialBufferUpdate(kind, end - start, start);
    }
  }

  private allocate(): void {
    this.capacity = Math.max(BLOCK, 2 * this.slots.length);
    this.arrays = BUFFERS.map(({ stride }) => new Float32Array(this.capacity * stride));
    this.copy(0, this.slots.length);
    BUFFERS.forEach(({ kind, stride }, i) => this.mesh.thinInstanceSetBuffer(kind, this.arrays[i], stride, false));
  }
}
