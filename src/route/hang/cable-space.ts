import { NO_HIT } from '../../collision/havok.js';
import type { CollisionLayer, SurfaceHit } from '../../collision/layer.js';
import type { Solid } from '../../collision/solid.js';
import { boundsOfPoints, expand, include, intersects, type Bounds } from '../../math/bounds.js';
import { advance, dot, lerp, negate, scale, subtract, type Vec3 } from '../../math/vec3.js';
import { flexOf } from '../../project/styles.js';
import type { RouteContext } from '../context.js';
import type { PipeSolid } from '../solid-index.js';
import { ON_SURFACE } from '../terminal.js';

/** Metres between a cable and what it rests on. Rounding its corners and Havok's vertices may each use a part. */
const GAP = 0.005;
/** Metres that a point is moved beyond touching, so that a sweep along the surface starts in the clear. */
const SLIP = 0.003;

/** A surface near a point, with the unit vector from it toward that point. */
export interface Face extends SurfaceHit {
  normal: Vec3;
}

/** The level and the pipes round one cable, in world space. Cables do not see each other. */
export class CableSpace {
  readonly radius: number;
  /** Metres from the centreline to what the cable rests on. */
  readonly reach: number;
  /** The radius that the cable bends round where it has the room. */
  readonly bendRadius: number;
  readonly pipes: PipeSolid[];
  private readonly layers: CollisionLayer[];

  /** No query may leave `region`. */
  constructor(
    private readonly context: RouteContext,
    region: Bounds,
  ) {
    const { pipe, size, level, walls, obstacles } = context;
    this.radius = size / 2;
    this.reach = 1.1 * this.radius + GAP;
    this.bendRadius = flexOf(pipe)!.stiffness * Math.sqrt(size * pipe.diameter);
    this.layers = [level, walls].filter(({ isEmpty }) => !isEmpty);
    include(obstacles.footprint, region);
    this.pipes = context.solidsNear(region).filter(({ cable }) => !cable);
  }

  /** The fraction of the way at which a ball first touches anything, or undefined. */
  hit(from: Vec3, to: Vec3, radius = this.reach): number | undefined {
    const { world } = this.context.obstacles;
    const ball: Solid = { kind: 'capsule', from, to, radius };
    const fractions = this.layers.map((layer) => layer.hit(ball));
    const bounds = expand(boundsOfPoints([from, to]), radius + GAP);
    for (const pipe of this.pipes)
      if (intersects(pipe.bounds, bounds)) fractions.push(world.solids.hit(pipe.solid, ball));
    const hits = fractions.filter((fraction) => fraction !== NO_HIT);
    return hits.length > 0 ? Math.min(...hits) : undefined;
  }

  /** The first place where a cable along the points would come too near something. By default it may rest on it. */
  cutOf(points: readonly Vec3[], radius = this.reach - GAP / 2): { point: Vec3; segment: number } | undefined {
    for (let segment = 0; segment + 1 < points.length; segment++) {
      const fraction = this.hit(points[segment], points[segment + 1], radius);
      if (fraction !== undefined) return { point: lerp(points[segment], points[segment + 1], fraction), segment };
    }
    return undefined;
  }

  /** The nearest surface of the level within some metres of a point. */
  faceNear(point: Vec3, within: number): Face | undefined {
    const [hit] = this.layers.flatMap((layer) => layer.near(point, within)).sort((a, b) => a.distance - b.distance);
    if (!hit) return undefined;
    const away = subtract(point, hit.point);
    const side = dot(away, hit.front) < -ON_SURFACE ? negate(hit.front) : hit.front;
    return { normal: hit.distance > ON_SURFACE ? scale(away, 1 / hit.distance) : side, ...hit };
  }

  /** A point, moved off the surfaces round it until a cable there is `standOff` clear of them. */
  freed(point: Vec3, standOff = 0): Vec3 {
    const wanted = this.reach + standOff + SLIP;
    for (let tries = 0, face; tries < 4 && (face = this.faceNear(point, wanted - SLIP / 2)); tries++)
      point = advance(point, face.normal, wanted - dot(subtract(point, face.point), face.normal));
    return point;
  }
}
