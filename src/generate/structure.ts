import type { Bounds } from '../math/bounds.js';
import { SIDES } from './recursive-division.js';
import { finish, type Finish } from './finish.js';
import { OPEN_ZONE, OUTSIDE_ZONE, SHADE_CELL, zoneOf } from './light.js';
import { alongOf, boxAt, edgeOf, SLAB_THICKNESS, WALL_THICKNESS, type Space, type Trim } from './space.js';
import type { Stripes, Theme } from './theme.js';
import { beamsOf, skirtingOf } from './trim.js';

/** How one face of a block is finished and lit. */
export interface FaceFinish {
  /** Bands of finish. Each starts at its `from` and ends where the next one starts. */
  stripes: { from: number; finish: Finish }[];
  /** The world axis along which `from` is measured. */
  stripeAxis: number;
  zone: number;
  /** Metres between the vertices that carry its light. */
  step: number;
  /** The room whose corners darken this face. */
  within?: Bounds;
}

/** A box with door and window openings cut through it. */
export interface Block extends Bounds {
  holes: readonly Bounds[];
  /** For its -X, +X, -Y, +Y, -Z and +Z face. A face that cannot be seen may have none. */
  skins: (FaceFinish | undefined)[];
  /** The finish of the sides of its openings. */
  reveal?: FaceFinish;
}

export interface StructureMesh {
  name: string;
  blocks: Block[];
  /** Pipes may pass through it. */
  isPipeWall: boolean;
  isOverhead: boolean;
}

const NO_HOLES: readonly Bounds[] = [];
const STEP = { roomFloor: SHADE_CELL, hallwayFloor: 2 * SHADE_CELL, wall: 0.6, ceiling: 1, trim: 1.2, unlit: Infinity };
const SIDE_NAMES = ['west', 'east', 'north', 'south'];
const [BOTTOM, TOP] = [2, 3];
const faceIndexOf = (side: number): number => (side < 2 ? side : side + 2);

function trimBlock({ min, max, seen }: Trim, skin: FaceFinish, seenEnds: number[]): Block {
  const skins = new Array<FaceFinish | undefined>(6).fill(undefined);
  for (const side of seen) skins[faceIndexOf(side)] = skin;
  for (const end of seenEnds) skins[end] = skin;
  return { min, max, holes: NO_HOLES, skins };
}

/** Builds floors, walls, ceilings and trim from blocks. No two visible faces are coplanar, so nothing z-fights. */
export class Structure {
  private readonly finishes: Record<string, Finish>;
  private readonly outside;
  private readonly roof;

  constructor(
    private readonly theme: Theme,
    private readonly ceilingHeight: number,
  ) {
    const entries = Object.entries(theme.finishes).map(([name, [texture, hex]]) => [name, finish(texture, hex)]);
    this.finishes = Object.fromEntries(entries) as Record<string, Finish>;
    this.outside = this.plain(theme.outside, OUTSIDE_ZONE, STEP.unlit);
    this.roof = this.plain(theme.roof, OUTSIDE_ZONE, STEP.unlit);
  }

  of(space: Space): StructureMesh[] {
    const { name, kind, decor, walled, plot, pilasters } = space;
    const mesh = (part: string, blocks: Block[], isPipeWall: boolean, isOverhead = false): StructureMesh[] =>
      blocks.length > 0 ? [{ name: `${name} ${part}`, blocks, isPipeWall, isOverhead }] : [];
    const trim = { ...this.striped(decor.trim, zoneOf(space), STEP.trim), within: space.inner };
    const beam = this.plain(decor.beams, zoneOf(space), STEP.trim);
    const isRoofed = kind !== 'courtyard';
    const trims = [...pilasters, ...skirtingOf(space)].map((box) => trimBlock(box, trim, [TOP]));
    const beams = beamsOf(space).map((box) => trimBlock(box, beam, isRoofed ? [BOTTOM] : [BOTTOM, TOP]));
    return [
      ...mesh('floor', [this.floor(space)], true),
      ...SIDES.filter((side) => walled[side]).flatMap((side) =>
        mesh(`${SIDE_NAMES[side]} wall`, [this.wall(space, side)], plot.beyond[side] !== undefined),
      ),
      ...mesh('ceiling', isRoofed ? [this.ceiling(space)] : [], true, true),
      ...mesh('trim', trims, false),
      ...mesh(isRoofed ? 'beams' : 'cornice', beams, false, isRoofed),
    ];
  }

  private striped(stripes: Stripes, zone: number, step: number, stripeAxis = 1): FaceFinish {
    const named = stripes.map(([from, name], i) => ({ from: i === 0 ? -Infinity : from, finish: this.finishes[name] }));
    return { stripes: named, stripeAxis, zone, step };
  }

  private plain(name: string, zone: number, step: number): FaceFinish {
    return this.striped([[0, name]], zone, step);
  }

  private floor(space: Space): Block {
    const { outer, inner, decor, kind } = space;
    const across = 2 - space.lengthAxis;
    const inward: Stripes = decor.floor.map(([from, name]) => [inner.min[across] + from, name]);
    const outward: Stripes = decor.floor.slice(1).map(([from], i) => [inner.max[across] - from, decor.floor[i][1]]);
    const step = kind === 'hallway' ? STEP.hallwayFloor : STEP.roomFloor;
    const top = this.striped([...inward, ...outward.reverse()], zoneOf(space), step, across);
    return {
      min: [outer.min[0], -SLAB_THICKNESS, outer.min[2]],
      max: [outer.max[0], 0, outer.max[2]],
      holes: [],
      skins: new Array<FaceFinish>(6).fill(this.roof).with(TOP, top),
    };
  }

  private ceiling(space: Space): Block {
    const { min, max } = space.inner;
    const underside = this.plain(space.decor.ceiling, zoneOf(space), STEP.ceiling);
    return {
      min: [min[0], max[1], min[2]],
      max: [max[0], max[1] + SLAB_THICKNESS, max[2]],
      holes: [],
      skins: new Array<FaceFinish>(6).fill(this.roof).with(BOTTOM, underside),
    };
  }

  /** Walls along X run the whole length, and those along Z stand between them. */
  private wall(space: Space, side: number): Block {
    const { outer, inner, decor, plot } = space;
    const along = alongOf(side);
    const { min, max } = along === 0 ? outer : inner;
    const face = { side, at: edgeOf(inner, side) };
    const box = boxAt(face, [min[along], max[along]], [0, outer.max[1]], [-WALL_THICKNESS, 0]);
    const toHallway: Stripes = [...this.theme.hallway.decor.walls, [this.ceilingHeight, this.theme.outside]];
    const hallwaySkin = this.striped(toHallway, OPEN_ZONE, STEP.wall);
    const skins = new Array<FaceFinish>(6).fill(this.roof);
    for (const each of SIDES) {
      const isSeen = plot.beyond[each] !== undefined && each === side;
      skins[faceIndexOf(each)] = isSeen ? hallwaySkin : this.outside;
    }
    skins[faceIndexOf(side ^ 1)] = { ...this.striped(decor.walls, zoneOf(space), STEP.wall), within: inner };
    const reveal = this.plain(this.theme.reveals, OPEN_ZONE, STEP.unlit);
    return { ...box, holes: space.holes[side], skins, reveal };
  }
}
