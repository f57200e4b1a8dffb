import { bakeInPlace } from '../bake/in-place.js';
import { ENDS, setAnchor } from '../project/end-anchor.js';
import type { PipeSpec } from '../project/pipe.js';
import { applyPreset, type Preset } from '../project/presets.js';
import type { Controls } from './job-queue.js';
import { withPlainPoints, type WithVectors } from './points.js';
import { ScenePipe } from './scene-pipe.js';
import type { Stage } from './stage.js';

/** Gives a pipe's new settings from its old ones, or nothing to remove the pipe. */
export type PipeEdit = (spec: PipeSpec) => PipeSpec | undefined;

/** The part of a Pipeworks that its pipes call. */
export interface PipeOwner {
  specOf(name: string): PipeSpec;
  edit(name: string, edit: PipeEdit): void;
  editAsync(name: string, edit: PipeEdit, controls?: Controls): Promise<void>;
  showSearch(name: string, seconds: number): void;
  rebuild(): void;
}

type Changes = Partial<Omit<PipeSpec, 'name'>>;

function setting(given: WithVectors<Changes>): PipeEdit {
  const changes = withPlainPoints<Changes>(given);
  return (spec) => {
    const changed = { ...spec, ...changes, name: spec.name };
    for (const end of ENDS) {
      const isMoved = [end, `${end}Dir`, 'position', 'rotation'].some((key) => key in changes);
      // A pose tells where the end was on its holder, and would draw a moved end back there.
      if (`${end}AtPose` in changes || !spec[`${end}AtPose`]) continue;
      if (`${end}At` in changes) delete changed[`${end}AtPose`];
      else if (isMoved) setAnchor(changed, end, undefined);
    }
    const entries = Object.entries(changed);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as PipeSpec;
  };
}

/** A pipe whose settings can change. Each change routes and dresses it, with any pipes that it affects. */
export class GamePipe extends ScenePipe {
  constructor(
    stage: Stage,
    name: string,
    private readonly owner: PipeOwner,
  ) {
    super(stage, name);
  }

  /** A copy of the pipe's settings, in the form of a project file. */
  get settings(): PipeSpec {
    return structuredClone(this.owner.specOf(this.name));
  }

  /** Changes some settings; `undefined` puts one back to its default. A bad value throws and changes nothing. */
  set(changes: WithVectors<Changes>): this {
    this.owner.edit(this.name, setting(changes));
    return this;
  }

  /** As `set`, in the background. */
  async setAsync(changes: WithVectors<Changes>, controls?: Controls): Promise<this> {
    await this.owner.editAsync(this.name, setting(changes), controls);
    return this;
  }

  /** Applies a preset, given by name or as settings. The pipe keeps its ends and vias. */
  applyPreset(preset: string | Preset): this {
    this.owner.edit(this.name, (spec) => applyPreset(spec, preset));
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
    return this.set({ baked: bakeInPlace(this.live.built) });
  }

  unbake(): this {
    return this.set({ baked: undefined });
  }

  remove(): void {
    this.owner.edit(this.name, () => undefined);
  }

  /** As `remove`, in the background. */
  removeAsync(controls?: Controls): Promise<void> {
    return this.owner.editAsync(this.name, () => undefined, controls);
  }
}
