import type { HP_ShapeId, Quaternion } from '@babylonjs/havok';
import { quat } from 'gl-matrix';
import { advance, cross, distance, heading, length, uprightTo, type Vec3 } from '../math/vec3.js';
import { copyForHavok, UNTURNED, type Havok, type Probe } from './havok.js';
import type { Solid } from './solid.js';

/** A solid as the room that a probe sweeps. */
export interface Sweep {
  probe: Probe;
  from: Vec3;
  to: Vec3;
}

const ORIGIN: Vec3 = [0, 0, 0];
/** Metres. A cylinder or box is swept as a slice of itself, so that one shape serves every length. */
const SLICE = 0.002;
const SMALLEST = 0.0005;
const MAX_SHAPES = 4096;
const HASH_FACTOR = 1_000_003;
const SMALL_INTEGER = 2 ** 30 - 1;

/** A shape by its measures in micrometres: a box has three, a ball only the first, and a disc only the second. */
interface KeptShape {
  x: number;
  y: number;
  z: number;
  shape: HP_ShapeId;
  /** Another with the same hash. */
  next: KeptShape | undefined;
}

const micrometres = (metres: number): number => Math.round(metres * 1e6);

/** The rotation that puts +Z along `forward` and +Y along `up`. */
export function rotationOf(forward: Vec3, up: Vec3): Quaternion {
  const side = cross(up, forward);
  const axes = [side[0], side[1], side[2], up[0], up[1], up[2], forward[0], forward[1], forward[2]];
  const rotation = quat.fromMat3([0, 0, 0, 1], axes);
  return quat.normalize(rotation, rotation) as Quaternion;
}

/** Convex Havok shapes, kept by size. */
export class Probes {
  private readonly shapes = new Map<number, KeptShape>();

  constructor(private readonly havok: Havok) {}

  box(size: Vec3, rotation: Quaternion): Probe {
    const extents: Vec3 = [Math.max(size[0], SMALLEST), Math.max(size[1], SMALLEST), Math.max(size[2], SMALLEST)];
    const shape = this.shape(
      micrometres(extents[0]),
      micrometres(extents[1]),
      micrometres(extents[2]),
      () => this.havok.HP_Shape_CreateBox(ORIGIN, copyForHavok(UNTURNED), copyForHavok(extents))[1],
    );
    return { shape, rotation, reach: length(extents) / 2 };
  }

  sweepOf(solid: Solid): Sweep {
    const { from, to } = solid;
    if (solid.kind === 'capsule') return { probe: this.ball(Math.max(solid.radius, SMALLEST)), from, to };
    const metres = distance(from, to);
    const forward: Vec3 = metres > 0 ? heading(from, to) : [0, 0, 1];
    const probe =
      solid.kind === 'box'
        ? this.box([solid.width, solid.height, SLICE], rotationOf(forward, solid.up))
        : this.disc(Math.max(solid.radius, SMALLEST), rotationOf(forward, uprightTo(forward)));
    const inset = Math.min(SLICE, metres) / 2;
    return { probe, from: advance(from, forward, inset), to: advance(to, forward, -inset) };
  }

  get hasTooMany(): boolean {
    return this.shapes.size > MAX_SHAPES;
  }

  dispose(): void {
    for (const first of this.shapes.values())
      for (let kept: KeptShape | undefined = first; kept; kept = kept.next) this.havok.HP_Shape_Release(kept.shape);
    this.shapes.clear();
  }

  private ball(radius: number): Probe {
    const shape = this.shape(micrometres(radius), 0, 0, () => this.havok.HP_Shape_CreateSphere(ORIGIN, radius)[1]);
    return { shape, rotation: UNTURNED, reach: radius };
  }

  private disc(radius: number, rotation: Quaternion): Probe {
    const create = (): HP_ShapeId =>
      this.havok.HP_Shape_CreateCylinder([0, 0, -SLICE / 2], [0, 0, SLICE / 2], radius)[1];
    return { shape: this.shape(0, micrometres(radius), 0, create), rotation, reach: radius + SLICE };
  }

  private shape(x: number, y: number, z: number, create: () => HP_ShapeId): HP_ShapeId {
    // A small integer is found many times sooner than a text key.
    const hash = (Math.imul(Math.imul(x, HASH_FACTOR) + y, HASH_FACTOR) + z) & SMALL_INTEGER;
    const first = this.shapes.get(hash);
    for (let kept = first; kept; kept = kept.next) if (kept.x === x && kept.y === y && kept.z === z) return kept.shape;
    const shape = create();
    this.shapes.set(hash, { x, y, z, shape, next: first });
    return shape;
  }
}
