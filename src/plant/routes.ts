import type { CollisionWorld } from '../collision/collision-world.js';
import { intersects, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { resolvePipe, type Pipe } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { GRID_SETTINGS, ROUTE_SETTINGS } from '../project/route-settings.js';
import { sectionOf } from '../project/section.js';
import { fixedPointsOf } from '../route/fixed-route.js';
import { routePipe, type RouteOptions, type Routing } from '../route/route-pipe.js';
import type { SearchTrace } from '../route/route.js';
import { runSolids } from '../route/run-solids.js';
import { LineMemory } from '../route/search/line-memory.js';
import { Recorder } from '../route/search/recorder.js';
import type { RoutedPipe } from './built-pipe.js';
import { groupSolids, Inquiry, SolidIndex, type SolidGroup } from './solid-index.js';

/** A routed pipe and all that its route depends on. */
export interface RouteEntry {
  routed: RoutedPipe;
  /** The room that its run takes; none if it is not solid or was not found. */
  groups: SolidGroup[];
  settings: string;
  footprint: Bounds;
  inquiry: Inquiry;
}

/** How many of the pipes routed last keep their casts. A drag moves one, and those that it pushes aside. */
const MOST_MEMORIES = 8;
/** How many pipes, at most, are moved ahead of those that blocked them. */
const MOST_REORDERINGS = 16;

const ROUTING_KEYS = Object.keys({ ...ROUTE_SETTINGS, ...GRID_SETTINGS }) as (keyof Pipe)[];

/** Everything about a pipe that its route and solids depend on. */
function routingSettings(pipe: Pipe): string {
  const { adaptive, collision, expansionLoopEvery, expansionLoopSize, style } = pipe;
  const own = [
    adaptive,
    collision,
    expansionLoopEvery,
    expansionLoopSize,
    style === 'tray',
    sectionOf(pipe),
    fixedPointsOf(pipe),
  ];
  return JSON.stringify([own, ROUTING_KEYS.map((key) => pipe[key])]);
}

/** Routes a project's pipes in order, and keeps each route until something that it depends on changes. */
export class Routes {
  /** By name; a pipe that was routed in several orders has an entry for each. */
  private entries = new Map<string, RouteEntry[]>();
  private readonly memories = new Map<string, LineMemory>();
  private resolved = new Map<string, { source: string; pipe: Pipe; settings: string }>();
  private order: RouteEntry[] = [];

  constructor(private readonly world: CollisionWorld) {}

  /** Forgets what was learnt inside any of these bounds. */
  forget(changed: Bounds[]): void {
    if (changed.length === 0) return;
    this.memories.clear();
    for (const [name, entries] of this.entries) {
      this.entries.set(
        name,
        entries.filter(({ footprint }) => !changed.some((bounds) => intersects(bounds, footprint))),
      );
    }
  }

  /** The entries of a project's pipes, in file order. */
  *update(project: Project): Steps<RouteEntry[]> {
    const pipes = this.resolve(project);
    const fixed = pipes.filter((pipe) => fixedPointsOf(pipe));
    const used = new Set<RouteEntry>();
    const failuresOf = (entries: RouteEntry[]): RouteEntry[] => entries.filter(({ routed }) => routed.route.failure);
    let best = yield* this.routeInOrder([...fixed, ...pipes.filter((pipe) => !fixedPointsOf(pipe))], used);

    const promoted = new Set<string>();
    while (promoted.size < MOST_REORDERINGS) {
      const order = best.map(({ routed }) => routed.pipe);
      const firstBlocker = ({ routed }: RouteEntry): number =>
        order.findIndex(({ name }, i) => i >= fixed.length && routed.route.failure?.blockers?.includes(name));
      const blocked = failuresOf(best).find(
        (entry) => !promoted.has(entry.routed.pipe.name) && firstBlocker(entry) >= 0,
      );
      if (!blocked) break;
      const { pipe } = blocked.routed;
      promoted.add(pipe.name);
      const reordered = order.filter((other) => other !== pipe).toSpliced(firstBlocker(blocked), 0, pipe);
      const retried = yield* this.routeInOrder(reordered, used);
      if (failuresOf(retried).length < failuresOf(best).length) best = retried;
    }

    this.entries = new Map(pipes.map(({ name }) => [name, this.entries.get(name)!.filter((entry) => used.has(entry))]));
    this.order = best;
    const byName = new Map(best.map((entry) => [entry.routed.pipe.name, entry]));
    return pipes.map(({ name }) => byName.get(name)!);
  }

  /** Runs a pipe's search again, as the last update ran it, and writes down what it does. */
  *trace(name: string): Steps<SearchTrace | undefined> {
    const position = this.order.findIndex(({ routed }) => routed.pipe.name === name);
    if (position < 0) return undefined;
    const index = new SolidIndex();
    index.add(this.order.slice(0, position).flatMap(({ groups }) => groups));
    let recorder = new Recorder((point) => point);
    const record: RouteOptions['record'] = (site) => (recorder = new Recorder((point) => site.toWorld(point)));
    const { route } = yield* this.search(this.order[position].routed.pipe, index, new Inquiry(name), { record });
    return { ...recorder.finish(), route };
  }

  /** A pipe whose settings did not change stays the same object. */
  private resolve({ pipes, presets }: Project): Pipe[] {
    const previous = this.resolved;
    this.resolved = new Map();
    return pipes.map((spec) => {
      const source = JSON.stringify([spec, spec.preset === undefined ? undefined : presets?.[spec.preset]]);
      let known = previous.get(spec.name);
      if (known?.source !== source) {
        // A copy, since the caller may go on to change its project in place.
        const pipe = resolvePipe(structuredClone(spec), presets);
        known = { source, pipe, settings: routingSettings(pipe) };
      }
      this.resolved.set(spec.name, known);
      return known.pipe;
    });
  }

  private *routeInOrder(pipes: Pipe[], used: Set<RouteEntry>): Steps<RouteEntry[]> {
    const index = new SolidIndex();
    const entries: RouteEntry[] = [];
    for (const pipe of pipes) {
      const { settings } = this.resolved.get(pipe.name)!;
      const known = (this.entries.get(pipe.name) ?? []).filter((entry) => entry.settings === settings);
      let entry = known.find(({ inquiry }) => inquiry.holdsIn(index));
      if (!entry) {
        entry = yield* this.route(pipe, settings, index);
        this.entries.set(pipe.name, [
          ...known.filter((other) => used.has(other)),
          entry,
          ...known.filter((other) => !used.has(other)).slice(0, 2),
        ]);
        yield;
      }
      if (entry.routed.pipe !== pipe) entry.routed = { ...entry.routed, pipe };
      used.add(entry);
      index.add(entry.groups);
      entries.push(entry);
    }
    return entries;
  }

  private *route(pipe: Pipe, settings: string, index: SolidIndex): Steps<RouteEntry> {
    const { world } = this;
    const [began, builtBefore] = [performance.now(), world.totals.buildMs];
    const inquiry = new Inquiry(pipe.name);
    const { route, footprint } = yield* this.search(pipe, index, inquiry, { memory: this.memoryOf(pipe.name) });
    inquiry.close(index);
    const isSolid = pipe.collision && !route.failure;
    const groups = isSolid ? groupSolids(pipe.name, runSolids(route.centreline, sectionOf(pipe))) : [];
    const ms = performance.now() - began - (world.totals.buildMs - builtBefore);
    return { routed: { pipe, route, ms }, groups, settings, footprint, inquiry };
  }

  private search(pipe: Pipe, index: SolidIndex, inquiry: Inquiry, options: RouteOptions): Steps<Routing> {
    return routePipe(pipe, { world: this.world, solidsNear: (bounds) => inquiry.solidsNear(index, bounds) }, options);
  }

  private memoryOf(name: string): LineMemory {
    const memory = this.memories.get(name) ?? new LineMemory();
    this.memories.delete(name);
    this.memories.set(name, memory);
    if (this.memories.size > MOST_MEMORIES) this.memories.delete(this.memories.keys().next().value!);
    return memory;
  }
}
