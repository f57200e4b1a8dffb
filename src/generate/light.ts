import type { Bounds } from '../math/bounds.js';
import { add, type Vec3 } from '../math/vec3.js';
import { isOpen, placeBounds, turned, type Space } from './space.js';
import type { Theme } from './theme.js';

/** Light stays in its zone. Each walled room is one, by its number, and the hallways and open halls share one. */
export const OPEN_ZONE = 0;
export const OUTSIDE_ZONE = -1;

export const zoneOf = (space: Space): number => (isOpen(space) ? OPEN_ZONE : space.number);

/** Metres. Lamps are listed by cells of the first size, and the floor's shade is kept in cells of the second. */
const [LAMP_CELL, SHADE_CELL] = [2, 0.25];
/** The share of a lamp's light that bounces onto faces which are turned from it. */
const BOUNCE = 0.22;
/** Square metres. A lamp has a size, so its light levels off close to it. */
const LAMP_CORE = 1.1;
/** Bright light is pressed together by this much, so that it does not burn out. */
const SHOULDER = 0.32;
/** How far the shade of a wall or a piece spreads over the floor, in metres, and how much light it takes away. */
const FLOOR_SHADE = { reach: 0.55, wall: 0.5, piece: 0.72 };
/** A piece lower than this casts no shade, and nor does one that hangs higher. */
const SHADING_HEIGHT = 0.15;
/** A lamp is its X, Y and Z, its red, green and blue, one over its squared range, and its zone. */
const LAMP_SIZE = 8;

/** The light of a level's lamps, worked out for any point. It knows the walls only by zones, which keeps it quick. */
export class Lighting {
  private readonly lamps: number[] = [];
  private readonly lampCells: number[][];
  private readonly lampColumns;
  private readonly shade: Float32Array;
  private readonly shadeColumns;
  /** By zone, from `OUTSIDE_ZONE` up. */
  private readonly ambient: Vec3[];

  constructor(
    spaces: readonly Space[],
    private readonly bounds: Bounds,
    { ambient }: Theme,
  ) {
    this.lampColumns = this.cellOf(bounds.max[0], LAMP_CELL) + 1;
    this.lampCells = Array.from({ length: this.lampColumns * (this.cellOf(bounds.max[2], LAMP_CELL) + 1) }, () => []);
    this.shadeColumns = this.cellOf(bounds.max[0], SHADE_CELL) + 1;
    this.shade = new Float32Array(this.shadeColumns * (this.cellOf(bounds.max[2], SHADE_CELL) + 1)).fill(1);
    this.ambient = [ambient.outside, ambient.indoors];
    for (const space of spaces) {
      if (space.kind !== 'hallway')
        this.ambient[space.number + 1] = ambient[space.kind === 'courtyard' ? 'courtyard' : 'indoors'];
      for (const { prop, position, turns } of space.pieces) {
        for (const { point, color, range } of prop.lamps)
          this.addLamp(add(position, turned(point, turns)), color, range, space);
        const footprint = placeBounds(prop.footprint, position, turns);
        if (footprint.min[1] < SHADING_HEIGHT && footprint.max[1] > SHADING_HEIGHT && !prop.isFitting)
          this.castShade(footprint, FLOOR_SHADE.piece);
      }
      for (const pilaster of space.pilasters) this.castShade(pilaster, FLOOR_SHADE.wall);
    }
  }

  /** Darkens the floor round a box. */
  castShade({ min, max }: Bounds, depth = FLOOR_SHADE.wall): void {
    const { reach } = FLOOR_SHADE;
    const [firstColumn, lastColumn, firstRow, lastRow] = this.cellsRound({ min, max }, reach, SHADE_CELL);
    for (let row = firstRow; row <= lastRow; row++) {
      const z = (row - 2) * SHADE_CELL;
      const pastZ = Math.max(min[2] - z, z - max[2]);
      for (let column = firstColumn; column <= lastColumn; column++) {
        const x = (column - 2) * SHADE_CELL;
        const pastX = Math.max(min[0] - x, x - max[0]);
        // Corners are rounded off, as few pieces fill their box.
        const [dx, dz] = [Math.max(pastX + SHADE_CELL, 0), Math.max(pastZ + SHADE_CELL, 0)];
        const nearness = Math.max(0, 1 - Math.sqrt(dx * dx + dz * dz) / (reach + SHADE_CELL));
        const cell = row * this.shadeColumns + column;
        this.shade[cell] = Math.min(this.shade[cell], 1 - depth * nearness * nearness * (3 - 2 * nearness));
      }
    }
  }

  /** The share of light that reaches the floor at a point. */
  floorShade(x: number, z: number): number {
    return this.shade[this.cellOf(z, SHADE_CELL) * this.shadeColumns + this.cellOf(x, SHADE_CELL)];
  }

  /**
   * Writes what multiplies a colour at a point, as a screen shows it. The face there looks along `axis`, the way of `sign`;
   * a sign of 0 takes light from all round. `exposure` is the share of it that corners and furniture let through.
   */
  measure(point: Float64Array, axis: number, sign: number, zone: number, exposure: number, into: Float64Array): void {
    const { lamps } = this;
    const [x, y, z] = [point[0], point[1], point[2]];
    const ambient = this.ambient[zone + 1];
    // No two ways get the same ambient light, so that shapes read where no lamp reaches.
    const facing = axis === 1 ? 1 + 0.2 * sign : axis === 0 ? 0.75 : 0.95;
    let [red, green, blue] = [ambient[0] * facing, ambient[1] * facing, ambient[2] * facing];
    const near = this.lampCells[this.cellOf(z, LAMP_CELL) * this.lampColumns + this.cellOf(x, LAMP_CELL)];
    for (let i = 0; i < near.length; i++) {
      const lamp = near[i];
      if (lamps[lamp + 7] !== zone) continue;
      const [dx, dy, dz] = [lamps[lamp] - x, lamps[lamp + 1] - y, lamps[lamp + 2] - z];
      const squared = dx * dx + dy * dy + dz * dz;
      const fade = 1 - squared * lamps[lamp + 6];
      if (fade <= 0) continue;
      const toward = sign === 0 ? 0.6 : (sign * (axis === 0 ? dx : axis === 1 ? dy : dz)) / Math.sqrt(squared + 0.01);
      const strength = ((BOUNCE + (toward > 0 ? toward : 0)) * fade * fade) / (LAMP_CORE + squared);
      red += lamps[lamp + 3] * strength;
      green += lamps[lamp + 4] * strength;
      blue += lamps[lamp + 5] * strength;
    }
    const gain = exposure / (1 + SHOULDER * Math.max(red, green, blue));
    into[0] = Math.sqrt(red * gain);
    into[1] = Math.sqrt(green * gain);
    into[2] = Math.sqrt(blue * gain);
  }

  /** The grids start two shade cells before the origin, outside the outer walls, and have a shade cell's middle on it. */
  private cellOf(coordinate: number, size: number): number {
    return ((coordinate + 2.5 * SHADE_CELL) / size) | 0;
  }

  private cellsRound({ min, max }: Bounds, reach: number, size: number): number[] {
    const { bounds } = this;
    return [0, 2].flatMap((axis) => [
      this.cellOf(Math.max(min[axis] - reach, bounds.min[axis]), size),
      this.cellOf(Math.min(max[axis] + reach, bounds.max[axis]), size),
    ]);
  }

  private addLamp(point: Vec3, color: Vec3, range: number, space: Space): void {
    const lamp = this.lamps.push(...point, ...color, 1 / (range * range), zoneOf(space)) - LAMP_SIZE;
    const limit = isOpen(space) ? this.bounds : space.outer;
    const reached = {
      min: point.map((value, axis) => Math.max(value - range, limit.min[axis])) as Vec3,
      max: point.map((value, axis) => Math.min(value + range, limit.max[axis])) as Vec3,
    };
    const [firstColumn, lastColumn, firstRow, lastRow] = this.cellsRound(reached, 0, LAMP_CELL);
    for (let row = firstRow; row <= lastRow; row++)
      for (let column = firstColumn; column <= lastColumn; column++)
        this.lampCells[row * this.lampColumns + column].push(lamp);
  }
}
