import { wrap } from 'comlink';
import type { Replay } from './replay.js';
import type { ReplayInWorker } from './worker.js';

const levelInput = Object.assign(document.createElement('input'), { type: 'file' });
document.body.append(levelInput);

/** Each place gets a new worker, so that its first drag meets cold code as a user's does. */
async function replayAt(seed?: number): Promise<Record<string, Replay>> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url));
  try {
    return await wrap<ReplayInWorker>(worker)(levelInput.files![0], seed);
  } finally {
    worker.terminate();
  }
}

export type ReplayAt = typeof replayAt;

Object.assign(window, { replayAt });
