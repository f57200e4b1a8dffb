import { Matrix } from '@babylonjs/core/Maths/math.vector.js';

import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { BakeControls, BakeResult } from '../bake/bake-job.js';
import { bake } from '../bake/bake.js';
import type { Havok } from '../collision/havok.js';
import type { Kit } from '../kit/kit.js';
import type { LevelMesh } from '../level/level.js';
import { finish } from '../math/steps.js';
import { AssetLibrary } from '../parts/asset-library.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import { Plant } from '../plant/plant.js';
import { applyFix, type Fix } from '../problems/fix.js';
import { ProblemFinder } from '../problems/problem-finder.js';
import { errorsFirst, type Problem } from '../problems/problem.js';
import { kitProblems } from '../problems/validators/missing-kits.js';
import type { BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import { validateProject } from '../project/parse-project.js';
import type { PipeSpec } from '../project/pipe.js';
import { emptyProject, type Project } from '../project/project.js';
import { PipeView } from '../view/pipe-view.js';
import { kindOf } from '../project/run-kind.js';
import { GamePipe, type PipeOwner } from './game-pipe.js';
import { PipeBody } from './pipe-body.js';
import { SceneLevel, type LevelOption } from './scene-level.js';
import { SearchDisplay } from './search-display.js';

export interface PipeworksOptions {
  /** The obstacles. Default: every mesh that is visible or has collisions, listed again at each change. */
  level?: LevelOption;
  /** The node whose space pipes are given in, such as the root of an imported level. Default: the world. */
  parent?: Node;
  /** Gives each solid pipe a static body, if the scene has physics. Default true. */
  colliders?: boolean;
  /** What `loadKit` gave, by the names that pipes use. */
  kits?: Record<string, Kit>;
}

const SOURCE = 'Pipeworks';

/** Pipes in a Babylon.js scene, routed among its meshes. Points are in the scene's coordinates, of either handedness. */
export class Pipeworks {
  /** The view that draws the pipes. */
  readonly view: PipeView;
  private readonly root: TransformNode;
  private readonly assets: AssetLibrary;
  private readonly plant: Plant;
  private readonly finder: ProblemFinder;
  private readonly sceneLevel: SceneLevel;
  private readonly search: SearchDisplay;
  private readonly bodies = new Map<string, PipeBody>();
  private readonly owner: PipeOwner;
  private current = emptyProject();
  private level: LevelMesh[] = [];
  private built = new Map<string, BuiltPipe>();
  private lastToWorld = Matrix.Identity();

  constructor(
    private readonly scene: Scene,
    havok: Havok,
    private readonly options: PipeworksOptions = {},
  ) {
    // Children inherit the tag in this name, so the pipes' own meshes never count as obstacles.
    this.root = new TransformNode('PipeIgnore pipeworks', scene);
    this.root.parent = options.parent ?? null;
    this.sceneLevel = new SceneLevel(this.root, options.level);
    this.assets = new AssetLibrary({ kits: new Map(Object.entries(options.kits ?? {})) });
    this.plant = new Plant(havok, this.assets);
    this.finder = new ProblemFinder(this.plant);
    this.view = new PipeView(scene, { parent: this.root, assets: this.assets });
    this.search = new SearchDisplay(scene, this.root);
    this.owner = {
      stateOf: (name) => ({
        spec: this.current.pipes[this.indexOf(name)],
        built: this.built.get(name)!,
        body: this.bodies.get(name)?.body,
      }),
      replace: (name, spec) =>
        this.setPipes(this.current.pipes.toSpliced(this.indexOf(name), 1, ...(spec ? [this.validated(spec)] : []))),
      showSearch: (name, seconds) => this.showSearch(name, seconds),
      rebuild: () => this.rebuild(),
    };
  }

  /** A copy of the pipes and presets as a project, which the editor can open. */
  get project(): Project {
    return structuredClone(this.current);
  }

  get pipes(): GamePipe[] {
    return this.current.pipes.map(({ name }) => new GamePipe(this.owner, name));
  }

  /** What is wrong with the pipes, errors first. */
  get problems(): Problem[] {
    const found = this.finder.find([...this.built.values()], this.level);
    return errorsFirst([...kitProblems(this.current, this.assets.kits), ...found]);
  }

  /** Applies the `fix` of a problem. */
  fix(fix: Fix): void {
    const { project } = this;
    applyFix(project, fix);
    this.load(project);
  }

  /** Finds a pipe by name, and throws if there is none. */
  pipe(name: string): GamePipe {
    return new GamePipe(this.owner, this.current.pipes[this.indexOf(name)].name);
  }

  /** Routes, dresses and shows a pipe. It takes the settings of a project file; a bad one throws an InputError. */
  add(spec: Omit<PipeSpec, 'name'> & { name?: string }): GamePipe {
    let number = this.built.size + 1;
    while (this.built.has(`pipe ${number}`)) number++;
    const name = spec.name ?? `pipe ${number}`;
    if (this.built.has(name)) throw new InputError(`${SOURCE}: there is a pipe named "${name}" already`);
    this.setPipes([...this.current.pipes, this.validated({ ...spec, name })]);
    return this.pipe(name);
  }

  /** Replaces all pipes and presets with a project's. Its `levels` are not loaded: the scene is the level. */
  load(project: Project): void {
    this.build(validateProject(project, SOURCE));
  }

  /** Reads the level again, and routes the pipes that its changes touch. */
  rebuild(): void {
    this.build(this.current);
  }

  /** Bakes the pipes to files, by default to one GLB with one merged mesh. */
  export(name: string, options?: Partial<BakeOptions>, controls?: BakeControls): Promise<BakeResult> {
    const { level, problems, current, assets } = this;
    return bake(
      { name, pipes: [...this.built.values()], level, problems, assets, origin: current.origin, options },
      controls,
    );
  }

  dispose(): void {
    this.search.select(undefined);
    for (const body of this.bodies.values()) body.dispose();
    this.bodies.clear();
    this.view.dispose();
    this.root.dispose();
    this.plant.dispose();
  }

  private indexOf(name: string): number {
    const index = this.current.pipes.findIndex((pipe) => pipe.name === name);
    if (index < 0) throw new InputError(`${SOURCE}: there is no pipe named "${name}"`);
    return index;
  }

  private validated(spec: PipeSpec): PipeSpec {
    return validateProject({ presets: this.current.presets, pipes: [spec] }, SOURCE).pipes[0];
  }

  private setPipes(pipes: PipeSpec[]): void {
    this.build({ ...this.current, pipes });
  }

  private showSearch(name: string, seconds: number): void {
    if (seconds > 0) this.search.select(name, seconds);
    else if (this.search.pipeName === name) this.search.select(undefined);
    this.drawSearch();
  }

  private drawSearch(): void {
    const { pipeName } = this.search;
    if (pipeName !== undefined) this.search.draw(finish(this.plant.trace(pipeName)));
  }

  private build(project: Project): void {
    const { plant } = this;
    const toWorld = this.root.computeWorldMatrix(true).clone();
    plant.setLevel((this.level = finish(this.sceneLevel.read())));
    const built = new Map(finish(plant.build(project)).map((one) => [one.pipe.name, one]));

    for (const name of this.built.keys()) if (!built.has(name)) this.view.removePipe(name);
    for (const [name, { pipe, dressing }] of built)
      this.view.setPipe(name, dressing.pieces, { baked: kindOf(pipe) === 'baked' });
    this.updateBodies(built, toWorld);
    [this.current, this.built, this.lastToWorld] = [project, built, toWorld];
    this.drawSearch();
  }

  private updateBodies(built: Map<string, BuiltPipe>, toWorld: Matrix): void {
    const hasMoved = !toWorld.equals(this.lastToWorld);
    for (const [name, body] of this.bodies) {
      if (!hasMoved && built.get(name)?.route === this.built.get(name)?.route) continue;
      body.dispose();
      this.bodies.delete(name);
    }
    // A scene has this method only if the game has imported Babylon's physics component.
    if (this.options.colliders === false || !this.scene.getPhysicsEngine?.()) return;
    for (const [name, one] of built) {
      if (one.pipe.collision && !one.route.failure && !this.bodies.has(name))
        this.bodies.set(name, new PipeBody(one, toWorld, this.scene));
    }
  }
}
