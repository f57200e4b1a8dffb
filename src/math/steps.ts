/** Long work that pauses now and then, so that its caller can answer events or drop it. */
export type Steps<Result> = Generator<void, Result, void>;

/** Runs the work to its end without pausing. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
