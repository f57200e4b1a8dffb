import type { Bounds } from '../math/bounds.js';
import { add, type Vec3 } from '../math/vec3.js';
import { isOpen, placeBounds, turned, type Space } from './space.js';
import type { Theme } from './theme.js';

/** A lamp lights only its own zone. Each walled room is a zone, and the hallways and open halls share one. */
export const OPEN_ZONE = 0;
export const OUTSIDE_ZONE = -1;

export const zoneOf = (space: Space): number => (isOpen(space) ? OPEN_ZONE : space.number);

/** The spacing in metres of the floor's shadow map, which has a sample at the origin. */
export const SHADE_CELL = 1 / 3;
/** The cell size in metres of the lamp grid. Each cell lists the open zone's lamps and the rooms' lamps separately. */
const LAMP_CELL = 3;
/** The grids start this far before the origin, outside the outer walls. */
const GRID_START = -2.5 * SHADE_CELL;
/** The share of a lamp's light that bounces onto faces which are turned from it. */
const BOUNCE = 0.17;
/** Added to the squared distance, so that inverse-square falloff stays finite close to a lamp. */
const LAMP_CORE = 0.9;
/** The strength of the Reinhard tone mapping that keeps bright light from clipping. */
const SHOULDER = 0.3;
/** How far the shade of a wall or a piece spreads over the floor, in metres, and how much light it takes away. */
const FLOOR_SHADE = { reach: 0.65, wall: 0.55, piece: 0.86 };
/** A piece lower than this casts no shade, and nor does one that hangs higher. */
const SHADING_HEIGHT = 0.15;

/** Metres. The corners of a shade are rounded off, as few pieces fill their box. */
const ROUNDING = 0.2;

const cellOf = (coordinate: number, size: number): number => ((coordinate - GRID_START) / size) | 0;

type Cells = Record<'firstColumn' | 'lastColumn' | 'firstRow' | 'lastRow', number>;

const cellsRound = ({ min, max }: Bounds, reach: number, limit: Bounds, size: number): Cells => ({
  firstColumn: cellOf(Math.max(min[0] - reach, limit.min[0]), size),
  lastColumn: cellOf(Math.min(max[0] + reach, limit.max[0]), size),
  firstRow: cellOf(Math.max(min[2] - reach, limit.min[2]), size),
  lastRow: cellOf(Math.min(max[2] + reach, limit.max[2]), size),
});

/** A grid of points on the plane `axis` = `at`. `sign` is its normal's direction; with 0 it is lit from all sides. */
export interface Grid {
  axis: number;
  sign: number;
  at: number;
  /** The grid lines on the two axes that follow `axis`, in ascending order. Points are stored row by row along `us`. */
  us: number[];
  vs: number[];
}

interface PlacedLamp {
  point: Float64Array;
  color: Vec3;
  range: number;
  zone: number;
}

function addLight({ point, color, range }: PlacedLamp, { axis, sign, at, us, vs }: Grid, light: Float64Array): void {
  const reach = range * range;
  const fading = 1 / reach;
  const off = point[axis] - at;
  const ahead = off * sign;
  const fill = sign === 0 ? 1 + BOUNCE : BOUNCE;
  const u = point[(axis + 1) % 3];
  const v = point[(axis + 2) % 3];
  const red = color[0];
  const green = color[1];
  const blue = color[2];
  let first = 0;
  while (first < us.length && us[first] < u - range) first++;
  for (let row = 0; row < vs.length; row++) {
    const toRow = off * off + (vs[row] - v) * (vs[row] - v);
    if (toRow >= reach) continue;
    for (let column = first, i = (row * us.length + first) * 3; column < us.length; column++, i += 3) {
      const aside = us[column] - u;
      const squared = toRow + aside * aside;
      if (squared >= reach) {
        if (aside > 0) break;
        continue;
      }
      const fade = 1 - squared * fading;
      const strength = ((ahead > 0 ? fill + ahead / Math.sqrt(squared) : fill) * fade * fade) / (LAMP_CORE + squared);
      light[i] += red * strength;
      light[i + 1] += green * strength;
      light[i + 2] += blue * strength;
    }
  }
}

/** Computes the lamps' light at any point. Zones stand in for shadow rays, which keeps it fast. */
export class Lighting {
  private readonly lamps: PlacedLamp[] = [];
  /** For each lamp, the last `measure` call that used it. A grid spans many cells, and must count each lamp once. */
  private readonly lastSeen: number[] = [];
  private calls = 0;
  private light = new Float64Array(0);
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
    this.lampColumns = cellOf(bounds.max[0], LAMP_CELL) + 1;
    this.lampCells = Array.from({ length: 2 * this.lampColumns * (cellOf(bounds.max[2], LAMP_CELL) + 1) }, () => []);
    this.shadeColumns = cellOf(bounds.max[0], SHADE_CELL) + 1;
    this.shade = new Float32Array(this.shadeColumns * (cellOf(bounds.max[2], SHADE_CELL) + 1)).fill(1);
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
    const { firstColumn, lastColumn, firstRow, lastRow } = cellsRound({ min, max }, reach, this.bounds, SHADE_CELL);
    for (let row = firstRow; row <= lastRow; row++) {
      const z = GRID_START + (row + 0.5) * SHADE_CELL;
      const pastZ = Math.max(min[2] - z, z - max[2]);
      for (let column = firstColumn; column <= lastColumn; column++) {
        const x = GRID_START + (column + 0.5) * SHADE_CELL;
        const pastX = Math.max(min[0] - x, x - max[0]);
        const dx = Math.max(pastX + ROUNDING, 0);
        const dz = Math.max(pastZ + ROUNDING, 0);
        const nearness = Math.max(0, 1 - Math.sqrt(dx * dx + dz * dz) / (reach + ROUNDING));
        const cell = row * this.shadeColumns + column;
        this.shade[cell] = Math.min(this.shade[cell], 1 - depth * nearness * nearness * (3 - 2 * nearness));
      }
    }
  }

  /** The share of the floor's brightness that is left at a point. */
  floorShade(x: number, z: number): number {
    return Math.sqrt(this.shade[cellOf(z, SHADE_CELL) * this.shadeColumns + cellOf(x, SHADE_CELL)]);
  }

  /** The sRGB light at each point of a grid, as three numbers each. The next call reuses the array. */
  measure(grid: Grid, zone: number): Float64Array {
    const { axis, sign, at, us, vs } = grid;
    const size = us.length * vs.length * 3;
    if (this.light.length < size) this.light = new Float64Array(2 * size);
    const { light, lamps, lastSeen } = this;
    const ambient = this.ambient[zone + 1];
    // Ambient light differs by the direction of the face, so that shapes can be made out where no lamp reaches.
    const facing = axis === 1 ? 1 + 0.2 * sign : axis === 0 ? 0.75 : 0.95;
    for (let i = 0; i < size; i += 3) {
      light[i] = ambient[0] * facing;
      light[i + 1] = ambient[1] * facing;
      light[i + 2] = ambient[2] * facing;
    }
    const xs = axis === 0 ? [at] : axis === 1 ? vs : us;
    const zs = axis === 2 ? [at] : axis === 1 ? us : vs;
    const [lastColumn, lastRow] = [cellOf(xs[xs.length - 1], LAMP_CELL), cellOf(zs[zs.length - 1], LAMP_CELL)];
    const call = ++this.calls;
    for (let row = cellOf(zs[0], LAMP_CELL); row <= lastRow && zone !== OUTSIDE_ZONE; row++) {
      for (let column = cellOf(xs[0], LAMP_CELL); column <= lastColumn; column++) {
        for (const index of this.lampsAt(column, row, zone)) {
          if (lastSeen[index] !== call && lamps[index].zone === zone) addLight(lamps[index], grid, light);
          lastSeen[index] = call;
        }
      }
    }
    for (let i = 0; i < size; i += 3) {
      const gain = 1 / (1 + SHOULDER * (light[i] > light[i + 1] ? light[i] : light[i + 1]));
      light[i] = Math.sqrt(light[i] * gain);
      light[i + 1] = Math.sqrt(light[i + 1] * gain);
      light[i + 2] = Math.sqrt(light[i + 2] * gain);
    }
    return light;
  }

  private lampsAt(column: number, row: number, zone: number): number[] {
    return this.lampCells[2 * (row * this.lampColumns + column) + (zone === OPEN_ZONE ? 0 : 1)];
  }

  private addLamp(point: Vec3, color: Vec3, range: number, space: Space): void {
    const zone = zoneOf(space);
    const lamp = this.lamps.push({ point: Float64Array.from(point), color, range, zone }) - 1;
    this.lastSeen.push(0);
    const cells = cellsRound({ min: point, max: point }, range, isOpen(space) ? this.bounds : space.outer, LAMP_CELL);
    const gapTo = (cell: number, coordinate: number): number =>
      Math.max(0, Math.abs(GRID_START + (cell + 0.5) * LAMP_CELL - coordinate) - LAMP_CELL / 2);
    for (let row = cells.firstRow; row <= cells.lastRow; row++) {
      for (let column = cells.firstColumn; column <= cells.lastColumn; column++)
        if (gapTo(column, point[0]) ** 2 + gapTo(row, point[2]) ** 2 < range * range)
          this.lampsAt(column, row, zone).push(lamp);
    }
  }
}
