import { once } from 'node:events';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import type { MapLayout, SheetFiles, SheetPainter } from '../bake/textures.js';
import type { Sheet } from '../look/sheet-layout.js';

export interface PaintOrder {
  layout: Sheet;
  maps: MapLayout;
  reply: MessagePort;
}

/**
 * Paints sheets on another thread. Start it early: it makes its patterns while the project
 * loads, and then paints while the meshes are made.
 */
export function startThreadPainter(): SheetPainter {
  const script = new URL('./paint-thread.js', import.meta.url);
  const worker = new Worker(script);
  // A thread that fails only leaves the painting to the main one.
  const failed = new Promise<undefined>((resolve) => worker.on('error', () => resolve(undefined)));
  worker.unref();
  return ({ layout }, maps) => {
    const { port1, port2: reply } = new MessageChannel();
    worker.postMessage({ layout, maps, reply } satisfies PaintOrder, [reply]);
    const answered = once(port1, 'message').then(([files]) => files as SheetFiles);
    const closed = once(port1, 'close').then(() => undefined);
    return Promise.race([answered, closed, failed]).finally(() => port1.close());
  };
}
