// Suits V8 to the work of each command. All of this is process-wide, so the library must do none of it.
import { readdirSync } from 'node:fs';
import { availableParallelism, getPriority, setPriority } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Allocate } from '../mesh/flat-mesh.js';

/** How many threads V8 compiles on, however few cores there are. */
const COMPILER_THREADS = 4;
/** Lower still gains little, and on a busy machine those threads would hardly run. */
const LOWER_BY = 5;
const LOWEST = 19;
/** Smaller buffers add up to little, and plain ones are quicker to make. */
const LARGE_BYTES = 2 ** 20;

/** Flags come and go between versions of V8, and an unknown one prints an error. */
function setNode20Flags(...flags: string[]): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString(flags.join(' '));
}

/** Only Linux gives each thread a priority of its own. */
const lowersThreads = (): boolean => process.platform === 'linux' && availableParallelism() <= COMPILER_THREADS;

/** On few cores, has V8's compiler and all other threads so far give way to the main one. */
function lowerOtherThreads(): void {
  if (!lowersThreads()) return;
  try {
    const others = readdirSync('/proc/self/task')
      .map(Number)
      .filter((thread) => thread !== process.pid);
    for (const thread of others) setPriority(thread, Math.min(getPriority() + LOWER_BY, LOWEST));
  } catch {
    // A sandbox may forbid either call, which only costs a little time.
  }
}

/** For a command that spends its time in the search. V8 then notes types from a function's first call. */
export function favourSearch(): void {
  setFlagsFromString('--no-lazy-feedback-allocation');
  setNode20Flags(
    // Functions are optimised by how long they run, whatever their size: the search's are large, and few others repay it.
    '--ticks-before-optimization=8 --bytecode-size-allowance-per-tick=2000 --max-bytecode-size-for-early-opt=0',
    '--no-turbo-loop-peeling',
    // No one watches a command's pauses.
    '--no-incremental-marking',
  );
  // Little of a search outlives a collection, so it is not worth waiting for threads that give way.
  if (lowersThreads()) setNode20Flags('--no-parallel-scavenge');
  lowerOtherThreads();
}

/**
 * A bake or a fill runs much code a few times each, and V8's optimising compiler would take half as much CPU again as
 * the work itself. This has it copy less code into callers and ahead of loops, and skip the passes that repay least.
 */
export function optimiseLess(): void {
  setNode20Flags(
    '--max-inlined-bytecode-size-cumulative=200 --no-turbo-loop-peeling --wasm-tiering-budget=20000000',
    '--no-turbo-inline-array-builtins --no-turbo-splitting --no-turbo-move-optimization',
    '--no-turbo-store-elimination --no-turbo-loop-variable',
    // A few vectors live long, and V8 would then put all that the same helpers make among its old objects.
    '--no-allocation-site-pretenuring',
  );
  lowerOtherThreads();
}

/**
 * Puts off V8's full collections, for a process that ends with its one bake and keeps nearly all that they would visit.
 * The heap may grow twice as far as usual between them. Every 64 MB of plain buffers would start one too, so it returns
 * a source of shared ones, which V8 does not count.
 */
export function collectLater(): Allocate {
  setFlagsFromString('--heap-growing-percent=700');
  // Nothing detaches or resizes a mesh's buffer, which is where the two kinds differ.
  return (bytes) => new (bytes < LARGE_BYTES ? ArrayBuffer : SharedArrayBuffer)(bytes) as ArrayBuffer;
}

/** V8 would compile WebAssembly on all its threads, and they would compete with the search. */
export function compileWasmOnSpareCores(): void {
  setFlagsFromString(`--wasm-num-compilation-tasks=${Math.max(availableParallelism() - 1, 1)}`);
}
