import { NO_HIT } from '../collision/havok.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import type { Space } from '../collision/space.js';
import { boundsOfPoints, contains, type Bounds } from '../math/bounds.js';
import { invert, transformPoint } from '../math/matrix.js';
import type { Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import { Network } from '../plant/network.js';
import { Plant } from '../plant/plant.js';
import { hostsOf } from '../plant/routing-order.js';
import { groupSolids, Inquiry, SolidIndex } from '../plant/solid-index.js';
import { pipeToWorld, resolvePipe, type PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { sectionOf } from '../project/section.js';
import { routePipe } from '../route/route-pipe.js';
import { runSolids } from '../route/run-solids.js';

/** A pipe that may be added. Its name gets a number if it is taken. */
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
const MOST_STEPS = 12_000;

/** Adds pipes one at a time. Each is routed as it will be at the end of the project, so none moves an earlier one. */
export class Fitter extends Plant {
  readonly added: PipeSpec[] = [];
  private readonly runs = new SolidIndex();
  /** The earlier pipes with their valves and supports, which would otherwise make way for a new run. */
  private readonly kept = new SolidIndex();
  private readonly network = new Network();
  private readonly names = new Set<string>();
  private readonly lastNumbers = new Map<string, number>();
  private box?: Bounds;

  get level(): Space {
    return this.world.everything();
  }

  *begin(project: Project, box?: Bounds): Steps<void> {
    this.box = box;
    for (const { groups } of yield* this.update(project)) this.runs.add(groups);
    for (const { pipe, route, dressing } of yield* this.build(project)) {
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
    const { world } = this;
    const spec = { ...candidate.spec, name: this.freeName(candidate.spec.name) };
    const pipe = resolvePipe(spec);
    const tees = hostsOf(pipe).length > 0 ? this.network.teesFor(pipe) : undefined;
    if (typeof tees === 'string') return undefined;
    const inquiry = new Inquiry(pipe.name);
    const adaptive = { ...pipe.adaptive, gridSize: false, searchMargin: false };
    const { route } = yield* routePipe(
      { ...pipe, maxSearchSteps: MOST_STEPS, adaptive },
      { world, solidsNear: (bounds) => inquiry.solidsNear(this.runs, bounds) },
      { tees },
    );
    if (route.failure) return undefined;
    const { points } = route.centreline;
    const toLocal = invert(pipeToWorld(pipe));
    const corners = points.map((point) => transformPoint(toLocal, point));
    if (!candidate.accepts(corners) || (this.box && !contains(this.box, boundsOfPoints(points)))) return undefined;
    const solids = runSolids(route.centreline, sectionOf(pipe));
    const disturbs = (solid: Solid): boolean =>
      inquiry.solidsNear(this.kept, boundsOfSolid(solid)).some((old) => world.solids.hit(old.solid, solid) !== NO_HIT);
    if (solids.some(disturbs)) return undefined;

    this.runs.add(groupSolids(pipe.name, solids));
    this.network.add({ pipe, route, ms: 0 });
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
