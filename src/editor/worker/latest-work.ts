import type { Steps } from '../../math/steps.js';

/** Milliseconds of work between looks at the message queue. */
const SLICE = 8;
/** Milliseconds that stale work may run for, at first. */
const FIRST_PATIENCE = 100;

export interface Clock {
  now(): number;
  /** Lets waiting messages in. */
  pause(): Promise<void>;
}

/**
 * Runs work in slices, and always moves on to the newest. Stale work is dropped once it has used up its patience,
 * which doubles with each drop, so results keep coming however fast new work arrives.
 */
export class LatestWork {
  private waiting?: () => Steps<void>;
  private running?: Promise<void>;
  private patience = FIRST_PATIENCE;

  constructor(private readonly clock: Clock) {}

  /** Resolves when there is nothing left to do, and rejects if any work throws. */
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
        this.patience = (await this.finishes(work())) ? FIRST_PATIENCE : this.patience * 2;
      } while (this.waiting);
    } finally {
      this.running = undefined;
    }
  }

  private async finishes(steps: Steps<void>): Promise<boolean> {
    const began = this.clock.now();
    for (;;) {
      const sliceEnd = this.clock.now() + SLICE;
      do if (steps.next().done) return true;
      while (this.clock.now() < sliceEnd);
      await this.clock.pause();
      if (this.waiting && this.clock.now() - began > this.patience) {
        steps.return();
        return false;
      }
    }
  }
}
