import { advance, distance, lerp, UP, type Vec3 } from '../../math/vec3.js';
import { EYE } from '../points.js';
import type { HeldBy } from './lane.js';
import type { Surfaces } from './surfaces.js';

/** A place where somebody could stand. */
export interface Place {
  floor: Vec3;
  /** Metres to what is overhead; Infinity under the sky. */
  height: number;
  /** How the mains that pass within sight of it are held. */
  servedBy?: Partial<Record<HeldBy, boolean>>;
}

/** Metres. A place this tall has room for a main on its wall and another overhead. */
const TALL = 5;

export const isServed = ({ servedBy, height }: Place, heldBy: HeldBy): boolean =>
  servedBy !== undefined && (height < TALL || servedBy[heldBy] === true);

/** Metres. A pipe any higher does nothing for the look of a place. */
const HIGHEST = 12;
const NEIGHBOURS = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]]; // prettier-ignore
const ROWS = 2 ** 24;

/** The places of a level on a grid in plan, with a place for each storey in each cell. */
export class Floors {
  private readonly cells = new Map<number, Place[]>();

  constructor(
    private readonly surfaces: Surfaces,
    private readonly origin: Vec3,
    private readonly spacing: number,
    readonly places: Place[],
  ) {
    for (const place of places) {
      const key = this.keyOf(place.floor, 0, 0);
      if (!this.cells.get(key)?.push(place)) this.cells.set(key, [place]);
    }
    for (const cell of this.cells.values()) cell.sort((a, b) => b.floor[1] - a.floor[1]);
  }

  /** Square metres of floor. */
  get area(): number {
    return this.places.length * this.spacing ** 2;
  }

  /** A place under a point, or beside that, from which the point can be seen. There is none outdoors, or in a wall. */
  under(point: Vec3): Place | undefined {
    for (const [across, along] of NEIGHBOURS) {
      const place = this.inCell(point, across, along);
      if (place && this.sees(place, point)) return place;
    }
    return undefined;
  }

  /** The places in groups, within each of which one can walk from any to any other. */
  areas(): Place[][] {
    const unseen = new Set(this.places);
    return this.places.flatMap((first) => {
      const area = unseen.delete(first) ? [first] : [];
      for (const { floor } of area) {
        const eye = advance(floor, UP, EYE);
        for (const [across, along] of NEIGHBOURS) {
          const next = this.inCell(eye, across, along);
          const isNear = next && unseen.has(next) && Math.abs(next.floor[1] - floor[1]) < this.spacing;
          if (isNear && this.sees(next, eye) && unseen.delete(next)) area.push(next);
        }
      }
      return area.length > 0 ? [area] : [];
    });
  }

  /** Marks the places within `radius` metres in plan from which a line can be seen. */
  serve(points: Vec3[], radius: number, heldBy: HeldBy): void {
    const cells = Math.round(radius / this.spacing);
    for (const [i, to] of points.slice(1).entries()) {
      const steps = Math.ceil(distance(points[i], to) / 2);
      for (let step = 0; step < steps; step++) {
        const point = lerp(points[i], to, (step + 0.5) / steps);
        for (let across = -cells; across <= cells; across++) {
          for (let along = -cells; along <= cells; along++) {
            const place = Math.hypot(across, along) <= cells + 0.5 && this.inCell(point, across, along);
            if (place && !isServed(place, heldBy) && this.sees(place, point)) (place.servedBy ??= {})[heldBy] = true;
          }
        }
      }
    }
  }

  private sees({ floor }: Place, point: Vec3): boolean {
    return !this.surfaces.level.blocks(advance(floor, UP, EYE), point);
  }

  private inCell(point: Vec3, across: number, along: number): Place | undefined {
    const place = this.cells.get(this.keyOf(point, across, along))?.find(({ floor }) => floor[1] < point[1]);
    return place && point[1] - place.floor[1] < HIGHEST ? place : undefined;
  }

  private keyOf([x, , z]: Vec3, across: number, along: number): number {
    const { origin, spacing } = this;
    return (Math.floor((x - origin[0]) / spacing) + across) * ROWS + Math.floor((z - origin[2]) / spacing) + along;
  }
}
