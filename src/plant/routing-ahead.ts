import { CollisionWorld } from '../collision/collision-world.js';
import type { Havok } from '../collision/havok.js';
import type { LevelMesh } from '../level/level.js';
import { finish } from '../math/steps.js';
import { copyOf, type Vec3 } from '../math/vec3.js';
import { holdsIn } from '../route/query-log.js';
import { CastMemory } from '../route/search/cast-memory.js';
import { SolidIndex, type SolidGroup } from '../route/solid-index.js';
import { solve, type RouteTask, type Solution } from '../route/solve.js';
import { PipeLayout, solvedUnitOf, type SolvedUnit } from './layout.js';
import { isFixed, nameOf, type Unit } from './routing-order.js';

/** All that another thread needs to solve a share of a project's units. It is plain data. */
export interface ThreadJob {
  meshes: LevelMesh[];
  order: Unit[];
  /** For each unit: the part of its key that comes from its own settings. */
  keys: string[];
  reserved: SolidGroup[];
  /** It takes every `threads`-th block of units, counted from the last. */
  thread: number;
  threads: number;
}

/** A solution that another thread found without knowing most of the pipes before it. */
export interface Guess {
  name: string;
  key: string;
  solution: Solution;
  ms: number;
}

export interface RoutingThread {
  /** The guesses that have arrived since the last call. */
  poll(): Guess[];
  stop(): void;
}

/** How a platform starts threads that run `guessRoutes`. */
export interface RoutingThreads {
  count: number;
  start(job: ThreadJob): RoutingThread;
}

/** Each thread holds its own copy of the level, so more would cost much memory for little gain. */
export const MAX_ROUTING_THREADS = 7;
/** Threads start once this many milliseconds have gone into solving, if this many seem to be left. Each must load Havok and the level. */
const WORTH_THREADS = { spent: 400, left: 1500 };
/** The fewest units in a block. Neighbours in the file often meet, and a block is solved in order. */
const MIN_BLOCK = 8;
const MAX_BLOCKS = 128;

/** A mesh without what only drawing needs, some of which cannot be sent to a thread. */
export const collisionMeshOf = (mesh: LevelMesh): LevelMesh => ({ ...mesh, generated: undefined });

export const taskKeyOf = (unitKey: string, { fault, tees, teesToMeet }: RouteTask): string =>
  fault || tees || teesToMeet.length > 0 ? unitKey + JSON.stringify([fault, tees, teesToMeet]) : unitKey;

/** Runs on another thread. It works from the end of the order, while the scheduler works from the beginning. */
export function guessRoutes(havok: Havok, job: ThreadJob, send: (guess: Guess) => void): void {
  const { meshes, keys, reserved, thread, threads } = job;
  const order = unboxed(job.order);
  const [world, memory, solids] = [new CollisionWorld(havok), new CastMemory(), new SolidIndex()];
  world.setLevel(meshes);
  const solveAt = (position: number, layout: PipeLayout): SolvedUnit => {
    const unit = order[position];
    layout.release(unit);
    const task = layout.taskFor(unit);
    const began = performance.now() - world.totals.buildMs;
    const solution = finish(solve(task, world, layout.solids, { memory }));
    const [key, ms] = [taskKeyOf(keys[position], task), performance.now() - world.totals.buildMs - began];
    // A checkpoint counts passes on this thread only.
    solution.pipeQueries.checked = undefined;
    send({ name: nameOf(unit), key, solution, ms });
    return solvedUnitOf(unit, task, key, solution);
  };
  const fixed = order.filter(isFixed).map((_, position) => solveAt(position, new PipeLayout([])));
  const size = Math.max(MIN_BLOCK, Math.ceil(order.length / MAX_BLOCKS));
  for (let end = order.length - thread * size; end > fixed.length; end -= threads * size) {
    const first = Math.max(end - size, fixed.length);
    const layout = new PipeLayout(reserved, solids.restart());
    for (const solved of fixed) layout.add(solved);
    for (const unit of order.slice(0, first)) layout.release(unit);
    for (let position = first; position < end; position++) layout.add(solveAt(position, layout));
  }
}

/** A copy whose vectors hold plain numbers. Those that come from another thread are boxed, which slows all the others. */
function unboxed<Value>(value: Value): Value {
  if (Array.isArray(value))
    return (value.length === 3 && typeof value[0] === 'number' ? copyOf(value as Vec3) : value.map(unboxed)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, unboxed(inner)])) as Value;
}

/**
 * Has other threads route ahead during one pass over a project. A guess is taken only if its task is the same and the
 * real pipes answer its queries as before, so the routes are those of one thread.
 */
export class RoutingAhead {
  private running: RoutingThread[] = [];
  private readonly guesses = new Map<string, Guess>();
  private spent = 0;

  constructor(
    private readonly threads: RoutingThreads | undefined,
    private readonly jobOf: () => Omit<ThreadJob, 'thread' | 'threads'>,
  ) {}

  /** Counts the time of one solution, and starts the threads when they are worth it. */
  count(ms: number, progress: number): void {
    this.spent += ms;
    const isWorthIt = this.spent > WORTH_THREADS.spent && this.spent * (1 - progress) > WORTH_THREADS.left * progress;
    if (!this.threads || this.running.length > 0 || !isWorthIt) return;
    const [job, threads] = [this.jobOf(), this.threads];
    this.running = Array.from({ length: threads.count }, (_, thread) =>
      threads.start({ ...job, thread, threads: threads.count }),
    );
  }

  take(name: string, key: string, solids: SolidIndex): Guess | undefined {
    for (const thread of this.running) for (const guess of thread.poll()) this.guesses.set(guess.name, guess);
    const guess = this.guesses.get(name);
    if (guess?.key !== key || !holdsIn(guess.solution.pipeQueries, solids)) return undefined;
    this.guesses.delete(name);
    guess.solution.routes = unboxed(guess.solution.routes);
    return guess;
  }

  stop(): void {
    for (const thread of this.running) thread.stop();
  }
}
