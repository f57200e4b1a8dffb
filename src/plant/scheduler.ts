import type { CollisionWorld } from '../collision/collision-world.js';
import type { Kits } from '../kit/kit.js';
import type { Bounds } from '../math/bounds.js';
import { PassList } from '../math/pass-list.js';
import type { Steps } from '../math/steps.js';
import type { Pipe, PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { isFlexible } from '../project/styles.js';
import { endRoomOf, yieldsTo } from '../route/end-room.js';
import { wasAskedFor } from '../route/query-log.js';
import type { RouteFailure, SearchTrace } from '../route/route.js';
import { CastMemory } from '../route/search/cast-memory.js';
import { Recorder } from '../route/search/recorder.js';
import type { PipeSolid } from '../route/solid-index.js';
import { solve } from '../route/solve.js';
import type { SteeringOptions } from '../route/steering/steered-route.js';
import { crowds } from './crowding.js';
import { EndRooms } from './end-rooms.js';
import { whyUnplaced } from './ends/follow-level.js';
import { LevelFollower } from './ends/level-follower.js';
import { withEndsOnPipes } from './ends/on-pipes.js';
import { PipeLayout, solvedUnitOf, type PlacedPipe, type SolvedUnit } from './layout.js';
import { ResolvedPipes, type ResolvedPipe } from './resolved-pipes.js';
import { collisionMeshOf, RoutingAhead, taskKeyOf, type RoutingThreads } from './routing-ahead.js';
import { nameOf, routingOrder, unitOf, withBlockedAhead, type Unit } from './routing-order.js';
import { SolutionCache } from './solution-cache.js';
import { isChangedBy } from './surroundings.js';

/** How often a blocked pipe, and any that it blocks in turn, is moved ahead of the pipes in its way. */
const MAX_REORDERINGS = 4;
/** How many blocked pipes of a project may be given no better order before the rest are not tried. */
const MAX_FRUITLESS_RETRIES = 8;

/** A unit whose turn has come in a layout. */
interface Turn extends Pick<SolvedUnit, 'unit' | 'task' | 'key'> {
  layout: PipeLayout;
}

const failureOf = ({ solution }: SolvedUnit): RouteFailure | undefined => solution.routes[0].failure;
const countFailures = ({ units }: PipeLayout): number => units.filter(failureOf).length;

/**
 * Decides in what order a project's pipes are solved, and which solutions can be used again. A pipe changes the routes
 * before it only if they block it, so one that is tried and committed leaves the layout that the longer project has.
 */
export class Scheduler {
  /** The share of the pipes that the steps under way have routed, from 0 to 1. */
  progress = 0;
  /** The layout of the project last routed, with the pipes committed since. */
  layout = new PipeLayout([]);
  /** The pipes of the project last given, with their ends where the level holds them. */
  followed: PipeSpec[] = [];
  /** The layout that the steps under way are adding to. */
  private growing = this.layout;
  /** The kits that pipes may name. */
  kits: Kits = new Map();
  private readonly cache = new SolutionCache();
  private readonly memory = new CastMemory();
  private readonly endRooms: EndRooms;
  private readonly follower = new LevelFollower();
  private readonly resolver = new ResolvedPipes();
  private pass = 0;
  /** For the project being routed: its pipes, and the milliseconds spent solving each unit. */
  private resolved = new PassList<ResolvedPipe>();
  private spent = new Map<string, number>();

  /** The other threads of the pass under way. */
  private ahead?: RoutingAhead;

  /** With `threads`, a project that takes long is routed on several. */
  constructor(
    private readonly world: CollisionWorld,
    private readonly threads?: RoutingThreads,
  ) {
    this.endRooms = new EndRooms(world);
  }

  /** Forgets what was learnt of the level inside any of these bounds. */
  forget(changed: Bounds[]): void {
    if (changed.length === 0) return;
    this.memory.forget(changed);
    this.endRooms.forget(changed);
    this.cache.keepOnly(({ solution }) => !isChangedBy(changed, solution));
  }

  /** Routes a project's pipes, and returns them in file order. */
  *route(given: Project): Steps<PlacedPipe[]> {
    this.followed = yield* this.follower.follow(this.world.placed, given.pipes);
    const project = { ...given, pipes: this.followed };
    this.world.trimProbes();
    const pass = ++this.pass;
    // A collection that is cleared keeps what it held until V8's next full collection.
    this.spent = new Map();
    this.resolved = yield* this.resolver.update(project, this.kits);
    const pipes = this.resolved.items.map(({ pipe }) => pipe);
    const order = routingOrder(pipes, (_, index) => whyUnplaced(project.pipes[index]));
    const reserved = yield* this.endRooms.reserve(order);
    this.ahead = new RoutingAhead(this.threads, () => {
      const meshes = this.world.level.map(collisionMeshOf);
      return { meshes, order, reserved, keys: order.map((unit) => this.keyOf(unit)) };
    });
    try {
      this.layout = yield* this.layOut(order, new PipeLayout(reserved, this.layout.solids.restart()));
    } finally {
      this.ahead.stop();
    }
    this.progress = 1;
    this.cache.keepOnly(({ usedIn }) => usedIn === pass);
    return this.inFileOrder();
  }

  /** While steps are under way: the pipes that they have routed, and the rest as they last were. In file order. */
  placedSoFar({ pipes }: Project): PlacedPipe[] {
    const placed = [...this.layout.units, ...this.growing.units].flatMap((solved) => solved.placed);
    const byName = new Map(placed.map((one) => [one.routed.pipe.name, one]));
    return pipes.flatMap(({ name }) => byName.get(name) ?? []);
  }

  /** Routes one more pipe, or the pipes of a bundle, after the others, without keeping them. */
  *try(pipes: Pipe[], options?: SteeringOptions): Steps<SolvedUnit> {
    const unit = unitOf(pipes);
    const task = this.layout.taskFor(unit);
    return solvedUnitOf(
      unit,
      task,
      '',
      yield* solve(task, this.world, this.layout.solids, { memory: this.memory, ...options }),
    );
  }

  /** Whether the room that the longer project keeps for the ends of tried pipes would leave the earlier routes alone. */
  private canCommit({ unit }: SolvedUnit): boolean {
    const { layout, world } = this;
    // A search may go another way if any of its questions gets another answer. Other routes need only stay clear.
    const searched = layout.units.filter(({ solution }) => solution.routes[0].counts.steps > 0);
    const wouldSee = (room: PipeSolid): boolean =>
      searched.some((old) => wasAskedFor(old.solution.pipeQueries, room) && !yieldsTo(room, old.unit.pipes));
    return !unit.pipes.some((pipe) =>
      endRoomOf(pipe, world).solids.some((room) => crowds(world, layout, room, pipe.clearance) || wouldSee(room)),
    );
  }

  /** Keeps what was tried last, unless keeping room for its ends could have changed an earlier route. */
  commit(tried: SolvedUnit): boolean {
    if (!this.canCommit(tried)) return false;
    this.layout.add(tried);
    return true;
  }

  /** Solves a pipe of the layout again, and records what its search does. */
  *trace(name: string): Steps<SearchTrace | undefined> {
    const position = this.layout.units.findIndex(({ unit }) => unit.pipes.some((pipe) => pipe.name === name));
    if (position < 0) return undefined;
    const { task } = this.layout.units[position];
    const recorder = new Recorder();
    const { routes } = yield* solve(task, this.world, this.layout.before(position).solids, { recorder });
    return { ...recorder.finish(), route: routes[task.pipes.findIndex((pipe) => pipe.name === name)] };
  }

  private *layOut(order: Unit[], empty: PipeLayout): Steps<PipeLayout> {
    let fruitless = 0;
    this.growing = empty;
    for (let i = 0; i < order.length; i++) {
      this.progress = i / order.length;
      const turn = this.turnOf(this.withEndsOnPipes(order[i]), this.growing);
      const solved = this.reuse(turn) ?? (yield* this.solve(turn));
      if (!failureOf(solved)?.blockers || fruitless === MAX_FRUITLESS_RETRIES) continue;
      const better = yield* this.reorder(this.growing);
      if (better) this.growing = better;
      else fruitless++;
    }
    return this.growing;
  }

  /** Cables come last, so the pipes that they are fixed to have their routes. */
  private withEndsOnPipes(unit: Unit): Unit {
    if (!isFlexible(unit.pipes[0])) return unit;
    const pipe = withEndsOnPipes(this.world.placed, (name) => this.growing.routeOf(name), unit.pipes[0]);
    return pipe === unit.pipes[0] ? unit : { ...unit, pipes: [pipe] };
  }

  private keyOf({ pipes, position }: Unit): string {
    let key = '';
    for (let i = 0; i < pipes.length; i++) key += this.resolved.find(pipes[i].name, position + i)!.routingKey;
    const { start, end, startDir, endDir } = pipes[0];
    return isFlexible(pipes[0]) ? key + JSON.stringify([start, end, startDir, endDir]) : key;
  }

  /** The pipes of a layout that is complete. */
  private inFileOrder(): PlacedPipe[] {
    const { layout, resolved, spent } = this;
    const pipes = new Array<PlacedPipe>(resolved.items.length);
    for (const { unit, placed } of layout.units) {
      const ms = spent.get(nameOf(unit));
      for (let i = 0; i < placed.length; i++) {
        const one = placed[i];
        const pipe = unit.pipes[i];
        // A change of look keeps the route, but gives the pipe a new object.
        if (one.routed.pipe !== pipe) one.routed = { ...one.routed, pipe };
        if (ms !== undefined) one.routed.ms = ms / placed.length;
        pipes[resolved.positionOf(pipe.name, unit.position + i)!] = one;
      }
    }
    return pipes;
  }

  private turnOf(unit: Unit, layout: PipeLayout): Turn {
    layout.release(unit);
    const task = layout.taskFor(unit);
    return { unit, layout, task, key: taskKeyOf(this.keyOf(unit), task) };
  }

  private add({ unit, layout, task }: Turn, solved: SolvedUnit): SolvedUnit {
    solved.unit = unit;
    solved.task = task;
    solved.usedIn = this.pass;
    layout.add(solved);
    return solved;
  }

  /** Adds a unit to its layout, if the cache has its solution. */
  private reuse(turn: Turn): SolvedUnit | undefined {
    const solved = this.cache.find(turn.unit, turn.task, turn.key, turn.layout.solids);
    return solved && this.add(turn, solved);
  }

  /** Solves a unit, and adds it to its layout. */
  private *solve(turn: Turn): Steps<SolvedUnit> {
    const { unit, task, key } = turn;
    const [{ ahead }, { solids }] = [this, turn.layout];
    const [name, { world }] = [nameOf(unit), this];
    const began = performance.now() - world.totals.buildMs;
    const guess = ahead?.take(name, task, key, solids);
    const solved = solvedUnitOf(
      unit,
      task,
      key,
      guess?.solution ?? (yield* solve(task, world, solids, { memory: this.memory })),
    );
    const ms = performance.now() - world.totals.buildMs - began;
    ahead?.count(ms, this.progress);
    this.spent.set(name, (this.spent.get(name) ?? 0) + ms + (guess?.ms ?? 0));
    this.cache.add(solved);
    yield;
    return this.add(turn, solved);
  }

  /** A layout of the same units with fewer failures, found by moving the last one ahead of those that block it. */
  private *reorder(blocked: PipeLayout): Steps<PipeLayout | undefined> {
    const givenUp = new Set(blocked.units.slice(0, -1).flatMap((solved) => (failureOf(solved) ? solved.unit : [])));
    for (let round = 0, last = blocked; round < MAX_REORDERINGS; round++) {
      const order = last.units.map(({ unit }) => unit);
      const blockers = last.units.map((solved) => (givenUp.has(solved.unit) ? undefined : failureOf(solved)?.blockers));
      const reordered = withBlockedAhead(order, blockers);
      if (reordered === order) break;
      last = new PipeLayout(blocked.reserved);
      for (const unit of reordered) {
        const turn = this.turnOf(unit, last);
        if (!this.reuse(turn)) yield* this.solve(turn);
      }
      if (countFailures(last) < countFailures(blocked)) return last;
    }
    return undefined;
  }
}
