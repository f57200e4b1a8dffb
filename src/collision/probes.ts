import type { HP_ShapeId, Quaternion } from '@babylonjs/havok';
import { quat } from 'gl-matrix';
import { advance, cross, distance, heading, uprightTo, type Vec3 } from '../math/vec3.js';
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

/** A ball's radius in micrometres, a disc's as a negative number, or the sides of a box. Numbers are found quickest. */
type ShapeKey = number | string;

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
  private readonly shapes = new Map<ShapeKey, HP_ShapeId>();

  constructor(private readonly havok: Havok) {}

  box(size: Vec3, rotation: Quaternion): Probe {
    const extents: Vec3 = [Math.max(size[0], SMALLEST), Math.max(size[1], SMALLEST), Math.max(size[2], SMALLEST)];
    const shape = this.shape(
      `${micrometres(extents[0])} ${micrometres(extents[1])} ${micrometres(extents[2])}`,
      () => this.havok.HP_Shape_CreateBox(ORIGIN, copyForHavok(UNTURNED), copyForHavok(extents))[1],
    );
    return { shape, rotation, reach: Math.hypot(extents[0], extents[1], extents[2]) / 2 };
  }

  sweepOf(solid: Solid): Sweep {
    const { from, to } = solid;
    if (solid.kind === 'capsule') return { probe: this.ball(Math.max(solid.radius, SMALLEST)), from, to };
    const length = distance(from, to);
    const forward: Vec3 = length > 0 ? heading(from, to) : [0, 0, 1];
    const probe =
      solid.kind === 'box'
        ? this.box([solid.width, solid.height, SLICE], rotationOf(forward, solid.up))
        : this.disc(Math.max(solid.radius, SMALLEST), rotationOf(forward, uprightTo(forward)));
    const inset = Math.min(SLICE, length) / 2;
    return { probe, from: advance(from, forward, inset), to: advance(to, forward, -inset) };
  }

  get hasTooMany(): boolean {
    return this.shapes.size > MAX_SHAPES;
  }

  dispose(): void {
    for (const shape of this.shapes.values()) this.havok.HP_Shape_Release(shape);
    this.shapes.clear();
  }

  private ball(radius: number): Probe {
    const shape = this.shape(micrometres(radius), () => this.havok.HP_Shape_CreateSphere(ORIGIN, radius)[1]);
    return { shape, rotation: UNTURNED, reach: radius };
  }

  private disc(radius: number, rotation: Quaternion): Probe {
    const create = (): HP_ShapeId =>
      this.havok.HP_Shape_CreateCylinder([0, 0, -SLICE / 2], [0, 0, SLICE / 2], radius)[1];
    return { shape: this.shape(-micrometres(radius), create), rotation, reach: radius + SLICE };
  }

  private shape(key: ShapeKey, create: () => HP_ShapeId): HP_ShapeId {
    let shape = this.shapes.get(key);
    if (!shape) this.shapes.set(key, (shape = create()));
    return shape;
  }
}
