import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { bakeInPlace } from '../bake/in-place.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import type { PipeSpec } from '../project/pipe.js';
import { applyPreset, type Preset } from '../project/presets.js';
import type { Route } from '../route/route.js';

/** What a pipe needs of the Pipeworks that holds it. */
export interface PipeHolder {
  stateOf(name: string): { spec: PipeSpec; built: BuiltPipe; body?: PhysicsBody };
  /** Replaces a pipe, or with nothing removes it. */
  replace(name: string, spec?: PipeSpec): void;
  showSearch(name: string, seconds: number): void;
  rebuild(): void;
}

/** One pipe in a scene. Every change routes and dresses it at once, with any pipes that it affects. */
export class GamePipe {
  constructor(
    private readonly holder: PipeHolder,
    readonly name: string,
  ) {}

  /** A copy of what has been set, as a project file has it. */
  get settings(): PipeSpec {
    return structuredClone(this.holder.stateOf(this.name).spec);
  }

  /** Its centreline, and a `failure` and `message` if there is no route. */
  get route(): Route {
    return this.holder.stateOf(this.name).built.route;
  }

  /** Its collider, if it is solid and found, and the scene has physics. A change of route replaces it. */
  get body(): PhysicsBody | undefined {
    return this.holder.stateOf(this.name).body;
  }

  /** Changes some settings; `undefined` puts one back to its default. A bad value throws and changes nothing. */
  set(changes: Partial<Omit<PipeSpec, 'name'>>): this {
    const entries = Object.entries({ ...this.settings, ...changes, name: this.name });
    this.holder.replace(this.name, Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as PipeSpec);
    return this;
  }

  /** Gives it the look of a preset, by name or as settings, and keeps where it runs. */
  applyPreset(preset: string | Preset): this {
    this.holder.replace(this.name, applyPreset(this.settings, preset));
    return this;
  }

  /** Reads the level again. Call it after moving what is in the way. */
  rebuild(): this {
    this.holder.rebuild();
    return this;
  }

  /** Draws the cells that its search tried, the steps found blocked and the route, in place of any other search. */
  showSearch(isShown = true): this {
    return this.drawSearch(isShown ? Infinity : 0);
  }

  /** Shows its search for a time. */
  drawSearch(seconds: number): this {
    this.holder.showSearch(this.name, seconds);
    return this;
  }

  /** Stops it routing and shows it as one merged mesh. Throws if it has no route. */
  bake(): this {
    return this.set({ baked: bakeInPlace(this.holder.stateOf(this.name).built) });
  }

  unbake(): this {
    return this.set({ baked: undefined });
  }

  remove(): void {
    this.holder.replace(this.name);
  }
}
