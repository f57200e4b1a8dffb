import type { Solid } from '../collision/solid.js';
import { frameOn } from '../math/matrix.js';
import { cross, distance, heading, lerp, negate, normalize, reject, type Vec3 } from '../math/vec3.js';
import type { ItemKind } from '../project/equipment-edits.js';
import type { Section } from '../project/section.js';
import { stationAt, type Station } from '../route/spans.js';
import type { Decal, Finish, Hold, RigidPiece, Trim } from './piece.js';
import type { Interval } from './reservations.js';
import type { Run, RunSpan } from './run.js';

/** Metres between a surface and the solid of a piece that lies on it, so that resting on it is not a collision. */
export const RESTING_GAP = 0.003;
/** Metres between the surface and the piece itself: too little to see, but it clears seams and slight creases. */
export const STANDOFF = 0.002;
/** Metres at the back of such a piece that its solid does not cover. */
export const BACK_DEPTH = RESTING_GAP - STANDOFF;

/** A candidate for one item at one place: its pieces and their collision solids. A `Layout` accepts or rejects it. */
export class Assembly {
  pieces: RigidPiece[] = [];
  readonly solids: Solid[] = [];
  readonly station: Station;
  /** The spans that it may touch. */
  hosts: RunSpan[];
  /** The stretch of its straight on which nothing else may be fitted. */
  stretch: Interval;
  /** The stretch where it takes the place of the run. */
  gap?: Interval;
  /** Set where the user can edit it. This and the next six become its item's `id` and `editable`. */
  kind?: ItemKind;
  id?: string;
  added?: number;
  type?: string;
  part?: string;
  toward?: Vec3;
  home?: Vec3;
  /** The other pipes that it carries, and so may touch. */
  holds?: Hold[];
  /** How many of the pieces lie within the solids. */
  enclosed = 0;

  /** `name` is for the bill of materials. Details of the run itself, such as an elbow's sockets, have none. */
  constructor(
    readonly run: Run,
    readonly name: string | undefined,
    readonly span: RunSpan,
    readonly along: number,
    half: number,
  ) {
    this.station = stationAt(span, along);
    this.hosts = [span];
    this.stretch = [along - half, along + half];
  }

  /** The same item with pieces of its own. */
  copy(): Assembly {
    const pieces = this.pieces.map((piece) => ({ ...piece }));
    return Object.assign(new Assembly(this.run, this.name, this.span, this.along, 0), this, { pieces });
  }

  /** Axes on the centreline, with Z along the run. */
  jig(up = this.station.up): Jig {
    return new Jig(this, this.station.point, this.station.forward, up);
  }
}

/** A local coordinate frame in which to place an assembly's pieces. */
export class Jig {
  readonly side: Vec3;

  constructor(
    readonly assembly: Assembly,
    readonly origin: Vec3,
    readonly forward: Vec3,
    readonly up: Vec3,
  ) {
    this.side = cross(up, forward);
  }

  point(x: number, y: number, z: number): Vec3 {
    const { origin, side, up, forward } = this;
    return [
      origin[0] + side[0] * x + up[0] * y + forward[0] * z,
      origin[1] + side[1] * x + up[1] * y + forward[1] * z,
      origin[2] + side[2] * x + up[2] * y + forward[2] * z,
    ];
  }

  /** Other axes at one of this jig's points. The two directions are in world space. */
  at(origin: Vec3, forward = this.forward, up = this.up): Jig {
    return new Jig(this.assembly, this.point(origin[0], origin[1], origin[2]), forward, up);
  }

  /** Axes for what stands out of the pipe: Z along this jig's Y, and Y along the pipe. */
  branch(): Jig {
    return new Jig(this.assembly, this.origin, this.up, this.forward);
  }

  /** The same axes with Z running the other way. */
  reversed(): Jig {
    return new Jig(this.assembly, this.origin, negate(this.forward), this.up);
  }

  put(part: string, finish: Finish, centre: Vec3, size: Vec3, decal?: Decal): void {
    const { assembly, side, up, forward } = this;
    const matrix = frameOn(this.point(centre[0], centre[1], centre[2]), side, up, forward, size);
    const distance = assembly.span.distance + assembly.along;
    assembly.pieces.push({ part, matrix, finish, distance, decal, trim: undefined, item: undefined });
  }

  /** A part on the Z axis, whose own +Z points from `from` to `to`. */
  stack(part: string, finish: Finish, diameter: number, from: number, to: number, decal?: Decal): void {
    if (to < from) return this.reversed().stack(part, finish, diameter, -from, -to, decal);
    this.put(part, finish, [0, 0, (from + to) / 2], [diameter, diameter, to - from], decal);
  }

  /** Gives a trim to the part that was placed last. */
  trim(trim: Trim): void {
    this.assembly.pieces[this.assembly.pieces.length - 1].trim = trim;
  }

  /** Adds a collision box round the pieces placed since the last solid. It leaves out what lies below `floor` in Z. */
  encloseInBox(floor?: number): void {
    const { min, max } = this.measure();
    const x = (min[0] + max[0]) / 2;
    const y = (min[1] + max[1]) / 2;
    const from = this.point(x, y, floor ?? min[2]);
    const to = this.point(x, y, topAbove(floor, max[2]));
    this.assembly.solids.push({ kind: 'box', from, to, up: this.up, width: max[0] - min[0], height: max[1] - min[1] });
  }

  /** The same with a cylinder about the Z axis. */
  encloseInCylinder(floor?: number): void {
    const { min, max, radius } = this.measure();
    const from = this.point(0, 0, floor ?? min[2]);
    const to = this.point(0, 0, topAbove(floor, max[2]));
    this.assembly.solids.push({ kind: 'cylinder', from, to, radius });
  }

  /** Adds a cylinder for a round section, and otherwise a box. */
  enclose({ round }: Section, floor?: number): void {
    if (round) this.encloseInCylinder(floor);
    else this.encloseInBox(floor);
  }

  private measure(): { min: Vec3; max: Vec3; radius: number } {
    const { assembly, origin } = this;
    const axes = [this.side, this.up, this.forward];
    const min: Vec3 = [Infinity, Infinity, Infinity];
    const max: Vec3 = [-Infinity, -Infinity, -Infinity];
    let radius = 0;
    for (; assembly.enclosed < assembly.pieces.length; assembly.enclosed++) {
      const { part, matrix } = assembly.pieces[assembly.enclosed];
      const { extent } = assembly.run.assets.part(part);
      let cornerSquared = 0;
      let isOnAxis = true;
      for (let axis = 0; axis < 3; axis++) {
        const x = axes[axis][0];
        const y = axes[axis][1];
        const z = axes[axis][2];
        let low = (matrix[12] - origin[0]) * x + (matrix[13] - origin[1]) * y + (matrix[14] - origin[2]) * z;
        let high = low;
        const lean = matrix[8] * x + matrix[9] * y + matrix[10] * z;
        if (axis < 2 && Math.abs(low) + Math.abs(lean) > ON_AXIS) isOnAxis = false;
        for (let own = 0; own < 3; own++) {
          const factor = matrix[4 * own] * x + matrix[4 * own + 1] * y + matrix[4 * own + 2] * z;
          low += factor * (factor > 0 ? extent.min[own] : extent.max[own]);
          high += factor * (factor > 0 ? extent.max[own] : extent.min[own]);
        }
        min[axis] = Math.min(min[axis], low);
        max[axis] = Math.max(max[axis], high);
        if (axis < 2) cornerSquared += Math.max(low * low, high * high);
      }
      radius = Math.max(radius, isOnAxis ? extent.radius * widestScale(matrix) : Math.sqrt(cornerSquared));
    }
    return { min, max, radius };
  }
}

const ON_AXIS = 1e-7;

const topAbove = (floor: number | undefined, top: number): number => Math.max(top, (floor ?? -Infinity) + RESTING_GAP);

const widestScale = (m: number[]): number =>
  Math.sqrt(Math.max(m[0] * m[0] + m[1] * m[1] + m[2] * m[2], m[4] * m[4] + m[5] * m[5] + m[6] * m[6]));

/** The section of a bar, rod or post. */
export interface Stock {
  part: string;
  finish: Finish;
  width: number;
  height: number;
}

/** A length of stock between two world points, with its height toward `up`. Returns its axes, from its middle. */
export function addMember(assembly: Assembly, stock: Stock, from: Vec3, to: Vec3, up: Vec3): Jig {
  const forward = heading(from, to);
  const jig = new Jig(assembly, lerp(from, to, 0.5), forward, normalize(reject(up, forward)));
  jig.put(stock.part, stock.finish, [0, 0, 0], [stock.width, stock.height, distance(from, to)]);
  return jig;
}
