import { dequal } from 'dequal';
import type { CollisionWorld } from '../collision/collision-world.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { distance, type Vec3 } from '../math/vec3.js';
import type { Project } from '../project/project.js';
import { sectionOf } from '../project/section.js';
import { routeBundle } from '../route/bundle/route-bundle.js';
import type { RouteOptions } from '../route/route-finder.js';
import { refusePipe, routePipe } from '../route/route-pipe.js';
import type { SearchTrace } from '../route/route.js';
import type { Routing } from '../route/routing.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { endSolids, runSolids } from '../route/run-solids.js';
import { SAME_LINE } from '../route/search/grid.js';
import { LineMemory } from '../route/search/line-memory.js';
import { Recorder } from '../route/search/recorder.js';
import type { Obstacles, PipeSolid } from '../route/site.js';
import type { Tees } from '../route/tee.js';
import type { RoutedPipe } from './built-pipe.js';
import { hostsOf } from './given.js';
import { Network } from './network.js';
import { ResolvedPipes } from './resolved-pipes.js';
import { isFixed, routingOrder, withBlockedAhead, type Unit } from './routing-order.js';
import { groupSolids, Inquiry, SolidIndex, type SolidGroup } from './solid-index.js';

/** A routed pipe and the room that its run takes; none if it is not solid or was not found. */
export interface RouteEntry {
  routed: RoutedPipe;
  groups: SolidGroup[];
}

/** A unit with all that its search is given. */
interface Task extends Unit {
  tees?: Tees;
  teesToMeet: Vec3[];
}

/** A unit's routes and all that they depend on. */
interface Outcome {
  task: Task;
  entries: RouteEntry[];
  inputs: string;
  footprint: Bounds;
  inquiry: Inquiry;
}

/** All units routed in one order, among the ends that were held for some of them. */
interface Pass {
  outcomes: Outcome[];
  held: SolidGroup[];
}

/** How many of the pipes routed last keep their casts. A drag moves one, and those that it pushes aside. */
const MAX_MEMORIES = 8;
/** How often blocked pipes are moved ahead of those that blocked them. The order that leaves fewest is kept. */
const MAX_REORDERINGS = 4;

const nameOf = ({ pipes }: Unit): string => pipes[0].name;
const failureOf = ({ entries }: Outcome): RoutedPipe['route']['failure'] => entries[0].routed.route.failure;
const resultsOf = ({ entries }: Outcome): unknown[] =>
  entries.map(({ routed: { route } }) => [route.centreline, route.failure, route.message]);
const countFailures = ({ outcomes }: Pass): number => outcomes.filter(failureOf).length;

/** Routes a project's pipes in order, and keeps each route until something that it depends on changes. */
export class Routes {
  /** How much of the current pass over the pipes is done, from 0 to 1. */
  progress = 0;
  /** A unit that was routed in several orders has an outcome for each. */
  private known = new Map<string, Outcome[]>();
  private readonly memories = new Map<string, LineMemory>();
  private readonly resolved = new ResolvedPipes();
  private latest: Pass = { outcomes: [], held: [] };

  constructor(private readonly world: CollisionWorld) {}

  /** Forgets what was learnt inside any of these bounds. */
  forget(changed: Bounds[]): void {
    if (changed.length === 0) return;
    this.memories.clear();
    const isUntouched = ({ footprint }: Outcome): boolean => !changed.some((bounds) => intersects(bounds, footprint));
    for (const [name, outcomes] of this.known) this.known.set(name, outcomes.filter(isUntouched));
  }

  /** The entries of a project's pipes, in file order. */
  *update(project: Project): Steps<RouteEntry[]> {
    const pipes = this.resolved.update(project);
    const used = new Set<Outcome>();
    let order = routingOrder(pipes);
    let best = yield* this.routeInOrder(order, [], used);
    const involved = new Set<string>();
    for (let round = 0, last = best; round < MAX_REORDERINGS; round++) {
      const blockers = last.outcomes.map((outcome) => failureOf(outcome)?.blockers);
      const reordered = withBlockedAhead(order, blockers);
      if (reordered === order) break;
      // Or a pipe that goes ahead could just as well run over the ends of those that it overtook.
      order.forEach(({ pipes: own }, i) => blockers[i]?.forEach((name) => involved.add(name).add(own[0].name)));
      const held = pipes.flatMap((pipe) =>
        involved.has(pipe.name) && !fixedPointsOf(pipe) ? groupSolids(pipe.name, endSolids(pipe)) : [],
      );
      last = yield* this.routeInOrder((order = reordered), held, used);
      if (countFailures(last) < countFailures(best)) best = last;
    }

    this.known = new Map(
      order.map((unit) => [nameOf(unit), this.known.get(nameOf(unit))!.filter((outcome) => used.has(outcome))]),
    );
    this.latest = best;
    const byName = new Map(
      best.outcomes.flatMap(({ entries }) => entries.map((entry) => [entry.routed.pipe.name, entry])),
    );
    return pipes.map(({ name }) => byName.get(name)!);
  }

  /** Runs a pipe's search again, as the last update ran it, and writes down what it does. */
  *trace(name: string): Steps<SearchTrace | undefined> {
    const { outcomes, held } = this.latest;
    const position = outcomes.findIndex(({ task }) => task.pipes.some((pipe) => pipe.name === name));
    if (position < 0) return undefined;
    const { task } = outcomes[position];
    const index = new SolidIndex();
    index.add(held);
    index.add(outcomes.slice(0, position).flatMap(({ entries }) => entries.flatMap(({ groups }) => groups)));
    let recorder = new Recorder((point) => point);
    const record: RouteOptions['record'] = (site) => (recorder = new Recorder((point) => site.toWorld(point)));
    const routings = yield* this.search(task, index, new Inquiry(name), { record });
    return { ...recorder.finish(), route: routings[task.pipes.findIndex((pipe) => pipe.name === name)].route };
  }

  private *routeInOrder(order: Unit[], held: SolidGroup[], used: Set<Outcome>): Steps<Pass> {
    const [index, network] = [new SolidIndex(), new Network()];
    index.add(held);
    const outcomes: Outcome[] = [];
    for (const unit of order) {
      const isBranch = hostsOf(unit.pipes[0]).length > 0 && !unit.fault && !isFixed(unit);
      const tees = isBranch ? network.teesFor(unit.pipes[0]) : undefined;
      const teesToMeet = isFixed(unit) ? [] : unit.pipes.flatMap((pipe) => network.teesToMeet(pipe));
      const task: Task = { teesToMeet, ...unit, ...(typeof tees === 'string' ? { fault: tees } : { tees }) };
      const inputs =
        task.pipes.map((pipe) => this.resolved.routingKeyOf(pipe)).join() +
        JSON.stringify([task.fault, task.tees, teesToMeet]);
      const known = (this.known.get(nameOf(unit)) ?? []).filter((outcome) => outcome.inputs === inputs);
      let outcome = known.find(({ inquiry }) => inquiry.holdsIn(index));
      if (!outcome) {
        this.progress = outcomes.length / order.length;
        outcome = yield* this.route(task, inputs, index);
        // The old objects tell all who hold them that nothing has changed.
        const results = resultsOf(outcome);
        outcome.entries = (known.find((old) => dequal(resultsOf(old), results)) ?? outcome).entries;
        this.known.set(nameOf(unit), [outcome, ...(this.known.get(nameOf(unit)) ?? []).slice(0, MAX_REORDERINGS + 1)]);
        yield;
      }
      for (const [i, entry] of outcome.entries.entries()) {
        if (entry.routed.pipe !== unit.pipes[i]) entry.routed = { ...entry.routed, pipe: unit.pipes[i] };
        index.add(entry.groups);
        network.add(entry.routed);
      }
      used.add(outcome);
      outcomes.push(outcome);
    }
    this.progress = 1;
    return { outcomes, held };
  }

  private *route(task: Task, inputs: string, index: SolidIndex): Steps<Outcome> {
    const { world } = this;
    const [began, builtBefore] = [performance.now(), world.totals.buildMs];
    const inquiry = new Inquiry(nameOf(task));
    const routings = yield* this.search(
      task,
      index,
      inquiry,
      isFixed(task) ? {} : { memory: this.memoryOf(nameOf(task)) },
    );
    inquiry.close(index);
    const ms = (performance.now() - began - (world.totals.buildMs - builtBefore)) / routings.length;
    const entries = routings.map(({ route }, i) => {
      const pipe = task.pipes[i];
      const solids = pipe.collision && !route.failure ? runSolids(route.centreline, sectionOf(pipe)) : [];
      return { routed: { pipe, route, ms }, groups: groupSolids(pipe.name, solids) };
    });
    const footprint = routings.reduce((all, routing) => include(all, routing.footprint), emptyBounds());
    return { task, entries, inputs, footprint, inquiry };
  }

  private *search(
    { pipes, fault, tees, teesToMeet }: Task,
    index: SolidIndex,
    inquiry: Inquiry,
    options: RouteOptions,
  ): Steps<Routing[]> {
    const isStub = ({ solid }: PipeSolid): boolean =>
      teesToMeet.some((tee) => Math.min(distance(tee, solid.from), distance(tee, solid.to)) < SAME_LINE);
    const solidsNear = (bounds: Bounds): PipeSolid[] => inquiry.solidsNear(index, bounds).filter((one) => !isStub(one));
    const obstacles: Obstacles = { world: this.world, solidsNear };
    if (fault) return [refusePipe(pipes[0], obstacles, fault)];
    if (pipes.length > 1) return yield* routeBundle(pipes, obstacles, options);
    return [yield* routePipe(pipes[0], obstacles, { ...options, tees })];
  }

  private memoryOf(name: string): LineMemory {
    const memory = this.memories.get(name) ?? new LineMemory();
    this.memories.delete(name);
    this.memories.set(name, memory);
    if (this.memories.size > MAX_MEMORIES) this.memories.delete(this.memories.keys().next().value!);
    return memory;
  }
}
