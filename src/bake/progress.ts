import type { Steps } from '../math/steps.js';
import type { BakeControls } from './bake-job.js';

/** Each stage, and the fraction of a typical bake at which it starts and ends. */
const STAGES = {
  Planning: [0, 0.05],
  Painting: [0.05, 0.55],
  Merging: [0.55, 0.8],
  Writing: [0.8, 1],
};

const MS_BETWEEN_RESTS = 100;

/** Runs a bake's stages, reports their progress, and yields to the event loop so that it can be cancelled. */
export class Progress {
  private lastRest = performance.now();

  constructor(private readonly controls: BakeControls) {}

  /** `pauses` estimates how many times `steps` will yield. */
  async run<Result>(stage: keyof typeof STAGES, pauses: number, steps: Steps<Result>): Promise<Result> {
    const [from, to] = STAGES[stage];
    for (let done = 0; ; done++) {
      const isDue = performance.now() - this.lastRest > MS_BETWEEN_RESTS;
      if (isDue || done === 0) {
        this.controls.onProgress?.({ stage, fraction: from + (to - from) * Math.min(1, done / Math.max(1, pauses)) });
      }
      if (isDue) await this.rest();
      this.controls.signal?.throwIfAborted();
      const step = steps.next();
      if (step.done) return step.value;
    }
  }

  private async rest(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.lastRest = performance.now();
  }
}
