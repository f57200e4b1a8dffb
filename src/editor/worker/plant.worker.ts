import { expose } from 'comlink';
import { Plant } from '../../plant/plant.js';
import { loadHavok } from './browser-havok.js';
import type { Clock } from './latest-work.js';
import type { OrderPatch, Report } from './messages.js';
import { PlantService } from './plant-service.js';

// A message to ourselves comes back at once, where a timer would be held for 4 ms.
const { port1, port2 } = new MessageChannel();
const clock: Clock = {
  now: () => performance.now(),
  pause: () =>
    new Promise((resolve) => {
      port1.onmessage = () => resolve();
      port2.postMessage(undefined);
    }),
};

let service: Promise<PlantService>;

const api = {
  /** Resolves once the worker holds the lock of that name, which the browser frees when the worker dies. */
  start(report: (report: Report) => void, lockName: string): Promise<void> {
    service = loadHavok().then((havok) => new PlantService(new Plant(havok), report, clock));
    return new Promise((held) => void navigator.locks?.request(lockName, () => new Promise(() => held())));
  },
  take: async (patch: OrderPatch): Promise<void> => (await service).take(patch),
};

export type PlantWorkerApi = typeof api;

expose(api);
