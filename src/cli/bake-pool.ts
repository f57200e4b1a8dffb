import { availableParallelism, freemem } from 'node:os';
import type { SheetPainter } from '../bake/textures.js';
import runBakeTask, { type Baked, type BakeTask } from './bake-task.js';
import type { Failure } from './failure.js';
import { showStatus } from './status-line.js';
import { collectLater } from './tune-v8.js';

/** The memory that baking a large project needs. */
const BYTES_PER_PROCESS = 1.5e9;

type Outcomes = AsyncGenerator<[BakeTask, Baked | Failure]>;

async function* runSerially(tasks: BakeTask[], painter?: SheetPainter): Outcomes {
  const allocate = tasks.length === 1 ? collectLater() : undefined;
  for (const task of tasks) {
    showStatus(`Routing ${task.project}`);
    const outcome = await runBakeTask(task, {
      painter,
      allocate,
      onProgress: ({ stage, fraction }) => showStatus(`${Math.round(fraction * 100)}% ${stage} ${task.project}`),
    });
    yield [task, outcome];
  }
}

async function* runInParallel(tasks: BakeTask[], processes: number): Outcomes {
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({
    filename: new URL('./bake-task.js', import.meta.url).href,
    runtime: 'child_process',
    serialization: 'advanced',
    minThreads: processes,
    maxThreads: processes,
  });
  // Finished bakes wait in memory for those before them, so the pool gets only a little ahead.
  const [waiting, started] = [[...tasks], [] as Promise<Baked | Failure>[]];
  try {
    for (const [done, task] of tasks.entries()) {
      started.push(...waiting.splice(0, 2 * processes - started.length).map((next) => pool.run(next)));
      showStatus(`${done} of ${tasks.length} baked`);
      yield [task, await started.shift()!];
    }
  } finally {
    await Promise.allSettled(started);
    await pool.destroy();
  }
}

/** Runs the tasks on as many cores as there is memory for, and yields their outcomes in order. */
export function runBakeTasks(tasks: BakeTask[], painter?: SheetPainter): Outcomes {
  const processes = Math.min(tasks.length, availableParallelism(), Math.floor(freemem() / BYTES_PER_PROCESS));
  return processes > 1 ? runInParallel(tasks, processes) : runSerially(tasks, painter);
}
