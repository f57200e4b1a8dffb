import { Vector3, type Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Vec3 } from '../math/vec3.js';
import { InputError } from '../project/input-error.js';
import type { Route } from '../route/route.js';
import { holds, without } from './live/intervals.js';
import type { LivePipe } from './live/live-pipe.js';
import type { Look } from './live/look.js';
import { PipeItem } from './pipe-item.js';
import { isVector, type Point } from './points.js';
import type { Stage } from './stage.js';

/** A place on a pipe, in world space. */
export interface PipeStation {
  point: Vector3;
  /** The unit vector along the pipe, toward its end. */
  heading: Vector3;
  /** The unit vector to the top of its section. */
  up: Vector3;
}

/** One side of a break, in world space. */
export interface OpenEnd {
  /** The middle of the opening. */
  point: Vector3;
  /** The unit vector out of the opening. */
  direction: Vector3;
  /** Metres along the pipe to this side of the break, for `flowsAt`. */
  along: number;
}

export const pointIn = (matrix: Matrix, point: Vec3): Vector3 =>
  Vector3.TransformCoordinates(Vector3.FromArray(point), matrix);
export const directionIn = (matrix: Matrix, direction: Vec3): Vector3 =>
  Vector3.TransformNormal(Vector3.FromArray(direction), matrix).normalize();

/** One pipe in a scene. Nothing here routes it, and nothing here changes the project. */
export class ScenePipe {
  private readonly itemsById = new Map<string, PipeItem>();

  constructor(
    private readonly stage: Stage,
    readonly name: string,
  ) {}

  /** The pipe's centreline and a `message` about it, with a `failure` if there is no route. */
  get route(): Route {
    return this.live.built.route;
  }

  /** The collider of a solid, routed pipe in a scene with physics. It is replaced when the pipe moves or breaks. */
  get body(): PhysicsBody | undefined {
    return this.stage.bodyOf(this.live.built.pipe.name)?.body;
  }

  /** Metres along the centreline. */
  get length(): number {
    return this.live.line.length;
  }

  /** In order from the start. */
  get items(): PipeItem[] {
    return this.live.items.toSorted((a, b) => a.along - b.along).map(({ id }) => this.item(id)!);
  }

  protected get live(): LivePipe {
    return this.stage.pipe(this.name);
  }

  item(id: string): PipeItem | undefined {
    if (!this.live.item(id)) return undefined;
    if (!this.itemsById.has(id)) this.itemsById.set(id, new PipeItem(this.stage, this.name, id));
    return this.itemsById.get(id);
  }

  /** The place some metres from the start. Beyond either end, it is that end. */
  at(along: number): PipeStation {
    const { point, forward, up } = this.live.line.at(this.alongTo(along));
    const { toWorld } = this.stage;
    return { point: pointIn(toWorld, point), heading: directionIn(toWorld, forward), up: directionIn(toWorld, up) };
  }

  /** Whether the flow gets this far, past the valves and breaks of this pipe and of those that feed it. */
  flowsAt(along: number): boolean {
    const { dry, line } = this.live;
    return holds(without([[0, line.length]], dry), Math.min(this.alongTo(along), line.length));
  }

  /** Changes how the pipe looks for now. `undefined` goes back to the project's setting. */
  setLook(changes: Look): this {
    this.stage.change(this.name, (pipe) => pipe.setLook(changes));
    return this;
  }

  /**
   * Breaks the pipe at some metres along it or at a world point, or beside the fitting that is there. It gives the end
   * toward the start and then the other; or none, if no length of run is near enough.
   */
  breakAt(place: number | Point): OpenEnd[] {
    const along = this.alongTo(place);
    const { toWorld } = this.stage;
    return this.stage
      .change(this.name, (pipe) => pipe.breakNear(along))
      .map((end) => ({
        point: pointIn(toWorld, end.point),
        direction: directionIn(toWorld, end.outward),
        along: end.along,
      }));
  }

  /** Closes every break. */
  mend(): this {
    this.stage.change(this.name, (pipe) => pipe.mend());
    return this;
  }

  private alongTo(place: number | Point): number {
    if (typeof place === 'number' && !Number.isNaN(place)) return Math.max(place, 0);
    const point = isVector(place) ? [place.x, place.y, place.z] : place;
    if (!Array.isArray(point) || point.length !== 3 || !point.every(Number.isFinite))
      throw new InputError(`A place on "${this.name}" must be metres along it or a point, not ${String(point)}`);
    return this.live.line.alongTo(pointIn(this.stage.toPipes, point as Vec3).asArray());
  }
}
