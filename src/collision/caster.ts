import type { HP_CollectorId, HP_WorldId } from '@babylonjs/havok';
import type { Vec3 } from '../math/vec3.js';
import { NO_HIT, type Havok, type Probe } from './havok.js';

/** Where a query met a triangle of a body. */
export interface Contact {
  body: bigint;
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
  _HP_QueryCollector_GetCastRayResult(collector: bigint, index: number, result: number): number;
  _HP_QueryCollector_GetNumHits(collector: bigint, count: number): number;
  _HP_QueryCollector_GetShapeCastResult(collector: bigint, index: number, result: number): number;
}

// Offsets in floats within ShapeCastInput and ShapeProximityInput. Each begins with a 64-bit shape id.
const CAST = { rotation: 2, from: 6, to: 9 };
const PROXIMITY = { position: 2, rotation: 5 };
// Offsets in words within RayCastInput and RayCastResult.
const RAY = { from: 0, to: 3, filter: 6 };
const RAY_HIT = { body: 2, position: 10, normal: 13, triangle: 16 };
const INPUT_BYTES = 64;
const RESULT_BYTES = 256;
const EVERY_GROUP = -1;
const RESULT_OK = 0;

/** Havok shape queries. Marshalling by the typed bindings takes longer than a cast, so this writes the structs itself. */
export class Caster {
  /** How many casts it has made. */
  count = 0;
  private readonly raw: RawHavok;
  private readonly collector: HP_CollectorId;
  private readonly castInput: number;
  private readonly proximityInput: number;
  private readonly rayInput: number;
  private readonly result: number;
  private probe?: Probe;

  constructor(private readonly havok: Havok) {
    this.raw = havok as unknown as RawHavok;
    this.collector = havok.HP_QueryCollector_Create(1)[1];
    this.castInput = havok._malloc(3 * INPUT_BYTES + RESULT_BYTES);
    this.proximityInput = this.castInput + INPUT_BYTES;
    this.rayInput = this.proximityInput + INPUT_BYTES;
    this.result = this.rayInput + INPUT_BYTES;
    havok.HEAPU8.fill(0, this.castInput, this.result);
    havok.HEAP32.set([EVERY_GROUP, EVERY_GROUP], (this.rayInput >>> 2) + RAY.filter);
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
    const { havok, raw, result } = this;
    if (!this.rayHits(world, from, to)) return undefined;
    raw._HP_QueryCollector_GetCastRayResult(this.collector[0], 0, result);
    const { HEAPF32, HEAPU32 } = havok;
    const first = result >>> 2;
    const vectorAt = (at: number): Vec3 => [HEAPF32[at], HEAPF32[at + 1], HEAPF32[at + 2]];
    return {
      body: BigInt(HEAPU32[first + RAY_HIT.body]) | (BigInt(HEAPU32[first + RAY_HIT.body + 1]) << 32n),
      position: vectorAt(first + RAY_HIT.position),
      normal: vectorAt(first + RAY_HIT.normal),
      triangle: HEAPU32[first + RAY_HIT.triangle],
    };
  }

  dispose(): void {
    this.havok.HP_QueryCollector_Release(this.collector);
    this.havok._free(this.castInput);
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
