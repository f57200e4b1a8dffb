import { guessRoutes, type ThreadJob } from '../../plant/routing-ahead.js';
import { loadHavok } from './browser-havok.js';

self.onmessage = async ({ data }: MessageEvent<ThreadJob>) =>
  guessRoutes(await loadHavok(), data, (guess) => self.postMessage(guess));
