import { expose } from 'comlink';
import { pause } from '../../game/slices.js';
import { Plant } from '../../plant/plant.js';
import type { SlideEdit, SlideRequest } from '../../plant/slide-straight.js';
import { routingThreads } from './routing-threads.js';
import { loadHavok } from './browser-havok.js';
import type { Clock } from './latest-job-runner.js';
import type { RequestPatch } from '../../plant/build-request.js';
import type { BuildResponse } from './messages.js';
import { PlantService } from './plant-service.js';

/** Milliseconds between progress reports. */
const PROGRESS_INTERVAL_MS = 300;

function clockWithProgress(plant: Plant, report: (progress: number) => void): Clock {
  let reportedAt = 0;
  return {
    now: () => performance.now(),
    pause() {
      if (plant.progress > 0 && plant.progress < 1 && performance.now() - reportedAt > PROGRESS_INTERVAL_MS) {
        reportedAt = performance.now();
        report(plant.progress);
      }
      return pause();
    },
  };
}

let service: Promise<PlantService>;

const api = {
  /** Resolves once the worker holds the named Web Lock, which the browser releases if the worker is killed. */
  start(
    respond: (response: BuildResponse) => void,
    onProgress: (progress: number) => void,
    lockName: string,
  ): Promise<void> {
    service = loadHavok().then((havok) => {
      const plant = new Plant(havok, undefined, routingThreads);
      return new PlantService(plant, respond, clockWithProgress(plant, onProgress));
    });
    return new Promise((held) => void navigator.locks?.request(lockName, () => new Promise(() => held())));
  },
  submit: async (patch: RequestPatch): Promise<void> => (await service).submit(patch),
  slide: async (request: SlideRequest): Promise<SlideEdit | undefined> => (await service).plant.slide(request),
};

export type PlantWorkerApi = typeof api;

expose(api);
