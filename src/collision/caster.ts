import type { HP_CollectorId, HP_WorldId } from '@babylonjs/havok';
import type { Vec3 } from '../math/vec3.js';
import { NO_HIT, type Havok, type Probe } from './havok.js';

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
const CAST = { rotation: 2, from: 6, to: 9 };
const PROXIMITY = { position: 2, rotation: 5 };
// Offsets in words within RayCastInput and PointProximityInput, and within the results of both.
const RAY = { from: 0, to: 3, filter: 6 };
const POINT = { position: 0, reach: 3, filter: 4 };
const CONTACT = { body: 2, position: 10, normal: 13, triangle: 16 };
const INPUT_BYTES = 64;
const RESULT_BYTES = 256;
const EVERY_GROUP = -1;
const RESULT_OK = 0;
const MAX_NEAR_TRIANGLES = 32;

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
    if (probe !== this.probe) this.load(probe);
    const floats = havok.HEAPF32;
    const first = castInput >>> 2;
    for (let axis = 0; axis < 3; axis++) {
      floats[first + CAST.from + axis] = from[axis];
      floats[first + CAST.to + axis] = to[axis];
    }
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

  rayHits(world: HP_WorldId, from: Vec3, to: Vec3): boolean {
    const [floats, first] = [this.havok.HEAPF32, this.rayInput >>> 2];
    for (let axis = 0; axis < 3; axis++) {
      floats[first + RAY.from + axis] = from[axis];
      floats[first + RAY.to + axis] = to[axis];
    }
    this.raw._HP_World_CastRayWithCollector(world[0], this.collector[0], this.rayInput);
    return this.hasHit();
  }

  ray(world: HP_WorldId, from: Vec3, to: Vec3): Contact | undefined {
    if (!this.rayHits(world, from, to)) return undefined;
    this.raw._HP_QueryCollector_GetCastRayResult(this.collector[0], 0, this.result);
    return this.readContact();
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

  dispose(): void {
    this.havok.HP_QueryCollector_Release(this.collector);
    this.havok.HP_QueryCollector_Release(this.nearCollector);
    this.havok._free(this.castInput);
  }

  private readContact(): Contact {
    const { HEAPF32, HEAPU32 } = this.havok;
    const first = this.result >>> 2;
    const [position, normal] = [first + CONTACT.position, first + CONTACT.normal];
    return {
      // A body's id is its address, which has 32 bits.
      body: HEAPU32[first + CONTACT.body],
      position: [HEAPF32[position], HEAPF32[position + 1], HEAPF32[position + 2]],
      normal: [HEAPF32[normal], HEAPF32[normal + 1], HEAPF32[normal + 2]],
      triangle: HEAPU32[first + CONTACT.triangle],
    };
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
