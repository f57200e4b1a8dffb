import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Piece } from '../dress/piece.js';
import { memoize } from '../math/memoize.js';
import { finish } from '../math/steps.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import type { Problem } from '../problems/problem.js';
import type { Project } from '../project/project.js';
import type { PipeView } from '../view/pipe-view.js';
import { unpackBuiltProject, type BuiltProject } from './built-project.js';
import { JobQueue, type Controls } from './job-queue.js';
import { PiecePicker, type PieceHit } from './live/pick.js';
import type { PipeItem } from './pipe-item.js';
import { directionIn, pointIn, ScenePipe } from './scene-pipe.js';
import { inSlices } from './slices.js';
import { Stage, type PipeSceneOptions } from './stage.js';

/** Where a ray meets a pipe, in world space. */
export interface PipeHit<Pipe = ScenePipe> {
  pipe: Pipe;
  /** A mere detail of the run, such as an elbow's socket, belongs to no item. */
  item?: PipeItem;
  point: Vector3;
  /** The unit vector out of the surface there. */
  normal: Vector3;
  /** From the ray's origin. */
  distance: number;
  /** Metres along the pipe from its start. */
  along: number;
}

/** A project with its pipes as they were built. */
export interface Results {
  project: Project;
  pipes: BuiltPipe[];
  findProblems: () => Problem[];
}

const NO_RESULTS: Results = { project: { version: 1, levels: [], pipes: [] }, pipes: [], findProblems: () => [] };

/** Metres along its pipe that an item may reach from its middle. */
const ITEM_REACH = 1;

/** The pipes of a built project in a Babylon.js scene. It needs no Havok, and holds no code for routing. */
export class PipeScene<Pipe extends ScenePipe = ScenePipe> {
  /** The view that draws the pipes. */
  readonly view: PipeView;
  protected readonly stage: Stage;
  protected readonly jobs = new JobQueue();
  protected results = NO_RESULTS;
  private readonly sceneEnd: { remove(): void };
  private readonly handles = new Map<string, Pipe>();
  private readonly pickerOf = memoize((pieces: readonly Piece[]) => new PiecePicker(pieces, this.stage.assets));

  constructor(scene: Scene, options: PipeSceneOptions = {}) {
    this.stage = new Stage(scene, options);
    this.view = this.stage.view;
    this.sceneEnd = scene.onDisposeObservable.add(() => this.dispose());
  }

  /** A copy of the pipes and presets as a project, which the editor can open. */
  get project(): Project {
    return structuredClone(this.results.project);
  }

  get pipes(): Pipe[] {
    return [...this.stage.pipes.keys()].map((name) => this.pipe(name));
  }

  /** What is wrong with the pipes, errors first. */
  get problems(): Problem[] {
    return this.results.findProblems();
  }

  /** Finds a pipe by name, and throws if there is none. */
  pipe(name: string): Pipe {
    this.stage.pipe(name);
    if (!this.handles.has(name)) this.handles.set(name, this.createPipe(name));
    return this.handles.get(name)!;
  }

  /** Replaces all pipes with those of a built project, given as its parsed JSON. */
  load(built: BuiltProject): void {
    const pipes = finish(unpackBuiltProject(built, this.stage.assets));
    this.jobs.interrupt();
    this.commit(resultsOf(built, pipes), true);
    this.stage.draw();
  }

  /** As `load`, a few milliseconds at a time. */
  loadAsync(built: BuiltProject, controls?: Controls): Promise<void> {
    return this.jobs.add(async (signal, report) => {
      const pipes = await inSlices(unpackBuiltProject(built, this.stage.assets), signal);
      signal.throwIfAborted();
      this.commit(resultsOf(built, pipes), true);
      await this.drawInSlices(report);
    }, controls);
  }

  /** The first pipe along a world ray, up to the ray's `length`. The level does not stop the ray. */
  pick(ray: { origin: Vector3; direction: Vector3; length?: number }): PipeHit<Pipe> | undefined {
    const { toPipes, toWorld } = this.stage;
    const direction = Vector3.TransformNormal(ray.direction.normalizeToNew(), toPipes);
    const scale = direction.length();
    const origin = Vector3.TransformCoordinates(ray.origin, toPipes).asArray();
    const local = { origin, direction: direction.normalize().asArray() };
    let nearest: [name: string, hit: PieceHit] | undefined;
    for (const [name, live] of this.stage.pipes) {
      const hit = this.pickerOf(live.solidPieces).pick(
        local,
        nearest?.[1].distance ?? (ray.length ?? Infinity) * scale,
      );
      if (hit) nearest = [name, hit];
    }
    if (!nearest) return undefined;
    const [name, { piece, point, normal, distance }] = nearest;
    const [pipe, live] = [this.pipe(name), this.stage.pipe(name)];
    const facts = piece.item === undefined ? undefined : live.items[piece.item];
    // The foot of a support may be nearer to another part of its pipe than to the part that it holds.
    const along = live.line.alongTo(point);
    const isAstray = facts && facts.kind !== 'run' && 'part' in piece && Math.abs(along - facts.along) > ITEM_REACH;
    return {
      pipe,
      item: facts && pipe.item(facts.id),
      point: pointIn(toWorld, point),
      normal: directionIn(toWorld, normal),
      distance: distance / scale,
      along: isAstray ? facts.along : along,
    };
  }

  /** Frees meshes and bodies, and aborts the changes that are under way. Disposing of the scene does this too. */
  dispose(): void {
    this.sceneEnd.remove();
    this.jobs.dispose();
    this.results = NO_RESULTS;
    this.stage.dispose();
  }

  protected createPipe(name: string): Pipe {
    return new ScenePipe(this.stage, name) as Pipe;
  }

  /** Makes these the pipes. They have yet to be drawn. */
  protected commit(results: Results, isFresh: boolean): void {
    this.results = results;
    this.stage.set(results.pipes, isFresh);
    for (const name of this.handles.keys()) if (!this.stage.pipes.has(name)) this.handles.delete(name);
  }

  protected async drawInSlices(report: (share: number) => void): Promise<void> {
    const { stage } = this;
    const count = stage.stale.size;
    await inSlices(stage.drawInSteps(), undefined, () => report(1 - stage.stale.size / count || 0));
    report(1);
  }
}

const resultsOf = ({ project, problems }: BuiltProject, pipes: BuiltPipe[]): Results => ({
  project,
  pipes,
  findProblems: () => structuredClone(problems),
});
