import { NO_HIT } from '../../collision/havok.js';
import type { CollisionLayer, SurfaceHit } from '../../collision/layer.js';
import type { Solid } from '../../collision/solid.js';
import { boundsAround, include, intersects, type Bounds } from '../../math/bounds.js';
import { advance, dot, heading, lerp, negate, scale, subtract, UP, type Vec3 } from '../../math/vec3.js';
import { flexOf } from '../../project/styles.js';
import type { RouteContext } from '../context.js';
import type { PipeSolid } from '../solid-index.js';
import { ON_SURFACE } from '../terminal.js';

/** Metres between a cable and what it rests on. Rounding its corners and Havok's vertices may each use a part. */
const GAP = 0.005;
/** Metres that a point is moved beyond touching, so that a sweep along the surface starts in the clear. */
const SLIP = 0.003;
/** The sine of the steepest slope on which spare cable stays where it is laid. */
export const STEEPEST_FLOOR = 0.5;
/** Metres by which a floor may rise or fall from one point of a laid cable to the next. */
const FLOOR_STEP = 0.08;

/** A surface near a point, with the unit vector from it toward that point. */
export interface Face extends SurfaceHit {
  normal: Vec3;
}

/** The level and some pipes round one cable, in world space. All that is asked of the level joins the footprint. */
export class CableSpace {
  readonly radius: number;
  /** Metres from the centreline to what the cable rests on. */
  readonly reach: number;
  /** The radius that the cable bends round where it has the room. */
  readonly bendRadius: number;
  private readonly layers: CollisionLayer[];

  constructor(
    private readonly context: RouteContext,
    readonly pipes: PipeSolid[],
  ) {
    const { pipe, size, level, walls } = context;
    this.radius = size / 2;
    this.reach = 1.1 * this.radius + GAP;
    this.bendRadius = flexOf(pipe)!.stiffness * Math.sqrt(size * pipe.diameter);
    this.layers = [level, walls].filter(({ isEmpty }) => !isEmpty);
  }

  /** The fraction of the way at which a ball first touches anything, or undefined. It is quicker if it `startsClear`. */
  hit(from: Vec3, to: Vec3, radius = this.reach, startsClear = false): number | undefined {
    const { world, footprint } = this.context.obstacles;
    const ball: Solid = { kind: 'capsule', from, to, radius };
    const bounds = boundsAround(from, to, radius + GAP);
    include(footprint, bounds);
    const { probe } = world.probes.sweepOf(ball);
    let first = this.hitOnPipes(ball, bounds);
    for (const layer of this.layers) {
      layer.prepare(bounds);
      first = Math.min(first, startsClear ? layer.sweepOn(probe, from, to) : layer.sweep(probe, from, to));
    }
    return first === NO_HIT ? undefined : first;
  }

  fits(point: Vec3): boolean {
    return this.hit(point, point) === undefined;
  }

  rests(point: Vec3): boolean {
    return this.hit(point, advance(point, UP, -GAP)) !== undefined;
  }

  /** Whether a line touches nothing, not even to rest on it. */
  isClear(points: readonly Vec3[]): boolean {
    return !this.cutOf(points, this.reach);
  }

  /** The first place where a cable along the points would come too near something. By default it may rest on it. */
  cutOf(points: readonly Vec3[], radius = this.reach - GAP / 2): { point: Vec3; segment: number } | undefined {
    for (let segment = 0; segment + 1 < points.length; segment++) {
      const fraction = this.hit(points[segment], points[segment + 1], radius, segment > 0);
      if (fraction !== undefined) return { point: lerp(points[segment], points[segment + 1], fraction), segment };
    }
    return undefined;
  }

  cutsPipes(points: readonly Vec3[]): boolean {
    const { radius } = this;
    return points.slice(1).some((to, i) => {
      const from = points[i];
      return this.hitOnPipes({ kind: 'capsule', from, to, radius }, boundsAround(from, to, radius + GAP)) !== NO_HIT;
    });
  }

  /** A line whose ends rest on a floor, with its other points dropped onto that. Undefined at a step or an edge. */
  laidOnFloor(points: readonly Vec3[]): Vec3[] | undefined {
    const laid = [points[0]];
    for (let i = 1; i < points.length; i++) {
      const last = laid[i - 1];
      const point = i + 1 < points.length ? this.floorAt(points[i], last[1]) : points[i];
      if (!point || !(Math.abs(heading(last, point)[1]) < STEEPEST_FLOOR)) return undefined;
      laid.push(point);
    }
    return laid;
  }

  /** The surfaces of the level within some metres of a point, nearest first. */
  facesNear(point: Vec3, within: number): Face[] {
    include(this.context.obstacles.footprint, boundsAround(point, point, within + GAP));
    const hits = this.layers.flatMap((layer) => layer.near(point, within)).sort((a, b) => a.distance - b.distance);
    return hits.map((hit) => {
      const away = subtract(point, hit.point);
      const side = dot(away, hit.front) < -ON_SURFACE ? negate(hit.front) : hit.front;
      return { normal: hit.distance > ON_SURFACE ? scale(away, 1 / hit.distance) : side, ...hit };
    });
  }

  faceNear(point: Vec3, within: number): Face | undefined {
    return this.facesNear(point, within).at(0);
  }

  /** A point, moved off the surfaces round it until a cable there is `standOff` clear of them. */
  freed(point: Vec3, standOff = 0): Vec3 {
    const wanted = this.reach + standOff + SLIP;
    for (let tries = 0, face; tries < 4 && (face = this.faceNear(point, wanted - SLIP / 2)); tries++)
      point = advance(point, face.normal, wanted - dot(subtract(point, face.point), face.normal));
    return point;
  }

  /** Where a cable rests, above or below a point, on a floor that is at about some height. */
  private floorAt(point: Vec3, height: number): Vec3 | undefined {
    const above: Vec3 = [point[0], height + FLOOR_STEP, point[2]];
    const below: Vec3 = [point[0], height - FLOOR_STEP, point[2]];
    const fraction = this.hit(above, below);
    return fraction ? lerp(above, below, fraction) : undefined;
  }

  private hitOnPipes(ball: Solid, bounds: Bounds): number {
    const { solids } = this.context.obstacles.world;
    let first = NO_HIT;
    for (const pipe of this.pipes)
      if (intersects(pipe.bounds, bounds)) first = Math.min(first, solids.hit(pipe.solid, ball));
    return first;
  }
}
