import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Kit } from '../kit/kit.js';
import { isEqual } from '../math/equal.js';
import type { Steps } from '../math/steps.js';
import { AssetLibrary } from '../parts/asset-library.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import { TIERS, type Tier } from '../project/tiers.js';
import { InputError } from '../project/input-error.js';
import { hasSavedPieces } from '../project/run-kind.js';
import { PipeView } from '../view/pipe-view.js';
import { FlowNetwork } from './live/flow.js';
import { LivePipe } from './live/live-pipe.js';
import { PipeBody } from './pipe-body.js';

export interface PipeSceneOptions {
  /** The node whose space pipes are given in, such as the root of an imported level. Default: the world. */
  parent?: Node;
  /** Gives each solid pipe a static body, if the scene has physics. Default true. */
  colliders?: boolean;
  /** What `loadKit` gave, by the names that pipes use. */
  kits?: Record<string, Kit>;
  /** Draws the triangles that a bake at this detail would have. Default: LODs by distance. */
  detail?: Tier;
}

/** Keeps the view and the physics bodies in step with the pipes of a game. */
export class Stage {
  readonly root: TransformNode;
  readonly assets: AssetLibrary;
  readonly view: PipeView;
  pipes = new Map<string, LivePipe>();
  /** The names of the pipes whose meshes and bodies are out of date. */
  readonly stale = new Set<string>();
  private readonly flow = new FlowNetwork();
  /** Each body with what it was made from. */
  private readonly bodies = new Map<string, { body: PipeBody; route: BuiltPipe['route']; place: unknown }>();

  constructor(
    private readonly scene: Scene,
    private readonly options: PipeSceneOptions,
  ) {
    if (options.detail !== undefined && !TIERS.includes(options.detail))
      throw new InputError(`"detail" must be high, medium or low, not ${String(options.detail)}`);
    for (const [name, kit] of Object.entries(options.kits ?? {}))
      if (!Array.isArray(kit?.sideFiles))
        throw new InputError(`The kit "${name}" must be what \`await loadKit()\` gives`);
    // Children inherit the tag in this name, so the pipes' own meshes never count as obstacles.
    this.root = new TransformNode('PipeIgnore pipeworks', scene);
    this.root.parent = options.parent ?? null;
    this.assets = new AssetLibrary({ kits: new Map(Object.entries(options.kits ?? {})) });
    this.view = new PipeView(scene, { parent: this.root, assets: this.assets });
    this.view.tier = options.detail;
  }

  get toWorld(): Matrix {
    return this.root.computeWorldMatrix(true);
  }

  get toPipes(): Matrix {
    return Matrix.Invert(this.toWorld);
  }

  pipe(name: string): LivePipe {
    const pipe = this.pipes.get(name);
    if (!pipe) throw new InputError(`Pipeworks: there is no pipe named "${name}"`);
    return pipe;
  }

  bodyOf(name: string): PipeBody | undefined {
    return this.bodies.get(name)?.body;
  }

  /** Replaces the pipes. Those that keep their names keep what the game has done to them, unless `isFresh`. */
  set(pipes: readonly BuiltPipe[], isFresh: boolean): void {
    const before = this.pipes;
    this.pipes = new Map();
    for (const built of pipes) {
      const live = (isFresh ? undefined : before.get(built.pipe.name)) ?? new LivePipe(built, this.assets);
      if (live.built !== built) live.replace(built);
      this.pipes.set(built.pipe.name, live);
    }
    for (const name of [...before.keys(), ...this.pipes.keys()]) this.stale.add(name);
    this.followFlow();
  }

  /** Makes a change to one pipe, and shows it with what it does to the flow in others. */
  change<Result>(name: string, change: (pipe: LivePipe) => Result): Result {
    const pipe = this.pipe(name);
    const before = pipe.conduit;
    const result = change(pipe);
    const { stops, isReversed } = pipe.conduit;
    const isBusy = this.stale.size > 0;
    this.stale.add(name);
    if (isReversed !== before.isReversed || !isEqual(stops, before.stops)) this.followFlow();
    // While a load is being drawn in slices, the rest of it must wait for its turn.
    if (isBusy) this.drawPipe(name);
    else this.draw();
    return result;
  }

  /** Brings what is stale up to date. */
  draw(): void {
    for (const name of this.stale) this.drawPipe(name);
  }

  /** As `draw`, in short steps. */
  *drawInSteps(): Steps<void> {
    for (const name of this.stale) {
      yield* this.prepare(name);
      if (this.stale.has(name)) yield this.drawPipe(name);
      yield this.view.placePipe(name);
    }
  }

  dispose(): void {
    this.set([], true);
    this.draw();
    this.view.dispose();
    this.root.dispose();
  }

  private followFlow(): void {
    const pipes = [...this.pipes];
    const dry = this.flow.dryStretches(pipes.map(([, pipe]) => pipe.conduit));
    pipes.forEach(([name, pipe], i) => pipe.setDry(dry[i]) && this.stale.add(name));
  }

  /** Stops if the pipe is drawn by other means meanwhile, or the stage is disposed. */
  private *prepare(name: string): Steps<void> {
    const live = this.pipes.get(name);
    if (!live || hasSavedPieces(live.built.pipe)) return;
    const steps = this.view.prepare(live.pieces(this.view.isMirrored()));
    try {
      while (this.stale.has(name) && !steps.next().done) yield;
    } finally {
      steps.return();
    }
  }

  private drawPipe(name: string): void {
    this.stale.delete(name);
    const live = this.pipes.get(name);
    this.updateBody(name, live, this.toWorld);
    if (!live) return this.view.removePipe(name);
    const { pipe, dressing } = live.built;
    const pieces = live.pieces(this.view.isMirrored());
    // Merging a baked pipe and painting its textures again would take many frames, so a changed one is instanced.
    this.view.setPipe(name, pieces, { baked: hasSavedPieces(pipe) && pieces === dressing.pieces });
  }

  private updateBody(name: string, live: LivePipe | undefined, toWorld: Matrix): void {
    // A scene has this method only if the game has imported Babylon's physics component.
    const hasPhysics = this.options.colliders !== false && this.scene.getPhysicsEngine?.();
    const isSolid = hasPhysics && live?.built.pipe.collision && !live.built.route.failure;
    const place = isSolid && [live.holes, [...toWorld.m]];
    const old = this.bodies.get(name);
    if (old && old.route === live?.built.route && isEqual(old.place, place)) return;
    old?.body.dispose();
    this.bodies.delete(name);
    if (!isSolid) return;
    const body = new PipeBody(live.built, live.holes, toWorld, this.scene);
    this.bodies.set(name, { body, route: live.built.route, place });
  }
}
