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
  /** Where the instances that have moved since the last frame were then. It is kept only for motion blur. */
  readonly lastMatrices = new Map<Slot, Float32Array>();
  private readonly slots: Slot[] = [];
  private seen = 0;
  private drawsAll = false;
  private readonly fieldFloats: number;
  private matrices = new Float32Array(0);
  private fields = new Float32Array(0);
  private fieldBuffer?: Buffer;
  private hasLastMatrices = false;
  /** The indices of the slots that the GPU does not have yet, some more than once. */
  private changed = [0];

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
  }

  get count(): number {
    return this.slots.length;
  }

  add(record: Float32Array, glows: boolean, isSeen: boolean): Slot {
    return this.append({ pool: this, index: 0, record, glows }, isSeen);
  }

  /** Takes over the slots of a pool that is no longer used, and returns them. */
  takeFrom({ slots, seen }: InstancePool): Slot[] {
    return slots.map((slot, index) => this.append(slot, index < seen));
  }

  remove(slot: Slot): void {
    this.setSeen(slot, false);
    this.swap(slot, this.slots.length - 1);
    this.touch(slot);
    this.slots.pop();
    this.lastMatrices.delete(slot);
    this.glowing -= Number(slot.glows);
  }

  /** Call it before a slot's matrix changes. */
  willMove(slot: Slot): void {
    if (this.hasLastMatrices && !this.lastMatrices.has(slot))
      this.lastMatrices.set(slot, slot.record.slice(0, MATRIX_FLOATS));
    this.touch(slot);
  }

  endFrame(): void {
    for (const slot of this.lastMatrices.keys()) this.touch(slot);
    this.lastMatrices.clear();
  }

  setSeen(slot: Slot, isSeen: boolean): void {
    if (isSeen !== slot.index < this.seen) this.swap(slot, isSeen ? this.seen++ : --this.seen);
  }

  /** Marks a slot's record for upload. */
  touch({ index }: Slot): void {
    this.changed.push(index);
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
    this.changed.push(0);
  }

  upload(): void {
    const { mesh, slots } = this;
    if (mesh.getScene().needsPreviousWorldMatrices && !this.hasLastMatrices) this.forget();
    if (this.changed.length === 0) return;
    if (Math.max(slots.length, 1) * MATRIX_FLOATS > this.matrices.length) this.allocate();
    else this.uploadChanges();
    this.changed = [];
    if (this.hasLastMatrices) this.uploadLastMatrices();
    this.drawAll(this.drawsAll);
    if (mesh.isEnabled(false) !== slots.length > 0) mesh.setEnabled(slots.length > 0);
  }

  private append(slot: Slot, isSeen: boolean): Slot {
    slot.pool = this;
    slot.index = this.slots.push(slot) - 1;
    this.glowing += Number(slot.glows);
    this.touch(slot);
    this.setSeen(slot, isSeen);
    return slot;
  }

  private swap(slot: Slot, index: number): void {
    const other = this.slots[index];
    if (other === slot) return;
    other.index = slot.index;
    slot.index = index;
    this.slots[other.index] = other;
    this.slots[index] = slot;
    this.touch(slot);
    this.touch(other);
  }

  private copy({ index, record }: Slot): void {
    const { matrices, fields, fieldFloats } = this;
    for (let i = 0; i < MATRIX_FLOATS; i++) matrices[index * MATRIX_FLOATS + i] = record[i];
    for (let i = 0; i < fieldFloats; i++) fields[index * fieldFloats + i] = record[MATRIX_FLOATS + i];
  }

  /** Sends each run of changed instances at once. */
  private uploadChanges(): void {
    let [from, to] = [0, 0];
    for (const index of new Uint32Array(this.changed).sort()) {
      if (index < to || index >= this.slots.length) continue;
      if (from === to || index - to >= MAX_UPLOAD_GAP) {
        this.send(from, to);
        from = index;
      }
      this.copy(this.slots[index]);
      to = index + 1;
    }
    this.send(from, to);
  }

  private send(from: number, to: number): void {
    const { fields, fieldFloats } = this;
    if (from === to) return;
    this.mesh.thinInstancePartialBufferUpdate('matrix', to - from, from);
    this.fieldBuffer?.updateDirectly(fields.subarray(from * fieldFloats, to * fieldFloats), from * fieldFloats);
  }

  /** Left to Babylon, these would be last frame's buffer, and an instance that has changed slots would blur. */
  private uploadLastMatrices(): void {
    const matrices = this.lastMatrices.size > 0 ? this.matrices.slice() : this.matrices;
    for (const [{ index }, last] of this.lastMatrices) matrices.set(last, index * MATRIX_FLOATS);
    this.mesh.thinInstanceSetBuffer('previousMatrix', matrices, MATRIX_FLOATS);
  }

  private allocate(): void {
    const { mesh, fieldFloats } = this;
    const capacity = Math.max(MIN_CAPACITY, 2 * this.slots.length);
    this.matrices = new Float32Array(capacity * MATRIX_FLOATS);
    this.fields = new Float32Array(capacity * fieldFloats);
    for (const slot of this.slots) this.copy(slot);
    mesh.thinInstanceSetBuffer('matrix', this.matrices, MATRIX_FLOATS, false);
    this.hasLastMatrices = mesh.getScene().needsPreviousWorldMatrices;
    if (fieldFloats === 0) return;
    // WebGPU binds only eight buffers, so the attributes share one.
    const buffer = (this.fieldBuffer = new Buffer(mesh.getEngine(), this.fields, true, fieldFloats, false, true));
    this.attributes.forEach((kind, i) => mesh.setVerticesBuffer(buffer.createVertexBuffer(kind, 4 * i, 4)));
  }
}
