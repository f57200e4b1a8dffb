import type { Steps } from '../math/steps.js';

/** Milliseconds of work between two chances for the page to draw a frame. */
const SLICE_MS = 2;

/** A message is handled at once, whereas browsers delay a nested timer, and in a hidden tab by a second. */
export const pause = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });

/** Runs work a few milliseconds at a time. An abort drops it on the spot, so that other work may begin at once. */
export async function inSlices<Result>(
  steps: Steps<Result>,
  signal?: AbortSignal,
  onPause?: () => void,
): Promise<Result> {
  let isInStep = false;
  // A step may run a game's code, and that may abort. The steps are then dropped as soon as that one ends.
  const drop = (): unknown => isInStep || steps.return(undefined as Result);
  signal?.addEventListener('abort', drop);
  try {
    for (;;) {
      await pause();
      signal?.throwIfAborted();
      const end = performance.now() + SLICE_MS;
      do {
        isInStep = true;
        const step = steps.next();
        isInStep = false;
        signal?.throwIfAborted();
        if (step.done) return step.value;
      } while (performance.now() < end);
      onPause?.();
    }
  } finally {
    isInStep = false;
    signal?.removeEventListener('abort', drop);
    drop();
  }
}
