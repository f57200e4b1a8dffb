import { CollisionWorld } from '../collision/collision-world.js';
import type { Havok } from '../collision/havok.js';
import type { LevelMesh } from '../level/level.js';
import { finish } from '../math/steps.js';
import { unboxed } from '../math/unboxed.js';
import { CastMemory } from '../route/search/cast-memory.js';
import { newCheckpoint, SolidIndex } from '../route/solid-index.js';
import { solve, stillSolves, type RouteTask, type Solution } from '../route/solve.js';
import { PipeLayout, solvedUnitOf, type Reserved, type SolvedUnit } from './layout.js';
import { isFixed, nameOf, type Unit } from './routing-order.js';

/** All that another thread needs to solve a share of a project's units. It is plain data. */
export interface ThreadJob {
  meshes: LevelMesh[];
  order: Unit[];
  /** For each unit: the part of its key that comes from its own settings. */
  keys: string[];
  reserved: Reserved;
  /** Which of the threads it is. They take blocks of units in turn, from the last. */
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
/** As `left`, for a lone thread. It takes the only core on which V8 would compile and collect. */
const WORTH_ONE_THREAD = 6000;
/** The fewest units in a block. Neighbours in the file often meet, and a block is solved in order. */
const MIN_BLOCK = 8;
/** A thread's first block, as a part of its even share. It starts later than the scheduler, and with no code optimised. */
const FIRST_BLOCK = 0.55;

/** A mesh without what only drawing needs, some of which cannot be sent to a thread. */
export const collisionMeshOf = (mesh: LevelMesh): LevelMesh => ({ ...mesh, generated: undefined });

export const taskKeyOf = (unitKey: string, { fault, teesToMeet }: RouteTask): string =>
  fault || teesToMeet ? unitKey + JSON.stringify([fault, teesToMeet]) : unitKey;

/**
 * A thread's blocks of units, from the last. A guess knows only its own block, so the first are large. Later ones are
 * smaller, so that little is done twice where the threads meet the scheduler.
 */
function* blocksOf({ order, thread, threads }: ThreadJob, from: number): Iterable<[first: number, end: number]> {
  let size = (FIRST_BLOCK * (order.length - from)) / (threads + 1);
  for (let end = order.length; end > from; size /= 2) {
    const count = Math.max(Math.ceil(size), MIN_BLOCK);
    const own = end - thread * count;
    if (own > from) yield [Math.max(own - count, from), own];
    end -= threads * count;
  }
}

/** Runs on another thread. It works from the end of the order, while the scheduler works from the beginning. */
export function guessRoutes(havok: Havok, job: ThreadJob, send: (guess: Guess) => void): void {
  const { meshes, keys, reserved } = job;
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
    solution.pipeQueries.checked = newCheckpoint();
    send({ name: nameOf(unit), key, solution, ms });
    return solvedUnitOf(unit, task, key, solution);
  };
  const fixed = order.filter(isFixed).map((_, position) => solveAt(position, new PipeLayout([])));
  for (const [first, end] of blocksOf(job, fixed.length)) {
    const layout = new PipeLayout(reserved, solids.restart());
    for (const solved of fixed) layout.add(solved);
    for (const unit of order.slice(0, first)) layout.release(unit);
    for (let position = first; position < end; position++) layout.add(solveAt(position, layout));
  }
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
    const left = this.threads?.count === 1 ? WORTH_ONE_THREAD : WORTH_THREADS.left;
    const isWorthIt = this.spent > WORTH_THREADS.spent && this.spent * (1 - progress) > left * progress;
    if (!this.threads || this.running.length > 0 || !isWorthIt) return;
    const [job, threads] = [this.jobOf(), this.threads];
    this.running = Array.from({ length: threads.count }, (_, thread) =>
      threads.start({ ...job, thread, threads: threads.count }),
    );
  }

  take(name: string, task: RouteTask, key: string, solids: SolidIndex): Guess | undefined {
    for (const thread of this.running) for (const guess of thread.poll()) this.guesses.set(guess.name, guess);
    const guess = this.guesses.get(name);
    if (guess?.key !== key || !stillSolves(guess.solution, task, solids)) return undefined;
    this.guesses.delete(name);
    guess.solution.routes = unboxed(guess.solution.routes);
    return guess;
  }

  stop(): void {
    for (const thread of this.running) thread.stop();
  }
}
