import { availableParallelism } from 'node:os';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { MAX_ROUTING_THREADS, type Guess, type RoutingThreads } from '../plant/routing-ahead.js';

/** A worker thread for each other core. They are read without the event loop, which routing never returns to. */
export const routingThreads: RoutingThreads = {
  count: Math.min(availableParallelism() - 1, MAX_ROUTING_THREADS),
  start(job) {
    const { port1, port2: port } = new MessageChannel();
    const script = new URL('./routing-thread.js', import.meta.url);
    const worker = new Worker(script, { workerData: { job, port }, transferList: [port] });
    // A thread that fails only leaves more for the main one to do.
    worker.on('error', () => {}).unref();
    return {
      poll() {
        const guesses: Guess[] = [];
        for (let received; (received = receiveMessageOnPort(port1));) guesses.push(received.message as Guess);
        return guesses;
      },
      stop: () => void worker.terminate(),
    };
  },
};
