import type { CollisionWorld } from '../collision/collision-world.js';
import { NO_HIT, type Probe } from '../collision/havok.js';
import type { CollisionLayer, SurfaceHit } from '../collision/layer.js';
import { rotationOf } from '../collision/probes.js';
import { expand, include, transformBounds, type Bounds } from '../math/bounds.js';
import { IDENTITY, invert, transformDirection, transformPoint, type Matrix } from '../math/matrix.js';
import { distance, scale, UP, type Vec3 } from '../math/vec3.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { sectionOf, type Section } from '../project/section.js';
import { isLadder } from '../project/styles.js';
import type { PipeFilter } from './query-log.js';
import { headingsFor, type Heading } from './search/headings.js';
import type { PipeSolid } from './solid-index.js';

/** What a pipe is routed among. */
export interface Obstacles {
  world: CollisionWorld;
  /** Grows to hold every part of the level that is looked at. */
  footprint: Bounds;
  /** The parts of solid pipes that may touch the bounds. */
  solidsNear(bounds: Bounds, filter?: PipeFilter): PipeSolid[];
}

/** Metres of clearance given up, because Havok rounds vertices: a route that keeps it exactly must not be blocked. */
const ROUNDING = 0.0015;

const isZero = (vector: Vec3): boolean => vector[0] === 0 && vector[1] === 0 && vector[2] === 0;

/** One pipe among its obstacles. Its points are in the pipe's own space, unless a name says otherwise. */
export class RouteContext {
  readonly section: Section;
  /** The larger side of the section. */
  readonly size: number;
  /** Whether every step sweeps the same box. */
  readonly isCube: boolean;
  readonly headings: Heading[];
  readonly clearance: number;
  /** How far a square elbow reaches along each leg. A slope makes some corners a little sharper than square. */
  readonly elbowReach: number;
  /** The least distance from a corner to a wall that its leg passes through. */
  readonly elbowRoom: number;
  readonly level: CollisionLayer;
  readonly walls: CollisionLayer;
  /** The level without its keep-out boxes, if it has any. */
  readonly surfaces?: CollisionLayer;
  /** By sweep: the box of the section and its clearance, and half that box's sides. */
  readonly boxes: Probe[];
  readonly halves: Vec3[];
  readonly toWorldMatrix: Matrix;
  readonly toLocalMatrix: Matrix;
  private readonly isInWorldSpace: boolean;

  constructor(
    readonly pipe: Pipe,
    readonly obstacles: Obstacles,
    section = sectionOf(pipe),
  ) {
    const { world } = obstacles;
    const types = pipe.avoidObstacles ? pipe.obstacleTypes : [];
    this.section = section;
    this.size = Math.max(section.width, section.height);
    this.isCube = section.width === section.height;
    this.headings = headingsFor(isLadder(pipe) ? 'none' : this.isCube ? 'quarter' : 'half');
    this.clearance = Math.max(pipe.clearance - ROUNDING, 0);
    this.elbowReach = section.bendRadius * (pipe.slope + Math.hypot(1, pipe.slope));
    this.elbowRoom = this.elbowReach + this.size / 2 + this.clearance;
    this.level = world.obstacles(types);
    this.walls = world.walls(types);
    this.surfaces = world.surfaces(types);
    this.isInWorldSpace = isZero(pipe.position) && isZero(pipe.rotation);
    this.toWorldMatrix = this.isInWorldSpace ? IDENTITY : pipeToWorld(pipe);
    this.toLocalMatrix = this.isInWorldSpace ? IDENTITY : invert(this.toWorldMatrix);

    const width = section.width / 2 + this.clearance;
    const height = section.height / 2 + this.clearance;
    const depth = Math.min(width, height);
    const levelDepth = section.hasSquareCorners ? width : depth;
    this.halves = [
      [levelDepth, height, width],
      [height, depth, width],
      [width, height, levelDepth],
      [width, depth, height],
    ];
    const rotation = rotationOf(this.directionToWorld([0, 0, 1]), this.directionToWorld(UP));
    this.boxes = [];
    for (const half of this.halves)
      this.boxes.push((this.isCube && this.boxes.at(0)) || world.probes.box(scale(half, 2), rotation));
  }

  toWorld(point: Vec3): Vec3 {
    return this.isInWorldSpace ? point : transformPoint(this.toWorldMatrix, point);
  }

  toLocal(worldPoint: Vec3): Vec3 {
    return this.isInWorldSpace ? worldPoint : transformPoint(this.toLocalMatrix, worldPoint);
  }

  directionToWorld(direction: Vec3): Vec3 {
    return transformDirection(this.toWorldMatrix, direction);
  }

  directionToLocal(worldDirection: Vec3): Vec3 {
    return transformDirection(this.toLocalMatrix, worldDirection);
  }

  /** The world bounds of a region and all within `reach` of it, which the route now depends on. */
  visit(region: Bounds, reach: number): Bounds {
    const bounds = expand(this.isInWorldSpace ? region : transformBounds(this.toWorldMatrix, region), reach);
    include(this.obstacles.footprint, bounds);
    return bounds;
  }

  /** Whether a sweep's box, standing at a point, touches nothing in a layer. */
  fits(layer: CollisionLayer, sweep: number, point: Vec3): boolean {
    const at = this.toWorld(point);
    return layer.sweep(this.boxes[sweep], at, at) === NO_HIT;
  }

  /** The nearest places on the level within reach of a world point, and then those on its walls. */
  touchesNear(worldPoint: Vec3, reach: number): SurfaceHit[] {
    return this.level.near(worldPoint, reach).concat(this.walls.near(worldPoint, reach));
  }

  solidsNear(worldBounds: Bounds, filter?: PipeFilter): PipeSolid[] {
    const near = this.pipe.avoidObstacles ? this.obstacles.solidsNear(worldBounds, filter) : [];
    return near.length > 0 ? near.filter((one) => !this.isBallAtOwnEnd(one)) : near;
  }

  private isBallAtOwnEnd({ solid: { from, to } }: PipeSolid): boolean {
    const { start, end } = this.pipe;
    return from === to && Math.min(distance(this.toWorld(start), from), distance(this.toWorld(end), from)) < ROUNDING;
  }
}
