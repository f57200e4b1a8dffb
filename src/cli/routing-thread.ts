import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { loadHavok } from '../node/havok.js';
import { guessRoutes, type ThreadJob } from '../plant/routing-ahead.js';

// The main thread stops this one. A thread whose event loop runs empty can hang, as `runToExit` explains.
parentPort!.ref();
const { job, port } = workerData as { job: ThreadJob; port: MessagePort };
guessRoutes(await loadHavok(), job, (guess) => port.postMessage(guess));
