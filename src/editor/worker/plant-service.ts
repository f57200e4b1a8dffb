import { dequal } from 'dequal';
import type { Steps } from '../../math/steps.js';
import type { BuiltPipe } from '../../plant/built-pipe.js';
import type { Plant } from '../../plant/plant.js';
import { ProblemFinder } from '../../problems/problem-finder.js';
import type { Problem } from '../../problems/problem.js';
import { LatestWork, type Clock } from './latest-work.js';
import { asItIs, diffList } from './list-patch.js';
import { unpackOrder, type Order, type OrderPatch, type Report } from './messages.js';

/** The worker's side: it keeps a plant up with the newest order, and reports what changed. */
export class PlantService {
  private readonly work;
  private readonly finder;
  private order?: Order;
  private meshes?: Order['meshes'];
  private reported: BuiltPipe[] = [];
  private reportedProblems?: Problem[];
  private tracedRoute?: BuiltPipe['route'];

  constructor(
    private readonly plant: Plant,
    private readonly report: (report: Report) => void,
    clock: Clock,
  ) {
    this.work = new LatestWork(clock);
    this.finder = new ProblemFinder(plant);
  }

  take(patch: OrderPatch): Promise<void> {
    const order = (this.order = unpackOrder(this.order, patch));
    return this.work.run(() => this.fulfil(order));
  }

  private *fulfil({ version, project, meshes, traced }: Order): Steps<void> {
    if (meshes !== this.meshes) this.plant.setLevel((this.meshes = meshes));
    const built = yield* this.plant.build(project);
    const route = built.find(({ pipe }) => pipe.name === traced)?.route;
    if (route === this.tracedRoute) return this.send(version, built);
    // The pipes need not wait for the trace, but the order is not answered until both are in.
    if (route) this.send(version - 1, built);
    const trace = route && (yield* this.plant.trace(traced!));
    this.tracedRoute = route;
    this.send(version, built, trace ?? null);
  }

  private send(version: number, built: BuiltPipe[], trace?: Report['trace']): void {
    const found = this.finder.find(built, this.meshes!);
    const problems = dequal(found, this.reportedProblems) ? undefined : found;
    this.report({ version, pipes: diffList(this.reported, built, asItIs), problems, trace });
    [this.reported, this.reportedProblems] = [built, found];
  }
}
