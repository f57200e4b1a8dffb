import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { MATRIX_FLOATS } from './instance-record.js';

/** One thin instance. Its index changes as others come and go. */
export interface Slot {
  pool: InstancePool;
  index: number;
  /** Its matrix, then four floats for each of the pool's attributes. */
  record: Float32Array;
  glows: boolean;
}

const MIN_CAPACITY = 16;
/** Sending this many unchanged instances to the GPU costs less than another call to skip them. */
const MAX_UPLOAD_GAP = 256;

/**
 * The thin instances of one mesh, for all pipes, with those that a camera sees first. Adding, removing or culling one
 * takes the same time however many there are.
 */
export class InstancePool {
  /** How many of its instances glow. */
  glowing = 0;
  private readonly slots: Slot[] = [];
  private seen = 0;
  private drawsAll = false;
  private readonly fieldFloats: number;
  private matrices = new Float32Array(0);
  private fields = new Float32Array(0);
  private fieldBuffer?: Buffer;
  private hasLastMatrices = false;
  /** The indices of the slots that the GPU does not have yet. */
  private readonly changed = new Set<number>();

  constructor(
    readonly mesh: Mesh,
    private readonly attributes: readonly string[] = [],
  ) {
    this.fieldFloats = 4 * attributes.length;
    // Babylon would measure every instance whenever the mesh moves, and would not know of their bends.
    mesh.doNotSyncBoundingInfo = true;
    mesh.isInFrustum = (planes) =>
      this.drawsAll || planes !== mesh.getScene().frustumPlanes
        ? Mesh.prototype.isInFrustum.call(mesh, planes)
        : this.seen > 0;

    this.changed.add(0);
  }

  get isEmpty(): boolean {
    return this.slots.length === 0;
  }

  add(record: Float32Array, glows: boolean, isSeen: boolean): Slot {
    const slot = { pool: this, index: this.slots.length, record, glows };
    this.slots.push(slot);
    this.glowing += Number(glows);
    this.touch(slot);
    this.setSeen(slot, isSeen);
    return slot;
  }

  remove(slot: Slot): void {
    this.setSeen(slot, false);
    this.swap(slot, this.slots.length - 1);
    this.slots.pop();
    this.glowing -= Number(slot.glows);
  }

  setSeen(slot: Slot, isSeen: boolean): void {
    if (isSeen !== slot.index < this.seen) this.swap(slot, isSeen ? this.seen++ : --this.seen);
  }

  /** Marks a slot's record for upload. */
  touch({ index }: Slot): void {
    this.changed.add(index);
  }

  /** Chooses whether the passes to come draw every instance, or only those that a camera sees. */
  drawAll(drawsAll: boolean): void {
    this.drawsAll = drawsAll;
    // With no instances, Babylon would draw the bare mesh at the origin, and compile another shader for it.
    this.mesh.thinInstanceCount = Math.max(1, drawsAll ? this.slots.length : this.seen);
  }

  /** Makes the next upload send everything, as is needed after the context is lost. */
  forget(): void {
    this.matrices = new Float32Array(0);
    this.changed.add(0);
  }

  upload(): void {
    const { mesh, slots } = this;
    if (mesh.getScene().needsPreviousWorldMatrices && !this.hasLastMatrices) this.forget();
    if (this.changed.size === 0) return;
    if (Math.max(slots.length, 1) * MATRIX_FLOATS > this.matrices.length) this.allocate();
    else this.uploadChanges();
    this.changed.clear();
    // Left to Babylon, these would be last frame's, and an instance that has changed slots would blur.
    if (this.hasLastMatrices) mesh.thinInstanceSetBuffer('previousMatrix', this.matrices, MATRIX_FLOATS);
    this.drawAll(this.drawsAll);
    if (mesh.isEnabled(false) !== slots.length > 0) mesh.setEnabled(slots.length > 0);
  }

  private swap(slot: Slot, index: number): void {
    const other = this.slots[index];
    other.index = slot.index;
    slot.index = index;
    this.slots[other.index] = other;
    this.slots[index] = slot;
    this.touch(slot);
    this.touch(other);
  }

  private copy(indices: Iterable<number>): void {
    const { matrices, fields, fieldFloats } = this;
    for (const index of indices) {
      const { record } = this.slots[index];
      for (let i = 0; i < MATRIX_FLOATS; i++) matrices[index * MATRIX_FLOATS + i] = record[i];
      for (let i = 0; i < fieldFloats; i++) fields[index * fieldFloats + i] = record[MATRIX_FLOATS + i];
    }
  }

  /** Sends each run of changed instances at once. */
  private uploadChanges(): void {
    const { fields, fieldFloats } = this;
    const indices = Uint32Array.from(this.changed)
      .filter((index) => index < this.slots.length)
      .sort();
    this.copy(indices);
    let start = indices[0];
    indices.forEach((index, at) => {
      if (indices[at + 1] - index <= MAX_UPLOAD_GAP) return;
      this.mesh.thinInstancePartialBufferUpdate('matrix', index + 1 - start, start);
      this.fieldBuffer?.updateDirectly(
        fields.subarray(start * fieldFloats, (index + 1) * fieldFloats),
        start * fieldFloats,
      );
      start = indices[at + 1];
    });
  }

  private allocate(): void {
    const { mesh, fieldFloats } = this;
    const capacity = Math.max(MIN_CAPACITY, 2 * this.slots.length);
    this.matrices = new Float32Array(capacity * MATRIX_FLOATS);
    this.fields = new Float32Array(capacity * fieldFloats);
    this.copy(this.slots.keys());
    mesh.thinInstanceSetBuffer('matrix', this.matrices, MATRIX_FLOATS, false);
    this.hasLastMatrices = mesh.getScene().needsPreviousWorldMatrices;
    if (fieldFloats === 0) return;
    // WebGPU binds only eight buffers, so the attributes share one.

    const buffer = (this.fieldBuffer = new Buffer(mesh.getEngine(), this.fields, true, fieldFloats, false, true));
    this.attributes.forEach((kind, i) => mesh.setVerticesBuffer(buffer.createVertexBuffer(kind, 4 * i, 4)));
  }
}
