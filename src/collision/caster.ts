import type { HP_CollectorId, HP_WorldId } from '@babylonjs/havok';
import type { Vec3 } from '../math/vec3.js';
import { NO_HIT, type Havok, type Probe } from './havok.js';
import { QueryCache } from './query-cache.js';

/** Where a query met a triangle of a body. */
export interface Contact {
  body: number;
  position: Vec3;
  normal: Vec3;
  triangle: number;
}

/** The C functions under Havok's typed bindings. They take the addresses of structs. */
interface RawHavok {
  HEAPU64: BigUint64Array;
  _HP_World_ShapeCastWithCollector(world: bigint, collector: bigint, input: number): number;
  _HP_World_ShapeProximityWithCollector(world: bigint, collector: bigint, input: number): number;
  _HP_World_CastRayWithCollector(world: bigint, collector: bigint, input: number): number;
  _HP_World_PointProximityWithCollector(world: bigint, collector: bigint, input: number): number;
  _HP_QueryCollector_GetPointProximityResult(collector: bigint, index: number, result: number): number;
  _HP_QueryCollector_GetCastRayResult(collector: bigint, index: number, result: number): number;
  _HP_QueryCollector_GetNumHits(collector: bigint, count: number): number;
  _HP_QueryCollector_GetShapeCastResult(collector: bigint, index: number, result: number): number;
}

// Offsets in floats within ShapeCastInput and ShapeProximityInput. Each begins with a 64-bit shape id.
const CAST = { rotation: 2, from: 6, end: 12 };
const PROXIMITY = { position: 2, rotation: 5 };
// Offsets in words within RayCastInput and PointProximityInput, and within the results of both.
const RAY = { from: 0, filter: 6 };
const POINT = { position: 0, reach: 3, filter: 4 };
const RESULT = { body: 2, contact: 10 };
// Offsets in words from a result's contact.
const CONTACT = { position: 0, normal: 3, triangle: 6, end: 7 };
const INPUT_BYTES = 64;
const RESULT_BYTES = 256;
const EVERY_GROUP = -1;
const RESULT_OK = 0;
const MAX_NEAR_TRIANGLES = 32;
/** A body's id is its address, which has 32 bits and is never this. */
const NO_BODY = 0;
/** Added to a world's id, which is an aligned address, to tell the kinds of query on it apart. */
const KIND = { sweep: 0, overlap: 1, ray: 2 };

const contactAt = (body: number, words: Int32Array, floats: Float32Array, first: number): Contact => {
  const position = first + CONTACT.position;
  const normal = first + CONTACT.normal;
  return {
    body: body >>> 0,
    position: [floats[position], floats[position + 1], floats[position + 2]],
    normal: [floats[normal], floats[normal + 1], floats[normal + 2]],
    triangle: words[first + CONTACT.triangle] >>> 0,
  };
};

/** Havok shape queries. Marshalling by the typed bindings takes longer than a cast, so this writes the structs itself. */
export class Caster {
  /** How many casts it has made. */
  count = 0;
  private readonly raw: RawHavok;
  private readonly collector: HP_CollectorId;
  /** Gathers the triangles near a point. */
  private readonly nearCollector: HP_CollectorId;
  private readonly castInput: number;
  private readonly proximityInput: number;
  private readonly rayInput: number;
  private readonly pointInput: number;
  private readonly result: number;
  private readonly cache = new QueryCache();
  private probe?: Probe;

  constructor(private readonly havok: Havok) {
    this.raw = havok as unknown as RawHavok;
    this.collector = havok.HP_QueryCollector_Create(1)[1];
    this.nearCollector = havok.HP_QueryCollector_Create(MAX_NEAR_TRIANGLES)[1];
    this.castInput = havok._malloc(4 * INPUT_BYTES + RESULT_BYTES);
    this.proximityInput = this.castInput + INPUT_BYTES;
    this.rayInput = this.proximityInput + INPUT_BYTES;
    this.pointInput = this.rayInput + INPUT_BYTES;
    this.result = this.pointInput + INPUT_BYTES;
    havok.HEAPU8.fill(0, this.castInput, this.result);
    havok.HEAP32.set([EVERY_GROUP, EVERY_GROUP], (this.rayInput >>> 2) + RAY.filter);
    havok.HEAP32.set([EVERY_GROUP, EVERY_GROUP], (this.pointInput >>> 2) + POINT.filter);
  }

  /**
   * The fraction of the way at which the probe first touches something, or NO_HIT.
   * Havok may overlook what the probe already touches where it starts.
   */
  cast(world: HP_WorldId, probe: Probe, from: Vec3, to: Vec3): number {
    const { havok, raw, castInput, result } = this;
    this.aim(probe, from, to);
    this.count++;
    raw._HP_World_ShapeCastWithCollector(world[0], this.collector[0], castInput);
    // Reading a hit fails if there is none, which saves a call to count the hits.
    const status = raw._HP_QueryCollector_GetShapeCastResult(this.collector[0], 0, result);
    return status === RESULT_OK ? havok.HEAPF32[result >>> 2] : NO_HIT;
  }

  /** As `cast`, for a probe that may start in contact. */
  castFromAnywhere(world: HP_WorldId, probe: Probe, from: Vec3, to: Vec3): number {
    if (probe !== this.probe) this.load(probe);
    const [floats, first] = [this.havok.HEAPF32, (this.proximityInput >>> 2) + PROXIMITY.position];
    for (let axis = 0; axis < 3; axis++) floats[first + axis] = from[axis];
    this.raw._HP_World_ShapeProximityWithCollector(world[0], this.collector[0], this.proximityInput);
    if (this.hasHit()) return 0;
    return from === to ? NO_HIT : this.cast(world, probe, from, to);
  }

  /** As `castFromAnywhere`, with the answer kept until `forget`. */
  sweep(world: HP_WorldId, worldId: number, probe: Probe, from: Vec3, to: Vec3): number {
    const { cache } = this;
    const subject = worldId + (from === to ? KIND.overlap : KIND.sweep);
    this.aim(probe, from, to);
    if (!cache.has(subject, this.havok.HEAP32, this.castInput >>> 2, CAST.end))
      cache.floats[cache.answer] = this.castFromAnywhere(world, probe, from, to);
    return cache.floats[cache.answer];
  }

  rayHits(world: HP_WorldId, from: Vec3, to: Vec3): boolean {
    this.aimRay(from, to);
    this.raw._HP_World_CastRayWithCollector(world[0], this.collector[0], this.rayInput);
    return this.hasHit();
  }

  /** The answer is kept until `forget`. */
  ray(world: HP_WorldId, worldId: number, from: Vec3, to: Vec3): Contact | undefined {
    const { cache } = this;
    this.aimRay(from, to);
    if (!cache.has(worldId + KIND.ray, this.havok.HEAP32, this.rayInput >>> 2, RAY.filter))
      this.keepRayResult(this.rayHits(world, from, to));
    const body = cache.words[cache.answer];
    return body === NO_BODY ? undefined : contactAt(body, cache.words, cache.floats, cache.answer + 1);
  }

  /** The nearest place on each triangle within reach of a point, in no set order. */
  near(world: HP_WorldId, point: Vec3, reach: number): Contact[] {
    const { raw, pointInput, result } = this;
    const [floats, first] = [this.havok.HEAPF32, pointInput >>> 2];
    for (let axis = 0; axis < 3; axis++) floats[first + POINT.position + axis] = point[axis];
    floats[first + POINT.reach] = reach;
    raw._HP_World_PointProximityWithCollector(world[0], this.nearCollector[0], pointInput);
    const contacts: Contact[] = [];
    while (raw._HP_QueryCollector_GetPointProximityResult(this.nearCollector[0], contacts.length, result) === RESULT_OK)
      contacts.push(this.readContact());
    return contacts;
  }

  /** Call when a world's answers may have changed, or a probe's shape has been released. */
  forget(): void {
    this.cache.clear();
  }

  dispose(): void {
    this.havok.HP_QueryCollector_Release(this.collector);
    this.havok.HP_QueryCollector_Release(this.nearCollector);
    this.havok._free(this.castInput);
  }

  private aim(probe: Probe, from: Vec3, to: Vec3): void {
    if (probe !== this.probe) this.load(probe);
    this.writeSegment((this.castInput >>> 2) + CAST.from, from, to);
  }

  private aimRay(from: Vec3, to: Vec3): void {
    this.writeSegment((this.rayInput >>> 2) + RAY.from, from, to);
  }

  private writeSegment(first: number, from: Vec3, to: Vec3): void {
    const floats = this.havok.HEAPF32;
    for (let axis = 0; axis < 3; axis++) {
      floats[first + axis] = from[axis];
      floats[first + 3 + axis] = to[axis];
    }
  }

  /** Writes the last ray's body and contact as its answer in the cache. */
  private keepRayResult(isHit: boolean): void {
    const { words, answer } = this.cache;
    words[answer] = NO_BODY;
    if (!isHit) return;
    this.raw._HP_QueryCollector_GetCastRayResult(this.collector[0], 0, this.result);
    const { HEAP32 } = this.havok;
    const first = this.result >>> 2;
    words[answer] = HEAP32[first + RESULT.body];
    for (let i = 0; i < CONTACT.end; i++) words[answer + 1 + i] = HEAP32[first + RESULT.contact + i];
  }

  private readContact(): Contact {
    const { HEAPF32, HEAP32 } = this.havok;
    const first = this.result >>> 2;
    return contactAt(HEAP32[first + RESULT.body], HEAP32, HEAPF32, first + RESULT.contact);
  }

  private hasHit(): boolean {
    this.raw._HP_QueryCollector_GetNumHits(this.collector[0], this.result);
    return this.havok.HEAP32[this.result >>> 2] > 0;
  }

  private load(probe: Probe): void {
    const { HEAPF32 } = this.havok;
    const { HEAPU64 } = this.raw;
    HEAPU64[this.castInput >>> 3] = HEAPU64[this.proximityInput >>> 3] = probe.shape[0];
    for (let i = 0; i < 4; i++) {
      HEAPF32[(this.castInput >>> 2) + CAST.rotation + i] = probe.rotation[i];
      HEAPF32[(this.proximityInput >>> 2) + PROXIMITY.rotation + i] = probe.rotation[i];
    }
    this.probe = probe;
  }
}
