import { NO_HIT } from '../collision/havok.js';
import type { CollisionLayer } from '../collision/layer.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { fitToKit } from '../kit/fit-pipe.js';
import { boundsOfPoints, contains, type Bounds } from '../math/bounds.js';
import { invert, transformPoint } from '../math/matrix.js';
import type { Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import { Plant } from '../plant/plant.js';
import { pipeToWorld, resolvePipe, type PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { sectionOf } from '../project/section.js';
import { isRound } from '../project/styles.js';
import { runSolids } from '../route/run-solids.js';
import { groupSolids, SolidIndex } from '../route/solid-index.js';

/** A pipe that may be added. Its name gets a number if it is taken. Its tees must be pinned, to keep it last in the routing order. */
export interface Candidate {
  spec: PipeSpec;
  /** Judges the corners of its route, in the pipe's own space. */
  accepts(corners: Vec3[]): boolean;
}

export interface Fitted {
  spec: PipeSpec;
  /** In the pipe's own space. */
  corners: Vec3[];
}

/** A candidate that needs more is dropped, which also keeps the filled project quick to route. */
const MAX_STEPS = 12_000;

/** Adds pipes one at a time. Each is routed as it will be at the end of the project, so none moves an earlier one. */
export class Fitter {
  readonly added: PipeSpec[] = [];
  /** The earlier pipes with their valves and supports, which would otherwise make way for a new run. */
  private readonly kept = new SolidIndex();
  private readonly names = new Set<string>();
  private readonly lastNumbers = new Map<string, number>();
  private box?: Bounds;

  /** `kit` names the kit that round pipes are given, if any. */
  constructor(
    private readonly plant: Plant,
    private readonly kit = '',
  ) {}

  get level(): CollisionLayer {
    return this.plant.world.everything();
  }

  *begin(project: Project, box?: Bounds): Steps<void> {
    this.box = box;
    for (const { pipe, route, dressing } of yield* this.plant.build(project)) {
      this.names.add(pipe.name);
      if (route.failure) continue;
      this.kept.add(groupSolids(pipe.name, [...runSolids(route.centreline, sectionOf(pipe)), ...dressing.solids]));
    }
  }

  /** Adds the first candidate that works. */
  *fit(candidates: Iterable<Candidate>): Steps<Fitted | undefined> {
    for (const candidate of candidates) {
      const fitted = yield* this.attempt(candidate);
      yield;
      if (fitted) return fitted;
    }
    return undefined;
  }

  private *attempt(candidate: Candidate): Steps<Fitted | undefined> {
    const { world, scheduler } = this.plant;
    const spec = { ...candidate.spec, name: this.freeName(candidate.spec.name) };
    if (this.kit && isRound(resolvePipe(spec))) spec.kit = this.kit;
    const pipe = fitToKit(resolvePipe(spec), scheduler.kits.get(this.kit));
    const adaptive = { ...pipe.adaptive, gridSize: false, searchMargin: false };
    const tried = yield* scheduler.try({ ...pipe, maxSearchSteps: MAX_STEPS, adaptive });
    const [route] = tried.solution.routes;
    if (route.failure) return undefined;
    const { points } = route.centreline;
    const toLocal = invert(pipeToWorld(pipe));
    const corners = points.map((point) => transformPoint(toLocal, point));
    if (!candidate.accepts(corners) || (this.box && !contains(this.box, boundsOfPoints(points)))) return undefined;
    const solids = runSolids(route.centreline, sectionOf(pipe));
    const disturbs = (solid: Solid): boolean =>
      this.kept.solidsNear(boundsOfSolid(solid)).some((old) => world.solids.hit(old.solid, solid) !== NO_HIT);
    if (solids.some(disturbs) || !scheduler.commit(tried)) return undefined;
    this.names.add(pipe.name);
    this.added.push(spec);
    return { spec, corners };
  }

  private freeName(wanted: string): string {
    for (let number = this.lastNumbers.get(wanted) ?? 1; ; number++) {
      const name = number === 1 ? wanted : `${wanted} ${number}`;
      this.lastNumbers.set(wanted, number);
      if (!this.names.has(name)) return name;
    }
  }
}
