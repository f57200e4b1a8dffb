import { NO_HIT } from '../collision/havok.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import type { Space } from '../collision/space.js';
import { boundsOfPoints, contains, type Bounds } from '../math/bounds.js';
import { invert, transformPoint } from '../math/matrix.js';
import { nearestOnPolyline } from '../math/segments.js';
import type { Steps } from '../math/steps.js';
import { distance, type Vec3 } from '../math/vec3.js';
import { Network } from '../plant/network.js';
import { Plant } from '../plant/plant.js';
import { hostsOf } from '../plant/given.js';
import { groupSolids, Inquiry, SolidIndex } from '../plant/solid-index.js';
import { pipeToWorld, resolvePipe, type PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { sectionOf } from '../project/section.js';
import { routePipe } from '../route/route-pipe.js';
import type { Route } from '../route/route.js';
import { runSolids } from '../route/run-solids.js';
import type { PipeSolid } from '../route/site.js';
import { tidy } from './points.js';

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
const MAX_STEPS = 12_000;
const SAME_POINT = 0.001;

const isAlong = ({ failure, centreline }: Route, points: Vec3[]): boolean =>
  !failure &&
  centreline.points.length === points.length &&
  points.every((point, i) => distance(point, centreline.points[i]) < SAME_POINT);

/** Adds pipes one at a time. Each is routed as it will be at the end of the project, so none moves an earlier one. */
export class Fitter extends Plant {
  private readonly added: { spec: PipeSpec; points: Vec3[] }[] = [];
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

  /**
   * The added pipes that keep their routes when the whole project is routed. Where one of its own pipes is blocked,
   * the router tries other orders, and that may move some.
   */
  *confirm(project: Project): Steps<PipeSpec[]> {
    for (let left = this.added; ;) {
      const specs = left.map(({ spec }) => spec);
      const routed = yield* this.route({ ...project, pipes: [...project.pipes, ...specs] });
      const held = left.filter(({ points }, i) => isAlong(routed[project.pipes.length + i].route, points));
      if (held.length === left.length) return specs;
      left = held;
    }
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
      { ...pipe, maxSearchSteps: MAX_STEPS, adaptive },
      { world, solidsNear: (bounds) => inquiry.solidsNear(this.runs, bounds) },
      { tees },
    );
    if (route.failure) return undefined;
    const { points } = route.centreline;
    const toLocal = invert(pipeToWorld(pipe));
    const corners = points.map((point) => transformPoint(toLocal, point));
    if (!candidate.accepts(corners) || (this.box && !contains(this.box, boundsOfPoints(points)))) return undefined;
    if (pipe.adaptive.end) {
      // Branches whose tees are left to the router are routed in an order of its own.
      const pinned = { ...candidate.spec, end: tidy(corners.at(-1)!), endOn: this.ownerAt(points.at(-1)!) };
      return yield* this.attempt({ ...candidate, spec: pinned });
    }
    const solids = runSolids(route.centreline, sectionOf(pipe));
    const disturbs = (solid: Solid): boolean =>
      inquiry.solidsNear(this.kept, boundsOfSolid(solid)).some((old) => world.solids.hit(old.solid, solid) !== NO_HIT);
    if (solids.some(disturbs)) return undefined;

    this.runs.add(groupSolids(pipe.name, solids));
    this.network.add({ pipe, route, ms: 0 });
    this.names.add(pipe.name);
    this.added.push({ spec, points });
    return { spec, corners };
  }

  private ownerAt(point: Vec3): string {
    const near = new Inquiry('').solidsNear(this.runs, boundsOfPoints([point]));
    const gapTo = ({ solid }: PipeSolid): number => nearestOnPolyline([solid.from, solid.to], point).gap;
    return near.sort((a, b) => gapTo(a) - gapTo(b))[0].owner;
  }

  private freeName(wanted: string): string {
    for (let number = this.lastNumbers.get(wanted) ?? 1; ; number++) {
      const name = number === 1 ? wanted : `${wanted} ${number}`;
      this.lastNumbers.set(wanted, number);
      if (!this.names.has(name)) return name;
    }
  }
}
