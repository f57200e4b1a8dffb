import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { bakeInPlace } from '../bake/in-place.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import type { PipeSpec } from '../project/pipe.js';
import { applyPreset, type Preset } from '../project/presets.js';
import type { Route } from '../route/route.js';

/** The part of a Pipeworks that its pipes call. */
export interface PipeOwner {
  stateOf(name: string): { spec: PipeSpec; built: BuiltPipe; body?: PhysicsBody };
  /** Replaces a pipe's settings. Without `spec`, it removes the pipe. */
  replace(name: string, spec?: PipeSpec): void;
  showSearch(name: string, seconds: number): void;
  rebuild(): void;
}

/** One pipe in a scene. Every change routes and dresses it at once, with any pipes that it affects. */
export class GamePipe {
  constructor(
    private readonly owner: PipeOwner,
    readonly name: string,
  ) {}

  /** A copy of the pipe's settings, in the form of a project file. */
  get settings(): PipeSpec {
    return structuredClone(this.owner.stateOf(this.name).spec);
  }

  /** The pipe's centreline and a `message` about it, with a `failure` if there is no route. */
  get route(): Route {
    return this.owner.stateOf(this.name).built.route;
  }

  /** The collider of a solid, routed pipe in a scene with physics. It is replaced when the route changes. */
  get body(): PhysicsBody | undefined {
    return this.owner.stateOf(this.name).body;
  }

  /** Changes some settings; `undefined` puts one back to its default. A bad value throws and changes nothing. */
  set(changes: Partial<Omit<PipeSpec, 'name'>>): this {
    const entries = Object.entries({ ...this.settings, ...changes, name: this.name });
    this.owner.replace(this.name, Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as PipeSpec);
    return this;
  }

  /** Applies a preset, given by name or as settings. The pipe keeps its ends and vias. */
  applyPreset(preset: string | Preset): this {
    this.owner.replace(this.name, applyPreset(this.settings, preset));
    return this;
  }

  /** Reads the level again. Call it after moving what is in the way. */
  rebuild(): this {
    this.owner.rebuild();
    return this;
  }

  /** Draws the cells that the search visited, the blocked steps and the route. It hides any other pipe's search. */
  showSearch(isShown = true): this {
    return this.drawSearch(isShown ? Infinity : 0);
  }

  /** Shows the search for some seconds. */
  drawSearch(seconds: number): this {
    this.owner.showSearch(this.name, seconds);
    return this;
  }

  /** Bakes the pipe in place: it is no longer routed, and is drawn as one mesh. Throws if it has no route. */
  bake(): this {
    return this.set({ baked: bakeInPlace(this.owner.stateOf(this.name).built) });
  }

  unbake(): this {
    return this.set({ baked: undefined });
  }

  remove(): void {
    this.owner.replace(this.name);
  }
}
