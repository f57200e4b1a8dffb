import { isEqual } from '../../math/equal.js';
import type { Steps } from '../../math/steps.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { Plant } from '../../plant/plant.js';
import { ProblemFinder } from '../../problems/problem-finder.js';
import { errorsFirst, type Problem } from '../../problems/problem.js';
import { kitProblems } from '../../problems/validators/missing-kits.js';
import { LatestJobRunner, type Clock } from './latest-job-runner.js';
import { identity, diffList } from '../../math/list-patch.js';
import { unpackRequest, type BuildRequest, type RequestPatch } from '../../plant/build-request.js';
import type { BuildResponse } from './messages.js';

/** Runs in the worker. It builds the plant for the newest request, and responds with what changed. */
export class PlantService {
  private readonly runner;
  private readonly finder;
  private request?: BuildRequest;
  private meshes?: BuildRequest['meshes'];
  private reported: BuiltPipe[] = [];
  private reportedProblems?: Problem[];
  private tracedRoute?: BuiltPipe['route'];

  constructor(
    readonly plant: Plant,
    private readonly respond: (response: BuildResponse) => void,
    clock: Clock,
  ) {
    this.runner = new LatestJobRunner(clock);
    this.finder = new ProblemFinder(plant);
  }

  submit(patch: RequestPatch): Promise<void> {
    const request = (this.request = unpackRequest(this.request, patch));
    return this.runner.run(() => this.build(request));
  }

  private *build({ version, project, meshes, kits, traced }: BuildRequest): Steps<void> {
    if (kits) this.plant.setKits(kits);
    if (meshes !== this.meshes) this.plant.setLevel((this.meshes = meshes));
    const built = yield* this.plant.buildShowing(project, (pipes) => this.send(version - 1, pipes));
    const route = built.find(({ pipe }) => pipe.name === traced)?.route;
    if (route === this.tracedRoute) return this.send(version, built);
    // The pipes are sent at once, under the previous version so that the client goes on waiting for the trace.
    if (route) this.send(version - 1, built);
    const trace = route && (yield* this.plant.trace(traced!));
    this.tracedRoute = route;
    this.send(version, built, trace ?? null);
  }

  private send(version: number, built: BuiltPipe[], trace?: BuildResponse['trace']): void {
    const found = errorsFirst([
      ...kitProblems(this.request!.project, this.plant.scheduler.kits),
      ...this.finder.find(built, this.meshes!),
    ]);
    const problems = isEqual(found, this.reportedProblems) ? undefined : found;
    this.respond({ version, pipes: diffList(this.reported, built, identity), problems, trace });
    [this.reported, this.reportedProblems] = [built, found];
  }
}
