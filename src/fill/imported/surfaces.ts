import type { CollisionLayer, SurfaceHit } from '../../collision/layer.js';
import { advance, cross, dot, negate, normalize, subtract, UP, type Vec3 } from '../../math/vec3.js';
import { SKY } from '../../project/level-entry.js';
import { DOWN } from '../points.js';
import { isOnShell } from './shell.js';

/** What a ray met. Its `normal` is on the side from which it was seen, since windings cannot be trusted. */
export interface Sight extends SurfaceHit {
  normal: Vec3;
}

/** The cosine of the steepest slope that is a floor or a ceiling. */
export const FLAT_ENOUGH = 0.75;
/** Metres off a surface from which its surroundings are looked at. */
const STAND_OFF = 0.15;
/** A floor or a ceiling goes on for `radius` metres each way, unless a wall comes first, and steps by less than `step`. */
const BROAD = { radius: 1.4, step: 0.6 };
/** A wall goes on to `short` metres under the ceiling, and leans back by less than `lean`. Under the sky it has `width`. */
const TALL = { short: 0.2, lean: 0.5, width: 3 };
const SKY_HEIGHT = 60;
const GRAZING = 0.1;

export const compass = (turn: number, count = 8): Vec3[] =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / count;
    return [Math.cos(angle), 0, Math.sin(angle)];
  });

/** The level direction that a wall faces. */
export const facingOf = ({ normal: [x, , z] }: Sight): Vec3 => normalize([x, 0, z]);

/**
 * Tells the building from its furniture by shape alone. A piece as broad as a room is building. A smaller one, such as
 * a panel of a modular kit, is building where it closes the space: a wall that reaches the ceiling, or a ceiling or a
 * floor that has no edge nearby.
 */
export class Surfaces {
  private readonly judged = new Map<string, boolean>();

  constructor(readonly level: CollisionLayer) {}

  look(from: Vec3, direction: Vec3, reach: number): Sight | undefined {
    const hit = this.level.ray(from, advance(from, direction, reach));
    if (!hit) return undefined;
    const cosine = dot(hit.front, direction);
    // Havok's rounding leaves its point a little off the ray.
    const distance = Math.abs(cosine) > GRAZING ? dot(subtract(hit.point, from), hit.front) / cosine : hit.distance;
    const { front, mesh, patch } = hit;
    return {
      point: advance(from, direction, distance),
      distance,
      normal: cosine > 0 ? negate(front) : front,
      front,
      mesh,
      patch,
    };
  }

  /** As `look`, but only if what it meets first is the building. */
  building(from: Vec3, direction: Vec3, reach: number): Sight | undefined {
    const sight = this.look(from, direction, reach);
    return sight && this.isBuilding(sight) ? sight : undefined;
  }

  isBuilding(sight: Sight): boolean {
    const { mesh, patch, point, normal } = sight;
    if (mesh.type !== 'static') return false;
    if (isOnShell(mesh, patch[0][0])) return true;
    const key = `${mesh.level} ${mesh.name} ${point.map(Math.round).join()} ${normal.map(Math.round).join()}`;
    if (!this.judged.has(key))
      this.judged.set(key, Math.abs(normal[1]) > FLAT_ENOUGH ? this.isBroad(sight) : this.isTall(sight));
    return this.judged.get(key)!;
  }

  private isBroad({ point, normal }: Sight): boolean {
    const [away, toward] = normal[1] > 0 ? [UP, DOWN] : [DOWN, UP];
    const eye = advance(point, away, BROAD.step);
    return compass(0.25).every((way) => {
      const aside = advance(eye, way, BROAD.radius);
      return this.level.blocks(eye, aside) || this.level.blocks(aside, advance(aside, toward, 2 * BROAD.step));
    });
  }

  private isTall(wall: Sight): boolean {
    const facing = facingOf(wall);
    const eye = advance(wall.point, facing, STAND_OFF);
    const isBacked = (point: Vec3): boolean => this.level.blocks(point, advance(point, facing, -STAND_OFF - TALL.lean));
    const ceiling = this.look(eye, UP, SKY_HEIGHT);
    if (ceiling && ceiling.mesh.type !== SKY) {
      const isRoof = isOnShell(ceiling.mesh, ceiling.patch[0][0]) || this.isBroad(ceiling);
      return isRoof && isBacked(advance(eye, UP, Math.max(0, ceiling.distance - TALL.short)));
    }
    const along = cross(UP, facing);
    return [0, 0.5, 1].some((share) =>
      [share, share - 1].every((end) => isBacked(advance(eye, along, end * TALL.width))),
    );
  }
}
