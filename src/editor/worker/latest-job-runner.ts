import type { Steps } from '../../math/steps.js';

/** Milliseconds of work between checks for new messages. */
const SLICE_MS = 8;
/** Milliseconds that an outdated job may go on running before it is cancelled. */
const FIRST_GRACE_MS = 100;

export interface Clock {
  now(): number;
  /** Yields to the event loop, so that waiting messages are handled. */
  pause(): Promise<void>;
}

/**
 * Runs jobs in time slices, and keeps only the newest one waiting. An outdated job is cancelled after a grace period.
 * That period doubles with each cancellation, so some job always finishes, however fast new ones arrive.
 */
export class LatestJobRunner {
  private waiting?: () => Steps<void>;
  private running?: Promise<void>;
  private graceMs = FIRST_GRACE_MS;

  constructor(private readonly clock: Clock) {}

  /** Resolves when there is nothing left to do, and rejects if a job throws. */
  run(work: () => Steps<void>): Promise<void> {
    this.waiting = work;
    return (this.running ??= this.drain());
  }

  private async drain(): Promise<void> {
    try {
      do {
        await this.clock.pause();
        const work = this.waiting!;
        this.waiting = undefined;
        this.graceMs = (await this.runsToEnd(work())) ? FIRST_GRACE_MS : this.graceMs * 2;
      } while (this.waiting);
    } finally {
      this.running = undefined;
    }
  }

  private async runsToEnd(steps: Steps<void>): Promise<boolean> {
    const began = this.clock.now();
    for (;;) {
      const sliceEnd = this.clock.now() + SLICE_MS;
      do if (steps.next().done) return true;
      while (this.clock.now() < sliceEnd);
      await this.clock.pause();
      if (this.waiting && this.clock.now() - began > this.graceMs) {
        steps.return();
        return false;
      }
    }
  }
}
