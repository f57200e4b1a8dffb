/** How a caller follows and stops a change that runs in the background. */
export interface Controls {
  /** Aborting rejects the change with the signal's reason, and leaves the pipes as they were. */
  signal?: AbortSignal;
  /** Called with a share that rises from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** A job stops as soon as its signal aborts, unless it has already made its change. */
export type Job<Result> = (signal: AbortSignal, report: (share: number) => void) => Promise<Result>;

/** Runs background jobs one after another, in the order of their calls. */
export class JobQueue {
  private last: Promise<unknown> = Promise.resolve();
  private attempt?: AbortController;
  private readonly lifetime = new AbortController();

  add<Result>(job: Job<Result>, { signal, onProgress }: Controls = {}): Promise<Result> {
    const stop = AbortSignal.any([this.lifetime.signal, ...(signal ? [signal] : [])]);
    let reported = -1;
    const report = (share: number): void => {
      if (share > reported) onProgress?.((reported = share));
    };
    return new Promise((resolve, reject) => {
      // A job that is still waiting for its turn must not keep its caller waiting too.
      const giveUp = (): void => reject(stop.reason as Error);
      stop.addEventListener('abort', giveUp);
      this.last = this.last
        .then(() => {
          stop.removeEventListener('abort', giveUp);
          return this.run(job, stop, report);
        })
        .then(resolve, reject);
    });
  }

  /** Makes the running job begin again, because what it started from is about to change. Throws once disposed. */
  interrupt(): void {
    this.lifetime.signal.throwIfAborted();
    this.attempt?.abort();
  }

  dispose(): void {
    this.lifetime.abort(new DOMException('The pipes were disposed.', 'AbortError'));
  }

  private async run<Result>(job: Job<Result>, stop: AbortSignal, report: (share: number) => void): Promise<Result> {
    for (;;) {
      stop.throwIfAborted();
      const attempt = (this.attempt = new AbortController());
      const abort = (): void => attempt.abort();
      stop.addEventListener('abort', abort);
      try {
        const result = await job(attempt.signal, report);
        // Its caller would go on to use pipes that are gone.
        this.lifetime.signal.throwIfAborted();
        return result;
      } catch (error) {
        if (!attempt.signal.aborted || error !== attempt.signal.reason) throw error;
      } finally {
        stop.removeEventListener('abort', abort);
      }
    }
  }
}
