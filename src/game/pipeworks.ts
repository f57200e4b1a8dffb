import type { Scene } from '@babylonjs/core/scene.js';
import type { BakeControls, BakeResult } from '../bake/bake-job.js';
import { checkHavok } from '../collision/check-havok.js';
import type { Havok } from '../collision/havok.js';
import { finish, type Steps } from '../math/steps.js';
import { applyFix, type Fix } from '../problems/fix.js';
import type { BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import { validateInSteps } from '../project/parse-project.js';
import type { Project } from '../project/project.js';
import { Builder } from './builder.js';
import { isBuiltProject, packBuiltProject, type BuiltProject } from './built-project.js';
import { GamePipe } from './game-pipe.js';
import type { Controls } from './job-queue.js';
import { PipeScene, type Results } from './pipe-scene.js';
import { withPlainPoints, type WithVectors } from './points.js';
import { SOURCE, specIn, withPipeAdded, withPipeEdited, type NewPipe } from './project-edits.js';
import { SceneLevel, type LevelOption } from './scene-level.js';
import { SearchDisplay } from './search-display.js';
import { inSlices, pause } from './slices.js';
import type { PipeSceneOptions } from './stage.js';
import type { Port } from './worker/messages.js';
import { WorkerBuilder } from './worker/worker-builder.js';

export interface PipeworksOptions extends PipeSceneOptions {
  /** The obstacles. Default: every mesh that players see or collide with, listed again at each change. */
  level?: LevelOption;
  /** A worker that runs `servePipeworks`, for the methods that end in `Async`. Default: they run here, in slices. */
  worker?: Port;
}

type Edit = (project: Project) => Project | Promise<Project>;

/** The share of a background change's progress that routing takes. Drawing takes the rest. */
const ROUTING_SHARE = 0.9;

/** The project is copied at once, and checked as the steps run. */
function checking(project: WithVectors<Project>): Steps<Project> {
  if (typeof project !== 'object' || project === null)
    throw new InputError(`${SOURCE}: a project must be an object. To read its JSON text, call parseProject.`);
  return validateInSteps(withPlainPoints<Project>(project), SOURCE);
}

/** Pipes in a Babylon.js scene, routed among its meshes. Points are in the scene's coordinates, of either handedness. */
export class Pipeworks extends PipeScene<GamePipe> {
  private readonly sceneLevel: SceneLevel;
  private readonly search: SearchDisplay;
  private readonly worker?: WorkerBuilder;
  private local?: Builder;
  /** What the plant of this thread holds. It can trace the search of no other results. */
  private localResults?: Results;

  /** With a worker, `havok` may be left out if only the methods that end in `Async` are to route. */
  constructor(
    scene: Scene,
    private readonly havok: Havok | undefined,
    options: PipeworksOptions = {},
  ) {
    super(scene, options);
    this.sceneLevel = new SceneLevel(this.stage.root, options.level);
    this.search = new SearchDisplay(scene, this.stage.root);
    this.worker = options.worker && new WorkerBuilder(options.worker);
    try {
      if (havok !== undefined || !options.worker) checkHavok(havok);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  private get builder(): Builder {
    if (!this.havok)
      throw new InputError(
        `${SOURCE}: this thread was given no Havok, so only the methods that end in Async can route`,
      );
    return (this.local ??= new Builder(this.havok));
  }

  /** Applies the `fix` of a problem. */
  fix(fix: Fix): void {
    if (!fix) throw new InputError(`${SOURCE}: this problem has no fix`);
    const { project } = this;
    applyFix(project, fix);
    this.build(finish(checking(project)));
  }

  /** Routes, dresses and shows a pipe. It takes the settings of a project file; a bad one throws an InputError. */
  add(spec: WithVectors<NewPipe>): GamePipe {
    const project = withPipeAdded(this.results.project, withPlainPoints<NewPipe>(spec));
    this.build(project);
    return this.pipe(project.pipes.at(-1)!.name);
  }

  /** As `add`, in the background. */
  async addAsync(spec: WithVectors<NewPipe>, controls?: Controls): Promise<GamePipe> {
    const plain = withPlainPoints<NewPipe>(spec);
    const { pipes } = await this.buildAsync((project) => withPipeAdded(project, plain), controls);
    return this.pipe(pipes.at(-1)!.name);
  }

  /**
   * Replaces all pipes and presets with a project's. Its `levels` are not loaded: the scene is the level. A built
   * project is shown as it was saved, and is routed only when a setting changes or the level is read again.
   */
  override load(project: WithVectors<Project> | BuiltProject): void {
    if (isBuiltProject(project)) super.load(project);
    else this.build(finish(checking(project)), true);
  }

  /** As `load`, in the background. */
  override async loadAsync(project: WithVectors<Project> | BuiltProject, controls?: Controls): Promise<void> {
    if (isBuiltProject(project)) return super.loadAsync(project, controls);
    const checked = inSlices(checking(project), controls?.signal);
    await Promise.all([checked, this.buildAsync(() => checked, controls, true)]);
  }

  /** Reads the level again, and routes the pipes that its changes touch. */
  rebuild(): void {
    this.build(this.results.project);
  }

  /** As `rebuild`, in the background. */
  async rebuildAsync(controls?: Controls): Promise<void> {
    await this.buildAsync((project) => project, controls);
  }

  /** The project with its routes and pieces, for `load` to show with no routing. Store it as JSON. */
  save(): BuiltProject {
    return packBuiltProject(this.project, this.results.pipes, this.problems);
  }

  /** Bakes the pipes to files, by default to one GLB with one merged mesh. */
  async export(name: string, options?: Partial<BakeOptions>, controls?: BakeControls): Promise<BakeResult> {
    const { pipes, project } = this.results;
    const job = { pipes, level: finish(this.sceneLevel.read()), problems: this.problems, assets: this.stage.assets };
    // Few games bake, so that code is fetched only when one does.
    const { bake } = await import('../bake/bake.js');
    return bake({ name, origin: project.origin, options, ...job }, controls);
  }

  override dispose(): void {
    this.search.select(undefined);
    super.dispose();
    this.worker?.dispose();
    this.local?.plant.dispose();
    this.local = undefined;
  }

  protected override createPipe(pipeName: string): GamePipe {
    return new GamePipe(this.stage, pipeName, {
      specOf: (name) => specIn(this.results.project, name),
      edit: (name, edit) => this.build(withPipeEdited(this.results.project, name, edit)),
      editAsync: async (name, edit, controls) =>
        void (await this.buildAsync((project) => withPipeEdited(project, name, edit), controls)),
      showSearch: (name, seconds) => this.showSearch(name, seconds),
      rebuild: () => this.rebuild(),
    });
  }

  protected override commit(results: Results, isFresh: boolean): void {
    super.commit(results, isFresh);
    if (results === this.localResults) this.drawSearch();
    else this.search.select(undefined);
  }

  private showSearch(name: string, seconds: number): void {
    if (seconds <= 0) return this.search.pipeName === name ? this.search.select(undefined) : undefined;
    if (this.results !== this.localResults) this.rebuild();
    this.search.select(name, seconds);
    this.drawSearch();
  }

  private drawSearch(): void {
    const { pipeName } = this.search;
    if (pipeName !== undefined) this.search.draw(finish(this.builder.plant.trace(pipeName)));
  }

  private build(project: Project, isFresh = false): void {
    this.jobs.interrupt();
    const { builder, stage } = this;
    this.localResults = finish(builder.build(project, finish(this.sceneLevel.read()), stage.assets.kits));
    this.commit(this.localResults, isFresh);
    stage.draw();
  }

  /** The edit is made when its turn comes, to the project as it then is. */
  private buildAsync(edit: Edit, controls?: Controls, isFresh = false): Promise<Project> {
    return this.jobs.add(async (signal, report) => {
      const { worker, stage } = this;
      const { kits } = stage.assets;
      const reportRouting = (share: number): void => report(ROUTING_SHARE * share);
      const project = await edit(this.results.project);
      report(0);
      const meshes = await inSlices(this.sceneLevel.read(), signal);
      await pause();
      let results: Results;
      if (worker) results = await worker.build({ project, meshes, kits }, signal, reportRouting);
      else {
        const { builder } = this;
        this.localResults = undefined;
        const steps = builder.build(project, meshes, kits, { sharesThread: true });
        this.localResults = results = await inSlices(steps, signal, () => reportRouting(builder.plant.progress));
      }
      signal.throwIfAborted();
      this.commit(results, isFresh);
      await this.drawInSlices((share) => report(share === 1 ? 1 : ROUTING_SHARE + (1 - ROUTING_SHARE) * share));
      return project;
    }, controls);
  }
}
