import { workerData, type MessagePort } from 'node:worker_threads';
import { loadHavok } from '../node/havok.js';
import { guessRoutes, type ThreadJob } from '../plant/routing-ahead.js';

const { job, port } = workerData as { job: ThreadJob; port: MessagePort };
guessRoutes(await loadHavok(), job, (guess) => port.postMessage(guess));
