import type { CollisionWorld } from '../collision/collision-world.js';
import { emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import type { Project } from '../project/project.js';
import { sectionOf } from '../project/section.js';
import { routeBundle } from '../route/bundle/route-bundle.js';
import type { RouteOptions } from '../route/route-finder.js';
import { refusePipe, routePipe } from '../route/route-pipe.js';
import type { SearchTrace } from '../route/route.js';
import type { Routing } from '../route/routing.js';
import { runSolids } from '../route/run-solids.js';
import { LineMemory } from '../route/search/line-memory.js';
import { Recorder } from '../route/search/recorder.js';
import type { Obstacles } from '../route/site.js';
import type { Tees } from '../route/tee.js';
import type { RoutedPipe } from './built-pipe.js';
import { Network } from './network.js';
import { ResolvedPipes } from './resolved-pipes.js';
import { hostsOf, isFixed, routingOrder, type Unit } from './routing-order.js';
import { groupSolids, Inquiry, SolidIndex, type SolidGroup } from './solid-index.js';

/** A routed pipe and the room that its run takes; none if it is not solid or was not found. */
export interface RouteEntry {
  routed: RoutedPipe;
  groups: SolidGroup[];
}

/** A unit with all that its search is given. */
interface Task extends Unit {
  tees?: Tees;
}

/** A unit's routes and all that they depend on. */
interface Outcome {
  task: Task;
  entries: RouteEntry[];
  inputs: string;
  footprint: Bounds;
  inquiry: Inquiry;
}

/** How many of the pipes routed last keep their casts. A drag moves one, and those that it pushes aside. */
const MOST_MEMORIES = 8;
/** How many pipes, at most, are moved ahead of those that blocked them. */
const MOST_REORDERINGS = 16;

const nameOf = ({ pipes }: Unit): string => pipes[0].name;
const failureOf = ({ entries }: Outcome): RoutedPipe['route']['failure'] => entries[0].routed.route.failure;
const countFailures = (outcomes: Outcome[]): number => outcomes.filter(failureOf).length;

/** Routes a project's pipes in order, and keeps each route until something that it depends on changes. */
export class Routes {
  /** A unit that was routed in several orders has an outcome for each. */
  private known = new Map<string, Outcome[]>();
  private readonly memories = new Map<string, LineMemory>();
  private readonly resolved = new ResolvedPipes();
  private latest: Outcome[] = [];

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
    let best = yield* this.routeInOrder(order, used);
    const promoted = new Set<Unit>();
    while (promoted.size < MOST_REORDERINGS) {
      const reordered = this.promoteBlocked(order, best, promoted);
      if (!reordered) break;
      const retried = yield* this.routeInOrder(reordered, used);
      if (countFailures(retried) < countFailures(best)) [order, best] = [reordered, retried];
    }

    this.known = new Map(
      order.map((unit) => [nameOf(unit), this.known.get(nameOf(unit))!.filter((outcome) => used.has(outcome))]),
    );
    this.latest = best;
    const byName = new Map(best.flatMap(({ entries }) => entries.map((entry) => [entry.routed.pipe.name, entry])));
    return pipes.map(({ name }) => byName.get(name)!);
  }

  /** Runs a pipe's search again, as the last update ran it, and writes down what it does. */
  *trace(name: string): Steps<SearchTrace | undefined> {
    const position = this.latest.findIndex(({ task }) => task.pipes.some((pipe) => pipe.name === name));
    if (position < 0) return undefined;
    const { task } = this.latest[position];
    const index = new SolidIndex();
    index.add(this.latest.slice(0, position).flatMap(({ entries }) => entries.flatMap(({ groups }) => groups)));
    let recorder = new Recorder((point) => point);
    const record: RouteOptions['record'] = (site) => (recorder = new Recorder((point) => site.toWorld(point)));
    const routings = yield* this.search(task, index, new Inquiry(name), { record });
    return { ...recorder.finish(), route: routings[task.pipes.findIndex((pipe) => pipe.name === name)].route };
  }

  /** The order with the next unit that other pipes blocked moved ahead of them, though not of its own hosts. */
  private promoteBlocked(order: Unit[], outcomes: Outcome[], promoted: Set<Unit>): Unit[] | undefined {
    for (const [position, unit] of order.entries()) {
      const blockers = failureOf(outcomes[position])?.blockers;
      if (!blockers || promoted.has(unit)) continue;
      const holds = (names: string[], { pipes }: Unit): boolean => pipes.some(({ name }) => names.includes(name));
      const earliest = order.findLastIndex((other) => isFixed(other) || holds(hostsOf(unit.pipes[0]), other)) + 1;
      const target = order.findIndex((other, i) => i >= earliest && holds(blockers, other));
      if (target < 0) continue;
      promoted.add(unit);
      return order.toSpliced(position, 1).toSpliced(target, 0, unit);
    }
    return undefined;
  }

  private *routeInOrder(order: Unit[], used: Set<Outcome>): Steps<Outcome[]> {
    const [index, network] = [new SolidIndex(), new Network()];
    const outcomes: Outcome[] = [];
    for (const unit of order) {
      const isBranch = hostsOf(unit.pipes[0]).length > 0 && !unit.fault && !isFixed(unit);
      const tees = isBranch ? network.teesFor(unit.pipes[0]) : undefined;
      const task: Task = typeof tees === 'string' ? { ...unit, fault: tees } : { ...unit, tees };
      const inputs =
        task.pipes.map((pipe) => this.resolved.routingKeyOf(pipe)).join() +
        (task.fault ?? (tees ? JSON.stringify(tees) : ''));
      const known = (this.known.get(nameOf(unit)) ?? []).filter((outcome) => outcome.inputs === inputs);
      let outcome = known.find(({ inquiry }) => inquiry.holdsIn(index));
      if (!outcome) {
        outcome = yield* this.route(task, inputs, index);
        this.known.set(nameOf(unit), [outcome, ...(this.known.get(nameOf(unit)) ?? []).slice(0, MOST_REORDERINGS + 1)]);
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
    return outcomes;
  }

  private *route(task: Task, inputs: string, index: SolidIndex): Steps<Outcome> {
    const { world } = this;
    const [began, builtBefore] = [performance.now(), world.totals.buildMs];
    const inquiry = new Inquiry(nameOf(task));
    const routings = yield* this.search(task, index, inquiry, { memory: this.memoryOf(nameOf(task)) });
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
    { pipes, fault, tees }: Task,
    index: SolidIndex,
    inquiry: Inquiry,
    options: RouteOptions,
  ): Steps<Routing[]> {
    const obstacles: Obstacles = { world: this.world, solidsNear: (bounds) => inquiry.solidsNear(index, bounds) };
    if (fault) return [refusePipe(pipes[0], obstacles, fault)];
    if (pipes.length > 1) return yield* routeBundle(pipes, obstacles, options);
    return [yield* routePipe(pipes[0], obstacles, { ...options, tees })];
  }

  private memoryOf(name: string): LineMemory {
    const memory = this.memories.get(name) ?? new LineMemory();
    this.memories.delete(name);
    this.memories.set(name, memory);
    if (this.memories.size > MOST_MEMORIES) this.memories.delete(this.memories.keys().next().value!);
    return memory;
  }
}
