import type { CollisionWorld } from '../collision/collision-world.js';
import { NO_HIT, type Probe } from '../collision/havok.js';
import type { CollisionLayer } from '../collision/layer.js';
import { rotationOf } from '../collision/probes.js';
import type { Solid } from '../collision/solid.js';
import { expand, include, transformBounds, type Bounds } from '../math/bounds.js';
import { invert, transformDirection, transformPoint, type Matrix } from '../math/matrix.js';
import { distance, UP, type Vec3 } from '../math/vec3.js';
import { pipeToWorld, type Pipe } from '../project/pipe.js';
import { sectionOf, type Section } from '../project/section.js';
import { isLadder } from '../project/styles.js';
import type { PipeQuery } from './query-log.js';
import { headingsFor, type Heading } from './search/headings.js';
import type { PipeSolid } from './solid-index.js';

/** What a pipe is routed among. */
export interface Obstacles {
  world: CollisionWorld;
  /** Grows to hold every part of the level that is looked at. */
  footprint: Bounds;
  /** The parts of solid pipes that may touch the bounds. */
  solidsNear(query: PipeQuery): PipeSolid[];
}

/** Metres of clearance given up, because Havok rounds vertices: a route that keeps it exactly must not be blocked. */
const ROUNDING = 0.0015;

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
    this.toWorldMatrix = pipeToWorld(pipe);
    this.toLocalMatrix = invert(this.toWorldMatrix);
    this.isInWorldSpace = [...pipe.position, ...pipe.rotation].every((value) => value === 0);

    const [width, height] = [section.width / 2 + this.clearance, section.height / 2 + this.clearance];
    const depth = Math.min(width, height);
    const levelDepth = section.hasSquareCorners ? width : depth;
    this.halves = [
      [levelDepth, height, width],
      [height, depth, width],
      [width, height, levelDepth],
      [width, depth, height],
    ];
    const rotation = rotationOf(this.directionToWorld([0, 0, 1]), this.directionToWorld(UP));
    const boxOf = ([x, y, z]: Vec3): Probe => world.probes.box([2 * x, 2 * y, 2 * z], rotation);
    this.boxes = this.isCube ? new Array<Probe>(4).fill(boxOf(this.halves[0])) : this.halves.map(boxOf);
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
    const bounds = expand(transformBounds(this.toWorldMatrix, region), reach);
    include(this.obstacles.footprint, bounds);
    return bounds;
  }

  /** Whether a sweep's box, standing at a point, touches nothing in a layer. */
  fits(layer: CollisionLayer, sweep: number, point: Vec3): boolean {
    const at = this.toWorld(point);
    return layer.sweep(this.boxes[sweep], at, at) === NO_HIT;
  }

  solidsNear(worldBounds: PipeQuery): PipeSolid[] {
    const { avoidObstacles, start, end } = this.pipe;
    const holdsOwnEnd = ({ from, to }: Solid): boolean =>
      from === to && [start, end].some((point) => distance(this.toWorld(point), from) < ROUNDING);
    return avoidObstacles ? this.obstacles.solidsNear(worldBounds).filter(({ solid }) => !holdsOwnEnd(solid)) : [];
  }
}
