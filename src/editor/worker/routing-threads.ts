import { MAX_ROUTING_THREADS, type Guess, type RoutingThreads } from '../../plant/routing-ahead.js';

/** A worker for each other core. The page's own thread has little to do while a project is first routed. */
export const routingThreads: RoutingThreads = {
  count: Math.min(navigator.hardwareConcurrency - 1, MAX_ROUTING_THREADS),
  start(job) {
    const worker = new Worker(new URL('./routing.worker.ts', import.meta.url), { name: 'routing' });
    const guesses: Guess[] = [];
    worker.onmessage = ({ data }: MessageEvent<Guess>) => guesses.push(data);
    // A worker that fails only leaves more for this one to do.
    worker.onerror = (event) => event.preventDefault();
    worker.postMessage(job);
    return { poll: () => guesses.splice(0), stop: () => worker.terminate() };
  },
};
