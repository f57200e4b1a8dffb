import { expose } from 'comlink';
import { Plant } from '../../plant/plant.js';
import { loadHavok } from './browser-havok.js';
import type { Clock } from './latest-work.js';
import type { OrderPatch, Report } from './messages.js';
import { PlantService } from './plant-service.js';

// A message to ourselves comes back at once, where a timer would be held for 4 ms.
const { port1, port2 } = new MessageChannel();
const pause = (): Promise<void> =>
  new Promise((resolve) => {
    port1.onmessage = () => resolve();
    port2.postMessage(undefined);
  });

/** Milliseconds between reports of how far routing is. */
const PROGRESS_EVERY = 300;

function clockThatTells(plant: Plant, tell: (progress: number) => void): Clock {
  let toldAt = 0;
  return {
    now: () => performance.now(),
    pause() {
      if (plant.progress > 0 && plant.progress < 1 && performance.now() - toldAt > PROGRESS_EVERY) {
        toldAt = performance.now();
        tell(plant.progress);
      }
      return pause();
    },
  };
}

let service: Promise<PlantService>;

const api = {
  /** Resolves once the worker holds the lock of that name, which the browser frees when the worker dies. */
  start(report: (report: Report) => void, tellProgress: (progress: number) => void, lockName: string): Promise<void> {
    service = loadHavok().then((havok) => {
      const plant = new Plant(havok);
      return new PlantService(plant, report, clockThatTells(plant, tellProgress));
    });
    return new Promise((held) => void navigator.locks?.request(lockName, () => new Promise(() => held())));
  },
  take: async (patch: OrderPatch): Promise<void> => (await service).take(patch),
};

export type PlantWorkerApi = typeof api;

expose(api);
