/** Long work that pauses now and then, so that its caller can answer events or drop it. */
export type Steps<Result> = Generator<void, Result, void>;

/** Runs the work to its end without pausing. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Maps a list, and pauses after each item. */
export function* mapInSteps<Item, Result>(
  items: readonly Item[],
  map: (item: Item, index: number) => Result,
): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) yield void results.push(map(item, results.length));
  return results;
}
